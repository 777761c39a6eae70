//! Each learner's derivatives against finite differences.

use fastrand::Rng;
use liangyi_core::linear::Linear;
use liangyi_core::{Game, Notation};
use liangyi_xiangqi::Xiangqi;

use crate::linear::{self, LinearLearner};
use crate::network::NetworkLearner;
use crate::optimiser::{Block, Learner, flat, flat_mut};
use crate::sample::Sample;

fn samples<S>(sample: impl Fn(&Xiangqi, f32) -> S) -> Vec<S> {
    let (mut position, mut random) = (Xiangqi::start(), Rng::with_seed(3));
    let next = || {
        position.make(random.choice(position.legal_moves())?);
        Some(sample(&position, random.f32()))
    };
    std::iter::from_fn(next).take(60).collect()
}

fn check<L: Learner>(learner: &L, parameters: &[Block], samples: &[L::Sample], step: f32) {
    let samples: Vec<&L::Sample> = samples.iter().collect();
    // With a gradient and the same seed, the samples are mirrored alike each time.
    let measure = |parameters: &[Block]| {
        let weights = learner.weights(parameters);
        let mut gradient = vec![Block::default(); weights.len()];
        let loss = learner.loss(&weights, &samples, Some(&mut gradient), &mut Rng::with_seed(1));
        (loss, learner.parameter_gradient(gradient))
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
    let learner = NetworkLearner::<Xiangqi>::new(64, None, 300.0);
    let mut random = Rng::with_seed(2);
    let mut parameters = learner.start(None, &mut random);
    // A new network's gate is all zeros, which would hide its part.
    flat_mut(&mut parameters).iter_mut().for_each(|weight| *weight += (random.f32() - 0.5) / 20.0);
    check(&learner, &parameters, &samples(|at, target| Sample::new(at, None, target)), 4e-3);
}

#[test]
fn the_linear_gradient_matches_finite_differences() {
    let learner = LinearLearner::<Xiangqi>::new(Linear::<Xiangqi>::default().weights(), 300.0);
    check(&learner, &learner.start(), &samples(linear::Sample::new), 0.5);
}
