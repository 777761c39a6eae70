//! The clocks of a game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use liangyi_core::search::Clock;
use liangyi_records::ParseError;

/// `[MOVES/]SECONDS[+INCREMENT]`, such as `5+0.05` or `40/60`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    moves: Option<u32>,
    base: Duration,
    increment: Duration,
}

impl Default for TimeControl {
    fn default() -> Self {
        Self { moves: None, base: Duration::from_secs(2), increment: Duration::from_millis(20) }
    }
}

impl TimeControl {
    /// A side's clock at the start.
    pub(super) fn clock(self) -> Clock {
        let mut clock = Clock::new(self.base, self.increment);
        clock.moves_to_go = self.moves;
        clock
    }

    /// The clock after a move that took `spent`.
    pub(super) fn after_move(self, mut clock: Clock, spent: Duration) -> Clock {
        clock.remaining = clock.remaining.saturating_sub(spent) + self.increment;
        clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
        if clock.moves_to_go == Some(0) {
            (clock.remaining, clock.moves_to_go) = (clock.remaining + self.base, self.moves);
        }
        clock
    }
}

impl FromStr for TimeControl {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let seconds = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|seconds| (0.0..1e7).contains(seconds))
                .map(Duration::from_secs_f64)
        };
        let parse = || {
            let (moves, rest) = match text.split_once('/') {
                Some((moves, rest)) => {
                    (Some(moves.trim().parse().ok().filter(|&moves: &u32| moves > 0)?), rest)
                }
                None => (None, text),
            };
            let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            Some(Self {
                moves,
                base: seconds(base).filter(|base| !base.is_zero())?,
                increment: seconds(increment)?,
            })
        };
        parse().ok_or_else(|| {
            ParseError::new("expected [MOVES/]SECONDS[+INCREMENT], such as 5+0.05 or 40/60")
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|moves| write!(f, "{moves}/"))?;
        write!(f, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_period_brings_new_time() {
        let control: TimeControl = "2/10+0.5".parse().unwrap();
        let first = control.after_move(control.clock(), Duration::from_secs(3));
        let second = control.after_move(first, Duration::from_secs(4));
        assert_eq!((first.remaining.as_millis(), first.moves_to_go), (7_500, Some(1)));
        assert_eq!((second.remaining.as_millis(), second.moves_to_go), (14_000, Some(2)));
    }
}
