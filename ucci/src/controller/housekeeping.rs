//! Resizing and clearing the transposition table on a thread of its own. A large one takes seconds,
//! and a GUI need not send `isready` before it starts the clock.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use liangyi_core::search::{Memory, OutOfMemory};

/// A memory, and why it could not be given the size that was last asked for.
type Kept = (Memory, Option<OutOfMemory>);

/// The memory between searches.
pub(super) enum Housekeeper {
    Ready(Kept),
    Busy(Receiver<Kept>),
}

impl Default for Housekeeper {
    fn default() -> Self {
        Self::Ready(Kept::default())
    }
}

impl Housekeeper {
    pub fn resize(&mut self, megabytes: usize) {
        self.begin(move |(memory, failure)| *failure = memory.resize(megabytes).err());
    }

    pub fn clear(&mut self) {
        self.begin(|(memory, _)| memory.clear());
    }

    fn begin(&mut self, work: impl FnOnce(&mut Kept) + Send + 'static) {
        let (sender, receiver) = mpsc::channel();
        let mut earlier = std::mem::replace(self, Self::Busy(receiver));
        // Without a thread the memory is dropped, and `wait` starts with a new one.
        let _ = thread::Builder::new().name("housekeeping".into()).spawn(move || {
            let mut kept = earlier.wait(None).map(std::mem::take).unwrap_or_default();
            work(&mut kept);
            sender.send(kept)
        });
    }

    /// The memory, unless the work on it outlasts the `patience`.
    pub fn wait(&mut self, patience: Option<Duration>) -> Option<&mut Kept> {
        if let Self::Busy(receiver) = self {
            *self = match receiver.recv_timeout(patience.unwrap_or(Duration::MAX)) {
                Err(mpsc::RecvTimeoutError::Timeout) => return None,
                kept => Self::Ready(kept.unwrap_or_default()),
            };
        }
        if let Self::Ready(kept) = self { Some(kept) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_done_in_order_and_need_not_be_waited_for() {
        let (mut housekeeper, (release, released)) =
            (Housekeeper::default(), mpsc::channel::<()>());
        housekeeper.begin(move |_| _ = released.recv());
        housekeeper.resize(2);
        housekeeper.resize(usize::MAX);
        assert!(housekeeper.wait(Some(Duration::from_millis(1))).is_none());
        drop(release);
        let (memory, failure) = housekeeper.wait(None).unwrap();
        assert_eq!((memory.megabytes(), failure.is_some()), (2, true));
    }
}
