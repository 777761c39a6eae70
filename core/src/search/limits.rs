//! What ends a search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The limits of a search. The first that is reached ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration, from 1 to [`MAX_DEPTH`](super::MAX_DEPTH).
    pub depth: Option<u32>,
    /// How many moves and passes may be made. Exact on one thread.
    pub nodes: Option<u64>,
    /// No iteration starts after this many nodes.
    pub soft_nodes: Option<u64>,
    /// Stop on finding a mate in this many moves.
    pub mate: Option<u32>,
    /// Use this much time.
    pub move_time: Option<Duration>,
    /// Use a sensible share of this clock.
    pub clock: Option<Clock>,
    /// The time that a move loses on its way to the clock.
    pub overhead: Duration,
}

impl Limits {
    /// A search to `depth`.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A search of `nodes`.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search of this much `time`.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// How long a move can wait for something else, such as a book, if it is timed.
    #[doc(hidden)]
    pub fn patience(&self) -> Option<Duration> {
        let on_clock = self.clock.map(|clock| clock.remaining / 40);
        [on_clock, self.move_time.map(|time| time / 2)].into_iter().flatten().min()
    }

    /// Whether there is no limit at all.
    pub fn is_unbounded(&self) -> bool {
        *self == Self { overhead: self.overhead, ..Self::default() }
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until more time is given; `None` is the rest of the game.
    pub moves_to_go: Option<u32>,
    /// Whether some moves will be thought about on the opponent's time, and so come free.
    pub will_ponder: bool,
    /// What each move has been seen to cost on the clock beyond the time spent on it.
    pub lag: Duration,
}

impl Clock {
    /// A clock for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, ..Self::default() }
    }
}

/// The stop and ponder flags, by which another thread steers a running search.
#[derive(Debug, Default)]
#[doc(alias = "stop flag")]
pub struct Signals {
    stop: AtomicBool,
    pondering: AtomicBool,
    should_stop: Option<fn() -> bool>,
}

impl Signals {
    /// For where there is no other thread: a search asks `should_stop` about every thousand nodes.
    #[doc(hidden)]
    pub fn asking(should_stop: fn() -> bool) -> Self {
        Self { should_stop: Some(should_stop), ..Self::default() }
    }

    /// Ends the search at once.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// While a search is pondering, its clock does not run.
    pub fn set_pondering(&self, pondering: bool) {
        self.pondering.store(pondering, Ordering::Relaxed);
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || self.should_stop.is_some_and(|ask| ask())
    }

    /// What [`set_pondering`](Self::set_pondering) last said.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Ordering::Relaxed)
    }
}
