//! AVX2, and the steps for which x86-64 has a quicker way than the library offers.

#![allow(unsafe_code)]

use super::vector::{InstructionSet, fetch};
use super::{Kernel, LANES, Lanes};
use fearless_simd::{Avx2, Simd, SimdBase, SimdInto, Sse2, kernel, u16x16, u32x8};
use std::arch::x86_64::*;

pub fn run(avx2: Avx2, kernel: impl Kernel) {
    avx2.vectorize(
        #[inline(always)]
        || kernel.run::<u32x8<Avx2>>(),
    );
}

/// SSE2 cannot move bytes by an index.
#[inline(always)]
pub fn pick_each(indices: u32x8<Sse2>, from: &[u32; LANES]) -> u32x8<Sse2> {
    // SAFETY: each index is under 8.
    unsafe { fetch(&(indices & 7).to_array(), from) }
}

/// The library moves bytes, and keeps their order across a register's two halves. That takes
/// several shuffles, which these steps have no need of.
impl InstructionSet for Avx2 {
    #[inline(always)]
    fn proof() -> Self {
        // SAFETY: only `run` names AVX2's lanes, and it has been given the proof.
        unsafe { Avx2::assume_supported() }
    }

    #[inline(always)]
    fn pick(indices: u32x8<Self>, from: &[u32; LANES]) -> u32x8<Self> {
        pick(indices.simd, indices.into(), u32x8::<Self>::load(from).into()).simd_into(indices.simd)
    }

    #[inline(always)]
    fn amplify(bytes: u32x8<Self>, gain: u32x8<Self>) -> u32x8<Self> {
        amplify(bytes.simd, bytes.into(), gain.into()).simd_into(bytes.simd)
    }

    #[inline(always)]
    fn in_255ths(words: u16x16<Self>) -> u16x16<Self> {
        in_255ths(words.simd, (words + 128).into()).simd_into(words.simd)
    }
}

kernel!(
    #[inline(always)]
    fn pick(_avx2: Avx2, indices: __m256i, from: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(from, indices)
    }
);

kernel!(
    #[inline(always)]
    fn amplify(_avx2: Avx2, bytes: __m256i, gain: __m256i) -> __m256i {
        let zero = _mm256_setzero_si256();
        let low = [_mm256_unpacklo_epi8(bytes, zero), _mm256_unpacklo_epi8(gain, zero)];
        let high = [_mm256_unpackhi_epi8(bytes, zero), _mm256_unpackhi_epi8(gain, zero)];
        _mm256_packus_epi16(
            _mm256_srli_epi16::<7>(_mm256_mullo_epi16(low[0], low[1])),
            _mm256_srli_epi16::<7>(_mm256_mullo_epi16(high[0], high[1])),
        )
    }
);

kernel!(
    #[inline(always)]
    fn in_255ths(_avx2: Avx2, rounded: __m256i) -> __m256i {
        _mm256_mulhi_epu16(rounded, _mm256_set1_epi16(257))
    }
);
