//! Moves on a bare board, where either side may be given the turn.

use liangyi_core::bitboard::Bitboard;
use liangyi_core::{Move, Side, Square};

use crate::position::move_piece;
use crate::{Board, KING, Squares, attacks};

pub(super) const ALL: Squares = Bitboard(u128::MAX);

#[derive(Clone)]
pub(super) struct Playout {
    pub board: Board,
    /// The pieces whose check stood at first. It is overlooked, so that what a side in check was
    /// already threatening can be asked.
    overlooked: Squares,
}

impl Playout {
    pub fn new(board: &Board) -> Self {
        Self { board: board.clone(), overlooked: Squares::EMPTY }
    }

    pub fn overlooking_check(&self, side: Side) -> Self {
        Self { board: self.board.clone(), overlooked: self.checkers(side) }
    }

    /// The pieces that check the king of `side`.
    pub fn checkers(&self, side: Side) -> Squares {
        let king = self.board.pieces(side, KING).first();
        attacks::checkers(&self.board, !side, king, self.board.occupied()) & !self.overlooked
    }

    pub fn is_overlooking(&self) -> bool {
        !self.overlooked.is_empty()
    }

    pub fn is_in_check(&self, side: Side) -> bool {
        !self.checkers(side).is_empty()
    }

    pub fn side_at(&self, square: Square) -> Side {
        self.board.occupant(square).side()
    }

    /// The squares that a piece reaches, pinned or not.
    pub fn reach(&self, from: Square) -> Squares {
        let piece = self.board.occupant(from);
        attacks::moves(&self.board, piece.side(), piece.kind(), from)
            & !self.board.side(piece.side())
    }

    /// Those of the legal moves of `side` that are `wanted`.
    pub fn moves_where(&self, side: Side, wanted: impl Fn(Move) -> bool) -> Vec<Move> {
        let targets = !self.board.pieces(!side, KING);
        let is_safe = |mv: Move| {
            !attacks::checkers_after(&self.board, side, mv.from(), mv.to()).meets(!self.overlooked)
        };
        let of_piece =
            |from: Square| (self.reach(from) & targets).map(move |to| Move::new(from, to));
        self.board.side(side).flat_map(of_piece).filter(|&mv| wanted(mv) && is_safe(mv)).collect()
    }

    pub fn captures_on(&self, square: Square) -> Vec<Move> {
        self.moves_where(!self.side_at(square), |mv| mv.to() == square)
    }

    pub fn after(&self, mv: Move) -> Self {
        let mut board = self.board.clone();
        move_piece(&mut board, mv.from(), mv.to());
        Self {
            board,
            overlooked: self.overlooked & !Squares::of(mv.from()) & !Squares::of(mv.to()),
        }
    }

    pub fn gives_check(&self, mv: Move) -> bool {
        attacks::gives_check(&self.board, self.side_at(mv.from()), mv)
    }
}
