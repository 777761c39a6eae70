//! Mainland China's rules on repetition, and the labels of a loop's moves under every rule set.

use liangyi_core::search::{Limits, Settings};
use liangyi_core::{Game, Notation, Side};
use liangyi_xiangqi::{Ground, Label, RuleSet, Rules, Xiangqi};

use crate::support::{after, search};

const CHASE: (&str, &str) = ("3aka3/9/9/9/c8/9/9/1R7/9/3K5 w", "b2a2 a5b5 a2b2 b5a5 ");
const CHECK_AND_CHASE: (&str, &str) =
    ("3k5/9/9/9/c8/9/9/9/1R7/5K3 w", "b1d1 d9e9 d1a1 e9d9 a1d1 d9e9 d1a1 e9d9 a1d1 ");
/// Red's horse threatens one mate after another.
const MATE_THREATS: (&str, &str) = (
    "3k5/9/9/7R1/9/4PN3/4p4/9/1r2A1p2/1cBAK4 w",
    "f4e6 d9e9 e6c7 e9f9 c7e6 f9e9 e6c7 e9f9 c7e6 f9e9 ",
);
const BY_A_PAWN: (&str, &str) = ("3k5/9/c8/1P7/9/9/9/9/9/4K4 w", "b6a6 a7b7 a6b6 b7a7 ");
const OF_A_PROTECTED_CANNON: (&str, &str) =
    ("3aka3/9/9/9/c7r/9/9/1R7/4A4/2BAK1B2 w", "b2a2 a5b5 a2b2 b5a5 ");
const OF_A_ROOK: (&str, &str) = ("3aka3/9/9/9/r8/9/9/1R5R1/9/3K5 w", "b2a2 a5b5 a2b2 b5a5 ");

pub fn under(rules: RuleSet, fen: &str, moves: &str) -> Xiangqi {
    let mut position = after::<Xiangqi>(fen, moves);
    position.set_rules(Rules::new(rules));
    position
}

/// The loser, the ground and the labels, once the loop has gone round twice.
fn ruling(rules: RuleSet, (fen, moves): (&str, &str)) -> (Option<Side>, Ground, String) {
    let moves = if moves.split_whitespace().count() == 4 { moves.repeat(2) } else { moves.into() };
    let position = under(rules, fen, &moves);
    let ruling = position.explain_repetition().unwrap();
    assert_eq!(Some(ruling.verdict), position.verdict());
    let labels = ruling.moves.iter().map(|it| it.label.character()).collect();
    (ruling.verdict.winner.map(|side| !side), ruling.ground, labels)
}

#[test]
fn what_both_books_forbid_or_allow() {
    for rules in [RuleSet::Asian, RuleSet::Computer, RuleSet::Cxa] {
        let forbidden = (Some(Side::First), Ground::OneSideForbidden, "捉闲捉闲".into());
        assert_eq!(ruling(rules, CHASE), forbidden);
        for (case, label) in [(BY_A_PAWN, '跟'), (OF_A_PROTECTED_CANNON, '跟'), (OF_A_ROOK, '兑')]
        {
            let (loser, ground, labels) = ruling(rules, case);
            assert_eq!((loser, ground), (None, Ground::NeitherForbidden), "{case:?}");
            assert!(labels.starts_with(label), "{labels}");
        }
        let checks = ("4k4/R8/9/9/9/9/9/7rr/9/3K5 w", "a8a9 e9e8 a9a8 e8e9 ");
        assert_eq!(
            ruling(rules, checks),
            (Some(Side::First), Ground::OneSideChecks, "将闲将闲".into())
        );
    }
}

#[test]
fn only_the_mainland_forbids_mixed_attacks_and_mate_threats() {
    for (case, labels) in [(CHECK_AND_CHASE, "闲捉闲将"), (MATE_THREATS, "杀闲杀闲")] {
        assert_eq!(ruling(RuleSet::Asian, case), (None, Ground::NeitherForbidden, labels.into()));
        assert_eq!(
            ruling(RuleSet::Cxa, case),
            (Some(Side::First), Ground::OneSideForbidden, labels.into())
        );
    }
}

#[test]
fn a_threatened_mate_is_one_when_played_out() {
    let mut position = under(RuleSet::Cxa, MATE_THREATS.0, &format!("{} e6c7", MATE_THREATS.1));
    let last = position.explain_repetition().unwrap().moves.pop().unwrap();
    assert_eq!(last.label, Label::MateThreat);
    position.pass();
    for mv in last.line {
        assert!(position.is_legal(mv));
        position.make(mv);
    }
    assert!(position.in_check() && position.legal_moves().is_empty());
}

/// Checks the engine's move at each ply of a line that ends in a forfeit.
pub fn assert_the_loser_varies_and_the_winner_claims(fen: &str, moves: &str) {
    let moves: Vec<&str> = moves.split_whitespace().collect();
    let Some(winner) = under(RuleSet::Cxa, fen, &moves.join(" ")).verdict().unwrap().winner else {
        return;
    };
    let is_lost =
        |position: &Xiangqi| position.repetition(0).is_some_and(|it| it.winner == Some(winner));
    let loses = |position: &Xiangqi, mv| {
        let mut position = position.clone();
        position.make(mv);
        let mut by_reply = position.legal_moves().into_iter().map(|reply| {
            let mut position = position.clone();
            position.make(reply);
            position
        });
        is_lost(&position) || by_reply.any(|it| is_lost(&it))
    };
    for (short, depth) in [(1, 1), (1, 5), (2, 1), (2, 5)] {
        let mut position = under(RuleSet::Cxa, fen, &moves[..moves.len() - short].join(" "));
        let report = search(&position, Limits::depth(depth), Settings::default());
        let (chosen, context) = (report.best_move().unwrap(), position.fen());
        if position.side_to_move() != winner {
            let is_forced = position.legal_moves().iter().all(|&mv| loses(&position, mv));
            assert!(is_forced || !loses(&position, chosen), "{context}");
        } else if short == 1 {
            position.make(chosen);
            assert!(is_lost(&position) || report.score().unwrap().is_decisive(), "{context}");
        }
    }
}

#[test]
fn the_engine_knows_at_the_root_what_its_search_cannot_see() {
    for (fen, moves) in [CHECK_AND_CHASE, MATE_THREATS] {
        assert_the_loser_varies_and_the_winner_claims(fen, moves);
    }
}

#[test]
fn any_loop_is_labelled_with_lines_that_can_be_played() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut position, mut lines) = (under(RuleSet::Cxa, Xiangqi::START_FEN, ""), 0);
    for _ in 0..400 {
        let Some(mv) = random.choice(position.legal_moves()) else { break };
        let mut looped = position.clone();
        position.make(mv);
        let Some(reply) = random.choice(position.legal_moves()) else { break };
        let back = |mv: liangyi_core::Move| liangyi_core::Move::new(mv.to(), mv.from());
        for mv in [mv, reply, back(mv), back(reply)].repeat(2) {
            if looped.is_legal(mv) {
                looped.make(mv);
            }
        }
        for labelled in looped.explain_repetition().into_iter().flat_map(|it| it.moves).rev() {
            let mut threat = looped.clone();
            looped.unmake();
            lines += usize::from(!labelled.line.is_empty());
            if !threat.in_check() {
                threat.pass();
            }
            for mv in labelled.line {
                assert!(threat.is_legal(mv), "{}", looped.fen());
                threat.make(mv);
            }
        }
    }
    assert!(lines > 20, "{lines}");
}
