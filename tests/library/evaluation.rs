//! The linear evaluation is what it says: incremental, symmetric, and a weighted sum.

use liangyi_chess::Chess;
use liangyi_core::conformance::wander;
use liangyi_core::linear::{FULL_CHANCES, Linear};
use liangyi_core::{Evaluator, Score, Side};
use liangyi_records::Playable;
use liangyi_xiangqi::Xiangqi;

use super::conformance::{CHESS, XIANGQI};

fn everywhere<G: Playable>(fens: &[&str], check: impl Fn(&G, &mut Linear<G>)) {
    let mut evaluator = Linear::default();
    for fen in fens {
        wander(&G::from_fen(fen).unwrap(), 5, 7, |position| check(position, &mut evaluator));
    }
}

#[test]
fn following_a_move_equals_starting_afresh() {
    fn check<G: Playable>(position: &G, evaluator: &mut Linear<G>) {
        let (before, mut fresh) = (evaluator.evaluate_afresh(position), evaluator.clone());
        for mv in position.legal_moves() {
            let mut after = position.clone();
            evaluator.push(&after.make(mv));
            assert_eq!(
                evaluator.evaluate(&after),
                fresh.evaluate_afresh(&after),
                "{}",
                after.fen()
            );
            evaluator.pop();
        }
        assert_eq!(evaluator.evaluate(position), before);
    }
    everywhere::<Chess>(CHESS, check);
    everywhere::<Xiangqi>(XIANGQI, check);
}

#[test]
fn swapping_the_colours_or_the_wings_changes_nothing() {
    fn check<G: Playable>(position: &G, evaluator: &mut Linear<G>) {
        let fen = position.fen();
        let (rows, side) = (fen.split(' ').next().unwrap().split('/'), position.side_to_move());
        let other_case = |c: char| {
            if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() }
        };
        let swapped: Vec<String> =
            rows.clone().rev().map(|row| row.chars().map(other_case).collect()).collect();
        let mirrored: Vec<String> = rows.map(|row| row.chars().rev().collect()).collect();
        for (rows, side) in [(swapped, !side), (mirrored, side)] {
            let twin =
                G::from_fen(&format!("{} {}", rows.join("/"), ["w", "b"][side.index()])).unwrap();
            assert_eq!(
                evaluator.evaluate_afresh(&twin),
                evaluator.evaluate_afresh(position),
                "{fen}"
            );
        }
    }
    everywhere::<Chess>(CHESS, check);
    everywhere::<Xiangqi>(XIANGQI, check);
}

#[test]
fn the_score_is_the_features_times_the_weights() {
    fn check<G: Playable>(position: &G, evaluator: &mut Linear<G>) {
        let phases = position.mailbox().pieces().map(|(piece, _)| G::PHASES[piece.kind().index()]);
        let (phase, mut sum) = (phases.sum::<i32>().min(G::OPENING_PHASE), 0);
        Linear::features(position, |index, count| {
            let weight = evaluator.weights()[index];
            sum += count * (weight.0 * phase + weight.1 * (G::OPENING_PHASE - phase));
        });
        let chances = position.winning_chances(if sum > 0 { Side::First } else { Side::Second });
        let expected = sum / G::OPENING_PHASE * chances / FULL_CHANCES
            * i32::from(position.side_to_move().forward());
        assert_eq!(
            evaluator.evaluate_afresh(position),
            Score::estimate(expected),
            "{}",
            position.fen()
        );
    }
    everywhere::<Chess>(CHESS, check);
    everywhere::<Xiangqi>(XIANGQI, check);
    assert!(Linear::<Chess>::with_weights(Linear::<Xiangqi>::default().weights()).is_none());
}
