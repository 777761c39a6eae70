//! What a move newly threatens: mate, or a gain of material.

use liangyi_core::{Move, Side, Square};

use super::exchange::{trades, value_at};
use super::gain::{self, Gain, Terms};
use super::mate;
use super::playout::{ALL, Playout};
use crate::{ADVISOR, ELEPHANT, KING, RuleSet, Squares, chase};

/// A piece that the move newly threatens to take at once.
pub(super) fn direct_chase(before: &Playout, mv: Move, rules: RuleSet) -> Option<Square> {
    let side = before.side_at(mv.from());
    let threatened = chase::threatened(&before.after(mv).board, side, ALL, rules);
    (threatened & !chase::threatened(&before.board, side, threatened, rules)).next()
}

/// A mate that needs a capture which the opponent can forestall by an even trade is no threat.
pub(super) fn mate(before: &Playout, mv: Move) -> Option<Vec<Move>> {
    let (side, after) = (before.side_at(mv.from()), before.after(mv));
    let line = mate::by_checks(&after, side, mate::THREATENED)?;
    let is_exchange = trades(&after, !side)
        .iter()
        .any(|trade| line.contains(&Move::new(trade.to(), trade.from())));
    let is_old = before.is_in_check(side)
        && mate::by_checks(&before.overlooking_check(side), side, mate::THREATENED)
            .is_some_and(|old| old[0] == line[0]);
    (!is_exchange && !is_old).then_some(line)
}

/// A gain that was not there before the move, and whether it takes more than one piece. A capture
/// that came out even and now comes out ahead is a new gain.
pub(super) fn gain(before: &Playout, mv: Move) -> Option<(Gain, bool)> {
    let (side, after) = (before.side_at(mv.from()), before.after(mv));
    let before = before.overlooking_check(side);
    let (mut old, mut new) = (terms(&before, side), terms(&after, side));
    [false, true].into_iter().find_map(|may_end_even| {
        (old.may_end_even, new.may_end_even) = (may_end_even, may_end_even);
        // Most moves threaten nothing, and need no search of the past.
        gain::find(&after, side, &new)?;
        while let Some(Gain { prize, .. }) = gain::find(&before, side, &old) {
            let capturer = if prize.from() == mv.from() { mv.to() } else { prize.from() };
            old.excluded.push(prize);
            new.excluded.push(Move::new(capturer, prize.to()));
        }
        let any = gain::find(&after, side, &new)?;
        let single = after.board.side(side).find_map(|piece| {
            gain::find(&after, side, &Terms { attackers: Squares::of(piece), ..new.clone() })
        });
        Some(single.map_or((any, true), |single| (single, false)))
    })
}

/// What `side` may be said to chase.
fn terms(position: &Playout, side: Side) -> Terms {
    let board = &position.board;
    let guards = |side: Side| board.pieces(side, ADVISOR) | board.pieces(side, ELEPHANT);
    let army = |side: Side| (board.side(side) & !guards(side) & !board.pieces(side, KING)).len();
    // A lone defender cannot help attacking guards from the post that holds the draw.
    let is_lone_defender = army(side) == 1 && army(!side) > 1;
    // A piece that is offered an exchange is not chased by its partner in it, or by a greater piece.
    let unthreatening = |trade: Move| {
        let value = value_at(position, trade.to());
        let attackers =
            board.side(side).filter(move |&it| it == trade.to() || value_at(position, it) > value);
        attackers.map(move |attacker| Move::new(attacker, trade.from()))
    };
    Terms {
        victims: if is_lone_defender { !guards(!side) } else { ALL },
        excluded: trades(position, !side).into_iter().flat_map(unthreatening).collect(),
        ..Terms::ANY
    }
}
