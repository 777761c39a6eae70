//! The network in floating point, and its derivatives.
//!
//! The hidden units are taken a [`Block`] at a time, and all the weights of one block lie together
//! in a slab that fits the cache. A slab has a row for each input, one for the biases, two for each
//! bucket of each output, and one that, in the first slab, begins with the outputs' biases.

use std::collections::HashMap;
use std::ops::Range;

use fastrand::Rng;
use liangyi_core::linear::Linear;
use liangyi_core::model::{Model, ModelError, Odds};
use liangyi_core::network::{
    InputTable, Layers, MAX_INPUT_WEIGHT, OUTPUT_BUCKETS, WIDTH_STEP, gate_factor, output_bucket,
};
use liangyi_core::{Piece, Square, vectorised};
use liangyi_records::Playable;

use crate::optimiser::{Block, Learner, error, flat};
use crate::sample::{Active, Sample};

/// This many samples go through each slab together.
const GROUP: usize = 256;
/// The lead and the gate.
const OUTPUTS: usize = 2;

pub(super) struct NetworkLearner<G> {
    table: InputTable,
    slabs: usize,
    /// A slab of parameters has further rows behind those of the weights, each shared by the inputs
    /// of one piece on a rank, on a file, or anywhere. Through them a rare input learns from its
    /// common neighbours.
    shared_rows: Vec<[usize; 3]>,
    parameter_rows: usize,
    /// The hundredths of a pawn in one unit of the lead.
    spread: f32,
    /// The evaluation that the output is added to.
    base: Option<Linear<G>>,
}

impl<G: Playable> NetworkLearner<G> {
    pub fn new(width: usize, base: Option<Linear<G>>, spread: f32) -> Self {
        let (table, slabs) = (InputTable::new::<G>(), width / WIDTH_STEP);
        let mut learner =
            Self { table, slabs, shared_rows: Vec::new(), parameter_rows: 0, spread, base };
        let first = learner.weight_rows();
        let mut rows = HashMap::<(Piece, Option<u8>, Option<u8>), usize>::new();
        let shared = |&(piece, square): &(Piece, Square)| {
            let lines = [(None, None), (Some(square.file()), None), (None, Some(square.rank()))];
            lines.map(|(file, rank)| {
                let next = first + rows.len();
                *rows.entry((piece, file, rank)).or_insert(next)
            })
        };
        learner.shared_rows = learner.table.inputs().iter().map(shared).collect();
        learner.parameter_rows = first + rows.len();
        learner
    }

    fn bias_row(&self) -> usize {
        self.table.inputs().len()
    }

    /// The row of the mover's perspective. The other's is the next.
    fn output_row(&self, output: usize, bucket: usize) -> usize {
        self.bias_row() + 1 + 2 * (output * OUTPUT_BUCKETS + bucket)
    }

    fn output_rows(&self, output: usize) -> Range<usize> {
        self.output_row(output, 0)..self.output_row(output + 1, 0)
    }

    fn output_bias_row(&self) -> usize {
        self.output_row(OUTPUTS, 0)
    }

    fn weight_rows(&self) -> usize {
        self.output_bias_row() + 1
    }

    /// Small random parameters, or those of an `earlier` network, with new units if it is narrower.
    pub fn start(&self, earlier: Option<&Layers>, random: &mut Rng) -> Vec<Block> {
        let mut parameters = vec![Block::default(); self.slabs * self.parameter_rows];
        let mut fill =
            |rows: Range<usize>, old: &[f32], unit_size: f32, fresh: &mut dyn FnMut() -> f32| {
                let old_width = old.len() / rows.len();
                for (index, row) in rows.enumerate() {
                    let old = &old[index * old_width..][..old_width];
                    for unit in 0..self.slabs * WIDTH_STEP {
                        parameters[unit / WIDTH_STEP * self.parameter_rows + row].0
                            [unit % WIDTH_STEP] =
                            old.get(unit).map_or_else(&mut *fresh, |weight| weight / unit_size);
                    }
                }
            };
        let mut scatter = |size: f32| (2.0 * random.f32() - 1.0) * size;
        let lead_size = if earlier.is_some() { 0.002 } else { 0.06 };
        let old = earlier.cloned().unwrap_or_default();
        fill(0..self.bias_row(), &old.weights, 1.0, &mut || scatter(0.04));
        fill(self.bias_row()..self.bias_row() + 1, &old.biases, 1.0, &mut || 0.2);
        fill(self.output_rows(0), &old.lead.weights, self.spread, &mut || scatter(lead_size));
        fill(self.output_rows(1), &old.gate.weights, 1.0, &mut || 0.0);
        let biases = [old.lead.biases.map(|bias| bias / self.spread), old.gate.biases];
        parameters[self.output_bias_row()].0[..OUTPUTS * OUTPUT_BUCKETS]
            .copy_from_slice(biases.as_flattened());
        parameters
    }

