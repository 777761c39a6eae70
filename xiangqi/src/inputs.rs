//! What the network sees of a position.

use std::sync::LazyLock;

use liangyi_core::network::{InputTable, Inputs};
use liangyi_core::{Game, Piece, Side, Square};

use crate::geometry::{self, TwoBanks};
use crate::{Board, KING, Squares, Xiangqi, threats};

impl Inputs for Xiangqi {
    type Layout = TwoBanks;

    const KING_BUCKETS: usize = 6;
    const THREAT_KINDS: usize = threats::KINDS;
    const THREAT_EDITION: u8 = 0;

    fn may_stand(piece: Piece, square: Square) -> bool {
        piece.kind().index() <= KING.index() && geometry::may_stand(piece, square)
    }

    fn input_table() -> &'static InputTable {
        static TABLE: LazyLock<InputTable> = LazyLock::new(InputTable::new::<Xiangqi>);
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

    /// The king's rank, and whether it is off the middle file.
    #[inline(always)]
    fn king_bucket(&self, side: Side) -> usize {
        let king = self.king(side);
        usize::from(2 * side.own_rank(king.rank(), Self::RANKS) + u8::from(king.file() != 4))
    }

    #[inline(always)]
    fn threats(&self) -> [impl AsRef<[Squares]>; 2] {
        threats::of(&self.board)
    }
}
