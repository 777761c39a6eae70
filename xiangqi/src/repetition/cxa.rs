//! The rules of mainland China (2020): a side may not attack on every move, in whatever mixture of
//! checks, mate threats and chases, and on whatever victims.

use std::cell::RefCell;
use std::collections::HashMap;

use liangyi_core::Move;

use super::playout::Playout;
use super::{Care, Offence, label, threat};
use crate::{Board, RuleSet};

/// The memo is emptied when it has this many moves.
const MOST_REMEMBERED: usize = 4096;

thread_local! {
    /// A move takes milliseconds to grade, and a search meets the same few in every iteration.
    static GRADES: RefCell<HashMap<(u64, Move), Offence>> = RefCell::default();
}

/// A side's offence is that of its mildest move.
pub(super) fn offences(cycle: impl Iterator<Item = (Board, Move)>, care: Care) -> [Offence; 2] {
    let mut offences = [Offence::Attack; 2];
    for (before, mv) in cycle {
        let offence = &mut offences[before.occupant(mv.from()).side().index()];
        *offence = match (*offence, care) {
            (Offence::None, _) => Offence::None,
            (so_far, Care::Full) => so_far.min(grade(&before, mv)),
            (so_far, Care::Quick) => so_far.min(estimate(&before, mv)),
        };
    }
    offences
}

fn grade(before: &Board, mv: Move) -> Offence {
    GRADES.with_borrow_mut(|grades| {
        if grades.len() >= MOST_REMEMBERED {
            grades.clear();
        }
        let afresh = || match label::attack(before, mv, RuleSet::Cxa) {
            None => Offence::None,
            Some(attack) if attack.is_joint => Offence::JointAttack,
            Some(_) => Offence::Attack,
        };
        *grades.entry((before.key(), mv)).or_insert_with(afresh)
    })
}

/// Sees checks and direct chases, but no mate threat and nothing that takes a second move.
fn estimate(before: &Board, mv: Move) -> Offence {
    let before = Playout::new(before);
    let is_attack =
        before.gives_check(mv) || threat::direct_chase(&before, mv, RuleSet::Cxa).is_some();
    if is_attack { Offence::Attack } else { Offence::None }
}
