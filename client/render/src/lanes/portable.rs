//! Lanes as a plain array, which the compiler vectorises as far as the target allows.

use super::{LANES, Lanes};
use crate::lanes::Pair;
use std::array;

#[derive(Clone, Copy)]
pub struct Portable([u32; LANES]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Portable(array::from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    /// Combines bytes in 16 bits, which even the oldest vector instructions can multiply.
    #[inline(always)]
    fn zip_bytes(self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        let [mut ours, theirs]: [[u16; 2 * LANES]; 2] = bytemuck::cast([self.0, other.0]);
        for (ours, theirs) in ours.iter_mut().zip(theirs) {
            *ours = combine(*ours & 0xFF, theirs & 0xFF) | combine(*ours >> 8, theirs >> 8) << 8;
        }
        Portable(bytemuck::cast(ours))
    }
}

impl Lanes for Portable {
    #[inline(always)]
    fn splat(value: u32) -> Self {
        Portable([value; LANES])
    }

    #[inline(always)]
    fn load(values: &[u32; LANES]) -> Self {
        Portable(*values)
    }

    #[inline(always)]
    fn store(self, values: &mut [u32; LANES]) {
        *values = self.0;
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_sub)
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_mul)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Portable(self.0.map(|value| value >> bits))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> Self {
        self.zip(other, |a, b| if (a as i32) < (b as i32) { u32::MAX } else { 0 })
    }

    #[inline(always)]
    fn bits(self) -> u8 {
        (0..LANES).fold(0, |bits, lane| bits | self.0[lane] & 1 << lane) as u8
    }

    #[inline(always)]
    fn select(self, set: Self, unset: Self) -> Self {
        self.and(set).add(self.zip(unset, |mask, value| !mask & value))
    }

    #[inline(always)]
    fn gather(self, texels: &[u32]) -> Self {
        let last = texels.len() - 1;
        Portable(array::from_fn(|lane| texels[last.min(self.0[lane] as usize)]))
    }

    #[inline(always)]
    fn gather_pairs(self, pairs: &[Pair]) -> Pair<Self> {
        let last = pairs.len() - 1;
        let found: [Pair; LANES] = array::from_fn(|lane| pairs[last.min(self.0[lane] as usize)]);
        [0, 1].map(|half| Portable(array::from_fn(|lane| found[lane][half])))
    }

    #[inline(always)]
    fn pick(self, from: &[u32; LANES]) -> Self {
        Portable(array::from_fn(|lane| from[self.0[lane] as usize % LANES]))
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        let [mut sums, other]: [[u8; 4 * LANES]; 2] = bytemuck::cast([self.0, other.0]);
        sums.iter_mut().zip(other).for_each(|(sum, other)| *sum = sum.saturating_add(other));
        Portable(bytemuck::cast(sums))
    }

    #[inline(always)]
    fn amplify(self, gain: Self) -> Self {
        self.zip_bytes(gain, |byte, gain| ((byte * gain) >> 7).min(255))
    }

    #[inline(always)]
    fn fade(self, amount: Self) -> Self {
        self.zip_bytes(amount.mul(Self::splat(0x0101_0101)), |byte, amount| {
            let product = byte * amount + 128;
            (product + (product >> 8)) >> 8
        })
    }

    #[inline(always)]
    fn prefetch(_: *const u32) {}
}
