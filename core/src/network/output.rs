//! The two output heads: weighted sums of both accumulators.

use super::lanes::{self, Lanes};
use super::screlu::SQUARE_OFFSET;
use super::{ONE, OUTPUT_BUCKETS};

/// The integer that stands for a squared unit's greatest value.
const ONE_SQUARED: f32 = ONE as f32 * ONE as f32;

/// A weighted sum of both hidden layers, as it is trained.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct OutputHead {
    /// For each bucket, the weights of the mover's hidden layer and then of the other's.
    pub weights: Vec<f32>,
    /// What each bucket adds.
    pub biases: [f32; OUTPUT_BUCKETS],
}

/// The factor, between 0 and 2, by which a network's gate scales its lead.
///
/// It takes only arithmetic that every processor rounds alike.
#[inline(always)]
pub fn gate_factor(gate: f32) -> f32 {
    1.0 + gate / (1.0 + gate.abs())
}

/// An [`OutputHead`] with whole weights.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct QuantisedHead {
    weights: Vec<Lanes>,
    /// What 1 in their sum stands for.
    scale: f32,
    biases: [f32; OUTPUT_BUCKETS],
    /// What [`SQUARE_OFFSET`] adds to each bucket's sum.
    offsets: [i32; OUTPUT_BUCKETS],
}

impl QuantisedHead {
    /// `None` if the weights are not for layers of this width.
    pub fn new(output: &OutputHead, width: usize) -> Option<Self> {
        let step =
            (output.weights.len() == 2 * OUTPUT_BUCKETS * width).then(|| step(output, width))?;
        let weights = lanes::round(&output.weights, 1.0 / step);
        Self::of_parts(weights, step / ONE_SQUARED, output.biases)
    }

    /// `None` if a number is not finite.
    fn of_parts(weights: Vec<Lanes>, scale: f32, biases: [f32; OUTPUT_BUCKETS]) -> Option<Self> {
        let length = weights.len() / OUTPUT_BUCKETS;
        let offsets = std::array::from_fn(|bucket| {
            let weights = lanes::unpack(&weights[bucket * length..][..length]);
            weights.map(i32::from).sum::<i32>().wrapping_mul(SQUARE_OFFSET.into())
        });
        let is_finite = scale.is_finite() && biases.into_iter().all(f32::is_finite);
        is_finite.then_some(Self { weights, scale, biases, offsets })
    }

    pub fn output(&self) -> OutputHead {
        OutputHead {
            weights: lanes::times(&self.weights, self.scale * ONE_SQUARED),
            biases: self.biases,
        }
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend([self.scale].into_iter().chain(self.biases).flat_map(f32::to_le_bytes));
        lanes::write(&self.weights, bytes);
    }

    /// Takes one off the front of `bytes`.
    pub fn read(bytes: &mut &[u8], width: usize) -> Option<Self> {
        let words = bytes.split_off(..size_of::<[f32; 1 + OUTPUT_BUCKETS]>())?.as_chunks().0;
        let [scale, biases @ ..]: [f32; 1 + OUTPUT_BUCKETS] =
            std::array::from_fn(|index| f32::from_le_bytes(words[index]));
        Self::of_parts(lanes::read(bytes, 2 * OUTPUT_BUCKETS * width)?, scale, biases)
    }

    /// A bucket's weights for the layer of a perspective, which is `length` long.
    #[inline(always)]
    pub fn weights(&self, bucket: usize, perspective: usize, length: usize) -> &[Lanes] {
        &self.weights[(2 * bucket + perspective) * length..][..length]
    }

    /// What the `sum` of a bucket's weighted units comes to.
    #[inline(always)]
    pub fn value(&self, bucket: usize, sum: i32) -> f32 {
        sum.wrapping_sub(self.offsets[bucket]) as f32 * self.scale + self.biases[bucket]
    }
}

/// The finest step for the weights with which neither one of them nor a weighted sum overflows.
fn step(output: &OutputHead, width: usize) -> f32 {
    let sizes = output.weights.iter().map(|weight| weight.abs());
    let greatest = sizes.fold(f32::EPSILON, f32::max);
    let one_way =
        |weights: &[f32], sign: f32| weights.iter().map(|weight| (weight * sign).max(0.0)).sum();
    let sums = output
        .weights
        .chunks(2 * width)
        .flat_map(|weights| [1.0, -1.0].map(|sign| one_way(weights, sign)));
    // Rounding can add a half to each weight.
    let room = (i32::MAX as f32 / ONE_SQUARED).floor() - width as f32;
    (greatest / f32::from(i16::MAX)).max(sums.fold(0.0, f32::max) / room)
}
