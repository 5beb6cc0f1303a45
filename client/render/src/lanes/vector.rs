//! Lanes as a vector of `fearless_simd`: one AVX2 register, or two of SSE2, NEON or WebAssembly.

#![allow(unsafe_code)]

use super::{LANES, Lanes, Pair, inlined};
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8, mask32x8, u8x32, u16x16, u32x4, u32x8, u64x2};
use std::mem::MaybeUninit;

/// How many groups of indices are worked out before any of their texels is fetched.
const BATCH: usize = 48;

/// An instruction set, and what it does in a way of its own.
pub(super) trait InstructionSet: Simd {
    /// The library's proof that the processor has it.
    fn proof() -> Self;

    /// `Lanes::pick`, by moving each lane's four bytes.
    #[inline(always)]
    fn pick(indices: u32x8<Self>, from: &[u32; LANES]) -> u32x8<Self> {
        let bytes = (indices & 7) * 0x0404_0404 + 0x0302_0100;
        u32x8::load(from).swizzle_dyn(bytes.to_bytes())
    }

    /// `Lanes::amplify`.
    #[inline(always)]
    fn amplify(bytes: u32x8<Self>, gain: u32x8<Self>) -> u32x8<Self> {
        let (low, high) = bytes.to_bytes().widening_mul(gain.to_bytes());
        (low >> 7).saturating_narrow(high >> 7).bitcast()
    }

    /// For x up to 255², x / 255 rounded is (x + 128) × 257 / 65,536.
    #[inline(always)]
    fn in_255ths(words: u16x16<Self>) -> u16x16<Self> {
        let rounded = words + 128;
        (rounded + (rounded >> 8)) >> 8
    }
}

impl<S: InstructionSet> Lanes for u32x8<S> {
    #[inline(always)]
    fn splat(value: u32) -> Self {
        S::proof().splat_u32x8(value)
    }

    #[inline(always)]
    fn load(values: &[u32; LANES]) -> Self {
        Self::load_array_ref(S::proof(), values)
    }

    #[inline(always)]
    fn store(self, values: &mut [u32; LANES]) {
        self.store_array(values);
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self * other
    }

    #[inline(always)]
    fn dot(self, other: Self) -> Self {
        self.bitcast::<i16x16<S>>().pairwise_dot_product(other.bitcast::<i16x16<S>>()).bitcast()
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> Self {
        self.bitcast::<i32x8<S>>().simd_lt(other.bitcast::<i32x8<S>>()).to_vector().bitcast()
    }

    #[inline(always)]
    fn any(self) -> bool {
        mask32x8::from_vector(self.bitcast()).any_true()
    }

    #[inline(always)]
    fn select(self, set: Self, unset: Self) -> Self {
        mask32x8::from_vector(self.bitcast()).select(set, unset)
    }

    #[inline(always)]
    fn gather(self, texels: &[u32]) -> Self {
        // SAFETY: the indices are within the texels.
        unsafe { fetch(&clamped(self, texels), texels) }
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
                indices.write(clamped(next(), texels));
            }
            for (place, indices) in places.iter_mut().zip(&batch) {
                // SAFETY: this many groups have just been written, each within the texels.
                put(place, unsafe { fetch(indices.assume_init_ref(), texels) });
            }
        }
    }

    #[inline(always)]
    fn gather_pairs(self, pairs: &[Pair]) -> Pair<Self> {
        let indices = clamped(self, pairs);
        let two = inlined(
            #[inline(always)]
            |lane: usize| -> u32x4<S> {
                // SAFETY: the indices are within the pairs.
                let both =
                    unsafe { [item(&indices[lane], pairs), item(&indices[lane + 1], pairs)] };
                let both = [bytemuck::cast(both[0]), bytemuck::cast(both[1])];
                u64x2::load_array(S::proof(), both).bitcast()
            },
        );
        let (a, b, c, d) = (two(0), two(2), two(4), two(6));
        [a.unzip_low(b).combine(c.unzip_low(d)), a.unzip_high(b).combine(c.unzip_high(d))]
    }

    #[inline(always)]
    fn pick(self, from: &[u32; LANES]) -> Self {
        S::pick(self, from)
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        self.bitcast::<u8x32<S>>().saturating_add(other.to_bytes()).bitcast()
    }

    #[inline(always)]
    fn amplify(self, gain: Self) -> Self {
        S::amplify(self, gain)
    }

    #[inline(always)]
    fn fade(self, amount: Self) -> Self {
        let [bytes, amount]: [u16x16<S>; 2] = [self.bitcast(), (amount | amount << 16).bitcast()];
        (S::in_255ths((bytes & 0xFF) * amount) | S::in_255ths((bytes >> 8) * amount) << 8).bitcast()
    }

    #[inline(always)]
    fn prefetch(_pixels: *const u32) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has the instruction, which takes any address.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_pixels.cast());
        }
    }
}

/// An index past the end is taken for the last.
#[inline(always)]
fn clamped<S: Simd, T>(indices: u32x8<S>, items: &[T]) -> [u32; LANES] {
    let last = items.len().checked_sub(1).expect("a picture has a texel");
    indices.min(last.min(i32::MAX as usize) as u32).to_array()
}

/// Eight plain loads overlap with the work around them, as a gather instruction does not.
///
/// # Safety
/// The texels at these indices must exist.
#[inline(always)]
pub(super) unsafe fn fetch<S: InstructionSet>(indices: &[u32; LANES], texels: &[u32]) -> u32x8<S> {
    let four = inlined(
        #[inline(always)]
        |[a, b, c, d]: &[u32; 4]| {
            // SAFETY: the caller vouches for them.
            let found =
                unsafe { [item(a, texels), item(b, texels), item(c, texels), item(d, texels)] };
            u32x4::load_array(S::proof(), found)
        },
    );
    let (halves, _) = indices.as_chunks();
    four(&halves[0]).combine(four(&halves[1]))
}

/// # Safety
/// That item must exist.
#[inline(always)]
unsafe fn item<T: Copy>(index: &u32, items: &[T]) -> T {
    // SAFETY: the caller vouches for it. On x86, an index is quicker to read back from memory than
    // to take out of its vector, and `volatile` holds the compiler to that.
    unsafe {
        let index =
            if cfg!(target_arch = "x86_64") { std::ptr::read_volatile(index) } else { *index };
        *items.get_unchecked(index as usize)
    }
}
