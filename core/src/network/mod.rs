//! The efficiently updated neural network (NNUE).
//!
//! Each piece switches on one input in each side's [`View`]. One table of weights turns a view into
//! a hidden layer, whose units are clipped and squared; a weighted sum of both layers, the mover's
//! first, is the score. A move changes few inputs, so the layers are updated and not summed again.

mod accumulators;
mod dot;
mod inputs;
mod lanes;

pub(crate) use accumulators::Accumulators;
pub use inputs::{InputTable, Inputs, View};

use self::lanes::Lanes;

/// The number of hidden units is a multiple of this.
pub const WIDTH_STEP: usize = lanes::LANES;
/// The most hidden units.
pub const MAX_WIDTH: usize = 4096;
/// How many sets of output weights there are.
pub const STAGES: usize = 4;

/// The integer that stands for a hidden unit's greatest value, 1.
const ONE: i16 = 255;
/// No first-layer weight is further from 0, so that no sum of them overflows.
pub const MAX_INPUT_WEIGHT: f32 = 3.8;
/// An output weight times a hidden unit has to fit 16 bits.
const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / ONE;

/// The set of output weights for a position with this many pieces.
#[inline(always)]
pub fn stage(pieces: usize) -> usize {
    (pieces.saturating_sub(1) / 8).min(STAGES - 1)
}

/// A network's weights as they are trained. Its output is in hundredths of a pawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Layers {
    /// The hidden layer of an empty board. Its length is the network's width.
    pub biases: Vec<f32>,
    /// What each input adds to the hidden layer.
    pub weights: Vec<f32>,
    /// For each stage, the weights of the mover's hidden layer and then of the other's.
    pub outputs: Vec<f32>,
    /// What each stage adds to the output.
    pub output_biases: [f32; STAGES],
}

/// A network's weights as they are used: in integers, which are fast and the same everywhere.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Network {
    biases: Vec<Lanes>,
    weights: Vec<Lanes>,
    outputs: Vec<Lanes>,
    output_biases: [i32; STAGES],
    /// The hundredths of a pawn in 2^32 of the output sum.
    scale: i32,
}

impl Network {
    pub fn is_width(width: usize) -> bool {
        (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(WIDTH_STEP)
    }

    /// `None` if the layers do not fit together.
    pub fn quantise(layers: &Layers) -> Option<Self> {
        let width = layers.biases.len();
        let fits = Self::is_width(width)
            && layers.weights.len().is_multiple_of(width)
            && layers.outputs.len() == 2 * STAGES * width;
        let unit = fits.then(|| output_unit(layers))?;
        let round = |numbers: &[f32], factor: f32| {
            lanes::pack(numbers.iter().map(|number| (number * factor).round() as i16))
        };
        Some(Self {
            biases: round(&layers.biases, ONE.into()),
            weights: round(&layers.weights, ONE.into()),
            outputs: round(&layers.outputs, 1.0 / unit),
            output_biases: layers.output_biases.map(|bias| bias.round() as i32),
            scale: (unit * SCALE_PER_UNIT).round() as i32,
        })
    }

    pub fn layers(&self) -> Layers {
        let times = |numbers: &[Lanes], factor: f32| {
            lanes::unpack(numbers).map(|number| f32::from(number) * factor).collect()
        };
        Layers {
            biases: times(&self.biases, 1.0 / f32::from(ONE)),
            weights: times(&self.weights, 1.0 / f32::from(ONE)),
            outputs: times(&self.outputs, self.scale as f32 / SCALE_PER_UNIT),
            output_biases: self.output_biases.map(|bias| bias as f32),
        }
    }

    pub fn inputs(&self) -> usize {
        self.weights.len() / self.biases.len()
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        let shape = [self.inputs(), self.biases.len() * WIDTH_STEP].map(|size| size as i32);
        let words = shape.into_iter().chain([self.scale]).chain(self.output_biases);
        bytes.extend(words.flat_map(i32::to_le_bytes));
        for layer in [&self.biases, &self.weights, &self.outputs] {
            bytes.extend(lanes::unpack(layer).flat_map(i16::to_le_bytes));
        }
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (words, numbers) = bytes.split_at_checked(4 * (3 + STAGES))?;
        let word = |index: usize| i32::from_le_bytes(words.as_chunks().0[index]);
        let (inputs, width) = (usize::from(u16::try_from(word(0)).ok()?), word(1) as usize);
        if !Self::is_width(width) || numbers.len() != 2 * width * (1 + inputs + 2 * STAGES) {
            return None;
        }
        let mut numbers = numbers.as_chunks().0.iter().copied().map(i16::from_le_bytes);
        let mut rows = |count: usize| lanes::pack(numbers.by_ref().take(count * width));
        Some(Self {
            scale: word(2),
            output_biases: std::array::from_fn(|stage| word(3 + stage)),
            biases: rows(1),
            weights: rows(inputs),
            outputs: rows(2 * STAGES),
        })
    }

    #[inline(always)]
    fn row(&self, input: usize) -> &[Lanes] {
        &self.weights[input * self.biases.len()..][..self.biases.len()]
    }

    #[inline(always)]
    fn output(&self, stage: usize, ours: &[Lanes], theirs: &[Lanes]) -> i32 {
        let (our_weights, their_weights) =
            self.outputs[2 * stage * ours.len()..].split_at(ours.len());
        let sum = dot::activate([(ours, our_weights), (theirs, their_weights)]);
        let scaled = (i64::from(sum) * i64::from(self.scale) + (1 << 31)) >> 32;
        (scaled as i32).saturating_add(self.output_biases[stage])
    }
}

const SCALE_PER_UNIT: f32 = (1u64 << 32) as f32 / (ONE as f32 * ONE as f32);

/// The finest step for the output weights with which neither a product nor their sum overflows.
fn output_unit(layers: &Layers) -> f32 {
    let width = layers.biases.len();
    let greatest = layers.outputs.iter().fold(1.0, |most: f32, weight| most.max(weight.abs()));
    let one_way =
        |weights: &[f32], sign: f32| weights.iter().map(|weight| (weight * sign).max(0.0)).sum();
    let sums = layers
        .outputs
        .chunks(2 * width)
        .flat_map(|weights| [1.0, -1.0].map(|sign| one_way(weights, sign)));
    // Rounding can add a half to each weight.
    let room = (i32::MAX / i32::from(ONE).pow(2)) as f32 - width as f32;
    (greatest / f32::from(MAX_OUTPUT_WEIGHT)).max(sums.fold(0.0, f32::max) / room)
}
