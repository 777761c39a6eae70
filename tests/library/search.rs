//! The search against plain minimax, and its other promises.

use std::collections::HashSet;

use liangyi_chess::Chess;
use liangyi_core::conformance::wander;
use liangyi_core::linear::Linear;
use liangyi_core::model::Trained;
use liangyi_core::search::{Limits, Memory, Search, Settings, Technique, Techniques};
use liangyi_core::{Endgames, Evaluator, Game, Notation, Outlook, Prospect, Reason, Score};
use liangyi_records::Playable;
use liangyi_xiangqi::{Rules, Xiangqi};

use super::conformance::{CHESS, XIANGQI};
use crate::support::{best_move, search};

const ALPHA_BETA: Techniques = Techniques::of(&[Technique::AlphaBeta]);

fn using(techniques: Techniques) -> Settings {
    let mut settings = Settings::default();
    settings.techniques = techniques;
    settings
}

/// Every move to `depth`, then every capture or answer to a check for `beyond` more plies. No
/// line here is long enough to repeat.
fn minimax<G: Playable>(
    position: &mut G,
    evaluator: &mut Linear<G>,
    ply: usize,
    depth: usize,
    beyond: usize,
) -> Score {
    let is_leaf = ply == depth + beyond;
    let stands = is_leaf || (ply >= depth && !position.in_check());
    let is_claimed = position.is_dead() || position.plies_to_move_limit() <= 0;
    match position.verdict().filter(|_| ply > 0 && (is_claimed || !stands)) {
        Some(verdict) if verdict.winner.is_some() => return -Score::mate_in(ply),
        Some(verdict) if verdict.reason != Reason::Repetition => return Score::DRAW,
        _ => {}
    }
    let mut best = stands.then(|| evaluator.evaluate_afresh(position));
    for mv in position.legal_moves() {
        if !stands || (!is_leaf && position.gain(mv) > 0) {
            position.make(mv);
            best = best.max(Some(-minimax(position, evaluator, ply + 1, depth, beyond)));
            position.unmake();
        }
    }
    best.unwrap()
}

/// Positions spread over random games, without their histories.
fn samples<G: Playable>(fens: &[&str]) -> Vec<G> {
    let mut all = Vec::new();
    fens.iter().for_each(|fen| {
        wander(&G::from_fen(fen).unwrap(), 1, 11, |position| all.push(position.fen()))
    });
    let positions = all.iter().step_by(all.len() / 14).map(|fen| G::from_fen(fen).unwrap());
    positions.filter(|position| position.verdict().is_none()).collect()
}

fn equals_minimax<G: Playable>(fens: &[&str]) {
    for position in &mut samples::<G>(fens) {
        for (depth, beyond) in [(1, 0), (2, 0), (3, 0), (1, 3), (2, 2)] {
            let expected = minimax(position, &mut Linear::default(), 0, depth, beyond);
            let each_off =
                Technique::ALL.iter().map(|&technique| Techniques::EXACT.with(technique, false));
            for techniques in each_off.chain([ALPHA_BETA]) {
                let mut settings = using(techniques.with(Technique::Quiescence, beyond > 0));
                settings.quiescence_plies = Some(beyond as u32);
                let found = search(position, Limits::depth(depth as u32), settings).score();
                assert_eq!(
                    found,
                    Some(expected),
                    "{} at {depth}+{beyond} with {techniques:?}",
                    position.fen()
                );
            }
        }
    }
}

#[test]
fn without_selective_techniques_chess_equals_minimax() {
    equals_minimax::<Chess>(CHESS);
}

#[test]
fn without_selective_techniques_xiangqi_equals_minimax() {
    equals_minimax::<Xiangqi>(XIANGQI);
}

/// Aspiration windows start beyond the reach of minimax, so plain alpha-beta stands in for it.
#[test]
fn deeper_down_the_exact_techniques_equal_plain_alpha_beta() {
    fn check<G: Playable>(fen: &str) {
        let score = |techniques: Techniques| {
            let settings = using(techniques.with(Technique::Quiescence, false));
            search(&G::from_fen(fen).unwrap(), Limits::depth(6), settings).score()
        };
        assert_eq!(score(Techniques::EXACT), score(ALPHA_BETA), "{fen}");
    }
    check::<Chess>(CHESS[2]);
    check::<Xiangqi>(XIANGQI[3]);
}

