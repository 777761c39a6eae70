//! The network in floating point, and its derivatives.

use std::ops::Range;

use fastrand::Rng;
use liangyi_core::linear::Linear;
use liangyi_core::model::{Model, ModelError, Odds};
use liangyi_core::network::{
    InputTable, Layers, MAX_INPUT_WEIGHT, OUTPUT_BUCKETS, WIDTH_STEP, gate_factor,
};
use liangyi_core::vectorised;
use liangyi_records::Playable;
use rayon::prelude::*;

use crate::batch::Batch;
use crate::optimiser::{Block, Gradient, Learner, error, flat};
use crate::sample::Sample;
use crate::slab::{Architecture, HEADS, Rows};

pub(super) struct NetworkLearner<G> {
    table: &'static InputTable,
    pub rows: Rows,
    /// The hundredths of a pawn in one unit of the lead.
    spread: f32,
    /// The evaluation that the output is added to.
    base: Option<Linear<G>>,
    workspaces: Vec<Workspace>,
}

/// What a step works out in one slab. It is kept only so that it need not be allocated again.
#[derive(Clone, Default)]
struct Workspace {
    /// For each input of the batch, its weights; and then, the loss's derivatives by them.
    by_input: Vec<Block>,
    /// For each sample and side, the units: clipped, and not yet squared.
    units: Vec<[Block; 2]>,
    /// For each sample, the slab's share of each head.
    shares: Vec<[f32; HEADS]>,
    /// The derivatives by each row, which are all zero between steps.
    by_row: Vec<Block>,
}

impl<G: Playable> NetworkLearner<G> {
    pub fn new(architecture: Architecture, base: Option<Linear<G>>, spread: f32) -> Self {
        let table = G::input_table();
        let rows = Rows::new::<G>(table, architecture);
        let workspace = Workspace {
            by_input: vec![Block::default(); rows.sources.len()],
            by_row: vec![Block::default(); rows.count],
            ..Workspace::default()
        };
        Self { workspaces: vec![workspace; rows.slabs], table, rows, spread, base }
    }

    /// Small random parameters, or those of an `earlier` network, with what that lacks added so
    /// that it changes next to nothing.
    pub fn start(&self, earlier: Option<&Layers>, random: &mut Rng) -> Vec<Block> {
        let rows = &self.rows;
        let mut parameters = vec![Block::default(); rows.slabs * rows.count];
        let mut fill =
            |targets: Vec<usize>, old: &[f32], unit_size: f32, fresh: &mut dyn FnMut() -> f32| {
                let old_width = old.len() / targets.len().max(1);
                for (index, row) in targets.into_iter().enumerate() {
                    let old = &old[index * old_width..][..old_width];
                    for unit in 0..rows.slabs * WIDTH_STEP {
                        parameters[unit / WIDTH_STEP * rows.count + row].0[unit % WIDTH_STEP] =
                            old.get(unit).map_or_else(&mut *fresh, |weight| weight / unit_size);
                    }
                }
            };
        let mut scatter = |size: f32| (2.0 * random.f32() - 1.0) * size;
        let lead_size = if earlier.is_some() { 0.002 } else { 0.06 };
        let old = earlier.cloned().unwrap_or_default();
        let head =
            |head: usize| (rows.head(head, 0)..rows.head(head, 0) + 2 * OUTPUT_BUCKETS).collect();
        let own =
            |inputs: Range<usize>| inputs.map(|input| rows.sources[input][0] as usize).collect();
        if old.has_king_buckets {
            fill(own(0..rows.first_threat), &old.weights, 1.0, &mut || scatter(0.04));
        } else {
            fill((0..rows.biases).collect(), &old.weights, 1.0, &mut || scatter(0.04));
        }
        let old_threats = old.threat_weights.len() / old.biases.len().max(1);
        let threats = rows.first_threat..rows.first_threat + old_threats;
        fill(own(threats), &old.threat_weights, 1.0, &mut || 0.0);
        fill(vec![rows.biases], &old.biases, 1.0, &mut || 0.2);
        fill(head(0), &old.lead.weights, self.spread, &mut || scatter(lead_size));
        fill(head(1), &old.gate.weights, 1.0, &mut || 0.0);
        let biases = [old.lead.biases.map(|bias| bias / self.spread), old.gate.biases];
        parameters[rows.head_biases()].0[..HEADS * OUTPUT_BUCKETS]
            .copy_from_slice(biases.as_flattened());
        parameters
    }

