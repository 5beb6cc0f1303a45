//! Lanes in two of WebAssembly's registers.

#![allow(unsafe_code)]

use super::{LANES, Lanes, Pair};
use std::arch::wasm32::*;

#[derive(Clone, Copy)]
pub struct Simd128([v128; 2]);

impl Simd128 {
    #[inline(always)]
    fn map(self, change: impl Fn(v128) -> v128) -> Self {
        Simd128([change(self.0[0]), change(self.0[1])])
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(v128, v128) -> v128) -> Self {
        Simd128([combine(self.0[0], other.0[0]), combine(self.0[1], other.0[1])])
    }
}

/// Where the `items` at these indices are. An index past the end is taken for the last.
#[inline(always)]
fn addresses<T>(indices: v128, items: &[T]) -> [*const T; 4] {
    let last = items.len().checked_sub(1).expect("a picture has a texel");
    let offsets = u32x4_shl(u32x4_min(indices, u32x4_splat(last as u32)), size_of::<T>().ilog2());
    let at = u32x4_add(offsets, u32x4_splat(items.as_ptr().expose_provenance() as u32));
    let pointer = |address: u32| std::ptr::with_exposed_provenance(address as usize);
    [
        pointer(u32x4_extract_lane::<0>(at)),
        pointer(u32x4_extract_lane::<1>(at)),
        pointer(u32x4_extract_lane::<2>(at)),
        pointer(u32x4_extract_lane::<3>(at)),
    ]
}

impl Lanes for Simd128 {
    #[inline(always)]
    fn splat(value: u32) -> Self {
        Simd128([u32x4_splat(value); 2])
    }

    #[inline(always)]
    fn load(values: &[u32; LANES]) -> Self {
        // SAFETY: the array is 32 bytes long, and the read needs no alignment.
        Simd128(unsafe { values.as_ptr().cast::<[v128; 2]>().read_unaligned() })
    }

    #[inline(always)]
    fn store(self, values: &mut [u32; LANES]) {
        // SAFETY: as for `load`.
        unsafe { values.as_mut_ptr().cast::<[v128; 2]>().write_unaligned(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| u32x4_add(a, b))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| u32x4_sub(a, b))
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| u32x4_mul(a, b))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| v128_and(a, b))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.map(|half| u32x4_shr(half, bits))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> Self {
        self.zip(other, |a, b| i32x4_lt(a, b))
    }

    #[inline(always)]
    fn bits(self) -> u8 {
        u32x4_bitmask(self.0[0]) | u32x4_bitmask(self.0[1]) << 4
    }

    #[inline(always)]
    fn select(self, set: Self, unset: Self) -> Self {
        let half = |half: usize| v128_bitselect(set.0[half], unset.0[half], self.0[half]);
        Simd128([half(0), half(1)])
    }

    #[inline(always)]
    fn gather(self, texels: &[u32]) -> Self {
        self.map(
            #[inline(always)]
            |indices| {
                let [a, b, c, d] = addresses(indices, texels);
                // SAFETY: each address is that of a texel in the slice.
                unsafe { u32x4(*a, *b, *c, *d) }
            },
        )
    }

    #[inline(always)]
    fn gather_pairs(self, pairs: &[Pair]) -> Pair<Self> {
        #[inline(always)]
        fn half(indices: v128, pairs: &[Pair]) -> Pair<v128> {
            let [a, b, c, d] = addresses(indices, pairs);
            // SAFETY: each address is that of a pair in the slice, and the read needs no alignment.
            let read = |pair: *const Pair| unsafe { pair.cast::<u64>().read_unaligned() };
            let (low, high) = (u64x2(read(a), read(b)), u64x2(read(c), read(d)));
            [u32x4_shuffle::<0, 2, 4, 6>(low, high), u32x4_shuffle::<1, 3, 5, 7>(low, high)]
        }
        let (low, high) = (half(self.0[0], pairs), half(self.0[1], pairs));
        [Simd128([low[0], high[0]]), Simd128([low[1], high[1]])]
    }

    #[inline(always)]
    fn pick(self, from: &[u32; LANES]) -> Self {
        let [low, high] = Self::load(from).0;
        self.map(
            #[inline(always)]
            |indices| {
                let first = u32x4_shl(v128_and(indices, u32x4_splat(7)), 2);
                let spread = u8x16(0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
                let bytes = v128_or(u8x16_swizzle(first, spread), u32x4_splat(0x0302_0100));
                // A swizzle gives 0 for a byte past its 16, so each byte comes from one half.
                let from_high = u8x16_swizzle(high, v128_xor(bytes, u8x16_splat(16)));
                v128_or(u8x16_swizzle(low, bytes), from_high)
            },
        )
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        self.zip(other, |a, b| u8x16_add_sat(a, b))
    }

    #[inline(always)]
    fn amplify(self, gain: Self) -> Self {
        self.zip(
            gain,
            #[inline(always)]
            |bytes, gain| {
                let low = u16x8_shr(u16x8_extmul_low_u8x16(bytes, gain), 7);
                u8x16_narrow_i16x8(low, u16x8_shr(u16x8_extmul_high_u8x16(bytes, gain), 7))
            },
        )
    }

    #[inline(always)]
    fn fade(self, amount: Self) -> Self {
        /// For x up to 255², x / 255 rounded is the upper byte of y + y / 256, where y is x + 128.
        #[inline(always)]
        fn scale(words: v128, amount: v128) -> v128 {
            let product = u16x8_add(u16x8_mul(words, amount), u16x8_splat(128));
            u16x8_add(product, u16x8_shr(product, 8))
        }
        self.zip(
            amount,
            #[inline(always)]
            |bytes, amount| {
                let amount = v128_or(amount, u32x4_shl(amount, 16));
                let even = scale(v128_and(bytes, u16x8_splat(0xFF)), amount);
                let odd = scale(u16x8_shr(bytes, 8), amount);
                v128_or(u16x8_shr(even, 8), v128_and(odd, u16x8_splat(0xFF00)))
            },
        )
    }

    #[inline(always)]
    fn prefetch(_: *const u32) {}
}
