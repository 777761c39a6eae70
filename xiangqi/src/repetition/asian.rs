//! The Asian rules and the computer rules: a side may not chase one piece on every move.

use liangyi_core::Side;

use super::Offence;
use crate::position::{State, move_piece};
use crate::{Board, RuleSet, Squares, chase};

/// Takes the cycle back move by move, keeping for each `suspect` side the pieces that all its moves
/// so far have chased.
pub(super) fn offences<'a>(
    mut board: Board,
    cycle: impl Iterator<Item = (&'a State, Side)>,
    suspect: [bool; 2],
    rules: RuleSet,
) -> [Offence; 2] {
    let mut victims = Side::BOTH
        .map(|side| if suspect[side.index()] { board.side(!side) } else { Squares::EMPTY });
    let mut pinned = victims;
    for (state, mover) in cycle {
        let Some(mv) = state.last_move.filter(|_| victims != [Squares::EMPTY; 2]) else { break };
        let (ours, theirs) = (mover.index(), (!mover).index());

        // A move chases what is threatened after it and was not before.
        let after = chase::threatened(&board, mover, victims[ours], rules);
        pinned[ours] &= chase::rooks_pinned_by_horses(&board, mover);
        move_piece(&mut board, mv.to(), mv.from());
        victims[ours] = after & !chase::threatened(&board, mover, after, rules);

        // The piece that moved may itself be a victim, and is followed to where it came from.
        for followed in [&mut victims[theirs], &mut pinned[theirs]] {
            if followed.contains(mv.to()) {
                *followed ^= Squares::of(mv.to()) | Squares::of(mv.from());
            }
        }
    }
    [0, 1].map(|side| match victims[side] {
        Squares::EMPTY => Offence::None,
        chased if rules == RuleSet::Asian && chased.meets(pinned[side]) => Offence::PinnedRookChase,
        _ => Offence::Attack,
    })
}
