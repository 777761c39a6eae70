//! Capture history: how captures have fared so far, by piece, victim and square.

use super::histories::gravity_update;
use crate::{Game, Kind, Move, Piece};

const LENGTH: usize = Piece::COUNT * Kind::COUNT * 256;

pub(super) struct CaptureHistory(Box<[i16; LENGTH]>);

impl Default for CaptureHistory {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl CaptureHistory {
    /// No score is further from 0.
    pub const LIMIT: i32 = 16_384;

    #[inline(always)]
    pub fn score(&self, position: &impl Game, mv: Move) -> i32 {
        self.0[index(position, mv)].into()
    }

    #[inline(always)]
    pub fn reward(&mut self, position: &impl Game, mv: Move, bonus: i32) {
        gravity_update(&mut self.0[index(position, mv)], bonus, Self::LIMIT);
    }
}

/// A move that gains without a victim on its target, such as a promotion, counts as taking a pawn.
#[inline(always)]
fn index(position: &impl Game, mv: Move) -> usize {
    let piece = position.mailbox()[mv.from()].map_or(0, Piece::index);
    let victim = position.mailbox()[mv.to()].map_or(0, |victim| victim.kind().index());
    (piece * Kind::COUNT + victim) * 256 + mv.to().index()
}
