//! What the network sees of a position.

use std::sync::LazyLock;

use liangyi_core::network::{InputTable, Inputs, THREAT_KINDS};
use liangyi_core::{Game, Piece, Side, Square};

use crate::attacks::{self, EightByEight};
use crate::{BISHOP, Board, Chess, KING, KNIGHT, PAWN, QUEEN, ROOK, Squares};

impl Inputs for Chess {
    type Layout = EightByEight;

    const KING_BUCKETS: usize = 4;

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

    /// What each kind of piece attacks or defends, with the empty squares beside the enemy king;
    /// what stands second on a bishop's or a rook's line; and the pieces that have few moves.
    #[inline(always)]
    fn threats(&self, side: Side) -> [Squares; THREAT_KINDS] {
        let (board, occupied) = (&self.board, self.board.occupied());
        let targets = occupied | attacks::king(self.king(!side));
        let unavailable = board.side(side) | attacks::pawns(!side, board.pieces(!side, PAWN));
        let [mut x_rays, mut cramped] = [Squares::EMPTY; 2];
        let mut reaches = [Squares::EMPTY; 4];
        for (all, (kind, few)) in
            reaches.iter_mut().zip([(KNIGHT, 2), (BISHOP, 3), (ROOK, 3), (QUEEN, 5)])
        {
            for square in board.pieces(side, kind) {
                let reach = attacks::of(side, kind, square, occupied);
                *all |= reach & targets;
                let is_cramped = (reach & !unavailable).len() <= few;
                cramped |= if is_cramped { Squares::of(square) } else { Squares::EMPTY };
                if kind == BISHOP || kind == ROOK {
                    x_rays |= attacks::of(side, kind, square, occupied & !reach) & !reach;
                }
            }
        }
        let [knights, bishops, rooks, queens] = reaches;
        let pawns = attacks::pawns(side, board.pieces(side, PAWN)) & targets;
        let king = attacks::king(self.king(side)) & occupied;
        [pawns, knights, bishops, rooks, queens, king, x_rays & occupied, cramped]
    }
}
