//! The weighted sum of the layers' clipped and squared units.
//!
//! Left to itself the compiler fills only half of each register here, so the loop is also written
//! by hand. All three versions wrap, and give the same number.
#![allow(unsafe_code)]

use bytemuck::cast_slice;

use super::ONE;
use super::lanes::Lanes;

/// Both sides' units, each with their weights.
type Layers<'a> = [(&'a [Lanes], &'a [Lanes]); 2];

#[inline(always)]
pub(super) fn activate(layers: Layers<'_>) -> i32 {
    #[cfg(target_arch = "x86_64")]
    match *crate::cpu::EXTENSIONS {
        // SAFETY: the processor has the extensions that the function is compiled for.
        crate::cpu::Extensions::Avx512 => return unsafe { x86::avx512(layers) },
        // SAFETY: likewise.
        crate::cpu::Extensions::Avx2 => return unsafe { x86::avx2(layers) },
        crate::cpu::Extensions::None => {}
    }
    portable(layers)
}

fn portable(layers: Layers<'_>) -> i32 {
    let mut sum: i32 = 0;
    for (units, weights) in layers {
        let (units, weights): (&[i16], &[i16]) = (cast_slice(units), cast_slice(weights));
        for (&unit, &weight) in units.iter().zip(weights) {
            let unit = unit.clamp(0, ONE);
            // Weighting before squaring keeps both factors within 16 bits.
            sum = sum.wrapping_add(i32::from(unit.wrapping_mul(weight)) * i32::from(unit));
        }
    }
    sum
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::{cast, cast_slice};

    use super::{Layers, ONE};

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn avx2(layers: Layers<'_>) -> i32 {
        let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ONE));
        let mut sums = zero;
        for (units, weights) in layers {
            for (&units, &weights) in cast_slice(units).iter().zip(cast_slice(weights)) {
                let units = _mm256_min_epi16(_mm256_max_epi16(units, zero), one);
                let terms = _mm256_madd_epi16(_mm256_mullo_epi16(units, weights), units);
                sums = _mm256_add_epi32(sums, terms);
            }
        }
        cast::<__m256i, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub fn avx512(layers: Layers<'_>) -> i32 {
        let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(ONE));
        let mut sums = zero;
        for (units, weights) in layers {
            for (&units, &weights) in cast_slice(units).iter().zip(cast_slice(weights)) {
                let units = _mm512_min_epi16(_mm512_max_epi16(units, zero), one);
                let terms = _mm512_madd_epi16(_mm512_mullo_epi16(units, weights), units);
                sums = _mm512_add_epi32(sums, terms);
            }
        }
        _mm512_reduce_add_epi32(sums)
    }

    #[cfg(test)]
    mod tests {
        use super::super::{activate, portable};
        use crate::cpu::{EXTENSIONS, Extensions};
        use crate::network::lanes::pack;

        #[test]
        fn every_version_that_runs_here_gives_the_same_sum() {
            let numbers = |factor: i16| pack((0..4096i16).map(|index| index.wrapping_mul(factor)));
            for factor in [1, -7, 199, 12_345] {
                let (layer, weights) = (numbers(factor), numbers(23_457));
                let layers = [(&layer[..], &weights[..]), (&weights[..], &layer[..])];
                let expected = portable(layers);
                assert_eq!(activate(layers), expected);
                if *EXTENSIONS != Extensions::None {
                    // SAFETY: the processor has AVX2.
                    assert_eq!(unsafe { super::avx2(layers) }, expected);
                }
            }
        }
    }
}
