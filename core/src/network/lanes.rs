//! The network's arithmetic, as plain loops that the compiler turns into vector instructions.
//!
//! It all wraps, so that even the weights of a senseless file give a result, and the same one on
//! every processor.

use bytemuck::{Pod, Zeroable};

pub(super) const LANES: usize = 32;

/// One cache line of a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Lanes([i16; LANES]);

pub(super) fn pack(numbers: impl Iterator<Item = i16>) -> Vec<Lanes> {
    numbers.collect::<Vec<i16>>().as_chunks().0.iter().copied().map(Lanes).collect()
}

fn unpack(layer: &[Lanes]) -> impl Iterator<Item = i16> {
    layer.iter().flat_map(|lanes| lanes.0)
}

pub(super) fn round(numbers: &[f32], factor: f32) -> Vec<Lanes> {
    pack(numbers.iter().map(|number| (number * factor).round() as i16))
}

pub(super) fn times(layer: &[Lanes], factor: f32) -> Vec<f32> {
    unpack(layer).map(|number| f32::from(number) * factor).collect()
}

pub(super) fn write(layer: &[Lanes], bytes: &mut Vec<u8>) {
    bytes.extend(unpack(layer).flat_map(i16::to_le_bytes));
}

/// Takes `count` numbers off the front of `bytes`.
pub(super) fn read(bytes: &mut &[u8], count: usize) -> Option<Vec<Lanes>> {
    let pairs = bytes.split_off(..count * size_of::<i16>())?.as_chunks().0;
    Some(pack(pairs.iter().copied().map(i16::from_le_bytes)))
}

impl Lanes {
    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

#[inline(always)]
pub(super) fn add(layer: &mut [Lanes], row: &[Lanes]) {
    for (sum, &lanes) in layer.iter_mut().zip(row) {
        *sum = sum.combine(lanes, i16::wrapping_add);
    }
}

pub(super) fn subtract(layer: &mut [Lanes], row: &[Lanes]) {
    for (sum, &lanes) in layer.iter_mut().zip(row) {
        *sum = sum.combine(lanes, i16::wrapping_sub);
    }
}

/// Makes `after` from `before` in one pass, however many rows come and go.
#[inline(always)]
pub(super) fn update<const ADDED: usize, const REMOVED: usize>(
    after: &mut [Lanes],
    before: &[Lanes],
    added: [&[Lanes]; ADDED],
    removed: [&[Lanes]; REMOVED],
) {
    for (index, (after, &before)) in after.iter_mut().zip(before).enumerate() {
        let mut sum = before;
        for row in added {
            sum = sum.combine(row[index], i16::wrapping_add);
        }
        for row in removed {
            sum = sum.combine(row[index], i16::wrapping_sub);
        }
        *after = sum;
    }
}
