//! Who is to blame for a repetition. The graver offence loses, and equal ones draw.

use std::cmp::Ordering;

use liangyi_core::{Reason, Side, Verdict};

use crate::position::{State, move_piece};
use crate::{Board, RuleSet, Squares, chase};

/// What every one of a side's moves in the cycle did, from the mildest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Offence {
    None,
    Chase,
    /// Chased a rook that was pinned on a horse's leg.
    PinnedRookChase,
    Check,
}

/// Rules on a cycle that ended on `board` with `side` to move. It is given from its end backwards.
#[inline(never)]
pub(crate) fn judge<'a>(
    board: &Board,
    side: Side,
    cycle: impl Iterator<Item = &'a State> + Clone,
    rules: RuleSet,
) -> Verdict {
    let cycle = cycle.zip([!side, side].into_iter().cycle());
    let checks = |side: Side| {
        cycle.clone().filter(move |&(_, mover)| mover == side).map(|(state, _)| state.in_check)
    };
    let always_checks = Side::BOTH.map(|side| checks(side).all(|check| check));
    let ever_checks = Side::BOTH.map(|side| checks(side).any(|check| check));

    let offences = if always_checks.contains(&true) {
        always_checks.map(|always| if always { Offence::Check } else { Offence::None })
    } else if rules == RuleSet::Computer && ever_checks.contains(&true) {
        [Offence::None; 2]
    } else {
        chases(board.clone(), cycle, ever_checks.map(|ever| !ever), rules)
    };

    let reason = if offences.contains(&Offence::Check) {
        Reason::PerpetualCheck
    } else {
        Reason::PerpetualChase
    };
    match offences[0].cmp(&offences[1]) {
        Ordering::Less => Verdict::win(Side::First, reason),
        Ordering::Greater => Verdict::win(Side::Second, reason),
        Ordering::Equal => Verdict::draw(Reason::Repetition),
    }
}

/// Takes the cycle back move by move, keeping for each `suspect` side the pieces that all its moves
/// so far have chased.
fn chases<'a>(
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
        _ => Offence::Chase,
    })
}
