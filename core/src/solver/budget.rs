//! Counts the solver's nodes, and tells it when to stop.

use std::time::Duration;

use web_time::Instant;

use crate::search::{Limits, Signals};

/// The clock and the signals are looked at after this many nodes.
const POLL_NODES: u64 = 1024;

/// The work was broken off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

pub(super) struct Budget<'a> {
    signals: &'a Signals,
    most_nodes: u64,
    move_time: Option<Duration>,
    /// When the time began to run: not while pondering.
    clock_started: Option<Instant>,
    /// The moves made.
    pub nodes: u64,
    next_poll: u64,
}

impl<'a> Budget<'a> {
    pub fn new(limits: Limits, signals: &'a Signals) -> Self {
        Self {
            signals,
            most_nodes: limits.nodes.unwrap_or(u64::MAX),
            move_time: limits.move_time,
            clock_started: None,
            nodes: 0,
            next_poll: 0,
        }
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let time = self.move_time.filter(|_| !self.signals.is_pondering());
        let is_late = time.is_some_and(|time| {
            self.clock_started.get_or_insert_with(Instant::now).elapsed() >= time
        });
        if is_late || self.nodes >= self.most_nodes || self.signals.is_stopped() {
            return Err(Stopped);
        }
        self.next_poll = self.most_nodes.min(self.nodes + POLL_NODES);
        Ok(())
    }
}
