//! Where each piece is in danger, and from where it would give check.

use liangyi_core::{Side, Square, TacticsMap};

use crate::geometry::TwoBanks;
use crate::sight::sight;
use crate::{ADVISOR, Board, CANNON, ELEPHANT, HORSE, KING, PAWN, ROOK, Squares, attacks};

#[inline(always)]
pub(crate) fn map(board: &Board, side: Side) -> TacticsMap<TwoBanks> {
    let (mut map, occupied) = (TacticsMap::default(), board.occupied());
    let pawns = attacks::of_all(board, !side, PAWN);
    let guards =
        pawns | attacks::of_all(board, !side, ADVISOR) | attacks::of_all(board, !side, ELEPHANT);
    let mut minors = guards | attacks::of_all(board, !side, HORSE);
    for cannon in board.pieces(!side, CANNON) {
        minors |= behind_screens(cannon, sight(cannon, occupied).near, board);
    }
    for (kind, attacked) in
        [(ADVISOR, pawns), (ELEPHANT, pawns), (HORSE, guards), (CANNON, guards), (ROOK, minors)]
    {
        map.threatened[kind.index()] = attacked;
    }

    let king = board.pieces(!side, KING).first();
    let near = sight(king, occupied).near;
    map.checking[PAWN.index()] = attacks::sources(side, PAWN, king, occupied, !occupied);
    map.checking[HORSE.index()] = attacks::horse_reach(king);
    map.checking[CANNON.index()] = behind_screens(king, near, board);
    map.checking[ROOK.index()] = near;
    map
}

/// The squares beyond the pieces that are `near` a square, up to the next.
#[inline(always)]
fn behind_screens(square: Square, near: Squares, board: &Board) -> Squares {
    sight(square, board.occupied() & !near).near & !near
}
