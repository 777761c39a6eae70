//! Each learner's derivatives against finite differences.

use fastrand::Rng;
use liangyi_core::linear::Linear;
use liangyi_core::{Game, Notation, Score};
use liangyi_xiangqi::Xiangqi;

use crate::linear::{self, LinearLearner};
use crate::network::NetworkLearner;
use crate::optimiser::{Block, Learner, flat, flat_mut};
use crate::sample::Sample;
use crate::slab::Architecture;

fn samples<S>(sample: impl Fn(&Xiangqi, f32) -> S) -> Vec<S> {
    let (mut position, mut random) = (Xiangqi::start(), Rng::with_seed(3));
    let next = || {
        position.make(random.choice(position.legal_moves())?);
        Some(sample(&position, random.f32()))
    };
    std::iter::from_fn(next).take(60).collect()
}

fn check<L: Learner>(learner: &mut L, parameters: &[Block], samples: &[L::Sample], step: f32) {
    let samples: Vec<&L::Sample> = samples.iter().collect();
    // With the same seed, the samples are mirrored alike each time.
    let mut measure = |parameters: &[Block]| {
        let (loss, slabs) = learner.gradient(parameters, &samples, 1);
        let mut dense = vec![Block::default(); parameters.len()];
        for (dense, sparse) in dense.chunks_mut(parameters.len() / slabs.len()).zip(slabs) {
            sparse.into_iter().for_each(|(at, slopes)| dense[at] = slopes);
        }
        (loss, dense)
    };
    let slopes = flat(&measure(parameters).1).to_vec();
    let steepest = slopes.iter().fold(0.0, |most: f32, slope| most.max(slope.abs()));
    let steep: Vec<usize> =
        (0..slopes.len()).filter(|&at| slopes[at].abs() > steepest / 200.0).collect();
    assert!(steep.len() > 40);
    for &at in steep.iter().step_by(steep.len() / 40) {
        let [above, below] = [step, -step].map(|change| {
            let mut moved = parameters.to_vec();
            flat_mut(&mut moved)[at] += change;
            measure(&moved).0
        });
        let (found, slope) = ((above - below) as f32 / (2.0 * step), slopes[at]);
        assert!((found - slope).abs() < 0.05 * slope.abs(), "{at}: {found} is not {slope}");
    }
}

#[test]
fn the_networks_gradient_matches_finite_differences() {
    let architecture = Architecture { width: 64, has_king_buckets: true, has_threats: true };
    let mut learner = NetworkLearner::<Xiangqi>::new(architecture, None, 300.0);
    let mut random = Rng::with_seed(2);
    let mut parameters = learner.start(None, &mut random);
    // A new network's gate is all zeros, which would hide its part.
    flat_mut(&mut parameters).iter_mut().for_each(|weight| *weight += (random.f32() - 0.5) / 20.0);
    let samples = samples(|at, target| Sample::new(at, architecture, Score::DRAW, target));
    check(&mut learner, &parameters, &samples, 2e-3);
}

#[test]
fn the_linear_gradient_matches_finite_differences() {
    let mut learner = LinearLearner::<Xiangqi>::new(Linear::<Xiangqi>::default().weights(), 300.0);
    let parameters = learner.start();
    check(&mut learner, &parameters, &samples(linear::Sample::new), 0.5);
}
