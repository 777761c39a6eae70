//! Ctrl-C. Work that can stop in good order is asked to; otherwise, or at a second Ctrl-C, the
//! program ends at once and leaves no temporary file.

use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use liangyi_core::search::Signals;
use liangyi_records::files::{self, FileError};

use crate::progress;

const INTERRUPTED_STATUS: i32 = 130;
/// How often a wait for input looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(50);

/// Set by a command that can stop in good order.
static SIGNALS: OnceLock<Arc<Signals>> = OnceLock::new();

pub fn take_over() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| match SIGNALS.get().filter(|signals| !signals.is_stopped()) {
        Some(signals) => signals.stop(),
        None => files::discard_unfinished(|| std::process::exit(INTERRUPTED_STATUS)),
    })?)
}

/// The signals that the first Ctrl-C stops from now on.
pub fn signals() -> Arc<Signals> {
    Arc::clone(SIGNALS.get_or_init(Arc::default))
}

/// For work that asks whether Ctrl-C [`has_come`].
pub fn stop_in_good_order() {
    SIGNALS.get_or_init(Arc::default);
}

pub fn has_come() -> bool {
    SIGNALS.get().is_some_and(|signals| signals.is_stopped())
}

/// Writes a file. After Ctrl-C the work is partial, so it replaces nothing and its place is told.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    if !has_come() {
        return files::write_atomically(path, contents);
    }
    let path = files::partial_path(path);
    files::write_atomically(&path, contents)?;
    progress::complain(format!("what was done is in {}", path.display()));
    Ok(())
}

/// A pipe or a terminal whose input ends at Ctrl-C, however long it has been silent.
pub struct Interruptible {
    chunks: Receiver<io::Result<Vec<u8>>>,
    unread: io::Cursor<Vec<u8>>,
}

impl Interruptible {
    pub fn new(mut source: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            let reads = std::iter::repeat_with(|| {
                source.read(&mut buffer).map(|length| buffer[..length].to_vec())
            });
            reads
                .take_while(|read| !read.as_ref().is_ok_and(Vec::is_empty))
                .try_for_each(|read| sender.send(read))
        })?;
        Ok(Self { chunks, unread: io::Cursor::default() })
    }
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.unread.read(buffer)?;
            if length > 0 || has_come() {
                return Ok(length);
            }
            match self.chunks.recv_timeout(GLANCE) {
                Ok(chunk) => self.unread = io::Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
    }
}
