//! The time manager: counts a thread's nodes, and tells it when to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use web_time::Instant;

use super::budget::TimeBudget;
use super::{Limits, Signals};

/// The clock and the signals are looked at after this many nodes: a fraction of a millisecond.
const POLL_NODES: u64 = 1024;
const POLL_NODES_WHEN_PROBING: u64 = 16;

/// The search was broken off, and the scores on the way back to the root mean nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

/// What the threads of one search share, besides the transposition table.
pub(super) struct SharedState<'a> {
    signals: &'a Signals,
    is_finished: AtomicBool,
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
}

impl<'a> SharedState<'a> {
    pub fn new(signals: &'a Signals) -> Self {
        Self {
            signals,
            is_finished: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(0),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }
}

pub(super) struct TimeManager<'a> {
    shared: &'a SharedState<'a>,
    is_main: bool,
    pub limits: Limits,
    budget: TimeBudget,
    started: Instant,
    /// When our clock began to run: not while pondering.
    clock_started: Option<Instant>,
    /// Pondering has already used the soft limit, so a hit is answered at once.
    satisfied: bool,
    /// This thread's nodes.
    pub nodes: u64,
    /// How many of them the other threads have been told of.
    published: u64,
    next_poll: u64,
}

impl<'a> TimeManager<'a> {
    /// For the thread that keeps the limits and gives the result.
    pub fn for_main_thread(
        shared: &'a SharedState<'a>,
        limits: Limits,
        budget: TimeBudget,
    ) -> Self {
        let started = Instant::now();
        if let TimeBudget { soft, hard: Some(hard) } = budget {
            log::debug!("time: soft limit {:?}, hard limit {hard:?}", soft.unwrap_or(hard));
        }
        Self {
            shared,
            is_main: true,
            limits,
            budget,
            started,
            clock_started: (!shared.signals.is_pondering()).then_some(started),
            satisfied: false,
            nodes: 0,
            published: 0,
            next_poll: limits.nodes.map_or(POLL_NODES, |nodes| nodes.min(POLL_NODES)),
        }
    }

    /// For a thread that runs until the main one is done.
    pub fn for_helper(shared: &'a SharedState<'a>) -> Self {
        let mut time = Self::for_main_thread(shared, Limits::default(), TimeBudget::default());
        (time.is_main, time.next_poll) = (false, 0);
        time
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// A probe may have to read and unpack a block, so the clock is looked at sooner after one.
    pub fn count_tablebase_hit(&mut self) {
        self.next_poll = self.next_poll.min(self.nodes + POLL_NODES_WHEN_PROBING);
        self.shared.tablebase_hits.fetch_add(1, Ordering::Relaxed);
    }

    pub fn tablebase_hits(&self) -> u64 {
        self.shared.tablebase_hits.load(Ordering::Relaxed)
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let nodes_left = self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.total_nodes());
        self.next_poll = self.nodes + nodes_left.min(POLL_NODES);
        let is_finished =
            self.shared.signals.is_stopped() || self.shared.is_finished.load(Ordering::Relaxed);
        if nodes_left == 0 || is_finished || self.is_out_of_time() { Err(Stopped) } else { Ok(()) }
    }

    fn is_out_of_time(&mut self) -> bool {
        let Some(hard) = self.budget.hard.filter(|_| !self.shared.signals.is_pondering()) else {
            return false;
        };
        let spent = self.clock_started.get_or_insert_with(Instant::now).elapsed();
        let over = self.satisfied || spent >= hard;
        if over {
            log::debug!("time: breaking off after {spent:?} on the clock");
        }
        over
    }

    /// Whether there is time for another iteration, with the soft limit stretched by a factor.
    pub fn allows_iteration(&mut self, stretch: f64) -> bool {
        if self.limits.soft_nodes.is_some_and(|nodes| self.total_nodes() >= nodes) {
            return false;
        }
        let Some(soft) = self.budget.soft.map(|soft| soft.mul_f64(stretch)) else { return true };
        let elapsed = self.elapsed();
        self.satisfied = elapsed >= soft;
        if self.satisfied {
            log::debug!("time: {elapsed:?} is past the soft limit, stretched to {soft:?}");
        }
        !self.satisfied || self.shared.signals.is_pondering()
    }

    /// Whether the search has run this long. The shortest searches are spared a look at the clock.
    pub fn has_run_for(&self, time: Duration) -> bool {
        self.nodes >= POLL_NODES && self.elapsed() >= time
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The nodes of all threads, as far as they have published them.
    pub fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.shared.nodes.fetch_add(fresh, Ordering::Relaxed) + fresh
    }
}

impl Drop for TimeManager<'_> {
    /// The helpers go when the main thread does, even if it goes by a panic.
    fn drop(&mut self) {
        self.total_nodes();
        self.shared.is_finished.fetch_or(self.is_main, Ordering::Relaxed);
    }
}
