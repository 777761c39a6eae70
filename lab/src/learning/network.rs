//! The network in floating point, and its derivatives.

use std::collections::HashMap;

use fastrand::Rng;
use liangyi_core::linear::Linear;
use liangyi_core::model::{Model, ModelError, Odds};
use liangyi_core::network::{
    InputTable, Layers, MAX_INPUT_WEIGHT, STAGES, View, WIDTH_STEP, stage,
};
use liangyi_core::{Evaluator, Kind, Piece, Score, Side, Square, tuned};
use liangyi_records::Playable;

use super::descent::{Block, Learner, error, flat, flat_mut};

const MOST_PIECES: usize = 32;

/// A position and its target in 36 bytes, so that a hundred million fit in memory.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// A bit for each square, rank by rank.
    occupied: [u32; 3],
    /// Four bits for each of those squares' pieces.
    pieces: [u32; 4],
    target: f32,
    /// The score of the base.
    base: i16,
    /// The file of each side's king.
    king_files: u8,
    side_to_move: Side,
}

impl Sample {
    pub fn new<G: Playable>(position: &G, base: Option<&mut Linear<G>>, target: f32) -> Self {
        let (mut occupied, mut pieces, mut count) = (0u128, 0u128, 0);
        for (number, square) in Square::all::<G>().enumerate() {
            if let Some(piece) = position.mailbox()[square] {
                occupied |= 1 << number;
                pieces |= (piece.index() as u128) << (4 * count);
                count += 1;
            }
        }
        let [first, second] = Side::BOTH.map(|side| position.king_square(side).file());
        Self {
            occupied: std::array::from_fn(|word| (occupied >> (32 * word)) as u32),
            pieces: std::array::from_fn(|word| (pieces >> (32 * word)) as u32),
            target,
            base: base.map_or(0, |base| base.evaluate_afresh(position) - Score::DRAW) as i16,
            king_files: first | second << 4,
            side_to_move: position.side_to_move(),
        }
    }
}

/// Where the weights lie: a row of blocks for each input, one for the biases, two for each stage's
/// output, and one that begins with the output biases.
///
/// The parameters have further rows behind those, each shared by the inputs of one piece on a rank,
/// on a file, or anywhere. Through them a rare input learns from its common neighbours.
pub(super) struct NetworkLearner<G> {
    table: InputTable,
    squares: Vec<Square>,
    /// The blocks in a row.
    length: usize,
    shared_rows: Vec<[usize; 3]>,
    parameter_rows: usize,
    /// The hundredths of a pawn in one unit of the output.
    spread: f32,
    /// The evaluation that the output is added to.
    base: Option<Linear<G>>,
}

impl<G: Playable> NetworkLearner<G> {
    pub fn new(width: usize, base: Option<Linear<G>>, spread: f32) -> Self {
        let table = InputTable::new::<G>();
        let weight_rows = table.inputs().len() + 2 + 2 * STAGES;
        let mut rows = HashMap::<(Piece, Option<u8>, Option<u8>), usize>::new();
        let mut shared = |&(piece, square): &(Piece, Square)| {
            [(None, None), (Some(square.file()), None), (None, Some(square.rank()))].map(
                |(file, rank)| {
                    let next = weight_rows + rows.len();
                    *rows.entry((piece, file, rank)).or_insert(next)
                },
            )
        };
        let shared_rows = table.inputs().iter().map(&mut shared).collect();
        let (squares, length) = (Square::all::<G>().collect(), width / WIDTH_STEP);
        Self {
            table,
            squares,
            length,
            shared_rows,
            parameter_rows: weight_rows + rows.len(),
            spread,
            base,
        }
    }

    fn bias_row(&self) -> usize {
        self.table.inputs().len()
    }

    fn output_row(&self, stage: usize) -> usize {
        self.bias_row() + 1 + 2 * stage
    }

