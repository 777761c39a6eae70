//! Butterfly and continuation history: how quiet moves have fared so far.

use super::histories::gravity_update;
use super::history_keys::{HistoryKeys, piece_to, squares};
use crate::{Game, Move, Piece, cpu};

/// A move's places in the history tables.
#[derive(Clone, Copy)]
pub(super) struct HistoryIndex {
    /// The side, and both squares.
    butterfly: u32,
    /// The piece, and the square that it goes to.
    piece_to: u32,
}

impl HistoryIndex {
    #[inline(always)]
    pub fn new<G: Game>(position: &G, mv: Move) -> Self {
        let piece = position.mailbox()[mv.from()].map_or(0, Piece::index);
        let origin = position.side_to_move().index() * squares::<G>() + mv.from().place::<G>();
        let butterfly = origin * squares::<G>() + mv.to().place::<G>();
        Self { butterfly: butterfly as u32, piece_to: piece_to::<G>(piece, mv.to()) as u32 }
    }

    /// Its place among the moves that follow an `earlier` piece and target.
    #[inline(always)]
    fn after<G: Game>(self, earlier: u16) -> usize {
        usize::from(earlier) * Piece::COUNT * squares::<G>() + self.piece_to as usize
    }
}

/// It is empty until it is [prepared](Self::prepare).
#[derive(Default)]
pub(super) struct QuietHistory {
    /// Butterfly history: by side, origin and target.
    butterfly: Vec<i16>,
    /// Continuation history: by an earlier move, and then the move that follows it up or answers it.
    continuation: Vec<i16>,
}

impl QuietHistory {
    /// No score is further from 0.
    pub const LIMIT: i32 = 16_384;

    /// Makes the tables fit a game, unless they do already.
    pub fn prepare<G: Game>(&mut self) {
        let butterflies = 2 * squares::<G>().pow(2);
        if self.butterfly.len() != butterflies {
            self.butterfly = vec![0; butterflies];
            self.continuation = vec![0; (Piece::COUNT * squares::<G>()).pow(2)];
        }
    }

    /// Lets the butterfly history fade, since the position has moved on from where it was earned.
    pub fn age(&mut self, kept_percent: i32) {
        // Self-play does this every few hundred nodes, so it has to be quick.
        let kept_256ths = kept_percent * 256 / 100;
        cpu::vectorised(
            #[inline(always)]
            || {
                for score in &mut self.butterfly {
                    *score = ((i32::from(*score) * kept_256ths) >> 8) as i16;
                }
            },
        );
    }

    #[inline(always)]
    pub fn score<G: Game>(&self, index: HistoryIndex, keys: &HistoryKeys) -> i32 {
        let own = i32::from(self.butterfly[index.butterfly as usize]);
        let [last, earlier] = keys.continuations;
        let last = i32::from(self.continuation[index.after::<G>(last)]);
        let earlier = i32::from(self.continuation[index.after::<G>(earlier)]);
        // Weighted in eighths, since the earlier move says less.
        (3 * (own + last) + 2 * earlier) >> 3
    }

    /// Rewards a move in itself and, if there are `keys`, as a sequel to the last two.
    #[inline(always)]
    pub fn reward<G: Game>(&mut self, index: HistoryIndex, keys: Option<&HistoryKeys>, bonus: i32) {
        gravity_update(&mut self.butterfly[index.butterfly as usize], bonus, Self::LIMIT);
        for earlier in keys.map_or([0; 2], |keys| keys.continuations) {
            if earlier != 0 {
                gravity_update(
                    &mut self.continuation[index.after::<G>(earlier)],
                    bonus,
                    Self::LIMIT,
                );
            }
        }
    }
}
