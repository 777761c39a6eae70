//! The evaluation cache: a position that comes up again is not evaluated again.
//!
//! The transposition table's entries have no room for an evaluation, and most positions that are
//! evaluated stand pat without getting one.

use crate::{Score, cpu};

/// Four times as many find a tenth more evaluations, and lose that time to the processor's cache.
const SLOTS: usize = 1 << 15;
/// A slot holds the evaluation in these bits, and the rest of the key above them.
const EVAL_BITS: u64 = u16::MAX as u64;

pub(super) struct EvalCache(Box<[u64; SLOTS]>);

impl Default for EvalCache {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl EvalCache {
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(&self.0[key as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<Score> {
        let slot = self.0[key as usize % SLOTS];
        (slot ^ key <= EVAL_BITS).then(|| Score::from_raw((slot as i16).into()))
    }

    #[inline(always)]
    pub fn store(&mut self, key: u64, eval: Score) {
        self.0[key as usize % SLOTS] = key & !EVAL_BITS | u64::from(eval.raw() as u16);
    }
}
