//! Exchanges (兑) and offers (献): captures that the opponent is invited to make.

use liangyi_core::{Move, Side, Square};

use super::mate;
use super::material::{self, Balance};
use super::playout::Playout;

pub(super) fn value_at(position: &Playout, square: Square) -> i32 {
    material::value(position.board.occupant(square).kind())
}

/// The captures by which `side` could accept an exchange: of an equal that attacks the capturer.
pub(super) fn trades(position: &Playout, side: Side) -> Vec<Move> {
    let mut captures = position.moves_where(side, |mv| position.board[mv.to()].is_some());
    captures.retain(|&mv| {
        value_at(position, mv.from()) == value_at(position, mv.to())
            && value_at(position, mv.to()) > 0
            && position.reach(mv.to()).contains(mv.from())
            && yields(position, mv, 0)
    });
    captures
}

/// An enemy that can win the piece on `square`.
pub(super) fn taker(position: &Playout, square: Square) -> Option<Square> {
    position.captures_on(square).into_iter().find(|&mv| yields(position, mv, 1)).map(|mv| mv.from())
}

/// Whether a capture leaves a balance of at least this sign, and allows no mate.
fn yields(position: &Playout, capture: Move, sign: i32) -> bool {
    let them = position.side_at(capture.to());
    Balance::default().after_exchange(position, capture).sign() >= sign
        && mate::by_checks(&position.after(capture), them, mate::IN_RETURN).is_none()
}