    /// Adds a slab's share of the outputs in one perspective to `terms`, and gives its units, clipped and
    /// not yet squared.
    #[inline(always)]
    fn forward(
        &self,
        slab: &[Block],
        active: &Active,
        perspective: usize,
        terms: &mut [Block; OUTPUTS],
    ) -> Block {
        let mut sum = slab[self.bias_row()];
        for input in active.in_perspective(perspective) {
            sum = sum.plus(slab[input]);
        }
        let units = sum.with(sum, |unit, _| unit.clamp(0.0, 1.0));
        for (output, terms) in terms.iter_mut().enumerate() {
            let weights = slab[self.output_row(output, output_bucket(active.pieces)) + perspective];
            *terms = terms.plus(units.with(weights, |unit, weight| unit * unit * weight));
        }
        units
    }

    /// A sample's loss, and its derivative by each output.
    #[inline(always)]
    fn judge(&self, sample: &Sample, [lead, gate]: [f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]) {
        let logit = lead * gate_factor(gate) + f32::from(sample.base) / self.spread;
        let (loss, slope) = error(logit, sample.target);
        (loss, [slope * gate_factor(gate), slope * lead / (1.0 + gate.abs()).powi(2)])
    }

    #[inline(always)]
    fn backward(
        &self,
        slab: &[Block],
        active: &Active,
        hidden: &[Block; 2],
        slopes: [f32; OUTPUTS],
        gradient: &mut [Block],
    ) {
        let mut add = |row: usize, block: Block| gradient[row] = gradient[row].plus(block);
        for (perspective, &units) in hidden.iter().enumerate() {
            let mut by_square = Block::default();
            for (output, slope) in slopes.into_iter().enumerate() {
                let row = self.output_row(output, output_bucket(active.pieces)) + perspective;
                add(row, units.with(units, |unit, _| slope * unit * unit));
                by_square = by_square.with(slab[row], |sum, weight| sum + slope * weight);
            }
            let by_unit = units
                .with(by_square, |unit, slope| if unit < 1.0 { 2.0 * unit * slope } else { 0.0 });
            add(self.bias_row(), by_unit);
            for input in active.in_perspective(perspective) {
                add(input, by_unit);
            }
        }
    }

    #[inline(always)]
    fn loss_of_group(
        &self,
        weights: &[Block],
        samples: &[Sample],
        mut gradient: Option<&mut [Block]>,
        random: &mut Rng,
    ) -> f64 {
        let mut actives = Vec::<Active>::with_capacity(GROUP);
        for sample in samples {
            actives.push(sample.active::<G>(&self.table, gradient.is_some() && random.bool()));
        }
        let mut hidden = Vec::<[Block; 2]>::with_capacity(self.slabs * GROUP);
        let mut terms = [[Block::default(); OUTPUTS]; GROUP];
        for slab in weights.chunks(self.weight_rows()) {
            for (active, terms) in actives.iter().zip(&mut terms) {
                hidden.push([
                    self.forward(slab, active, 0, terms),
                    self.forward(slab, active, 1, terms),
                ]);
            }
        }

        let (mut total, mut slopes, biases) =
            (0.0, [[0.0; OUTPUTS]; GROUP], self.output_bias_row());
        for (index, sample) in samples.iter().enumerate() {
            let lane =
                |output: usize| output * OUTPUT_BUCKETS + output_bucket(actives[index].pieces);
            let sum = |output: usize| terms[index][output].sum() + weights[biases].0[lane(output)];
            let loss;
            (loss, slopes[index]) = self.judge(sample, std::array::from_fn(sum));
            total += f64::from(loss);
            if let Some(gradient) = &mut gradient {
                for (output, slope) in slopes[index].into_iter().enumerate() {
                    gradient[biases].0[lane(output)] += slope;
                }
            }
        }

        let gradients = gradient.unwrap_or_default().chunks_mut(self.weight_rows());
        let slabs = weights.chunks(self.weight_rows()).zip(hidden.chunks(samples.len()));
        for (gradient, (slab, hidden)) in gradients.zip(slabs) {
            for (index, active) in actives.iter().enumerate() {
                self.backward(slab, active, &hidden[index], slopes[index], gradient);
            }
        }
        total
    }
}

