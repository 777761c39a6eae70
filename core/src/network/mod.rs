//! The efficiently updated neural network (NNUE).
//!
//! Each piece, and each threat, switches on one input feature in each side's [`Perspective`]. One
//! table of weights, the feature transformer, turns those into the side's accumulator, whose units go
//! through SCReLU: they are clipped to 0..1 and squared. Two output heads follow, each with buckets
//! chosen by piece count: the mover's lead, and a gate that says how much a lead is worth here. The
//! score is the lead times the [`gate_factor`]. A move changes few features, so the accumulators are
//! updated and not summed again.

mod accumulators;
mod difference;
mod inputs;
mod lanes;
mod layers;
mod output;
mod screlu;
mod threats;

pub(crate) use accumulators::Accumulators;
pub use inputs::{Feature, InputTable, Inputs, Perspective, Place, Target};
pub use layers::Layers;
pub use output::{OutputHead, gate_factor};

use self::lanes::Lanes;
use self::output::QuantisedHead;
use crate::model::ModelError;

/// The number of hidden units is a multiple of this.
pub const WIDTH_STEP: usize = lanes::LANES;
/// The most hidden units.
pub const MAX_WIDTH: usize = 4096;
/// How many sets of output weights there are.
pub const OUTPUT_BUCKETS: usize = 4;

/// The flags in a file.
const KING_BUCKETS: u8 = 1;
const UNROUNDED: u8 = 2;

/// The integer that stands for a hidden unit's greatest value, 1.
const ONE: i16 = 255;
/// No first-layer weight is further from 0, so that no sum of them overflows.
pub const MAX_INPUT_WEIGHT: f32 = 3.8;

/// The set of output weights for a position with this many pieces.
#[inline(always)]
pub fn output_bucket(pieces: usize) -> usize {
    (pieces.saturating_sub(1) / 8).min(OUTPUT_BUCKETS - 1)
}

/// A network's weights as they are used: in integers, which are fast and the same everywhere.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Network {
    biases: Vec<Lanes>,
    /// A row for each piece input, and then for each threat input.
    weights: Vec<Lanes>,
    piece_inputs: usize,
    has_king_buckets: bool,
    threat_edition: u8,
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
        let width = Some(layers.biases.len()).filter(|&width| Self::is_width(width))?;
        let tables = [&layers.weights, &layers.threat_weights];
        tables.iter().all(|table| table.len().is_multiple_of(width)).then_some(())?;
        Some(Self {
            biases: lanes::round(&layers.biases, ONE.into()),
            weights: tables.map(|table| lanes::round(table, ONE.into())).concat(),
            piece_inputs: layers.weights.len() / width,
            has_king_buckets: layers.has_king_buckets,
            threat_edition: layers.threat_edition,
            lead: QuantisedHead::new(&layers.lead, width)?,
            gate: QuantisedHead::new(&layers.gate, width)?,
        })
    }

    pub fn layers(&self) -> Layers {
        let (pieces, threats) = self.weights.split_at(self.piece_inputs * self.biases.len());
        let [biases, weights, threat_weights] = [&self.biases[..], pieces, threats]
            .map(|layer| lanes::times(layer, 1.0 / f32::from(ONE)));
        let (lead, gate) = (self.lead.output(), self.gate.output());
        Layers {
            biases,
            weights,
            has_king_buckets: self.has_king_buckets,
            threat_weights,
            threat_edition: self.threat_edition,
            lead,
            gate,
        }
    }

    fn threat_inputs(&self) -> usize {
        self.weights.len() / self.biases.len() - self.piece_inputs
    }

    #[inline(always)]
    fn has_king_buckets(&self) -> bool {
        self.has_king_buckets
    }

    /// Fails unless it has the inputs of a game, with any number of its first kinds of threat.
    pub fn check<G: Inputs>(&self) -> Result<(), ModelError> {
        if self.threat_inputs() > 0 && self.threat_edition != G::THREAT_EDITION {
            return Err(ModelError::OtherThreats);
        }
        let table = G::input_table();
        let buckets = if self.has_king_buckets { G::KING_BUCKETS } else { 1 };
        let fits = self.piece_inputs == buckets * table.pieces().len()
            && self.threat_inputs() <= table.threats().count()
            && self.threat_inputs().is_multiple_of(table.inputs_per_threat_kind());
        fits.then_some(()).ok_or(ModelError::Shape)
    }

    pub fn write(&self, bytes: &mut Vec<u8>, unrounded: Option<&Layers>) {
        let flags = u8::from(self.has_king_buckets) * KING_BUCKETS
            + u8::from(unrounded.is_some()) * UNROUNDED;
        let shape = [self.piece_inputs, self.width(), self.threat_inputs()];
        bytes.extend(shape.into_iter().flat_map(|size| (size as u16).to_le_bytes()));
        bytes.extend([flags, self.threat_edition]);
        if let Some(layers) = unrounded {
            return layers.write(bytes);
        }
        lanes::write(&self.biases, bytes);
        lanes::write(&self.weights, bytes);
        self.lead.write(bytes);
        self.gate.write(bytes);
    }

    /// The network in a file of this version, with its unrounded weights if the file has them.
    pub fn read(mut bytes: &[u8], version: u16) -> Option<(Self, Option<Layers>)> {
        let mut number =
            || Some(u16::from_le_bytes(*bytes.split_off(..2)?.first_chunk()?) as usize);
        let (piece_inputs, width) = (number()?, number().filter(|&width| Self::is_width(width))?);
        let (threat_inputs, flags) = if version < 2 { (0, 0) } else { (number()?, number()?) };
        let [flags, threat_edition] = (flags as u16).to_le_bytes();
        (flags & !(KING_BUCKETS | UNROUNDED) == 0).then_some(())?;
        let has_king_buckets = flags & KING_BUCKETS != 0;
        if flags & UNROUNDED != 0 {
            let layers = Layers {
                has_king_buckets,
                threat_edition,
                ..Layers::read(bytes, width, piece_inputs, threat_inputs)?
            };
            return Some((Self::quantise(&layers)?, Some(layers)));
        }
        let network = Self {
            biases: lanes::read(&mut bytes, width)?,
            weights: lanes::read(&mut bytes, (piece_inputs + threat_inputs) * width)?,
            piece_inputs,
            has_king_buckets,
            threat_edition,
            lead: QuantisedHead::read(&mut bytes, width)?,
            gate: QuantisedHead::read(&mut bytes, width)?,
        };
        bytes.is_empty().then_some((network, None))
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
