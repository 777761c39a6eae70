//! The tables that a thread fills as it searches, and keeps from move to move.

use super::correction_history::CorrectionHistory;
use super::eval_cache::EvalCache;
use super::quiet_history::QuietHistory;

#[derive(Default)]
pub(super) struct Histories {
    pub history: QuietHistory,
    pub corrections: CorrectionHistory,
    pub evals: EvalCache,
}

/// History gravity: adds `bonus`, less the nearer the score is to the limit, so that recent results count most.
#[inline(always)]
pub(super) fn gravity_update(score: &mut i16, bonus: i32, limit: i32) {
    let bonus = bonus.clamp(-limit / 4, limit / 4);
    *score += (bonus - i32::from(*score) * bonus.abs() / limit) as i16;
}
