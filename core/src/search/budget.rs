//! How much of the clock to spend on a move.

use std::time::Duration;

use super::{Clock, Limits, Margins};

/// The part of the increment that is spent as it comes.
const INCREMENT_SPENT: f64 = 0.85;
/// A hard move may take this many shares...
const HARD_SHARES: f64 = 5.0;
/// ...but never more than this part of the clock.
const MOST_OF_CLOCK: f64 = 0.7;
/// How much more a side can spend when some of its moves are found while pondering.
const PONDER_BONUS: f64 = 1.25;
/// Lag varies, so the clock is kept this many times its mean above zero.
const SPARE_LAGS: u32 = 4;
/// Lag that the increment does not cover is set aside for this many moves.
const LAGGING_MOVES: u32 = 100;
/// Longer times are cut to this, so that no arithmetic on them overflows.
const FOREVER: Duration = Duration::from_secs(10 * 365 * 24 * 3600);

/// The time limits of one search.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimeBudget {
    /// No iteration starts after this.
    pub soft: Option<Duration>,
    /// The search is broken off at this.
    pub hard: Option<Duration>,
}

impl TimeBudget {
    pub fn new(limits: &Limits, margins: &Margins) -> Self {
        // Half of a very short move time is better used than given up to the overhead.
        let fixed = limits.move_time.map(|time| time.saturating_sub(limits.overhead).max(time / 2));
        let shared = limits.clock.map(|clock| share(clock, limits.overhead, margins));
        Self {
            soft: shared.map(|(soft, _)| soft),
            hard: [fixed, shared.map(|(_, hard)| hard)].into_iter().flatten().min(),
        }
    }
}

fn share(clock: Clock, overhead: Duration, margins: &Margins) -> (Duration, Duration) {
    let moves_ahead = margins.moves_ahead as u32;
    let moves =
        clock.moves_to_go.filter(|&moves| moves > 0).map_or(moves_ahead, |moves| moves.min(40));
    let (lag, increment) = (clock.lag.min(FOREVER), clock.increment.min(FOREVER));
    let usable =
        clock.remaining.min(FOREVER).saturating_sub(overhead).saturating_sub(lag * SPARE_LAGS);
    // The coming moves have overheads too, unless the increment pays for them.
    let for_overhead = (overhead.min(FOREVER).saturating_sub(increment) * moves).min(usable / 2);
    let lagging_moves = if clock.moves_to_go.is_some() { moves } else { LAGGING_MOVES };
    let for_lag = (lag.saturating_sub(increment) * lagging_moves).min(usable * 9 / 10);
    let spare = usable - for_overhead.max(for_lag);
    let share = spare / moves + increment.saturating_sub(lag).mul_f64(INCREMENT_SPENT);
    let hard = share.mul_f64(HARD_SHARES).min(usable.mul_f64(MOST_OF_CLOCK));
    let bonus = if clock.will_ponder { PONDER_BONUS } else { 1.0 };
    let soft = share.mul_f64(part(margins.soft_limit_percent) * bonus);
    (soft.min(hard), hard)
}

/// How far to stretch the soft limit when the best move took this part of the nodes. A move whose
/// rivals were refuted cheaply is unlikely to change.
pub(super) fn stretch_for_share(margins: &Margins, best_move_share: f64) -> f64 {
    between(margins.stretch_for_no_nodes, margins.stretch_for_all_nodes, best_move_share)
}

/// How far to stretch it when the best move has stood for this many iterations, and its score has
/// just fallen by this much.
pub(super) fn stretch_for_stability(margins: &Margins, iterations: usize, fall: i32) -> f64 {
    /// The part of the doubt about a move that outlasts an iteration.
    const DOUBT_KEPT: f64 = 0.68;
    /// A score that has risen or fallen by more than this says no more.
    const MOST_RISE: i32 = 9;
    const MOST_FALL: i32 = 50;
    let doubt = DOUBT_KEPT.powi(iterations as i32);
    let for_fall = margins.stretch_for_fall * fall.clamp(-MOST_RISE, MOST_FALL);
    between(margins.stretch_for_old_move, margins.stretch_for_new_move, doubt)
        * (1.0 + f64::from(for_fall) / 1000.0)
}

/// The factor that lies this part of the `way` from one percentage to another.
fn between(from: i32, to: i32, way: f64) -> f64 {
    part(from) + part(to - from) * way
}

fn part(percent: i32) -> f64 {
    f64::from(percent) / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(clock: Clock) -> TimeBudget {
        TimeBudget::new(
            &Limits {
                clock: Some(clock),
                overhead: Duration::from_millis(20),
                ..Limits::default()
            },
            &Margins::STANDARD,
        )
    }

    #[test]
    fn no_clock_is_ever_overdrawn() {
        for remaining in [0, 1, 19, 21, 100, 5_000, 3_600_000, u64::MAX].map(Duration::from_millis)
        {
            for increment in [0, 10, 60_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(40), Some(u32::MAX)] {
                    let TimeBudget { soft, hard } = budget(Clock {
                        remaining,
                        increment,
                        moves_to_go,
                        will_ponder: true,
                        lag: increment / 3,
                    });
                    assert!(soft <= hard);
                    assert!(hard.unwrap() <= remaining.saturating_sub(Duration::from_millis(20)));
                }
            }
        }
    }

    #[test]
    fn sudden_death_lasts_a_long_game() {
        let mut remaining = Duration::from_secs(60);
        for _ in 0..200 {
            let spent = budget(Clock::new(remaining, Duration::ZERO)).soft.unwrap().mul_f64(1.5);
            remaining =
                remaining.checked_sub(spent + Duration::from_millis(1)).expect("the flag fell");
        }
    }

    #[test]
    fn lag_below_the_increment_never_drops_the_flag_even_if_every_move_is_hard() {
        for (base, increment, lag) in [(3000, 100, 80), (3000, 200, 100), (500, 100, 99)] {
            let [base, increment, lag] = [base, increment, lag].map(Duration::from_millis);
            let mut clock = Clock { lag, ..Clock::new(base, increment) };
            for _ in 0..300 {
                let charged = budget(clock).hard.unwrap() + lag + Duration::from_millis(1);
                clock.remaining =
                    clock.remaining.checked_sub(charged).expect("the flag fell") + increment;
            }
        }
    }

    #[test]
    fn doubt_earns_time() {
        let margins = &Margins::STANDARD;
        assert!(stretch_for_share(margins, 0.2) > 1.0 && stretch_for_share(margins, 1.0) < 1.0);
        let stretch = |iterations, fall| stretch_for_stability(margins, iterations, fall);
        assert!(stretch(0, 0) > stretch(1, 0) && stretch(1, 0) > stretch(100, 0));
        assert!(stretch(3, 30) > stretch(3, 0) && stretch(3, 0) > stretch(3, -30));
        assert!(stretch(100, -60_000) > 0.5 && stretch(0, 60_000) < HARD_SHARES);
    }

    #[test]
    fn the_shorter_of_move_time_and_clock_wins() {
        let clock = Some(Clock::new(Duration::from_secs(600), Duration::ZERO));
        let limits =
            Limits { clock, move_time: Some(Duration::from_millis(100)), ..Limits::default() };
        assert_eq!(
            TimeBudget::new(&limits, &Margins::STANDARD).hard,
            Some(Duration::from_millis(100))
        );
    }
}
