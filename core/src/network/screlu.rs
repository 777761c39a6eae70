//! SCReLU (squared clipped ReLU) of the accumulators, and the output heads' weighted sums of that.
//!
//! Left to itself the compiler fills only half of each register here, so the loop is also written
//! by hand. All the versions wrap, and give the same numbers.
#![allow(unsafe_code)]

use bytemuck::{Pod, cast_slice};

use super::ONE;
use super::lanes::Lanes;

/// This is added to each square, which would not otherwise fit a signed 16-bit factor. The output
/// head takes its share out of the sum again.
pub(super) const SQUARE_OFFSET: i16 = i16::MIN;

/// A side's units, and their weights in each of the two sums.
pub(super) type Weighted<'a> = [&'a [Lanes]; 3];

#[inline(always)]
pub(super) fn weighted_sums(layers: &[Weighted<'_>; 2]) -> [i32; 2] {
    #[cfg(target_arch = "x86_64")]
    match *crate::cpu::EXTENSIONS {
        // SAFETY: the processor has the extensions that the function is compiled for.
        crate::cpu::Extensions::Avx512 => return unsafe { x86::avx512(layers) },
        // SAFETY: likewise.
        crate::cpu::Extensions::Avx2 => return unsafe { x86::avx2(layers) },
        crate::cpu::Extensions::None => {}
    }
    #[cfg(target_arch = "aarch64")]
    if std::arch::is_aarch64_feature_detected!("neon") {
        // SAFETY: the processor has the extension that the function is compiled for.
        return unsafe { neon(layers) };
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return simd128(layers);
    #[allow(unreachable_code, reason = "WebAssembly's instructions are chosen when it is compiled")]
    portable(layers)
}

/// A layer's units with their two weights, as many at a time as a `T` holds.
#[inline(always)]
fn columns<T: Pod>([units, first, second]: Weighted<'_>) -> impl Iterator<Item = (T, [T; 2])> {
    let weights = cast_slice(first).iter().zip(cast_slice(second));
    cast_slice(units)
        .iter()
        .zip(weights)
        .map(|(&units, (&first, &second))| (units, [first, second]))
}

fn portable(layers: &[Weighted<'_>; 2]) -> [i32; 2] {
    let mut sums = [0i32; 2];
    for &layer in layers {
        for (unit, weights) in columns::<i16>(layer) {
            let unit = unit.clamp(0, ONE);
            let square = unit.wrapping_mul(unit).wrapping_add(SQUARE_OFFSET);
            for (sum, weight) in sums.iter_mut().zip(weights) {
                *sum = sum.wrapping_add(i32::from(square) * i32::from(weight));
            }
        }
    }
    sums
}

#[cfg(target_arch = "aarch64")]
#[inline]
#[target_feature(enable = "neon")]
fn neon(layers: &[Weighted<'_>; 2]) -> [i32; 2] {
    use std::arch::aarch64::*;

    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(ONE));
    // Each sum is kept in two halves, so that neither multiplication waits for the other.
    let mut sums = [[vdupq_n_s32(0); 2]; 2];
    for &layer in layers {
        for (units, weights) in columns::<int16x8_t>(layer) {
            let units = vminq_s16(vmaxq_s16(units, zero), one);
            let squares = vmlaq_s16(vdupq_n_s16(SQUARE_OFFSET), units, units);
            for ([low, high], weights) in sums.iter_mut().zip(weights) {
                *low = vmlal_s16(*low, vget_low_s16(squares), vget_low_s16(weights));
                *high = vmlal_high_s16(*high, squares, weights);
            }
        }
    }
    sums.map(|[low, high]| vaddvq_s32(vaddq_s32(low, high)))
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline]
fn simd128(layers: &[Weighted<'_>; 2]) -> [i32; 2] {
    use std::arch::wasm32::*;

    let (zero, one) = (i16x8_splat(0), i16x8_splat(ONE));
    let mut sums = [zero; 2];
    for &layer in layers {
        for (units, weights) in columns::<v128>(layer) {
            let units = i16x8_min(i16x8_max(units, zero), one);
            let squares = i16x8_add(i16x8_mul(units, units), i16x8_splat(SQUARE_OFFSET));
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum = i32x4_add(*sum, i32x4_dot_i16x8(squares, weights));
            }
        }
    }
    sums.map(|sum| bytemuck::cast::<_, [i32; 4]>(sum).into_iter().fold(0, i32::wrapping_add))
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{ONE, SQUARE_OFFSET, Weighted, columns};

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn avx2(layers: &[Weighted<'_>; 2]) -> [i32; 2] {
        let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ONE));
        let offset = _mm256_set1_epi16(SQUARE_OFFSET);
        let mut sums = [zero; 2];
        for &layer in layers {
            for (units, weights) in columns(layer) {
                let units = _mm256_min_epi16(_mm256_max_epi16(units, zero), one);
                let squares = _mm256_add_epi16(_mm256_mullo_epi16(units, units), offset);
                for index in 0..2 {
                    let terms = _mm256_madd_epi16(squares, weights[index]);
                    sums[index] = _mm256_add_epi32(sums[index], terms);
                }
            }
        }
        totals(sums[0], sums[1])
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub fn avx512(layers: &[Weighted<'_>; 2]) -> [i32; 2] {
        let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(ONE));
        let offset = _mm512_set1_epi16(SQUARE_OFFSET);
        let mut sums = [zero; 2];
        for &layer in layers {
            for (units, weights) in columns(layer) {
                let units = _mm512_min_epi16(_mm512_max_epi16(units, zero), one);
                let squares = _mm512_add_epi16(_mm512_mullo_epi16(units, units), offset);
                for index in 0..2 {
                    let terms = _mm512_madd_epi16(squares, weights[index]);
                    sums[index] = _mm512_add_epi32(sums[index], terms);
                }
            }
        }
        let halved = |sums: __m512i| {
            _mm256_add_epi32(_mm512_castsi512_si256(sums), _mm512_extracti64x4_epi64::<1>(sums))
        };
        totals(halved(sums[0]), halved(sums[1]))
    }

    /// Adds up each of two registers, side by side.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn totals(first: __m256i, second: __m256i) -> [i32; 2] {
        let fours = _mm256_add_epi32(
            _mm256_unpacklo_epi32(first, second),
            _mm256_unpackhi_epi32(first, second),
        );
        let twos =
            _mm_add_epi32(_mm256_castsi256_si128(fours), _mm256_extracti128_si256::<1>(fours));
        bytemuck::cast(_mm_cvtsi128_si64(_mm_add_epi32(twos, _mm_unpackhi_epi64(twos, twos))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::lanes::pack;

    #[test]
    fn every_version_that_runs_here_gives_the_same_sums() {
        let numbers = |factor: i16| pack((0..4096i16).map(|index| index.wrapping_mul(factor)));
        for factor in [1, -7, 199, 12_345] {
            let [a, b, c] = [factor, 23_457, -331].map(numbers);
            let layers = [[&a[..], &b, &c], [&b, &c, &a]];
            let expected = portable(&layers);
            assert_eq!(weighted_sums(&layers), expected);
            #[cfg(target_arch = "x86_64")]
            if *crate::cpu::EXTENSIONS != crate::cpu::Extensions::None {
                // SAFETY: the processor has AVX2.
                assert_eq!(unsafe { x86::avx2(&layers) }, expected);
            }
        }
    }
}
