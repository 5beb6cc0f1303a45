//! Eight pixels at a time.
//!
//! Each pixel loop is written once, as a [`Kernel`] over any [`Lanes`], and compiled for each
//! instruction set: AVX2 and SSE2, NEON, or WebAssembly's SIMD. All work in integers, so they give
//! the same pixels. All that a kernel calls must be `#[inline(always)]`, or it would be compiled
//! without AVX2.

mod column;
mod instructions;
#[cfg(test)]
mod tests;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use column::Column;
pub use instructions::Instructions;

pub const LANES: usize = 8;

/// What shows above the horizon, and what shows in the mirrored row below it.
pub type Pair<T = u32> = [T; 2];

/// Eight 32-bit numbers. Arithmetic wraps.
pub trait Lanes: Copy {
    fn splat(value: u32) -> Self;
    fn load(values: &[u32; LANES]) -> Self;
    fn store(self, values: &mut [u32; LANES]);
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// The product of the lower halves plus that of the upper, as signed numbers. Unlike `mul`, it
    /// is one instruction in SSE2.
    fn dot(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// A mask: all ones in each lane that is less than `other`'s, as signed numbers.
    fn less_than(self, other: Self) -> Self;
    /// Whether this mask is set in any lane.
    fn any(self) -> bool;
    /// `set` where this mask is set, and `unset` elsewhere.
    fn select(self, set: Self, unset: Self) -> Self;
    /// The texels at these indices. An index past the end reads the last.
    fn gather(self, texels: &[u32]) -> Self;
    /// Gives `put` each of `places` with the texels at the indices that `next` makes for it.
    fn gather_each<T>(
        places: &mut [T],
        texels: &[u32],
        next: impl FnMut() -> Self,
        put: impl FnMut(&mut T, Self),
    );
    /// The pairs at these indices. An index past the end reads the last.
    fn gather_pairs(self, pairs: &[Pair]) -> Pair<Self>;
    /// The values at these indices, modulo 8. Far quicker than `gather`.
    fn pick(self, from: &[u32; LANES]) -> Self;
    /// The sum of each two bytes, up to 255.
    fn add_bytes(self, other: Self) -> Self;
    /// Each byte times the same byte of `gain` in 128ths, rounded down, up to 255.
    fn amplify(self, gain: Self) -> Self;
    /// Each byte times its lane's `amount` in 255ths, rounded.
    fn fade(self, amount: Self) -> Self;
    /// Asks for these pixels to be in the cache soon. They need not exist.
    fn prefetch(pixels: *const u32);

    /// `gather` for indices between `first` and `last`, which in an enlarged picture are close
    /// enough together for `pick`.
    #[inline(always)]
    fn gather_between(self, first: u32, last: u32, texels: &[u32]) -> Self {
        match texels.get(first as usize..).and_then(<[u32]>::first_chunk) {
            Some(near) if last.wrapping_sub(first) < LANES as u32 => {
                self.sub(Self::splat(first)).pick(near)
            }
            _ => self.gather(texels),
        }
    }

    /// The first lane.
    #[inline(always)]
    fn first(self) -> u32 {
        let mut values = [0; LANES];
        self.store(&mut values);
        values[0]
    }

    /// A mask of the lanes that are from `first` up to `end`.
    #[inline(always)]
    fn is_between(self, first: Self, end: Self) -> Self {
        first.less_than(self.add(Self::splat(1))).and(self.less_than(end))
    }

    /// `start`, `start + step` and so on.
    #[inline(always)]
    fn ramp(start: u32, step: u32) -> Self {
        Self::load(&[0, 1, 2, 3, 4, 5, 6, 7]).mul(Self::splat(step)).add(Self::splat(start))
    }

    /// These texels blended onto the pixels behind them.
    #[inline(always)]
    fn over(self, behind: Self) -> Self {
        self.and(Self::splat(0x00FF_FFFF)).add_bytes(behind.fade(self.shr(24)))
    }
}

pub trait Kernel {
    fn run<L: Lanes>(self);
}

/// Rust takes an attribute on a closure only where that is an argument.
#[inline(always)]
pub fn inlined<F>(closure: F) -> F {
    closure
}

/// Replaces a row's pixels, from left to right, with what `paint` makes of each group of eight
/// and its index.
#[inline(always)]
pub fn repaint<L: Lanes>(row: &mut [u32], mut paint: impl FnMut(usize, L) -> L) {
    let (groups, rest) = row.as_chunks_mut();
    for (index, group) in groups.iter_mut().enumerate() {
        paint(index, L::load(group)).store(group);
    }
    if !rest.is_empty() {
        store_part(paint(groups.len(), load_part(rest)), rest);
    }
}

/// Sets the pixels of two rows of one length. The next two are `stride` pixels further apart.
#[inline(always)]
pub fn repaint_both<L: Lanes>(
    rows: Pair<&mut [u32]>,
    stride: usize,
    mut paint: impl FnMut(usize) -> Pair<L>,
) {
    let [(above, above_rest), (below, below_rest)] = rows.map(<[u32]>::as_chunks_mut);
    for (index, (above, below)) in above.iter_mut().zip(below).enumerate() {
        L::prefetch(above.as_ptr().wrapping_sub(stride));
        L::prefetch(below.as_ptr().wrapping_add(stride));
        let painted = paint(index);
        painted[0].store(above);
        painted[1].store(below);
    }
    if !above_rest.is_empty() {
        let painted = paint(above.len());
        store_part(painted[0], above_rest);
        store_part(painted[1], below_rest);
    }
}

#[inline(always)]
pub fn load_at<L: Lanes>(values: &[u32], start: usize) -> L {
    L::load(values[start..].first_chunk().expect("the row has a group to spare"))
}

/// Fewer than eight values, and then zeros. Both this and `store_part` go lane by lane: a call
/// to copy a slice would drive the vectors of the loop around it out of their registers.
#[inline(always)]
pub fn load_part<L: Lanes>(values: &[u32]) -> L {
    let mut padded = [0; LANES];
    for (lane, padded) in padded.iter_mut().enumerate() {
        *padded = values.get(lane).copied().unwrap_or(0);
    }
    L::load(&padded)
}

#[inline(always)]
pub fn store_part(lanes: impl Lanes, values: &mut [u32]) {
    let mut padded = [0; LANES];
    lanes.store(&mut padded);
    for (lane, painted) in padded.into_iter().enumerate() {
        if let Some(value) = values.get_mut(lane) {
            *value = painted;
        }
    }
}
