//! What one move of a loop does.

use liangyi_core::{Move, Square};

use super::playout::Playout;
use super::{Label, LabelledMove, exchange, threat};
use crate::{Board, KING, PAWN, RuleSet, Squares, geometry};

/// The gravest label that fits.
pub(super) fn of(before: &Board, mv: Move, rules: RuleSet) -> LabelledMove {
    attack(before, mv, rules).unwrap_or_else(|| idle(&Playout::new(before), mv))
}

/// The label of a check, a mate threat or a chase.
pub(super) fn attack(before: &Board, mv: Move, rules: RuleSet) -> Option<LabelledMove> {
    let (piece, before) = (before.occupant(mv.from()), Playout::new(before));
    let side = piece.side();
    let labelled = |label: Label, target: Option<Square>, line: Vec<Move>| LabelledMove {
        line,
        ..LabelledMove::new(mv, side, label, target)
    };
    if before.gives_check(mv) {
        return Some(labelled(Label::Check, None, Vec::new()));
    }
    let threatens_mate =
        || threat::mate(&before, mv).map(|it| labelled(Label::MateThreat, None, it));
    match rules {
        // These rules allow mate threats, so a chase is the graver.
        RuleSet::Asian | RuleSet::Computer => threat::direct_chase(&before, mv, rules)
            .map(|victim| labelled(Label::Chase, Some(victim), Vec::new()))
            .or_else(threatens_mate),
        // A king that steps out of check is idle, whatever it threatens.
        RuleSet::Cxa if piece.kind() == KING && before.is_in_check(side) => None,
        RuleSet::Cxa => threatens_mate().or_else(|| {
            let (gain, is_joint) = threat::gain(&before, mv)?;
            Some(LabelledMove {
                is_joint,
                ..labelled(Label::Chase, Some(gain.prize.to()), gain.line)
            })
        }),
    }
}

/// The label of a move that is no attack.
fn idle(before: &Playout, mv: Move) -> LabelledMove {
    let (side, after) = (before.side_at(mv.from()), before.after(mv));
    let (theirs, board) = (after.board.side(!side), &after.board);
    let uncrossed_pawns = board.pieces(!side, PAWN) & geometry::bank(!side);
    let mut attacked: Squares =
        after.reach(mv.to()) & !before.reach(mv.from()) & theirs & !uncrossed_pawns;
    let old_trades = exchange::trades(before, !side);
    let mut trades = exchange::trades(&after, !side).into_iter();
    let trade = trades.find(|trade| attacked.contains(trade.from()) || !old_trades.contains(trade));
    // A piece that merely takes a square from another is not in its way.
    let is_blocked =
        |&piece: &Square| (before.reach(piece) & !after.reach(piece)).meets(!Squares::of(mv.to()));
    let targets = [
        (Label::Exchange, trade.map(|trade| trade.from())),
        (Label::Offer, exchange::taker(&after, mv.to())),
        (Label::Block, (theirs & !attacked).find(is_blocked)),
        (Label::Follow, attacked.next()),
    ];
    let found = targets.into_iter().find(|(_, target)| target.is_some());
    let (label, target) = found.unwrap_or((Label::Idle, None));
    LabelledMove::new(mv, side, label, target)
}
