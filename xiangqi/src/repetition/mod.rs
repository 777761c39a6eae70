//! Who is to blame for a repetition. The graver offence loses, and equal ones draw.
//!
//! Perpetual check is the same in every rule set. What else is forbidden is for [`asian`] or [`cxa`]
//! to say. A cycle is given from its end backwards, with the board and the side to move at its end.

mod asian;
mod cxa;
mod exchange;
mod gain;
mod label;
mod mate;
mod material;
mod playout;
mod ruling;
mod threat;

use std::cmp::Ordering;

use liangyi_core::{Move, Reason, Side, Verdict};

pub use self::ruling::{Ground, Label, LabelledMove, Ruling};
use crate::position::{State, move_piece};
use crate::{Board, RuleSet};

/// What every one of a side's moves in the cycle did, from the mildest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Offence {
    None,
    /// Attacked, at least once by a joint chase.
    JointAttack,
    Attack,
    /// Chased a rook that was pinned on a horse's leg.
    PinnedRookChase,
    Check,
}

/// How closely the mainland rules are applied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Care {
    Full,
    /// Fast enough for every node of a search.
    Quick,
}

#[inline(never)]
pub(crate) fn judge<'a>(
    board: &Board,
    side: Side,
    cycle: impl Iterator<Item = &'a State> + Clone,
    rules: RuleSet,
    care: Care,
) -> Verdict {
    verdict(offences(board, side, cycle, rules, care), rules)
}

/// The same, with the reasons.
pub(crate) fn explain<'a>(
    board: &Board,
    side: Side,
    cycle: impl Iterator<Item = &'a State> + Clone,
    rules: RuleSet,
) -> Ruling {
    let offences = offences(board, side, cycle.clone(), rules, Care::Full);
    let mut moves: Vec<LabelledMove> =
        take_back(board, cycle).map(|(before, mv)| label::of(&before, mv, rules)).collect();
    let (last_loop, first_loop) = moves.split_at(moves.len() / 2);
    if last_loop == first_loop {
        moves.truncate(last_loop.len());
    }
    moves.reverse();
    Ruling { verdict: verdict(offences, rules), ground: ground(offences), moves }
}

fn offences<'a>(
    board: &Board,
    side: Side,
    cycle: impl Iterator<Item = &'a State> + Clone,
    rules: RuleSet,
    care: Care,
) -> [Offence; 2] {
    let with_movers = cycle.clone().zip([!side, side].into_iter().cycle());
    let checks = |side: Side| {
        with_movers
            .clone()
            .filter(move |&(_, mover)| mover == side)
            .map(|(state, _)| state.in_check)
    };
    let always_checks = Side::BOTH.map(|side| checks(side).all(|check| check));
    let never_checks = Side::BOTH.map(|side| checks(side).all(|check| !check));
    if always_checks.contains(&true) {
        return always_checks.map(|always| if always { Offence::Check } else { Offence::None });
    }
    match rules {
        RuleSet::Computer if never_checks.contains(&false) => [Offence::None; 2],
        RuleSet::Asian | RuleSet::Computer => {
            asian::offences(board.clone(), with_movers, never_checks, rules)
        }
        RuleSet::Cxa => cxa::offences(take_back(board, cycle), care),
    }
}

/// Each move of a cycle, with the board before it.
fn take_back<'a>(
    board: &Board,
    cycle: impl Iterator<Item = &'a State>,
) -> impl Iterator<Item = (Board, Move)> {
    cycle.filter_map(|state| state.last_move).scan(board.clone(), |board, mv| {
        move_piece(board, mv.to(), mv.from());
        Some((board.clone(), mv))
    })
}

fn verdict([first, second]: [Offence; 2], rules: RuleSet) -> Verdict {
    let reason = match (first.max(second), rules) {
        (Offence::Check, _) => Reason::PerpetualCheck,
        (_, RuleSet::Asian | RuleSet::Computer) => Reason::PerpetualChase,
        (_, RuleSet::Cxa) => Reason::PerpetualAttack,
    };
    match first.cmp(&second) {
        Ordering::Less => Verdict::win(Side::First, reason),
        Ordering::Greater => Verdict::win(Side::Second, reason),
        Ordering::Equal => Verdict::draw(Reason::Repetition),
    }
}

fn ground([first, second]: [Offence; 2]) -> Ground {
    match (first.min(second), first.max(second)) {
        (Offence::Check, _) => Ground::BothCheck,
        (_, Offence::Check) => Ground::OneSideChecks,
        (_, Offence::None) => Ground::NeitherForbidden,
        (Offence::None, _) => Ground::OneSideForbidden,
        _ if first == second => Ground::BothForbidden,
        (_, Offence::PinnedRookChase) => Ground::PinnedRook,
        _ => Ground::JointChase,
    }
}
