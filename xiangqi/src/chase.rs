//! Which pieces a side threatens, in the sense that the rules on perpetual chase give the word.

use liangyi_core::{Kind, Side, Square};

use crate::position::move_piece;
use crate::{
    ADVISOR, Board, CANNON, ELEPHANT, HORSE, KING, PAWN, ROOK, RuleSet, Squares, attacks, geometry,
};

/// Those of the `candidates` that `side` would threaten if it were its turn.
pub(crate) fn threatened(
    board: &Board,
    side: Side,
    candidates: Squares,
    rules: RuleSet,
) -> Squares {
    let exempt = board.pieces(!side, KING) | (board.pieces(!side, PAWN) & geometry::bank(!side));
    let candidates = candidates & board.side(!side) & !exempt;
    let mut victims = Squares::EMPTY;
    // Kings and pawns may chase for ever.
    for kind in [ADVISOR, ELEPHANT, HORSE, CANNON, ROOK] {
        for attacker in board.pieces(side, kind) {
            for victim in attacks::of(board, side, kind, attacker) & candidates & !victims {
                if threatens(board, attacker, victim, rules) {
                    victims |= Squares::of(victim);
                }
            }
        }
    }
    victims
}

/// Whether the attack of one piece on another is a threat.
fn threatens(board: &Board, attacker: Square, victim: Square, rules: RuleSet) -> bool {
    let (attacking, attacked) = (board.occupant(attacker).kind(), board.occupant(victim).kind());
    let is_offer = attacking == attacked && can_capture(board, victim, attacker);
    can_capture(board, attacker, victim)
        && !is_offer
        && (ignores_protection(attacking, attacked, rules)
            || !is_protected(board, attacker, victim))
}

/// A check that already stands is overlooked: the capture must only not add to it.
fn can_capture(board: &Board, from: Square, to: Square) -> bool {
    let piece = board.occupant(from);
    let side = piece.side();
    let standing =
        attacks::checkers(board, !side, board.pieces(side, KING).first(), board.occupied());
    attacks::of(board, side, piece.kind(), from).contains(to)
        && !attacks::checkers_after(board, side, from, to).meets(!standing)
}

/// The attacker is worth so much less that a recapture is no consolation.
fn ignores_protection(attacking: Kind, attacked: Kind, rules: RuleSet) -> bool {
    match attacking {
        HORSE | CANNON => attacked == ROOK,
        ADVISOR | ELEPHANT => match rules {
            RuleSet::Asian => false,
            RuleSet::Computer | RuleSet::Cxa => matches!(attacked, HORSE | CANNON | ROOK),
        },
        _ => false,
    }
}

/// Whether a legal move takes back once the capture is played.
fn is_protected(board: &Board, attacker: Square, victim: Square) -> bool {
    let defender = board.occupant(victim).side();
    let mut board = board.clone();
    move_piece(&mut board, attacker, victim);
    board.side(defender).any(|from| {
        attacks::of(&board, defender, board.occupant(from).kind(), from).contains(victim)
            && attacks::checkers_after(&board, defender, from, victim).is_empty()
    })
}

/// The enemy rooks that stand on the leg of a horse of `side`, between it and their king.
pub(crate) fn rooks_pinned_by_horses(board: &Board, side: Side) -> Squares {
    let king = board.pieces(!side, KING).first();
    let horses = attacks::horse_reach(king) & board.pieces(side, HORSE);
    horses.fold(Squares::EMPTY, |legs, horse| legs | Squares::of(attacks::leg(horse, king)))
        & board.pieces(!side, ROOK)
}