    /// The weights as the biases and inputs, the outputs, and the output biases.
    fn split<'a>(&self, weights: &'a mut [Block]) -> [&'a mut [f32]; 4] {
        let (inputs, rest) = weights.split_at_mut(self.bias_row() * self.length);
        let (biases, rest) = rest.split_at_mut(self.length);
        let (outputs, rest) = rest.split_at_mut(2 * STAGES * self.length);
        [flat_mut(inputs), flat_mut(biases), flat_mut(outputs), &mut flat_mut(rest)[..STAGES]]
    }

    /// Small random parameters, or those of an `earlier` network, with new units if it is narrower.
    pub fn start(&self, earlier: Option<&Layers>, random: &mut Rng) -> Vec<Block> {
        let mut parameters = vec![Block::default(); self.parameter_rows * self.length];
        let [inputs, biases, outputs, output_biases] = self.split(&mut parameters);
        let mut scatter = |numbers: &mut [f32], size: f32| {
            numbers.fill_with(|| (2.0 * random.f32() - 1.0) * size)
        };
        scatter(inputs, 0.04);
        scatter(outputs, if earlier.is_some() { 0.002 } else { 0.06 });
        biases.fill(0.2);
        if let Some(layers) = earlier {
            let (old, new) = (layers.biases.len(), biases.len());
            let copy = |to: &mut [f32], from: &[f32], factor: f32| {
                let rows = to.chunks_mut(new).zip(from.chunks(old));
                rows.flat_map(|(to, from)| to.iter_mut().zip(from))
                    .for_each(|(to, from)| *to = from * factor);
            };
            copy(inputs, &layers.weights, 1.0);
            copy(biases, &layers.biases, 1.0);
            copy(outputs, &layers.outputs, 1.0 / self.spread);
            copy(output_biases, &layers.output_biases, 1.0 / self.spread);
        }
        parameters
    }

    /// Where the rows of the active inputs start, for the mover and the other, and their number.
    #[inline(always)]
    fn active(
        &self,
        sample: &Sample,
        is_mirrored: bool,
        starts: &mut [[usize; MOST_PIECES]; 2],
    ) -> usize {
        let views = [sample.side_to_move, !sample.side_to_move].map(|side| {
            let file = sample.king_files >> (4 * side.index()) & 15;
            match is_mirrored {
                true => View::new::<G>(side, G::FILES - 1 - file).mirrored(),
                false => View::new::<G>(side, file),
            }
        });
        let join = |words: &[u32]| {
            words.iter().rev().fold(0u128, |bits, &word| bits << 32 | u128::from(word))
        };
        let (mut occupied, mut pieces) = (join(&sample.occupied), join(&sample.pieces));
        let count = (occupied.count_ones() as usize).min(MOST_PIECES);
        for index in 0..count {
            let square = self.squares[occupied.trailing_zeros() as usize];
            let piece = Piece::new(Side::BOTH[pieces as usize & 1], Kind::new(pieces as u8 >> 1));
            for (starts, view) in starts.iter_mut().zip(views) {
                starts[index] = self.table.number(view, piece, square) * self.length;
            }
            (occupied, pieces) = (occupied & (occupied - 1), pieces >> 4);
        }
        count
    }

    /// The logit. `hidden` is left with both layers, clipped and not yet squared.
    #[inline(always)]
    fn forward(&self, weights: &[Block], starts: [&[usize]; 2], hidden: &mut [Block]) -> f32 {
        let stage = stage(starts[0].len());
        let outputs = &weights[self.output_row(stage) * self.length..];
        let mut total = Block::default();
        for (half, starts) in starts.into_iter().enumerate() {
            for block in 0..self.length {
                let mut sum = weights[self.bias_row() * self.length + block];
                for start in starts {
                    sum = sum.with(weights[start + block], |sum, weight| sum + weight);
                }
                let (units, at) =
                    (sum.with(sum, |unit, _| unit.clamp(0.0, 1.0)), half * self.length + block);
                let terms = units.with(outputs[at], |unit, weight| unit * unit * weight);
                (hidden[at], total) = (units, total.with(terms, |total, term| total + term));
            }
        }
        total.0.iter().sum::<f32>() + weights[self.output_row(STAGES) * self.length].0[stage]
    }

    #[inline(always)]
    fn backward(
        &self,
        weights: &[Block],
        starts: [&[usize]; 2],
        hidden: &[Block],
        slope: f32,
        gradient: &mut [Block],
    ) {
        let stage = stage(starts[0].len());
        let mut add = |at: usize, block: Block| {
            gradient[at] = gradient[at].with(block, |sum, part| sum + part)
        };
        for (half, starts) in starts.into_iter().enumerate() {
            for block in 0..self.length {
                let (units, output) = (
                    hidden[half * self.length + block],
                    (self.output_row(stage) + half) * self.length + block,
                );
                add(output, units.with(units, |unit, _| slope * unit * unit));
                let slopes = units.with(weights[output], |unit, weight| {
                    if unit < 1.0 { 2.0 * slope * unit * weight } else { 0.0 }
                });
                add(self.bias_row() * self.length + block, slopes);
                for start in starts {
                    add(start + block, slopes);
                }
            }
        }
        gradient[self.output_row(STAGES) * self.length].0[stage] += slope;
    }
}

