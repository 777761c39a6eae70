//! What a move wins: at once, and by static exchange evaluation (SEE).

use liangyi_core::{KING_VALUE, Kind, Move, Square, StaticExchange};

use crate::{BISHOP, Board, KING, KNIGHT, PAWN, QUEEN, ROOK, Squares, attacks, tag};

const VALUES: [i32; Kind::COUNT] = [100, 330, 330, 520, 1000, KING_VALUE, 0, 0];

#[inline(always)]
fn value(kind: Kind) -> i32 {
    VALUES[kind.index()]
}

/// An under-promotion gains nothing by this count, which keeps it among the quiet moves.
#[inline(always)]
pub(crate) fn gain(board: &Board, mv: Move) -> i32 {
    let victim = board[mv.to()].map_or(0, |piece| value(piece.kind()));
    match mv.tag() {
        tag::PLAIN => victim,
        tag::CASTLING => 0,
        tag::EN_PASSANT => value(PAWN),
        promotion if Kind::new(promotion) == QUEEN => victim + value(QUEEN) - value(PAWN),
        _ => victim,
    }
}

#[inline(always)]
pub(crate) fn reaches(board: &Board, mv: Move, threshold: i32) -> bool {
    let (piece, to) = (board.occupant(mv.from()), mv.to());
    let mut occupied = board.occupied() ^ Squares::of(mv.from());
    let mut at_risk = value(piece.kind());
    match mv.tag() {
        tag::CASTLING => return threshold <= 0,
        tag::EN_PASSANT => occupied ^= Squares::of(Square::new(to.file(), mv.from().rank())),
        promotion if Kind::new(promotion) == QUEEN => at_risk = value(QUEEN),
        _ => {}
    }
    let exchange = StaticExchange {
        mover: piece.side(),
        surplus: gain(board, mv) - threshold,
        at_risk,
        occupied,
    };
    exchange.holds(
        #[inline(always)]
        |exchange| {
            let side = !exchange.mover;
            let attackers = attacks::attackers(board, side, to, exchange.occupied);
            let cheapest =
                |kind: Kind| Some(((attackers & board.pieces(side, kind)).next()?, value(kind)));
            if attackers.is_empty() {
                return None;
            }
            [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING].into_iter().find_map(cheapest)
        },
    )
}