impl<G: Playable> Learner for NetworkLearner<G> {
    type Sample = Sample;
    const RATE: f32 = 0.002;
    const DECAY: f32 = 0.05;

    #[inline(always)]
    fn weights(&self, parameters: &[Block]) -> Vec<Block> {
        let mut weights = Vec::with_capacity(self.slabs * self.weight_rows());
        for slab in parameters.chunks(self.parameter_rows) {
            for (own, &[piece, file, rank]) in slab.iter().zip(&self.shared_rows) {
                weights.push(own.plus(slab[piece]).plus(slab[file]).plus(slab[rank]));
            }
            weights.extend_from_slice(&slab[self.bias_row()..self.weight_rows()]);
        }
        weights
    }

    #[inline(always)]
    fn parameter_gradient(&self, gradient: Vec<Block>) -> Vec<Block> {
        let mut full = Vec::with_capacity(self.slabs * self.parameter_rows);
        for slab in gradient.chunks(self.weight_rows()) {
            let start = full.len();
            full.extend_from_slice(slab);
            full.resize(start + self.parameter_rows, Block::default());
            for (&own, shared_rows) in slab.iter().zip(&self.shared_rows) {
                for row in shared_rows {
                    full[start + row] = full[start + row].plus(own);
                }
            }
        }
        full
    }

    fn loss(
        &self,
        weights: &[Block],
        samples: &[&Sample],
        mut gradient: Option<&mut [Block]>,
        random: &mut Rng,
    ) -> f64 {
        // Copied first, so that the processor waits for many of them at once.
        let samples: Vec<Sample> = samples.iter().map(|&&sample| sample).collect();
        let loss = |group: &[Sample]| {
            vectorised(
                #[inline(always)]
                || self.loss_of_group(weights, group, gradient.as_deref_mut(), random),
            )
        };
        samples.chunks(GROUP).map(loss).sum()
    }

    fn model(&self, parameters: &[Block], odds: Odds) -> Result<Model, ModelError> {
        let weights = self.weights(parameters);
        if !flat(&weights).iter().all(|weight| weight.is_finite()) {
            return Err(ModelError::Shape);
        }
        let row = |row: usize| weights.chunks(self.weight_rows()).flat_map(move |slab| slab[row].0);
        let clip = |weight: f32| weight.clamp(-MAX_INPUT_WEIGHT, MAX_INPUT_WEIGHT);
        let mut layers = Layers::default();
        layers.weights = (0..self.bias_row()).flat_map(row).map(clip).collect();
        layers.biases = row(self.bias_row()).map(clip).collect();
        let biases = weights[self.output_bias_row()].0.as_chunks::<OUTPUT_BUCKETS>().0;
        let outputs = [(&mut layers.lead, self.spread), (&mut layers.gate, 1.0)];
        for (index, (output, unit_size)) in outputs.into_iter().enumerate() {
            let weights = self.output_rows(index).flat_map(row);
            output.weights = weights.map(|weight| weight * unit_size).collect();
            output.biases = biases[index].map(|bias| bias * unit_size);
        }
        Model::network(&layers, self.base.as_ref(), odds)
    }
}
