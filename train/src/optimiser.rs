//! Gradient descent with AdamW, for either kind of evaluation.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use liangyi_core::model::{Model, ModelError, Odds};
use liangyi_core::network::WIDTH_STEP;
use liangyi_core::vectorised;
use rayon::prelude::*;
use serde::Serialize;

use crate::calibration::sigmoid;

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

/// An evaluation as a function of its parameters.
pub(super) trait Learner: Sync {
    type Sample: Sync;
    /// The usual peak learning rate.
    const RATE: f32;
    /// The usual weight decay.
    const DECAY: f32;

    /// The weights to predict with, which may each be the sum of several parameters.
    fn weights(&self, parameters: &[Block]) -> Vec<Block> {
        parameters.to_vec()
    }

    /// From the gradient of the weights to that of the parameters.
    fn parameter_gradient(&self, gradient: Vec<Block>) -> Vec<Block> {
        gradient
    }

    /// The total loss of the samples. Its derivatives are added to `gradient`, if there is one.
    /// With the `random` numbers the samples may be varied.
    fn loss(
        &self,
        weights: &[Block],
        samples: &[&Self::Sample],
        gradient: Option<&mut [Block]>,
        random: &mut Rng,
    ) -> f64;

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
    /// Each batch is split into this many parts. The result depends on it, in the last bits.
    pub threads: usize,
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
        learner: &L,
        samples: &[L::Sample],
        schedule: Schedule,
        epoch: usize,
        mut proceed: impl FnMut(usize) -> bool,
    ) -> Option<f64> {
        let mut random =
            Rng::with_seed(Rng::with_seed(schedule.seed).u64(..) ^ epoch as u64).fork();
        let mut order: Vec<u32> = (0..samples.len() as u32).collect();
        random.shuffle(&mut order);
        let batches = order.chunks(BATCH.min(order.len().div_ceil(LEAST_STEPS)));
        let (steps, mut total) = (batches.len(), 0.0);
        for (step, batch) in (epoch * steps..).zip(batches) {
            let (loss, gradient) =
                self.gradient(learner, samples, batch, schedule.threads, random.u64(..));
            let cosine = 0.5 + 0.5 * (PI * step as f32 / (schedule.epochs * steps) as f32).cos();
            let share = (FINAL_RATE + (1.0 - FINAL_RATE) * cosine)
                * ((step + 1) as f32 / WARM_UP_STEPS).min(1.0);
            vectorised(
                #[inline(always)]
                || self.step(&gradient, step, schedule.rate * share, schedule.decay),
            );
            total += loss;
            proceed(batch.len()).then_some(())?;
        }
        Some(total / samples.len() as f64)
    }

    fn gradient<L: Learner>(
        &self,
        learner: &L,
        samples: &[L::Sample],
        batch: &[u32],
        parts: usize,
        seed: u64,
    ) -> (f64, Vec<Block>) {
        let weights = vectorised(
            #[inline(always)]
            || learner.weights(&self.parameters),
        );
        let work = |(part, indexes): (usize, &[u32])| {
            let chosen: Vec<&L::Sample> =
                indexes.iter().map(|&index| &samples[index as usize]).collect();
            let mut gradient = vec![Block::default(); weights.len()];
            let random = &mut Rng::with_seed(seed ^ part as u64).fork();
            (learner.loss(&weights, &chosen, Some(&mut gradient), random), gradient)
        };
        let mut results: Vec<(f64, Vec<Block>)> =
            batch.par_chunks(batch.len().div_ceil(parts)).enumerate().map(work).collect();
        // Summed in a fixed order, so that a run repeats exactly.
        let (mut loss, mut gradient) = results.pop().unwrap_or_default();
        for (more, other) in results {
            loss += more;
            flat_mut(&mut gradient)
                .iter_mut()
                .zip(flat(&other))
                .for_each(|(sum, part)| *sum += part);
        }
        (
            loss,
            vectorised(
                #[inline(always)]
                || learner.parameter_gradient(gradient),
            ),
        )
    }

    #[inline(always)]
    fn step(&mut self, gradient: &[Block], step: usize, rate: f32, decay: f32) {
        /// Keeps a parameter that no sample touches from dividing by zero, and its moments from
        /// becoming denormal, which is slow.
        const TINY: f32 = 1e-12;
        let [first, second] = BETAS.map(|kept| 1.0 / (1.0 - kept.powf(step as f32 + 1.0)));
        let [means, squares] = self.moments.each_mut().map(|moment| flat_mut(moment));
        let entries = flat_mut(&mut self.parameters).iter_mut().zip(means).zip(squares);
        for (((parameter, mean), square), slope) in entries.zip(flat(gradient)) {
            *mean += (slope + TINY * TINY - *mean) * (1.0 - BETAS[0]);
            *square += (slope * slope + TINY - *square) * (1.0 - BETAS[1]);
            *parameter -= rate * (*mean * first / (*square * second).sqrt() + decay * *parameter);
        }
    }

    /// The mean loss of samples that are not learned from.
    pub fn test<L: Learner>(&self, learner: &L, samples: &[L::Sample]) -> f64 {
        let weights = learner.weights(&self.parameters);
        let loss = |chunk: &[L::Sample]| {
            learner.loss(
                &weights,
                &chunk.iter().collect::<Vec<&L::Sample>>(),
                None,
                &mut Rng::with_seed(0),
            )
        };
        let losses: Vec<f64> = samples.par_chunks(BATCH).map(loss).collect();
        losses.iter().sum::<f64>() / samples.len() as f64
    }
}
