//! What a move wins: at once, and by static exchange evaluation (SEE).

use liangyi_core::{KING_VALUE, Kind, Move, Square, StaticExchange};

use crate::attacks;
use crate::geometry::{self, TwoBanks};
use crate::sight::{Sight, sight};
use crate::{ADVISOR, Board, CANNON, ELEPHANT, HORSE, KING, PAWN, ROOK, Squares};

/// Advisor and elephant are taken as equal, and so are horse and cannon.
const VALUES: [i32; Kind::COUNT] = [100, 180, 180, 420, 420, 920, KING_VALUE, 0];

#[inline(always)]
pub(crate) fn gain(board: &Board, mv: Move) -> i32 {
    board[mv.to()].map_or(0, |victim| VALUES[victim.kind().index()])
}

#[inline(always)]
pub(crate) fn reaches(board: &Board, mv: Move, threshold: i32) -> bool {
    let piece = board.occupant(mv.from());
    let exchange = StaticExchange {
        mover: piece.side(),
        surplus: gain(board, mv) - threshold,
        at_risk: VALUES[piece.kind().index()],
        occupied: board.occupied() ^ Squares::of(mv.from()),
    };
    exchange.holds(
        #[inline(always)]
        |exchange| cheapest_reply(board, mv.to(), exchange),
    )
}

#[inline(always)]
fn cheapest_reply(
    board: &Board,
    target: Square,
    exchange: &StaticExchange<TwoBanks>,
) -> Option<(Square, i32)> {
    let (side, occupied) = (!exchange.mover, exchange.occupied);
    let left = |kind: Kind| board.pieces(side, kind) & occupied;
    let pick = |kind: Kind, mut attackers: Squares| Some((attackers.next()?, VALUES[kind.index()]));

    if let Some(reply) = pick(PAWN, attacks::sources(side, PAWN, target, occupied, left(PAWN))) {
        return Some(reply);
    }
    if geometry::guarded(side).contains(target) {
        let guards = attacks::sources(side, ADVISOR, target, occupied, left(ADVISOR))
            | attacks::sources(side, ELEPHANT, target, occupied, left(ELEPHANT));
        if let Some(reply) = pick(ADVISOR, guards) {
            return Some(reply);
        }
    }
    let Sight { near, far, .. } = sight(target, occupied);
    let minors =
        attacks::sources(side, HORSE, target, occupied, left(HORSE)) | (far & left(CANNON));
    // Against a king, the other king strikes down an open file.
    let facing = if exchange.at_risk == KING_VALUE { near & left(KING) } else { Squares::EMPTY };
    let king = attacks::sources(side, KING, target, occupied, left(KING)) | facing;
    pick(HORSE, minors).or(pick(ROOK, near & left(ROOK))).or(pick(KING, king))
}