impl Block {
    #[inline(always)]
    fn with(mut self, other: Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..WIDTH_STEP {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl<G: Playable> Learner for NetworkLearner<G> {
    type Sample = Sample;
    const RATE: f32 = 0.002;
    const DECAY: f32 = 0.05;

    fn weights(&self, parameters: &[Block]) -> Vec<Block> {
        let mut weights = parameters[..(self.output_row(STAGES) + 1) * self.length].to_vec();
        tuned(
            #[inline(always)]
            || {
                for (row, shared_rows) in weights.chunks_mut(self.length).zip(&self.shared_rows) {
                    for (block, weight) in row.iter_mut().enumerate() {
                        for shared in shared_rows {
                            *weight = weight
                                .with(parameters[shared * self.length + block], |own, shared| {
                                    own + shared
                                });
                        }
                    }
                }
            },
        );
        weights
    }

    fn spread_gradient(&self, gradient: &mut Vec<Block>) {
        gradient.resize(self.parameter_rows * self.length, Block::default());
        tuned(
            #[inline(always)]
            || {
                for (row, shared_rows) in self.shared_rows.iter().enumerate() {
                    for block in 0..self.length {
                        let own = gradient[row * self.length + block];
                        for shared in shared_rows {
                            let sum = &mut gradient[shared * self.length + block];
                            *sum = sum.with(own, |sum, part| sum + part);
                        }
                    }
                }
            },
        );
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
        let (mut hidden, mut starts) =
            (vec![Block::default(); 2 * self.length], [[0; MOST_PIECES]; 2]);
        tuned(
            #[inline(always)]
            || {
                let mut total = 0.0;
                for sample in &samples {
                    let count =
                        self.active(sample, gradient.is_some() && random.bool(), &mut starts);
                    let starts = [&starts[0][..count], &starts[1][..count]];
                    let logit = self.forward(weights, starts, &mut hidden)
                        + f32::from(sample.base) / self.spread;
                    let (loss, slope) = error(logit, sample.target);
                    total += f64::from(loss);
                    if let Some(gradient) = &mut gradient {
                        self.backward(weights, starts, &hidden, slope, gradient);
                    }
                }
                total
            },
        )
    }

    fn model(&self, parameters: &[Block], odds: Odds) -> Result<Model, ModelError> {
        let mut weights = self.weights(parameters);
        if !flat(&weights).iter().all(|weight| weight.is_finite()) {
            return Err(ModelError::Shape);
        }
        let [inputs, biases, outputs, output_biases] = self.split(&mut weights);
        let clipped = |numbers: &[f32]| {
            numbers.iter().map(|number| number.clamp(-MAX_INPUT_WEIGHT, MAX_INPUT_WEIGHT)).collect()
        };
        let mut layers = Layers::default();
        (layers.weights, layers.biases) = (clipped(inputs), clipped(biases));
        layers.outputs = outputs.iter().map(|weight| weight * self.spread).collect();
        layers.output_biases = std::array::from_fn(|stage| output_biases[stage] * self.spread);
        Model::network(&layers, self.base.as_ref(), odds)
    }
}
