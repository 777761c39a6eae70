//! Null move's three settings.

use std::collections::HashSet;

use liangyi_chess::Chess;
use liangyi_core::Notation;
use liangyi_core::search::{
    Guard, Limits, Reduction, Settings, Technique, Techniques, Verification,
};
use liangyi_xiangqi::Xiangqi;

use crate::support::search;

fn passing(guard: Guard, reduction: Reduction, verification: Verification) -> Settings {
    let mut settings = Settings::default();
    settings.techniques =
        Techniques::EXACT.with(Technique::NullMove, true).with(Technique::HashCutoffs, true);
    (settings.null_move.guard, settings.null_move.reduction, settings.null_move.verification) =
        (guard, reduction, verification);
    settings
}

#[test]
fn a_greater_reduction_saves_more() {
    let nodes = |settings| search(&Xiangqi::start(), Limits::depth(7), settings).nodes;
    let with = |plies| nodes(passing(Guard::Material, Reduction::Fixed(plies), Verification::None));
    let mut without = passing(Guard::Material, Reduction::Fixed(1), Verification::None);
    without.techniques = without.techniques.with(Technique::NullMove, false);
    assert!(nodes(without) > with(1) && with(1) > with(3));
}

#[test]
fn each_value_of_each_setting_gives_its_own_tree() {
    let position = Chess::from_fen("6k1/5pp1/8/3p4/3P4/4N3/5PP1/6K1 w").unwrap();
    let guards = [Guard::None, Guard::Material]
        .map(|guard| passing(guard, Reduction::Dynamic, Verification::Deep));
    let reductions = [Reduction::Fixed(2), Reduction::Fixed(3), Reduction::Adaptive]
        .map(|reduction| passing(Guard::Evaluation, reduction, Verification::Deep));
    let verifications = [Verification::Verified, Verification::Double, Verification::Deep]
        .map(|method| passing(Guard::Evaluation, Reduction::Dynamic, method));
    let all = [&guards[..], &reductions, &verifications].concat();
    let trees: HashSet<u64> =
        all.iter().map(|&settings| search(&position, Limits::depth(12), settings).nodes).collect();
    assert_eq!(trees.len(), all.len());

    // Deep verification needs more depth than that to show.
    let [unverified, deep] = [Verification::None, Verification::Deep].map(|method| {
        let mut settings = Settings::default();
        settings.null_move.verification = method;
        search(&Xiangqi::start(), Limits::depth(16), settings).nodes
    });
    assert_ne!(unverified, deep);
}
