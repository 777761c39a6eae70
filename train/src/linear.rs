//! The linear evaluation in floating point, and its derivatives.

use std::marker::PhantomData;

use liangyi_core::Side;
use liangyi_core::linear::{FULL_CHANCES, Linear, Weight};
use liangyi_core::model::{Model, ModelError, Odds};
use liangyi_core::network::WIDTH_STEP;
use liangyi_records::Playable;

use crate::optimiser::{Block, Gradient, Learner, error, flat, flat_mut};

/// A position as the linear evaluation sees it, from the side to move.
pub struct Sample {
    /// The index and the count of each feature that does not cancel out.
    features: Box<[(u16, i16)]>,
    /// How much the opening weights count, from 0 to 1.
    phase: f32,
    /// What a lead counts for if it is the mover's, and if it is the other's.
    chances: [f32; 2],
    target: f32,
}

impl Sample {
    pub fn new<G: Playable>(position: &G, target: f32) -> Self {
        let us = position.side_to_move();
        let mut features = Vec::<(u16, i16)>::new();
        Linear::features(position, |index, count| {
            features.push((index as u16, count as i16 * i16::from(us.forward())))
        });
        features.sort_unstable();
        let merged = features
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|feature| feature.1).sum()));
        let phase: i32 =
            position.mailbox().pieces().map(|(piece, _)| G::PHASES[piece.kind().index()]).sum();
        Self {
            features: merged.filter(|feature| feature.1 != 0).collect(),
            phase: (phase as f32 / G::OPENING_PHASE as f32).min(1.0),
            chances: [us, !us]
                .map(|side: Side| position.winning_chances(side) as f32 / FULL_CHANCES as f32),
            target,
        }
    }

    /// The index of each parameter that counts, with what it is multiplied by.
    pub fn terms(&self) -> impl Iterator<Item = (usize, f32)> {
        self.features.iter().flat_map(|&(index, count)| {
            let (at, count) = (2 * usize::from(index), f32::from(count));
            [(at, count * self.phase), (at + 1, count * (1.0 - self.phase))]
        })
    }
}

/// The parameters are changes to a prior, so that decay leaves a rare feature at its prior.
pub struct LinearLearner<G> {
    prior: Vec<f32>,
    spread: f32,
    game: PhantomData<G>,
}

impl<G: Playable> LinearLearner<G> {
    pub fn new(prior: &[Weight], spread: f32) -> Self {
        let prior = prior.iter().flat_map(|weight| [weight.0 as f32, weight.1 as f32]).collect();
        Self { prior, spread, game: PhantomData }
    }

    pub(super) fn start(&self) -> Vec<Block> {
        vec![Block::default(); self.prior.len().div_ceil(WIDTH_STEP)]
    }

    /// The evaluator after these changes to the prior.
    pub fn linear(&self, changes: &[f32]) -> Option<Linear<G>> {
        let rounded: Vec<i32> = self
            .prior
            .iter()
            .zip(changes)
            .map(|(prior, change)| i32::from((prior + change).round() as i16))
            .collect();
        let weights: Vec<Weight> = rounded
            .as_chunks()
            .0
            .iter()
            .map(|&[opening, ending]| Weight(opening, ending))
            .collect();
        Linear::with_weights(&weights)
    }
}

impl<G: Playable> Learner for LinearLearner<G> {
    type Sample = Sample;
    const RATE: f32 = 0.5;
    const DECAY: f32 = 0.001;

    fn loss(&mut self, parameters: &[Block], samples: &[&Sample]) -> f64 {
        self.gradient(parameters, samples, 0).0
    }

    fn gradient(
        &mut self,
        parameters: &[Block],
        samples: &[&Sample],
        _: u64,
    ) -> (f64, Vec<Gradient>) {
        let weights: Vec<f32> =
            self.prior.iter().zip(flat(parameters)).map(|(a, b)| a + b).collect();
        let (mut gradient, mut total) = (vec![Block::default(); parameters.len()], 0.0);
        let slopes = flat_mut(&mut gradient);
        for sample in samples {
            let sum: f32 = sample.terms().map(|(at, factor)| weights[at] * factor).sum();
            let scale = sample.chances[usize::from(sum < 0.0)] / self.spread;
            let (loss, slope) = error(sum * scale, sample.target);
            total += f64::from(loss);
            sample.terms().for_each(|(at, factor)| slopes[at] += slope * scale * factor);
        }
        (total, vec![gradient.into_iter().enumerate().collect()])
    }

    fn model(&self, parameters: &[Block], odds: Odds) -> Result<Model, ModelError> {
        Ok(Model::linear(&self.linear(flat(parameters)).ok_or(ModelError::Shape)?, odds))
    }
}
