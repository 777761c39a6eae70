//! The threats of a position as bitboards, so that those which a move changes are quickly found.

use num_traits::ToPrimitive;

use super::{Feature, Inputs};
use crate::Mailbox;
use crate::bitboard::{Bitboard, Layout};

/// The most words that a game's threats take. One word has a bit for each.
const MOST_WORDS: usize = u64::BITS as usize;

/// The words of a bitboard for each kind and side.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct ThreatMap([u64; MOST_WORDS]);

impl Default for ThreatMap {
    fn default() -> Self {
        Self([0; _])
    }
}

const fn words<G: Inputs>() -> usize {
    size_of::<<G::Layout as Layout>::Word>().div_ceil(size_of::<u64>())
}

#[inline(always)]
fn word_of<L: Layout>(squares: Bitboard<L>, index: usize) -> u64 {
    (squares.0.to_u128().unwrap_or(0) >> (64 * index)) as u64
}

impl ThreatMap {
    #[inline(always)]
    pub fn take<G: Inputs>(&mut self, position: &G) {
        const { assert!(2 * G::THREAT_KINDS * words::<G>() <= MOST_WORDS) };
        let threats = position.threats();
        for (side, threats) in threats.iter().enumerate() {
            for (kind, &squares) in threats.as_ref().iter().enumerate() {
                for word in 0..words::<G>() {
                    self.0[(2 * kind + side) * words::<G>() + word] = word_of(squares, word);
                }
            }
        }
    }

    /// Visits the threats of the first so many `kinds` that `other` lacks, or has against another
    /// occupant: on one of the `changed` squares.
    #[inline(always)]
    pub fn for_each_beyond<G: Inputs>(
        &self,
        other: &Self,
        kinds: usize,
        changed: Bitboard<G::Layout>,
        mailbox: &Mailbox,
        mut visit: impl FnMut(Feature),
    ) {
        let beyond = |index: usize| {
            self.0[index] & (!other.0[index] | word_of(changed, index % words::<G>()))
        };
        // Most words are empty, and a branch for each would be hard to predict.
        let mut filled: u64 = 0;
        for index in 0..2 * G::THREAT_KINDS * words::<G>() {
            filled |= u64::from(beyond(index) != 0) << index;
        }
        filled &= !u64::MAX.unbounded_shl((2 * kinds * words::<G>()) as u32);
        while filled != 0 {
            let index = filled.trailing_zeros() as usize;
            let (threat, first_bit) = (index / words::<G>(), 64 * (index % words::<G>()) as u32);
            let mut word = beyond(index);
            while word != 0 {
                let square = G::Layout::square(first_bit + word.trailing_zeros());
                visit(Feature::threat(threat, mailbox[square], square));
                word &= word - 1;
            }
            filled &= filled - 1;
        }
    }
}
