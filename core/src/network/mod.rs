//! The efficiently updated neural network (NNUE).
//!
//! Each piece switches on one input in each side's [`View`]. One table of weights turns a view into
//! a hidden layer, whose units are clipped and squared. Two weighted sums are taken of both layers:
//! the mover's lead, and a gate that says how much a lead is worth here. The score is the lead times
//! the [`gate_factor`]. A move changes few inputs, so the layers are updated and not summed again.

mod accumulators;
mod dot;
mod inputs;
mod lanes;
mod output;

pub(crate) use accumulators::Accumulators;
pub use inputs::{InputTable, Inputs, View};
pub use output::{Output, gate_factor};

use self::lanes::Lanes;
use self::output::Quantised;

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

/// The set of output weights for a position with this many pieces.
#[inline(always)]
pub fn stage(pieces: usize) -> usize {
    (pieces.saturating_sub(1) / 8).min(STAGES - 1)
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
    pub lead: Output,
    /// How much a lead counts: less where the game tends to a draw.
    pub gate: Output,
}

/// A network's weights as they are used: in integers, which are fast and the same everywhere.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Network {
    biases: Vec<Lanes>,
    weights: Vec<Lanes>,
    lead: Quantised,
    gate: Quantised,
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
            lead: Quantised::new(&layers.lead, width)?,
            gate: Quantised::new(&layers.gate, width)?,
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
            lead: Quantised::read(&mut rest, width)?,
            gate: Quantised::read(&mut rest, width)?,
        };
        rest.is_empty().then_some(network)
    }

    #[inline(always)]
    fn row(&self, input: usize) -> &[Lanes] {
        &self.weights[input * self.biases.len()..][..self.biases.len()]
    }

    #[inline(always)]
    fn output(&self, stage: usize, ours: &[Lanes], theirs: &[Lanes]) -> i32 {
        let [lead, gate] =
            dot::activate(&[self.weighted(stage, 0, ours), self.weighted(stage, 1, theirs)]);
        (self.lead.value(stage, lead) * gate_factor(self.gate.value(stage, gate))) as i32
    }

    #[inline(always)]
    fn weighted<'a>(&'a self, stage: usize, view: usize, units: &'a [Lanes]) -> dot::Weighted<'a> {
        let length = units.len();
        [units, self.lead.weights(stage, view, length), self.gate.weights(stage, view, length)]
    }
}
