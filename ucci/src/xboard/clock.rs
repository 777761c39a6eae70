//! `level`, `st`, `sd` and `time`.

use std::time::Duration;

use liangyi_core::search::{Clock, Limits};

use crate::options::parse_number;

#[derive(Clone, Copy)]
pub(super) struct TimeControl {
    /// The moves in a period; 0 is the whole game.
    period_moves: u32,
    /// The moves that had been made when the first period began.
    pub moves_before: u32,
    period: Duration,
    increment: Duration,
    pub remaining: Duration,
    pub move_time: Option<Duration>,
    pub depth: Option<u32>,
}

/// So many `units` of a second each. A negative time is none.
pub(super) fn duration(text: &str, unit: f64) -> Option<Duration> {
    Some(Duration::from_millis((parse_number(text)? * unit * 1000.0) as u64))
}

impl Default for TimeControl {
    /// XBoard's own default: 40 moves in 5 minutes.
    fn default() -> Self {
        let period = Duration::from_secs(300);
        Self {
            period_moves: 40,
            moves_before: 0,
            period,
            increment: Duration::ZERO,
            remaining: period,
            move_time: None,
            depth: None,
        }
    }
}

impl TimeControl {
    /// Reads `MOVES MINUTES[:SECONDS] INCREMENT`.
    pub fn set_level(&mut self, arguments: &str) -> Option<()> {
        let [moves, time, increment] = *arguments.split_whitespace().collect::<Vec<&str>>() else {
            return None;
        };
        // What follows a plus is about later periods.
        let time = time.split('+').next()?;
        let (minutes, seconds) = time.split_once(':').unwrap_or((time, "0"));
        let period = duration(minutes, 60.0)?.saturating_add(duration(seconds, 1.0)?);
        let (period_moves, increment) = (moves.parse().ok()?, duration(increment, 1.0)?);
        *self =
            Self { period_moves, period, increment, remaining: period, move_time: None, ..*self };
        Some(())
    }

    pub fn start_game(&mut self) {
        (self.remaining, self.depth) = (self.period, None);
    }

    /// Keeps the clock until the GUI next says how it stands.
    pub fn count_move(&mut self, spent: Duration, moves_made: u32) {
        let ends_period = self.period_moves > 0
            && moves_made.saturating_sub(self.moves_before).is_multiple_of(self.period_moves);
        let gained = if ends_period { self.period } else { Duration::ZERO };
        self.remaining = self
            .remaining
            .saturating_sub(spent)
            .saturating_add(self.increment)
            .saturating_add(gained);
    }

    pub fn limits(&self, moves_made: u32) -> Limits {
        let mut clock = Clock::new(self.remaining, self.increment);
        clock.moves_to_go = moves_made
            .saturating_sub(self.moves_before)
            .checked_rem(self.period_moves)
            .map(|made| self.period_moves - made);
        let mut limits = Limits::default();
        (limits.depth, limits.move_time) = (self.depth, self.move_time);
        limits.clock = self.move_time.is_none().then_some(clock);
        limits
    }
}
