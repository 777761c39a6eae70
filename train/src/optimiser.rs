//! Gradient descent with AdamW, for either kind of evaluation.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use liangyi_core::model::{Model, ModelError, Odds};
use liangyi_core::network::WIDTH_STEP;
use liangyi_core::vectorised;
use rayon::prelude::*;
use serde::Serialize;

use crate::LabError;
use crate::calibration::sigmoid;
use crate::dataset::Source;

/// The samples in a step, unless there are so few that an epoch would have less than...
const BATCH: usize = 4096;
/// ...this many steps.
const LEAST_STEPS: usize = 32;
/// How much of each moment is kept from step to step.
const BETAS: [f32; 2] = [0.9, 0.999];
/// The rate climbs for this many steps, and then falls along a cosine to a part of its peak.
const WARM_UP_STEPS: f32 = 100.0;
const FINAL_RATE: f32 = 0.01;

/// As many numbers as a few vector registers hold. Parameters come in whole blocks.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block(pub [f32; WIDTH_STEP]);

impl Block {
    #[inline(always)]
    pub fn with(mut self, other: Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..WIDTH_STEP {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.with(other, |sum, part| sum + part)
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        self.with(other, |one, other| one * other)
    }

    /// Folded in halves, since a running total could not use vector instructions.
    #[inline(always)]
    pub fn sum(mut self) -> f32 {
        for half in (0..WIDTH_STEP.ilog2()).rev().map(|power| 1 << power) {
            for lane in 0..half {
                self.0[lane] += self.0[lane + half];
            }
        }
        self.0[0]
    }
}

pub(super) fn flat(blocks: &[Block]) -> &[f32] {
    bytemuck::cast_slice(blocks)
}

pub(super) fn flat_mut(blocks: &mut [Block]) -> &mut [f32] {
    bytemuck::cast_slice_mut(blocks)
}

/// The derivatives by those blocks of a slab that have any, each with its place in the slab.
pub(super) type Gradient = Vec<(usize, Block)>;

/// An evaluation as a function of its parameters, which lie in one or more slabs of equal length.
pub(super) trait Learner {
    type Sample: Send + Sync;
    /// The usual peak learning rate.
    const RATE: f32;
    /// The usual weight decay.
    const DECAY: f32;

    /// The total loss of the samples.
    fn loss(&mut self, parameters: &[Block], samples: &[&Self::Sample]) -> f64;

    /// The total loss of the samples, which the `seed` may vary, and its gradient in each slab.
    fn gradient(
        &mut self,
        parameters: &[Block],
        samples: &[&Self::Sample],
        seed: u64,
    ) -> (f64, Vec<Gradient>);

    fn model(&self, parameters: &[Block], odds: Odds) -> Result<Model, ModelError>;
}

/// The squared error of the points that a `logit` predicts, and its derivative.
#[inline(always)]
pub(super) fn error(logit: f32, target: f32) -> (f32, f32) {
    let points = sigmoid(logit);
    ((points - target).powi(2), 2.0 * (points - target) * points * (1.0 - points))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub epochs: usize,
    pub rate: f32,
    pub decay: f32,
    pub seed: u64,
    /// The samples in an epoch.
    pub samples: usize,
}

impl Schedule {
    fn batch(&self) -> usize {
        BATCH.min(self.samples.div_ceil(LEAST_STEPS))
    }

    fn steps_per_epoch(&self) -> usize {
        self.samples.div_ceil(self.batch())
    }

    fn rate_at(&self, step: usize) -> f32 {
        let steps = self.epochs * self.steps_per_epoch();
        let cosine = 0.5 + 0.5 * (PI * step as f32 / steps as f32).cos();
        let warmth = ((step + 1) as f32 / WARM_UP_STEPS).min(1.0);
        self.rate * (FINAL_RATE + (1.0 - FINAL_RATE) * cosine) * warmth
    }
}

/// The mean squared error of the expected points, after an epoch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// On the positions that were learned from, as the epoch went.
    pub training: f32,
    /// The validation loss: on the positions of other games.
    #[doc(alias = "validation loss")]
    pub held_out: f32,
}