#[test]
fn several_lines_are_the_best_moves_with_their_exact_scores() {
    fn check<G: Playable>(fens: &[&str]) {
        for position in &mut samples::<G>(fens) {
            let mut settings = using(Techniques::EXACT.with(Technique::Quiescence, false));
            settings.lines = 4;
            let lines = search(position, Limits::depth(3), settings).lines;
            let mut score_of = |mv| {
                position.make(mv);
                let score = -minimax(position, &mut Linear::default(), 1, 3, 0);
                position.unmake();
                score
            };
            assert!(lines.iter().all(|line| line.score == score_of(line.moves[0])));
            assert!(lines.is_sorted_by(|better, worse| better.score >= worse.score));
            let chosen: HashSet<_> = lines.iter().map(|line| line.moves[0]).collect();
            assert_eq!(chosen.len(), position.legal_moves().len().min(4));
        }
    }
    check::<Chess>(CHESS);
    check::<Xiangqi>(XIANGQI);
}

#[test]
fn every_switch_changes_the_tree() {
    let nodes = |techniques| {
        let in_chess =
            |fen| search(&Chess::from_fen(fen).unwrap(), Limits::depth(9), using(techniques)).nodes;
        // Deep enough for some move's history to have grown bad.
        let xiangqi = search(&Xiangqi::start(), Limits::depth(12), using(techniques)).nodes;
        [xiangqi, in_chess(CHESS[1]), in_chess("7k/8/5K2/8/8/8/8/R7 w")]
    };
    let with_all = nodes(Techniques::ALL);
    assert_eq!(nodes(Techniques::ALL), with_all, "one thread is deterministic");
    // Two only move the soft time limit, and minimax would never get this deep.
    for &technique in Technique::ALL.iter().filter(|&&technique| {
        ![Technique::NodeShare, Technique::Stability, Technique::AlphaBeta].contains(&technique)
    }) {
        assert_ne!(nodes(Techniques::ALL.with(technique, false)), with_all, "{technique:?}");
    }
}

#[test]
fn mates_are_found_with_their_length_and_their_line() {
    fn check<G: Playable>(fen: &str, first: &str, plies: u32, threads: usize) {
        let (mut position, mut settings) = (G::from_fen(fen).unwrap(), Settings::default());
        settings.threads = threads;
        let report = search(&position, Limits::nodes(400_000), settings);
        assert_eq!(best_move(&position, &report), first);
        assert_eq!(report.lines[0].score.prospect(), Prospect::Mate { winning: true, plies });
        assert_eq!(report.lines[0].moves.len(), plies as usize);
        for &mv in &report.lines[0].moves {
            position.make(mv);
        }
        assert!(position.verdict().is_some_and(|verdict| verdict.winner.is_some()));
    }
    for threads in [1, 3] {
        check::<Chess>("1r5k/6pp/8/6N1/8/8/Q7/K7 w", "g5f7", 7, threads);
        check::<Chess>("6nb/5Ppk/7p/7P/8/8/8/K7 w", "f7f8n", 1, threads);
        check::<Xiangqi>("1R7/1N1ka2NC/b8/p8/nnb6/5c3/9/1r1p5/2p6/3Kcr3 w", "b9d9", 1, threads);
    }
}

#[test]
fn a_node_limit_is_exact_and_always_gives_a_move() {
    for nodes in [0, 1, 2, 216, 1023, 1024, 1025, 30_000] {
        let report = search(&Xiangqi::start(), Limits::nodes(nodes), Settings::default());
        assert_eq!((report.nodes, report.lines.len()), (nodes, 1));
    }
}

