//! What the network sees of a position.

use std::sync::LazyLock;

use liangyi_core::network::{InputTable, Inputs, THREAT_KINDS};
use liangyi_core::{Game, Piece, Side, Square};

use crate::geometry::{self, TwoBanks};
use crate::sight::sight;
use crate::{Board, CANNON, HORSE, KING, PAWN, ROOK, Squares, Xiangqi, attacks};

impl Inputs for Xiangqi {
    type Layout = TwoBanks;

    const KING_BUCKETS: usize = 6;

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

    /// What the pawns, horses, cannons and rooks attack or defend, with the enemy palace's empty
    /// squares; the cannons' screens; what stands second on a rook's line; what the guards and the
    /// king cover; and the pieces that have few moves.
    #[inline(always)]
    fn threats(&self, side: Side) -> [Squares; THREAT_KINDS] {
        let (board, occupied) = (&self.board, self.board.occupied());
        let [mut horses, mut cannons, mut rooks, mut screens, mut x_rays, mut cramped] =
            [Squares::EMPTY; 6];
        let mut note_moves = |square: Square, moves: Squares, few: i32| {
            cramped |= if moves.len() <= few { Squares::of(square) } else { Squares::EMPTY };
        };
        for square in board.pieces(side, HORSE) {
            let reach = attacks::of(board, side, HORSE, square);
            horses |= reach;
            note_moves(square, reach & !board.side(side), 2);
        }
        for square in board.pieces(side, CANNON) {
            let sight = sight(square, occupied);
            (cannons, screens) = (cannons | sight.far, screens | sight.near);
            note_moves(square, sight.near & !occupied, 4);
        }
        for square in board.pieces(side, ROOK) {
            let sight = sight(square, occupied);
            (rooks, x_rays) = (rooks | sight.near, x_rays | sight.far);
            note_moves(square, sight.near & !board.side(side), 6);
        }
        let guards = attacks::of_guards(board, side);
        let [(ahead, ..), (left, ..), (right, ..)] =
            attacks::pawn_advances(side, board.pieces(side, PAWN));
        let targets = occupied | geometry::palace(!side);
        let (pawns, horses, rooks) =
            ((ahead | left | right) & targets, horses & targets, rooks & targets);
        [pawns, horses, cannons, rooks, screens & occupied, x_rays, guards & occupied, cramped]
    }
}