/// All that training changes: the parameters, and AdamW's two moments.
#[derive(Clone, Debug)]
pub(super) struct Optimiser {
    pub parameters: Vec<Block>,
    pub moments: [Vec<Block>; 2],
}

impl Optimiser {
    pub fn new(parameters: Vec<Block>) -> Self {
        let zeros = vec![Block::default(); parameters.len()];
        Self { parameters, moments: [zeros.clone(), zeros] }
    }

    /// One pass over the samples, in an order that depends only on the seed and the epoch. Gives
    /// the mean loss, or `None` if `proceed`, which is told of the samples done, said no.
    pub fn epoch<L: Learner>(
        &mut self,
        learner: &mut L,
        source: &dyn Source<L::Sample>,
        schedule: Schedule,
        epoch: usize,
        mut proceed: impl FnMut(usize) -> bool,
    ) -> Result<Option<f64>, LabError> {
        let mut random =
            Rng::with_seed(Rng::with_seed(schedule.seed).u64(..) ^ epoch as u64).fork();
        let (mut step, mut total) = (epoch * schedule.steps_per_epoch(), 0.0);
        for window in source.windows(Some(random.u64(..))) {
            let window = window?;
            let mut order: Vec<&L::Sample> = window.iter().flatten().collect();
            random.shuffle(&mut order);
            // Equal batches, so that none is a small and noisy remainder.
            let size = order.len().div_ceil(order.len().div_ceil(schedule.batch()).max(1));
            for batch in order.chunks(size.max(1)) {
                let (loss, gradients) = learner.gradient(&self.parameters, batch, random.u64(..));
                self.step(&gradients, step, schedule.rate_at(step), schedule.decay);
                (step, total) = (step + 1, total + loss);
                if !proceed(batch.len()) {
                    return Ok(None);
                }
            }
        }
        Ok(Some(total / schedule.samples as f64))
    }

    /// Only the blocks that have a gradient move (lazy Adam), and each slab has one thread, so the
    /// result is the same for any number of them.
    fn step(&mut self, gradients: &[Gradient], step: usize, rate: f32, decay: f32) {
        /// Keeps a parameter that no sample touches from dividing by zero, and its moments from
        /// becoming denormal, which is slow.
        const TINY: f32 = 1e-12;
        let [first, second] = BETAS.map(|kept| 1.0 / (1.0 - kept.powf(step as f32 + 1.0)));
        let length = self.parameters.len() / gradients.len();
        let [means, squares] = self.moments.each_mut().map(|moment| moment.par_chunks_mut(length));
        let slabs = self.parameters.par_chunks_mut(length).zip(means).zip(squares);
        slabs.zip(gradients).for_each(|(((parameters, means), squares), gradient)| {
            vectorised(
                #[inline(always)]
                || {
                    for &(at, slopes) in gradient {
                        means[at] = means[at].with(slopes, |mean, slope| {
                            mean + (slope + TINY * TINY - mean) * (1.0 - BETAS[0])
                        });
                        squares[at] = squares[at].with(slopes, |square, slope| {
                            square + (slope * slope + TINY - square) * (1.0 - BETAS[1])
                        });
                        let steps = means[at].with(squares[at], |mean, square| {
                            mean * first / (square * second).sqrt()
                        });
                        parameters[at] = parameters[at].with(steps, |parameter, step| {
                            parameter - rate * (step + decay * parameter)
                        });
                    }
                },
            )
        });
    }

    /// The mean loss of samples, which are not learned from.
    pub fn test<L: Learner>(
        &self,
        learner: &mut L,
        source: &dyn Source<L::Sample>,
    ) -> Result<f64, LabError> {
        let mut total = 0.0;
        for window in source.windows(None) {
            let window = window?;
            let samples: Vec<&L::Sample> = window.iter().flatten().collect();
            total += samples
                .chunks(BATCH)
                .map(|batch| learner.loss(&self.parameters, batch))
                .sum::<f64>();
        }
        Ok(total / source.len() as f64)
    }
}
