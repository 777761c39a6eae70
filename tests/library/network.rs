//! The network's integers do what its definition says, however a position was reached.

use liangyi_chess::Chess;
use liangyi_core::conformance::wander;
use liangyi_core::model::{Model, ModelError, Odds};
use liangyi_core::network::{
    Feature, InputTable, Layers, OUTPUT_BUCKETS, Perspective, output_bucket,
};
use liangyi_core::{Evaluator, Notation, Score, Side, tuned};
use liangyi_records::Playable;
use liangyi_xiangqi::Xiangqi;

use super::conformance::{CHESS, XIANGQI};

/// With `is_full`, it has king buckets and threats.
fn random_layers<G: Playable>(width: usize, is_full: bool) -> Layers {
    let mut random = fastrand::Rng::with_seed(4);
    let mut numbers = |count: usize, size: f32| -> Vec<f32> {
        (0..count).map(|_| (2.0 * random.f32() - 1.0) * size).collect()
    };
    let mut layers = Layers::default();
    layers.biases = numbers(width, 0.5);
    let table = InputTable::new::<G>();
    let (buckets, threats) =
        if is_full { (G::KING_BUCKETS, table.threats().count()) } else { (1, 0) };
    layers.has_king_buckets = is_full;
    layers.weights = numbers(width * buckets * table.pieces().len(), 0.2);
    layers.threat_weights = numbers(width * threats, 0.1);
    layers.threat_edition = G::THREAT_EDITION;
    layers.lead.weights = numbers(2 * OUTPUT_BUCKETS * width, 100.0);
    layers.lead.biases = [-30.0, 0.0, 10.0, 25.0];
    layers.gate.weights = numbers(2 * OUTPUT_BUCKETS * width, 0.2);
    layers.gate.biases = [-0.8, -0.2, 0.1, 0.4];
    layers
}

fn in_floating_point<G: Playable>(table: &InputTable, layers: &Layers, position: &G) -> f32 {
    let (width, us) = (layers.biases.len(), position.side_to_move());
    let output_bucket = output_bucket(position.mailbox().pieces().count());
    let units = [us, !us].into_iter().flat_map(|side| {
        let view = Perspective::new(position, side, true);
        let mut rows: Vec<&[f32]> = Vec::new();
        Feature::for_each_piece(position, |piece| {
            rows.push(&layers.weights[table.piece_input(view, piece) * width..])
        });
        Feature::for_each_threat(position, |threat| {
            rows.push(&layers.threat_weights[table.threat_input(view, threat) * width..])
        });
        (0..width).map(move |unit| {
            let sum: f32 = rows.iter().map(|row| row[unit]).sum();
            (layers.biases[unit] + sum).clamp(0.0, 1.0).powi(2)
        })
    });
    let units: Vec<f32> = units.collect();
    let [lead, gate] = [&layers.lead, &layers.gate].map(|output| {
        let terms = units.iter().zip(&output.weights[2 * output_bucket * width..]);
        output.biases[output_bucket] + terms.map(|(unit, weight)| unit * weight).sum::<f32>()
    });
    lead + lead * gate / (1.0 + gate.abs())
}

#[test]
fn one_large_output_weight_does_not_round_the_others_away() {
    let (mut layers, table) = (random_layers::<Chess>(64, true), InputTable::new::<Chess>());
    // Whole steps, so that only the output weights are rounded.
    let first = [&mut layers.biases, &mut layers.weights, &mut layers.threat_weights];
    first.into_iter().flatten().for_each(|weight| *weight = (*weight * 255.0).round() / 255.0);
    layers.lead.weights[0] = 5000.0;
    let model = Model::network::<Chess>(&layers, None, Odds::default()).unwrap();
    let mut evaluator = model.evaluation::<Chess>().unwrap();
    wander(&Chess::start(), 2, 7, |position| {
        let exact = in_floating_point(&table, &layers, position);
        let rounded = (evaluator.evaluate_afresh(position) - Score::DRAW) as f32;
        assert!((rounded - exact).abs() < 2.0, "{rounded} {exact} {}", position.fen());
    });
}

#[test]
fn quantised_is_close_to_floating_point() {
    fn check<G: Playable>(fens: &[&str]) {
        let (layers, table) = (random_layers::<G>(64, true), InputTable::new::<G>());
        let model = Model::network::<G>(&layers, None, Odds::default()).unwrap();
        let (mut evaluator, mut greatest) = (model.evaluation::<G>().unwrap(), 0.0f32);
        for fen in fens {
            wander(&G::from_fen(fen).unwrap(), 2, 7, |position| {
                let exact = in_floating_point(&table, &layers, position);
                let rounded = (evaluator.evaluate_afresh(position) - Score::DRAW) as f32;
                assert!((rounded - exact).abs() < 25.0, "{rounded} {exact} {}", position.fen());
                greatest = greatest.max(exact.abs());
            });
        }
        assert!(greatest > 200.0);
    }
    check::<Chess>(CHESS);
    check::<Xiangqi>(XIANGQI);
}

