//! The classical history heuristic, and Golch's refinement of it.
//!
//! A move that cuts off earns 2^depth, and nothing is ever taken away. Golch keeps a separate count
//! for each set of enemy kinds that attack the piece, so that a flight is not taken for a good move
//! where there is nothing to flee from.

use std::collections::HashMap;

use liangyi_core::{Kind, Move, Piece};
use liangyi_records::Playable;

/// What a count is kept for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Indexing {
    /// The piece and its two squares.
    Move,
    /// Those, and the kinds that attack the first square.
    MoveAndAttackers,
}

pub(super) struct CountingHistory {
    indexing: Indexing,
    counts: HashMap<(Option<Piece>, Move, u8), f32>,
}

impl CountingHistory {
    pub fn new(indexing: Indexing) -> Self {
        Self { indexing, counts: HashMap::new() }
    }

    fn index<G: Playable>(&self, position: &G, mv: Move) -> (Option<Piece>, Move, u8) {
        let kinds = if self.indexing == Indexing::Move { 0 } else { G::PIECES.len() as u8 };
        let attacks = |&kind: &u8| {
            position.is_attacked_by(mv.from(), !position.side_to_move(), Kind::new(kind))
        };
        (position.mailbox()[mv.from()], mv, (0..kinds).filter(attacks).map(|kind| 1 << kind).sum())
    }

    pub fn reward<G: Playable>(&mut self, position: &G, mv: Move, depth: u32) {
        *self.counts.entry(self.index(position, mv)).or_default() += (1u64 << depth.min(40)) as f32;
    }

    /// The count's logarithm, near enough: a float's top bits keep the order and fit the range.
    pub fn score<G: Playable>(&self, position: &G, mv: Move) -> i32 {
        let count = self.counts.get(&self.index(position, mv));
        count.map_or(0, |count| ((count.to_bits() - 1f32.to_bits()) >> 15).min(16_384) as i32)
    }
}
