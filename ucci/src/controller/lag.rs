//! Learning what a move really costs, from the clocks that the GUI reports.
//!
//! The clock of one move, less the time that we took and plus the increment, should be the clock of
//! the next. Whatever is missing went in the GUI or on a network.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use liangyi_core::search::Clock;
use liangyi_core::{Game, Move};

use crate::{Position, with_game};

/// The lag is the mean over this many moves, which also evens out a clock in whole seconds.
const MOVES: usize = 12;
/// A clock that has gained more than this, in seconds, was given time and says nothing of lag.
const MOST_ROUNDING: f64 = 1.0;

#[derive(Default)]
pub(super) struct LagMeter {
    /// In seconds, the latest first.
    samples: VecDeque<f64>,
    /// The position after our last move, and the seconds that our clock should show next.
    expected: Option<(Position, f64)>,
    turn: Option<Turn>,
}

/// A search on the clock. It counts only if its move is played, and pondering may come to nothing.
struct Turn {
    position: Position,
    clock: Clock,
    sample: Option<f64>,
    started: Instant,
}

impl LagMeter {
    /// Notes the clock of a new search, and gives the lag to allow for.
    pub fn begin_turn(
        &mut self,
        position: &Position,
        clock: Option<Clock>,
        now: Instant,
    ) -> Duration {
        self.turn = clock.map(|clock| {
            let expected = self.expected.as_ref().filter(|(before, _)| follows(position, before));
            let sample = expected.map(|(_, seconds)| seconds - clock.remaining.as_secs_f64());
            let sample = sample.filter(|&sample| sample > -MOST_ROUNDING);
            Turn { position: position.clone(), clock, sample, started: now }
        });
        let latest = self.turn.as_ref().and_then(|turn| turn.sample);
        let samples: Vec<f64> = latest.into_iter().chain(self.samples.iter().copied()).collect();
        Duration::try_from_secs_f64(samples.iter().sum::<f64>() / samples.len() as f64)
            .unwrap_or_default()
    }

    /// Our clock runs only from a ponder hit.
    pub fn start_clock(&mut self, now: Instant) {
        self.turn.iter_mut().for_each(|turn| turn.started = now);
    }

    pub fn end_turn(&mut self, played: Move, now: Instant) {
        let Some(Turn { mut position, clock, sample, started }) = self.turn.take() else { return };
        sample.into_iter().for_each(|sample| self.samples.push_front(sample));
        self.samples.truncate(MOVES - 1);
        with_game!(&mut position, |game| game.make(played));
        let seconds = clock.remaining.as_secs_f64() + clock.increment.as_secs_f64()
            - (now - started).as_secs_f64();
        self.expected = (clock.moves_to_go != Some(1)).then_some((position, seconds));
    }
}

/// Whether it is the same game a move later. GUIs do not all say when they start another.
fn follows(position: &Position, before: &Position) -> bool {
    let key = with_game!(&*position, |game| game.key());
    with_game!(&mut before.clone(), |game| game.legal_moves().into_iter().any(|mv| {
        game.make(mv);
        let is_same = game.key() == key;
        game.unmake();
        is_same
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GameKind;

    /// The lags in milliseconds, when each move takes 300 and the GUI reports these clocks.
    fn lags(meter: &mut LagMeter, clocks: &[u64]) -> Vec<u128> {
        let (mut position, now) = (Position::start(GameKind::Chess), Instant::now());
        let turn = |&remaining: &u64| {
            let clock = Clock::new(Duration::from_millis(remaining), Duration::from_millis(100));
            let lag = meter.begin_turn(&position, Some(clock), now);
            with_game!(&mut position, |game| {
                meter.end_turn(game.legal_moves()[0], now + Duration::from_millis(300));
                (0..2).for_each(|_| _ = game.make(game.legal_moves()[0]));
            });
            (lag.as_micros() + 500) / 1000
        };
        clocks.iter().map(turn).collect()
    }

    #[test]
    fn the_lag_is_what_the_clock_lacks_and_a_new_game_or_a_gift_of_time_is_none() {
        let mut meter = LagMeter::default();
        assert_eq!(lags(&mut meter, &[9000, 8720, 8400, 60_000]), [0, 80, 100, 100]);
        assert_eq!(lags(&mut meter, &[1000, 790]), [100, 70]);
        assert_eq!(lags(&mut LagMeter::default(), &[9000, 8800, 8610]), [0, 0, 0]);
    }
}