    /// Goes forward through the network. Gives the total loss, and for each sample its derivative
    /// by each head, and their sums, which are those by the heads' biases.
    fn forward(
        &mut self,
        parameters: &[Block],
        samples: &[&Sample],
        batch: &Batch,
    ) -> (f64, Vec<[f32; HEADS]>, Block) {
        let rows = &self.rows;
        self.workspaces.par_iter_mut().zip(parameters.par_chunks(rows.count)).for_each(
            |(workspace, slab)| {
                vectorised(
                    #[inline(always)]
                    || workspace.forward(rows, slab, batch),
                )
            },
        );
        let (mut total, mut by_bias) = (0.0, Block::default());
        let slopes_of = |(index, sample): (usize, &&Sample)| {
            let lane = |head: usize| head * OUTPUT_BUCKETS + sample.output_bucket();
            let [lead, gate] = [0, 1].map(|head| {
                let shares = self.workspaces.iter().map(|workspace| workspace.shares[index][head]);
                parameters[rows.head_biases()].0[lane(head)] + shares.sum::<f32>()
            });
            let logit = lead * gate_factor(gate) + f32::from(sample.base) / self.spread;
            let (loss, slope) = error(logit, sample.target);
            total += f64::from(loss);
            let slopes = [slope * gate_factor(gate), slope * lead / (1.0 + gate.abs()).powi(2)];
            (0..HEADS).for_each(|head| by_bias.0[lane(head)] += slopes[head]);
            slopes
        };
        let slopes = samples.iter().enumerate().map(slopes_of).collect();
        (total, slopes, by_bias)
    }
}

#[inline(always)]
fn weight_of(input: usize, rows: &Rows, slab: &[Block]) -> Block {
    let mut weight = Block::default();
    for &row in &rows.sources[input] {
        weight = weight.plus(slab[row as usize]);
    }
    weight
}

impl Workspace {
    #[inline(always)]
    fn forward(&mut self, rows: &Rows, slab: &[Block], batch: &Batch) {
        for &input in &batch.inputs {
            self.by_input[input] = weight_of(input, rows, slab);
        }
        self.units.clear();
        self.shares.clear();
        for sample in batch.samples() {
            let mut units = [slab[rows.biases]; 2];
            for (units, inputs) in units.iter_mut().zip(sample.inputs) {
                let mut sum = *units;
                for &input in inputs {
                    sum = sum.plus(self.by_input[usize::from(input)]);
                }
                *units = sum.with(sum, |unit, _| unit.clamp(0.0, 1.0));
            }
            let [ours, theirs] = [units[0].times(units[0]), units[1].times(units[1])];
            let mut shares = [0.0; HEADS];
            for (head, share) in shares.iter_mut().enumerate() {
                let row = rows.head(head, sample.output_bucket);
                *share = ours.times(slab[row]).plus(theirs.times(slab[row + 1])).sum();
            }
            self.shares.push(shares);
            self.units.push(units);
        }
    }

