//! Draws a row of an enlarged floor by fetching and lighting each texel once, and then stretching
//! those over the pixels.
//!
//! A row crosses the picture at a slant, so it stays in some texels longer than in others. But turn
//! the picture so that both coordinates grow along the row, and each texel's column plus its row is
//! one more than the last one's. That sum is the texel's *ordinal*. The row is in the texel with
//! ordinal n when its own two coordinates add up to n + 1, and those places are evenly spaced. So
//! the texels can be fetched just as pixels are, and a pixel finds its own by its ordinal.

use crate::lanes::{LANES, Lanes, load_at, repaint};
use crate::texture::Mip;
use std::ops::Range;

/// With more texels to a pixel than this, stretching saves less than it costs.
const MAX_DENSITY: f64 = 0.7;
// The ordinals of eight pixels must fit in one group.
const _: () = assert!(MAX_DENSITY * 7.0 < 6.0);

pub struct Stretch {
    /// How far into its texel the view's first column is, and how far each column goes, in texels.
    /// None is negative.
    start: [f64; 2],
    step: [f64; 2],
}

impl Stretch {
    /// For a line whose `start` and `step` are in cells.
    #[inline(always)]
    pub fn new(start: [f64; 2], step: [f64; 2], mip: &Mip) -> Option<Stretch> {
        let size = [mip.width, mip.height].map(f64::from);
        let stretch = Stretch {
            start: [0, 1].map(|axis| {
                let place = start[axis] * size[axis].copysign(step[axis]);
                place - place.floor()
            }),
            step: [0, 1].map(|axis| step[axis].abs() * size[axis]),
        };
        let is_finite = (stretch.start[0] + stretch.start[1]).is_finite();
        (is_finite && (1e-6..MAX_DENSITY).contains(&stretch.density())).then_some(stretch)
    }

    /// The texels that are crossed for each pixel.
    #[inline(always)]
    pub fn density(&self) -> f64 {
        self.step[0] + self.step[1]
    }

    /// The column at which to sample the first texel, and the columns from each to the next.
    #[inline(always)]
    pub fn samples(&self) -> (f64, f64) {
        let between = self.density().recip();
        ((1.0 - self.start[0] - self.start[1]) * between, between)
    }

    #[inline(always)]
    fn at(&self, column: usize) -> [f64; 2] {
        [0, 1].map(|axis| self.start[axis] + self.step[axis] * f64::from(column as u32))
    }

    /// The ordinals that some columns show, in whole groups.
    #[inline(always)]
    pub fn ordinals(&self, columns: &Range<usize>) -> Range<usize> {
        let ordinal = |column| self.at(column).map(|it| it as u32).iter().sum::<u32>() as usize;
        // Rounding can take the last pixel into the next texel.
        let (first, last) = (ordinal(columns.start), ordinal(columns.end) + 1);
        first..first + (last + 1 - first).next_multiple_of(LANES)
    }

    /// Fills a row from the view's column `first` on. `texels` are those of its `ordinals`, and two
    /// groups to spare.
    #[inline(always)]
    pub fn fill<L: Lanes>(&self, row: &mut [u32], first: usize, stride: usize, texels: &[u32]) {
        // As many bits of fraction as the ordinals leave room for.
        let bits = (texels.len() as u32).leading_zeros();
        let fixed = |texels: f64| (texels * f64::from(1u32 << bits)) as u32;
        let start = self.at(first).map(|it| fixed(it - f64::from(it as u32)));
        let step = self.step.map(fixed);
        let (mut x, mut y) = (L::ramp(start[0], step[0]), L::ramp(start[1], step[1]));
        let advance = step.map(|step| step.wrapping_mul(LANES as u32));
        let next_row = row.as_ptr().wrapping_add(stride);
        repaint(
            row,
            #[inline(always)]
            |group, _| {
                L::prefetch(next_row.wrapping_add(group * LANES));
                let ordinals = x.shr(bits).add(y.shr(bits));
                (x, y) = (x.add(L::splat(advance[0])), y.add(L::splat(advance[1])));
                let (least, mut near) = (ordinals.first(), [0; LANES]);
                load_at::<L>(texels, least as usize).store(&mut near);
                ordinals.sub(L::splat(least)).pick(&near)
            },
        );
    }
}
