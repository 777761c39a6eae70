//! Moves that come out in order of priority without being sorted: most nodes need only a few.

use smallvec::SmallVec;

use crate::Move;

/// The numbers that one vector instruction compares.
const LANES: usize = 8;
const NOTHING: i32 = i32::MIN;

pub(super) struct ScoredMoves {
    /// Each is a priority above a move's bits, so that the greatest number is the best move.
    keys: SmallVec<[i32; 256]>,
    /// The keys from this one up are done with.
    ceiling: i32,
}

impl ScoredMoves {
    /// Every priority is nearer to 0 than this.
    pub const LIMIT: i32 = 1 << (i32::BITS - 1 - Move::BITS);

    #[inline(always)]
    pub fn new() -> Self {
        Self { keys: SmallVec::new(), ceiling: i32::MAX }
    }

    /// Adds a move, with a lower priority than any that has been taken.
    #[inline(always)]
    pub fn add(&mut self, priority: i32, mv: Move) {
        self.keys.push(priority << Move::BITS | mv.bits() as i32);
    }

    /// Takes the best move that is left, if its priority is at least `least`.
    #[inline(always)]
    pub fn take(&mut self, least: i32) -> Option<(i32, Move)> {
        let ceiling = self.ceiling;
        let better = |best: i32, key: i32| best.max(if key < ceiling { key } else { NOTHING });
        let best = if self.keys.len() < LANES {
            self.keys.iter().copied().fold(NOTHING, better)
        } else {
            // The last chunk overlaps the one before it, which a maximum does not mind.
            let mut lanes = [NOTHING; LANES];
            for keys in self.keys.as_chunks::<LANES>().0.iter().chain(self.keys.last_chunk()) {
                lanes.iter_mut().zip(keys).for_each(|(best, &key)| *best = better(*best, key));
            }
            lanes.into_iter().fold(NOTHING, i32::max)
        };
        (best != NOTHING && best >> Move::BITS >= least).then(|| {
            self.ceiling = best;
            (best >> Move::BITS, Move::from_bits(best as u32))
        })
    }

    /// Drops the moves that are not `wanted`.
    #[inline(always)]
    pub fn retain(&mut self, wanted: impl Fn(Move) -> bool) {
        let (keys, mut kept) = (self.keys.as_mut_slice(), 0);
        for index in 0..keys.len() {
            keys[kept] = keys[index];
            kept += usize::from(wanted(Move::from_bits(keys[index] as u32)));
        }
        self.keys.truncate(kept);
    }
}
