//! Xiangqi is the same from left to right, so its books keep one of two mirror positions.

use liangyi_core::{Move, Notation, Square};

use crate::GameKind;

/// Whether the board is seen in a mirror.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mirror(pub bool);

impl Mirror {
    pub const BOTH: [Self; 2] = [Self(false), Self(true)];

    pub fn square(self, square: Square) -> Square {
        if self.0 {
            Square::new(8u8.wrapping_sub(square.file()) % 16, square.rank())
        } else {
            square
        }
    }

    pub fn mv(self, mv: Move) -> Move {
        Move::tagged(self.square(mv.from()), self.square(mv.to()), mv.tag())
    }
}

/// What our books call a position: FEN's first four fields, in Xiangqi those of whichever mirror
/// image sorts first.
pub(super) fn key<G: Notation>(position: &G) -> (String, Mirror) {
    let mut fen = position.fen();
    fen.truncate(fen.rmatch_indices(' ').nth(1).map_or(fen.len(), |found| found.0));
    if GameKind::of::<G>() != GameKind::Xiangqi {
        return (fen, Mirror(false));
    }
    let (board, rest) = fen.split_once(' ').unwrap_or_default();
    let rows: Vec<String> = board.split('/').map(|row| row.chars().rev().collect()).collect();
    let image = format!("{} {rest}", rows.join("/"));
    if image < fen { (image, Mirror(true)) } else { (fen, Mirror(false)) }
}
