//! A network's weights in floating point.

use super::{OUTPUT_BUCKETS, OutputHead};

/// A network's weights as they are trained.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Layers {
    /// The hidden layer of an empty board. Its length is the network's width.
    pub biases: Vec<f32>,
    /// What each piece input adds to the hidden layer.
    pub weights: Vec<f32>,
    /// Whether there is a set of those for each king bucket.
    pub has_king_buckets: bool,
    /// What each threat input adds to it, if it has any.
    pub threat_weights: Vec<f32>,
    /// The [edition](super::Inputs::THREAT_EDITION) of those threats.
    pub threat_edition: u8,
    /// How far the mover is ahead, in hundredths of a pawn.
    pub lead: OutputHead,
    /// How much a lead counts: less where the game tends to a draw.
    pub gate: OutputHead,
}

impl Layers {
    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        let heads = [&self.lead, &self.gate].map(|head| [&head.biases[..], &head.weights]);
        let first = [&self.biases[..], &self.weights, &self.threat_weights];
        let numbers = first.into_iter().chain(heads.into_iter().flatten()).flatten();
        bytes.extend(numbers.flat_map(|number| number.to_le_bytes()));
    }

    pub(super) fn read(
        mut bytes: &[u8],
        width: usize,
        pieces: usize,
        threats: usize,
    ) -> Option<Self> {
        let mut take = |count: usize| {
            let words = bytes.split_off(..count * size_of::<f32>())?.as_chunks().0;
            let numbers = words.iter().copied().map(f32::from_le_bytes);
            numbers.map(|number| number.is_finite().then_some(number)).collect::<Option<Vec<f32>>>()
        };
        let (biases, weights, threat_weights) =
            (take(width)?, take(pieces * width)?, take(threats * width)?);
        let mut head = || {
            let biases = take(OUTPUT_BUCKETS)?.try_into().ok()?;
            Some(OutputHead { biases, weights: take(2 * OUTPUT_BUCKETS * width)? })
        };
        let (lead, gate) = (head()?, head()?);
        bytes.is_empty().then_some(Self {
            biases,
            weights,
            has_king_buckets: false,
            threat_weights,
            threat_edition: 0,
            lead,
            gate,
        })
    }
}
