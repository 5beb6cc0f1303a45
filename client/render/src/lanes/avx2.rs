//! Lanes in one AVX2 register.

#![allow(unsafe_code)]

use super::portable::Portable;
use super::{Kernel, LANES, Lanes};
use crate::lanes::Pair;
use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::MaybeUninit;

pub fn run_if_supported(kernel: impl Kernel) {
    #[target_feature(enable = "avx2")]
    fn run(kernel: impl Kernel) {
        kernel.run::<Avx2>();
    }
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        unsafe { run(kernel) }
    } else {
        kernel.run::<Portable>();
    }
}

/// Private, so that its methods run only under `run_if_supported`.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Intrinsics that touch no memory.
macro_rules! in_registers {
    ($intrinsics:expr) => {
        // SAFETY: an `Avx2` is used only where the processor has AVX2.
        unsafe { $intrinsics }
    };
}

/// How many groups of indices are worked out before any of their texels is fetched.
const BATCH: usize = 48;

impl Avx2 {
    /// An index past the end is taken for the last.
    #[inline(always)]
    fn within<T>(self, items: &[T]) -> [u32; LANES] {
        let last = items.len().checked_sub(1).expect("a picture has a texel");
        let last = Self::splat(last.min(i32::MAX as usize) as u32);
        bytemuck::cast(in_registers!(_mm256_min_epu32(self.0, last.0)))
    }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn splat(value: u32) -> Self {
        Avx2(in_registers!(_mm256_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn load(values: &[u32; LANES]) -> Self {
        // SAFETY: the array is 32 bytes long, and the load needs no alignment.
        Avx2(unsafe { _mm256_loadu_si256(values.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [u32; LANES]) {
        // SAFETY: as for `load`.
        unsafe { _mm256_storeu_si256(values.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Avx2(in_registers!(_mm256_add_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Avx2(in_registers!(_mm256_sub_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Avx2(in_registers!(_mm256_mullo_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Avx2(in_registers!(_mm256_and_si256(self.0, other.0)))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Avx2(in_registers!(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> Self {
        Avx2(in_registers!(_mm256_cmpgt_epi32(other.0, self.0)))
    }

    #[inline(always)]
    fn bits(self) -> u8 {
        in_registers!(_mm256_movemask_ps(_mm256_castsi256_ps(self.0))) as u8
    }

    #[inline(always)]
    fn select(self, set: Self, unset: Self) -> Self {
        Avx2(in_registers!(_mm256_blendv_epi8(unset.0, set.0, self.0)))
    }

    #[inline(always)]
    fn gather(self, texels: &[u32]) -> Self {
        // SAFETY: the processor has AVX2, and the indices are within the texels.
        Avx2(unsafe { insert_each(&self.within(texels), texels) })
    }

    /// From an index to its pixel is too long a chain for the processor to overlap many, so it is
    /// cut in two.
    #[inline(always)]
    fn gather_each<T>(
        places: &mut [T],
        texels: &[u32],
        mut next: impl FnMut() -> Self,
        mut put: impl FnMut(&mut T, Self),
    ) {
        let mut batch = [MaybeUninit::uninit(); BATCH];
        for places in places.chunks_mut(BATCH) {
            for indices in &mut batch[..places.len()] {
                indices.write(next().within(texels));
            }
            for (place, indices) in places.iter_mut().zip(&batch) {
                // SAFETY: as for `gather`, and this many groups of indices have just been written.
                put(place, Avx2(unsafe { insert_each(indices.assume_init_ref(), texels) }));
            }
        }
    }

    #[inline(always)]
    fn gather_pairs(self, pairs: &[Pair]) -> Pair<Self> {
        use _mm256_blend_epi32 as blend;
        let (indices, mut found) = (self.within(pairs), [self.0; LANES]);
        for (found, index) in found.iter_mut().zip(&indices) {
            // SAFETY: the processor has AVX2, and the index is within the pairs. It is read from
            // memory because that is quicker than extracting it.
            *found = unsafe { broadcast(pairs, std::ptr::read_volatile(index) as usize) };
        }
        let [a, b, c, d, e, f, g, h] = found;
        in_registers!({
            let even = _mm256_castsi256_ps(blend::<0xF0>(blend::<0xCC>(a, b), blend::<0xCC>(e, f)));
            let odd = _mm256_castsi256_ps(blend::<0xF0>(blend::<0xCC>(c, d), blend::<0xCC>(g, h)));
            [
                Avx2(_mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(even, odd))),
                Avx2(_mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(even, odd))),
            ]
        })
    }

    #[inline(always)]
    fn pick(self, from: &[u32; LANES]) -> Self {
        Avx2(in_registers!(_mm256_permutevar8x32_epi32(Self::load(from).0, self.0)))
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        Avx2(in_registers!(_mm256_adds_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn amplify(self, gain: Self) -> Self {
        Avx2(in_registers!({
            // A byte times 256, by a gain times 2, over 65,536.
            let zero = _mm256_setzero_si256();
            let low = _mm256_slli_epi16::<1>(_mm256_unpacklo_epi8(gain.0, zero));
            let high = _mm256_slli_epi16::<1>(_mm256_unpackhi_epi8(gain.0, zero));
            _mm256_packus_epi16(
                multiply_high(_mm256_unpacklo_epi8(zero, self.0), low),
                multiply_high(_mm256_unpackhi_epi8(zero, self.0), high),
            )
        }))
    }

    #[inline(always)]
    fn fade(self, amount: Self) -> Self {
        /// For x up to 255², x / 255 rounded is (x + 128) × 257 / 65,536.
        #[inline(always)]
        fn scale(words: __m256i, amount: __m256i) -> __m256i {
            in_registers!(multiply_high(
                _mm256_add_epi16(_mm256_mullo_epi16(words, amount), _mm256_set1_epi16(128)),
                _mm256_set1_epi16(257),
            ))
        }
        Avx2(in_registers!({
            let amount = _mm256_or_si256(amount.0, _mm256_slli_epi32::<16>(amount.0));
            let even = scale(_mm256_and_si256(self.0, _mm256_set1_epi16(0xFF)), amount);
            let odd = scale(_mm256_srli_epi16::<8>(self.0), amount);
            _mm256_or_si256(even, _mm256_slli_epi16::<8>(odd))
        }))
    }

    #[inline(always)]
    fn prefetch(pixels: *const u32) {
        in_registers!(_mm_prefetch::<_MM_HINT_T0>(pixels.cast()));
    }
}

// These instructions are written in assembly. Given their intrinsics, the compiler rewrites them
// as longer runs of shuffles, which many processors can do only one at a time.

/// The upper 16 bits of each product of two unsigned words.
#[inline]
#[target_feature(enable = "avx2")]
fn multiply_high(left: __m256i, right: __m256i) -> __m256i {
    let product;
    // SAFETY: it touches only the registers that it names.
    unsafe {
        asm!("vpmulhuw {}, {}, {}", lateout(ymm_reg) product, in(ymm_reg) left, in(ymm_reg) right,
            options(pure, nomem, nostack, preserves_flags));
    }
    product
}

// Eight plain loads overlap with the work around them, as a gather instruction does not.

/// A register full of copies of `pairs[index]`.
///
/// # Safety
/// That pair must exist, and the processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn broadcast(pairs: &[Pair], index: usize) -> __m256i {
    let copies;
    // SAFETY: it reads only the pair, which the caller vouches for.
    unsafe {
        asm!("vpbroadcastq {}, qword ptr [{} + {} * 8]", lateout(ymm_reg) copies,
            in(reg) pairs.as_ptr(), in(reg) index,
            options(pure, readonly, nostack, preserves_flags));
    }
    copies
}

/// The texels at these indices.
///
/// # Safety
/// Those texels must exist, and the processor must have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn insert_each(indices: &[u32; LANES], texels: &[u32]) -> __m256i {
    let found;
    // SAFETY: it reads only the indices, and the texels that the caller vouches for.
    unsafe {
        asm!(
            "mov {index:e}, [{indices}]",
            "vmovd {low:x}, dword ptr [{texels} + {index} * 4]",
            "mov {index:e}, [{indices} + 16]",
            "vmovd {high:x}, dword ptr [{texels} + {index} * 4]",
            ".irp lane, 1, 2, 3",
            "mov {index:e}, [{indices} + 4 * \\lane]",
            "vpinsrd {low:x}, {low:x}, dword ptr [{texels} + {index} * 4], \\lane",
            "mov {index:e}, [{indices} + 4 * \\lane + 16]",
            "vpinsrd {high:x}, {high:x}, dword ptr [{texels} + {index} * 4], \\lane",
            ".endr",
            "vinserti128 {low}, {low}, {high:x}, 1",
            indices = in(reg) indices, texels = in(reg) texels.as_ptr(),
            index = out(reg) _, low = out(ymm_reg) found, high = out(ymm_reg) _,
            options(pure, readonly, nostack, preserves_flags));
    }
    found
}