#[test]
fn nodes_allocate_nothing() {
    fn allocations<G: Playable>(nodes: u64) -> u64 {
        let (position, evaluator, mut memory) =
            (G::start(), Linear::default().into(), Memory::new(1).unwrap());
        allocation_counter::measure(|| {
            drop(
                Search::new(&position, &evaluator, Limits::nodes(nodes))
                    .run_precompiled(&mut memory),
            )
        })
        .count_total
    }
    // A few are made for each iteration's report.
    for count in [allocations::<Chess>(500_000), allocations::<Xiangqi>(500_000)] {
        assert!((1..100).contains(&count), "{count}");
    }
}

#[test]
fn minimax_takes_the_endgame_tables_as_the_search_does() {
    struct LoneKingLoses;
    impl Endgames<Chess> for LoneKingLoses {
        fn outlook(&self, position: &Chess) -> Option<Outlook> {
            (position.officers(position.side_to_move()) == 0).then_some(Outlook::Loss)
        }
    }
    let position = Chess::from_fen("8/8/4k3/8/3r4/8/3R4/3K4 w").unwrap();
    for techniques in [Techniques::NONE, Techniques::EXACT] {
        let report = Search::new(&position, &Linear::default().into(), Limits::depth(2))
            .settings(using(techniques))
            .endgames(&LoneKingLoses)
            .run_precompiled(&mut Memory::default());
        let score = report.score().unwrap();
        assert!(score.is_decisive() && score < Score::mate_in(100));
        assert_eq!(score.prospect(), liangyi_core::Prospect::Estimate(14_999), "{techniques:?}");
    }
}

#[test]
fn the_table_can_be_probed_however_near_the_move_limit() {
    for idle in [0, 51, 95, 120] {
        let position = Chess::from_fen(&format!("8/8/4k3/8/8/8/8/2B1KB2 w - - {idle} 99")).unwrap();
        let mut memory = Memory::new(1).unwrap();
        let report = Search::new(&position, &Linear::default().into(), Limits::depth(3))
            .run_precompiled(&mut memory);
        assert_eq!(memory.table().probe(&position).unwrap().best_move, report.best_move());
    }
}

#[test]
fn a_lead_fades_with_idle_moves_and_not_with_a_short_move_limit() {
    let score = |idle: u32, limit: u16| {
        let fen = format!("4k4/9/9/9/9/9/9/9/R8/3K5 w - - {idle} 99");
        let (mut position, mut rules) = (Xiangqi::from_fen(&fen).unwrap(), Rules::default());
        rules.no_capture_plies = Some(limit);
        position.set_rules(rules);
        let settings =
            using(ALPHA_BETA.with(Technique::Correction, true).with(Technique::Quiescence, true));
        search(&position, Limits::depth(1), settings).score()
    };
    assert_eq!(score(0, 20), score(0, 100));
    assert!(score(80, 100) < score(0, 100));
}

#[test]
fn corrections_that_were_learned_are_not_used_once_they_are_off() {
    let position = Chess::from_fen(CHESS[1]).unwrap();
    let score = |memory: &mut Memory, depth, techniques| {
        let evaluator = Linear::default().into();
        let search = Search::new(&position, &evaluator, Limits::depth(depth));
        search.settings(using(techniques)).run_precompiled(memory).score()
    };
    let (plain, mut memory) = (ALPHA_BETA.with(Technique::Quiescence, true), Memory::default());
    let fresh = score(&mut Memory::default(), 1, plain);
    score(&mut memory, 9, Techniques::ALL);
    assert_eq!(score(&mut memory, 1, plain), fresh);
    assert_ne!(score(&mut memory, 1, plain.with(Technique::Correction, true)), fresh);
}

#[test]
fn a_listener_that_panics_takes_the_helpers_with_it() {
    let mut settings = Settings::default();
    settings.threads = 2;
    let outcome = std::panic::catch_unwind(|| {
        let (position, evaluator) = (Chess::start(), Linear::default().into());
        let search = Search::new(&position, &evaluator, Limits::default()).settings(settings);
        Chess::run_search(search, &mut Memory::default(), &mut |_| panic!("the listener fails"))
    });
    assert!(outcome.is_err());
}
