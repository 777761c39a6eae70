//! The principal variation (PV): the best line from each ply of the line being searched.

use super::MAX_PLY;
use crate::Move;

/// Room for this many moves is set aside at once, so that a search does not allocate.
const USUAL_MOVES: usize = 2048;

/// The lines lie on one stack, the root's lowest, and each has its first move on top.
pub(super) struct PvStack {
    moves: Vec<Move>,
    /// Where each ply's line starts, and the one before it ends.
    starts: [usize; MAX_PLY + 3],
}

impl PvStack {
    pub fn new() -> Self {
        Self { moves: Vec::with_capacity(USUAL_MOVES), starts: [0; _] }
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: usize) {
        self.starts[ply + 1] = self.starts[ply];
    }

    /// Makes `mv`, followed by the line just searched below it, the line from `ply`.
    #[inline]
    pub fn extend(&mut self, ply: usize, mv: Move) {
        self.moves.truncate(self.starts[ply + 2]);
        self.moves.drain(self.starts[ply]..self.starts[ply + 1]);
        self.moves.push(mv);
        self.starts[ply + 1] = self.moves.len();
    }

    pub fn starting_at(&self, ply: usize) -> impl Iterator<Item = Move> {
        self.moves[self.starts[ply]..self.starts[ply + 1]].iter().rev().copied()
    }
}
