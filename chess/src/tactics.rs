//! Where each piece is in danger, and from where it would give check.

use liangyi_core::{Side, TacticsMap};

use crate::attacks::{self, EightByEight};
use crate::{BISHOP, Board, KING, KNIGHT, PAWN, QUEEN, ROOK};

#[inline(always)]
pub(crate) fn map(board: &Board, side: Side) -> TacticsMap<EightByEight> {
    let mut map = TacticsMap::default();
    let pawns = attacks::of_all(board, !side, PAWN);
    let minors =
        pawns | attacks::of_all(board, !side, KNIGHT) | attacks::of_all(board, !side, BISHOP);
    let rooks = minors | attacks::of_all(board, !side, ROOK);
    for (kind, attacked) in [(KNIGHT, pawns), (BISHOP, pawns), (ROOK, minors), (QUEEN, rooks)] {
        map.threatened[kind.index()] = attacked;
    }

    let king = board.pieces(!side, KING).first();
    for kind in [PAWN, KNIGHT, BISHOP, ROOK] {
        map.checking[kind.index()] = attacks::of(!side, kind, king, board.occupied());
    }
    map.checking[QUEEN.index()] = map.checking[BISHOP.index()] | map.checking[ROOK.index()];
    map
}
