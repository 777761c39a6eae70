//! The efficiently updated neural network (NNUE).
//!
//! Each piece switches on one input feature in each side's [`Perspective`]. One table of weights,
//! the feature transformer, turns those into the side's accumulator, whose units go through SCReLU:
//! they are clipped to 0..1 and squared. Two output heads follow, each with buckets chosen by piece
//! count: the mover's lead, and a gate that says how much a lead is worth here. The score is the
//! lead times the [`gate_factor`]. A move changes few features, so the accumulators are updated and
//! not summed again.

mod accumulators;
mod inputs;
mod lanes;
mod output;
mod screlu;

pub(crate) use accumulators::Accumulators;
pub use inputs::{InputTable, Inputs, Perspective};
pub use output::{OutputHead, gate_factor};

use self::lanes::Lanes;
use self::output::QuantisedHead;

/// The number of hidden units is a multiple of this.
pub const WIDTH_STEP: usize = lanes::LANES;
/// The most hidden units.
pub const MAX_WIDTH: usize = 4096;
/// How many sets of output weights there are.
pub const OUTPUT_BUCKETS: usize = 4;

/// The integer that stands for a hidden unit's greatest value, 1.
const ONE: i16 = 255;
/// No first-layer weight is further from 0, so that no sum of them overflows.
pub const MAX_INPUT_WEIGHT: f32 = 3.8;

/// The set of output weights for a position with this many pieces.
#[inline(always)]
pub fn output_bucket(pieces: usize) -> usize {
    (pieces.saturating_sub(1) / 8).min(OUTPUT_BUCKETS - 1)
}

/// A network's weights as they are trained.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Layers {
    /// The hidden layer of an empty board. Its length is the network's width.
    pub biases: Vec<f32>,
    /// What each input adds to the hidden layer.
    pub weights: Vec<f32>,
    /// How far the mover is ahead, in hundredths of a pawn.
    pub lead: OutputHead,
    /// How much a lead counts: less where the game tends to a draw.
    pub gate: OutputHead,
}

/// A network's weights as they are used: in integers, which are fast and the same everywhere.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Network {
    biases: Vec<Lanes>,
    weights: Vec<Lanes>,
    lead: QuantisedHead,
    gate: QuantisedHead,
}

impl Network {
    pub fn width(&self) -> usize {
        self.biases.len() * WIDTH_STEP
    }

    fn is_width(width: usize) -> bool {
        (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(WIDTH_STEP)
    }

    /// `None` if the layers do not fit together.
    pub fn quantise(layers: &Layers) -> Option<Self> {
        let width = Some(layers.biases.len())
            .filter(|&width| Self::is_width(width) && layers.weights.len().is_multiple_of(width))?;
        Some(Self {
            biases: lanes::round(&layers.biases, ONE.into()),
            weights: lanes::round(&layers.weights, ONE.into()),
            lead: QuantisedHead::new(&layers.lead, width)?,
            gate: QuantisedHead::new(&layers.gate, width)?,
        })
    }

    pub fn layers(&self) -> Layers {
        Layers {
            biases: lanes::times(&self.biases, 1.0 / f32::from(ONE)),
            weights: lanes::times(&self.weights, 1.0 / f32::from(ONE)),
            lead: self.lead.output(),
            gate: self.gate.output(),
        }
    }

    pub fn inputs(&self) -> usize {
        self.weights.len() / self.biases.len()
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        let shape = [self.inputs(), self.width()];
        bytes.extend(shape.into_iter().flat_map(|size| (size as u16).to_le_bytes()));
        lanes::write(&self.biases, bytes);
        lanes::write(&self.weights, bytes);
        self.lead.write(bytes);
        self.gate.write(bytes);
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (&[a, b, c, d], mut rest) = bytes.split_first_chunk()?;
        let [inputs, width] = [[a, b], [c, d]].map(|size| usize::from(u16::from_le_bytes(size)));
        Self::is_width(width).then_some(())?;
        let network = Self {
            biases: lanes::read(&mut rest, width)?,
            weights: lanes::read(&mut rest, inputs * width)?,
            lead: QuantisedHead::read(&mut rest, width)?,
            gate: QuantisedHead::read(&mut rest, width)?,
        };
        rest.is_empty().then_some(network)
    }

    #[inline(always)]
    fn row(&self, input: usize) -> &[Lanes] {
        &self.weights[input * self.biases.len()..][..self.biases.len()]
    }

    #[inline(always)]
    fn output(&self, bucket: usize, ours: &[Lanes], theirs: &[Lanes]) -> i32 {
        let [lead, gate] = screlu::weighted_sums(&[
            self.weighted(bucket, 0, ours),
            self.weighted(bucket, 1, theirs),
        ]);
        (self.lead.value(bucket, lead) * gate_factor(self.gate.value(bucket, gate))) as i32
    }

    #[inline(always)]
    fn weighted<'a>(
        &'a self,
        bucket: usize,
        perspective: usize,
        units: &'a [Lanes],
    ) -> screlu::Weighted<'a> {
        let length = units.len();
        [
            units,
            self.lead.weights(bucket, perspective, length),
            self.gate.weights(bucket, perspective, length),
        ]
    }
}
