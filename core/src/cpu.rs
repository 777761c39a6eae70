//! One portable binary that still uses what the processor offers.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

#[cfg(target_arch = "x86_64")]
pub(crate) use self::x86::{EXTENSIONS, Extensions};

/// Runs `work` compiled for AVX2, BMI2 and POPCNT if the processor has them, or else portably.
///
/// Both copies come from the one closure, so only what is inlined into it gains: mark it, and what
/// it calls, `#[inline(always)]`.
#[inline(always)]
pub fn tuned<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if *EXTENSIONS != Extensions::None {
        // SAFETY: the processor has every extension that the function is compiled for.
        return unsafe { x86::with_avx2(work) };
    }
    portably(work)
}

/// Like [`tuned`], with a third copy for AVX-512: worth its size only for long rows of numbers.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if *EXTENSIONS == Extensions::Avx512 {
        // SAFETY: the processor has every extension that the function is compiled for.
        return unsafe { x86::with_avx512(work) };
    }
    tuned(work)
}

#[inline(never)]
fn portably<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    /// What the processor offers. Each includes those before it.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Extensions {
        None,
        Avx2,
        Avx512,
    }

    pub static EXTENSIONS: LazyLock<Extensions> = LazyLock::new(|| {
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        // VBMI2 is not used, but the processors without it slow their clocks for AVX-512.
        let has_avx512 = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi2");
        match (has_avx2, has_avx512) {
            (true, true) => Extensions::Avx512,
            (true, false) => Extensions::Avx2,
            (false, _) => Extensions::None,
        }
    });

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(never)]
    #[target_feature(enable = "avx512f,avx512bw,avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Starts loading `item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Asks for `memory` to be backed by huge pages, which spare a random access its page-table walk.
pub(crate) fn prefer_huge_pages<T>(memory: &mut [MaybeUninit<T>]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = size_of_val(memory).saturating_sub(skipped);
        // SAFETY: a foreign call on memory that we own. The advice leaves its contents alone, and
        // a refusal costs only speed.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}