    /// `slopes` are the derivatives of each sample's loss by each head.
    #[inline(always)]
    fn backward(
        &mut self,
        rows: &Rows,
        slab: &[Block],
        batch: &Batch,
        slopes: &[[f32; HEADS]],
    ) -> Gradient {
        let Self { by_input, by_row, .. } = self;
        for &input in &batch.inputs {
            by_input[input] = Block::default();
        }
        for ((sample, units), slopes) in batch.samples().zip(&self.units).zip(slopes) {
            for (viewer, &units) in units.iter().enumerate() {
                let mut by_square = Block::default();
                for (head, &slope) in slopes.iter().enumerate() {
                    let row = rows.head(head, sample.output_bucket) + viewer;
                    by_row[row] = by_row[row].with(units, |sum, unit| sum + slope * unit * unit);
                    by_square = by_square.with(slab[row], |sum, weight| sum + slope * weight);
                }
                let by_unit =
                    units.with(
                        by_square,
                        |unit, slope| if unit < 1.0 { 2.0 * unit * slope } else { 0.0 },
                    );
                by_row[rows.biases] = by_row[rows.biases].plus(by_unit);
                for &input in sample.inputs[viewer] {
                    let sum = &mut by_input[usize::from(input)];
                    *sum = sum.plus(by_unit);
                }
            }
        }

        let mut is_touched = vec![false; rows.count];
        is_touched[rows.biases..rows.head_biases()].fill(true);
        for &input in &batch.inputs {
            for row in rows.sources[input].iter().map(|&row| row as usize) {
                (by_row[row], is_touched[row]) = (by_row[row].plus(by_input[input]), true);
            }
        }
        let touched = (0..rows.count).filter(|&row| is_touched[row]);
        touched.map(|row| (row, std::mem::take(&mut by_row[row]))).collect()
    }
}

impl<G: Playable> Learner for NetworkLearner<G> {
    type Sample = Sample;
    const RATE: f32 = 0.002;
    const DECAY: f32 = 0.05;

    fn loss(&mut self, parameters: &[Block], samples: &[&Sample]) -> f64 {
        let batch = Batch::new(samples, self.table, &self.rows, None);
        self.forward(parameters, samples, &batch).0
    }

    fn gradient(
        &mut self,
        parameters: &[Block],
        samples: &[&Sample],
        seed: u64,
    ) -> (f64, Vec<Gradient>) {
        let batch = Batch::new(samples, self.table, &self.rows, Some(seed));
        let (loss, slopes, by_bias) = self.forward(parameters, samples, &batch);
        let rows = &self.rows;
        let backward = |(workspace, slab): (&mut Workspace, &[Block])| {
            vectorised(
                #[inline(always)]
                || workspace.backward(rows, slab, &batch, &slopes),
            )
        };
        let slabs = self.workspaces.par_iter_mut().zip(parameters.par_chunks(rows.count));
        let mut gradients: Vec<Gradient> = slabs.map(backward).collect();
        gradients[0].push((rows.head_biases(), by_bias));
        (loss, gradients)
    }

    fn model(&self, parameters: &[Block], odds: Odds) -> Result<Model, ModelError> {
        if !flat(parameters).iter().all(|parameter| parameter.is_finite()) {
            return Err(ModelError::Shape);
        }
        let (rows, slabs) = (&self.rows, parameters.chunks(self.rows.count));
        let row = |row: usize| slabs.clone().flat_map(move |slab| slab[row].0);
        let input =
            |input: usize| slabs.clone().flat_map(move |slab| weight_of(input, rows, slab).0);
        let clip = |weight: f32| weight.clamp(-MAX_INPUT_WEIGHT, MAX_INPUT_WEIGHT);
        let mut layers = Layers::default();
        layers.weights = (0..rows.first_threat).flat_map(input).map(clip).collect();
        layers.has_king_buckets = rows.first_threat > rows.biases;
        layers.threat_weights =
            (rows.first_threat..rows.sources.len()).flat_map(input).map(clip).collect();
        layers.threat_edition = G::THREAT_EDITION;
        layers.biases = row(rows.biases).map(clip).collect();
        let biases = parameters[rows.head_biases()].0.as_chunks::<OUTPUT_BUCKETS>().0;
        let heads = [(&mut layers.lead, self.spread), (&mut layers.gate, 1.0)];
        for (index, (head, unit_size)) in heads.into_iter().enumerate() {
            let weights = (rows.head(index, 0)..).take(2 * OUTPUT_BUCKETS).flat_map(row);
            head.weights = weights.map(|weight| weight * unit_size).collect();
            head.biases = biases[index].map(|bias| bias * unit_size);
        }
        Model::network(&layers, self.base.as_ref(), odds)
    }
}
