//! What the network sees of a position.

use std::sync::LazyLock;

use liangyi_core::network::{InputTable, Inputs};
use liangyi_core::{Game, Piece, Side, Square};

use crate::attacks::EightByEight;
use crate::{Board, Chess, KING, PAWN, Squares, threats};

impl Inputs for Chess {
    type Layout = EightByEight;

    const KING_BUCKETS: usize = 4;
    const THREAT_KINDS: usize = threats::KINDS;
    const THREAT_EDITION: u8 = 1;

    fn may_stand(piece: Piece, square: Square) -> bool {
        piece.kind().index() <= KING.index()
            && (piece.kind() != PAWN || (1..7).contains(&square.rank()))
    }

    fn input_table() -> &'static InputTable {
        static TABLE: LazyLock<InputTable> = LazyLock::new(InputTable::new::<Chess>);
        &TABLE
    }

    #[inline(always)]
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn king_square(&self, side: Side) -> Square {
        self.king(side)
    }

    /// On the back rank in the centre, there on a wing, on the second rank, or further up.
    #[inline(always)]
    fn king_bucket(&self, side: Side) -> usize {
        let king = self.king(side);
        match side.own_rank(king.rank(), Self::RANKS) {
            0 => usize::from(!(3..=4).contains(&king.file())),
            1 => 2,
            _ => 3,
        }
    }

    #[inline(always)]
    fn threats(&self) -> [impl AsRef<[Squares]>; 2] {
        threats::of(&self.board)
    }
}
