//! The network's arithmetic, as plain loops that the compiler turns into vector instructions.
//!
//! It all wraps, so that even the weights of a senseless file give a result, and the same one on
//! every processor.

use bytemuck::{Pod, Zeroable};

pub(super) const LANES: usize = 32;
/// So many cache lines of a layer stay in registers while rows are added to them.
const TILE: usize = 4;

/// One cache line of a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Lanes([i16; LANES]);

pub(super) fn pack(numbers: impl Iterator<Item = i16>) -> Vec<Lanes> {
    numbers.collect::<Vec<i16>>().as_chunks().0.iter().copied().map(Lanes).collect()
}

pub(super) fn unpack(layer: &[Lanes]) -> impl Iterator<Item = i16> {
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

/// Makes `after` from `before`, less the rows of `weights` that go off and plus those that go on.
#[inline(always)]
pub(super) fn update(
    after: &mut [Lanes],
    before: &[Lanes],
    weights: &[Lanes],
    inputs: [impl Iterator<Item = usize> + Clone; 2],
) {
    let tiled = after.len() / TILE * TILE;
    for start in (0..tiled).step_by(TILE) {
        update_tile::<TILE>(start, after, before, weights, inputs.clone());
    }
    for start in tiled..after.len() {
        update_tile::<1>(start, after, before, weights, inputs.clone());
    }
}

#[inline(always)]
fn update_tile<const LENGTH: usize>(
    start: usize,
    after: &mut [Lanes],
    before: &[Lanes],
    weights: &[Lanes],
    [off, on]: [impl Iterator<Item = usize>; 2],
) {
    let mut sums: [Lanes; LENGTH] = *tile(before, start);
    for input in off {
        combine(&mut sums, tile(weights, input * before.len() + start), i16::wrapping_sub);
    }
    for input in on {
        combine(&mut sums, tile(weights, input * before.len() + start), i16::wrapping_add);
    }
    after[start..][..LENGTH].copy_from_slice(&sums);
}

#[inline(always)]
fn tile<const LENGTH: usize>(layer: &[Lanes], start: usize) -> &[Lanes; LENGTH] {
    layer[start..].first_chunk().expect("a tile lies within its layer")
}

#[inline(always)]
#[allow(
    clippy::needless_range_loop,
    reason = "an iterator may not be inlined, and so not vectorised"
)]
fn combine<const LENGTH: usize>(
    sums: &mut [Lanes; LENGTH],
    row: &[Lanes; LENGTH],
    operation: impl Fn(i16, i16) -> i16,
) {
    for line in 0..LENGTH {
        for lane in 0..LANES {
            sums[line].0[lane] = operation(sums[line].0[lane], row[line].0[lane]);
        }
    }
}