/// The walk goes down and back up, and evaluates only now and then, as a search does.
#[test]
fn incremental_equals_refreshed_and_vector_code_equals_portable() {
    fn check<G: Playable>(fens: &[&str], model: &Model) {
        let mut random = fastrand::Rng::with_seed(9);
        let mut fresh = model.evaluation::<G>().unwrap();
        for fen in fens {
            let (mut position, mut following) = (G::from_fen(fen).unwrap(), fresh.clone());
            following.reset(&position);
            let mut depth = 0;
            for _ in 0..1500 {
                match random.choice(position.legal_moves()) {
                    Some(mv) if depth == 0 || random.u8(..5) > 1 => {
                        following.push(&position.make(mv));
                        depth += 1;
                    }
                    _ if depth == 0 => break,
                    _ => {
                        position.unmake();
                        Evaluator::<G>::pop(&mut following);
                        depth -= 1;
                    }
                }
                if random.bool() {
                    let fast = tuned(
                        #[inline(always)]
                        || following.evaluate(&position),
                    );
                    assert_eq!(fast, fresh.evaluate_afresh(&position), "{}", position.fen());
                }
            }
        }
    }
    fn both<G: Playable>(fens: &[&str]) {
        check::<G>(fens, G::network());
        for layers in [false, true].map(|is_full| random_layers::<G>(96, is_full)) {
            check::<G>(fens, &Model::network::<G>(&layers, None, Odds::default()).unwrap());
        }
    }
    both::<Chess>(CHESS);
    both::<Xiangqi>(XIANGQI);
}

#[test]
fn the_built_in_networks_are_small_and_know_that_a_rook_is_good() {
    fn check<G: Playable>() {
        assert!(G::network().layers().is_some() && G::network().to_bytes().len() <= 4 << 20);
        let mut evaluator = G::network().evaluation::<G>().unwrap();
        let mut score = |fen: &str| evaluator.evaluate_afresh(&G::from_fen(fen).unwrap());
        let odds = G::START_FEN.replacen('r', "1", 1);
        assert!((score(G::START_FEN) - Score::DRAW).abs() < 100);
        assert!(score(&odds) > Score::estimate(200));
        assert!(score(&odds.replace(" w ", " b ")) < Score::estimate(-200));
    }
    check::<Chess>();
    check::<Xiangqi>();
}

#[test]
fn a_file_comes_back_whole_and_any_damage_is_found() {
    let model =
        Model::network::<Chess>(&random_layers::<Chess>(32, true), None, Odds::default()).unwrap();
    let bytes = model.to_bytes();
    assert_eq!(Model::from_bytes(&bytes), Ok(model.clone()));
    let rounded = model.clone().rounded();
    assert!(rounded.to_bytes().len() < bytes.len() * 6 / 10);
    assert_eq!(Model::from_bytes(&rounded.to_bytes()), Ok(rounded));
    for at in (6..bytes.len()).step_by(9973) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 4;
        assert_eq!(Model::from_bytes(&flipped), Err(ModelError::Damaged));
        assert_eq!(Model::from_bytes(&bytes[..at]), Err(ModelError::Damaged));
    }
    assert_eq!(Model::from_bytes(b"LYEV\x09\0"), Err(ModelError::Version(9)));
    assert!(matches!(model.evaluation::<Xiangqi>(), Err(ModelError::OtherGame { .. })));
}

#[test]
fn both_sides_see_the_same_in_the_opening_position() {
    fn check<G: Playable>(least_threats: usize) {
        let (position, table) = (G::start(), InputTable::new::<G>());
        let [first, second] = Side::BOTH.map(|side| {
            let (view, mut inputs) = (Perspective::new(&position, side, true), Vec::new());
            Feature::for_each_threat(&position, |threat| {
                inputs.push(table.threat_input(view, threat))
            });
            inputs.sort_unstable();
            inputs
        });
        assert!(first.len() >= least_threats, "{}", first.len());
        assert_eq!(first, second);
    }
    // In chess, each of the 14 pieces other than kings and pawns is cramped.
    check::<Chess>(14);
    check::<Xiangqi>(31);
}
