//! What a thread learns as it searches, and keeps from move to move.

use super::corrections::Corrections;
use super::history::History;

#[derive(Default)]
pub(super) struct Experience {
    pub history: History,
    pub corrections: Corrections,
}

/// Adds `bonus`, less the nearer the score is to the limit, so that recent results count most.
#[inline(always)]
pub(super) fn nudge(score: &mut i16, bonus: i32, limit: i32) {
    let bonus = bonus.clamp(-limit / 4, limit / 4);
    *score += (bonus - i32::from(*score) * bonus.abs() / limit) as i16;
}
