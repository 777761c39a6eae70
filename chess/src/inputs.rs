//! What the network sees of a position.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use liangyi_core::network::{InputTable, Inputs, THREAT_KINDS};
use liangyi_core::{Game, Kind, Piece, Side, Square};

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
        let knights = Reach::of(board, side, KNIGHT, unavailable, 2);
        let bishops = Reach::of(board, side, BISHOP, unavailable, 3);
        let rooks = Reach::of(board, side, ROOK, unavailable, 3);
        let queens = Reach::of(board, side, QUEEN, unavailable, 5);
        [
            attacks::pawns(side, board.pieces(side, PAWN)) & targets,
            knights.attacked & targets,
            bishops.attacked & targets,
            rooks.attacked & targets,
            queens.attacked & targets,
            attacks::king(self.king(side)) & occupied,
            (bishops.x_rayed | rooks.x_rayed) & occupied,
            knights.cramped | bishops.cramped | rooks.cramped | queens.cramped,
        ]
    }
}

/// What a side's pieces of one kind do.
struct Reach {
    attacked: Squares,
    /// The squares behind the first piece on a line, up to the second.
    x_rayed: Squares,
    /// The pieces that have few moves.
    cramped: Squares,
}

impl Reach {
    #[inline(always)]
    fn of(board: &Board, side: Side, kind: Kind, unavailable: Squares, few: i32) -> Self {
        let [mut attacked, mut x_rayed, mut cramped] = [Squares::EMPTY; 3];
        for square in board.pieces(side, kind) {
            let reach = attacks::of(side, kind, square, board.occupied());
            let is_cramped = (reach & !unavailable).len() <= few;
            attacked |= reach;
            x_rayed |= attacks::of(side, kind, square, board.occupied() & !reach) & !reach;
            cramped |= select_unpredictable(is_cramped, Squares::of(square), Squares::EMPTY);
        }
        Self { attacked, x_rayed, cramped }
    }
}
