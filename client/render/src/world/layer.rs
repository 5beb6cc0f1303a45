//! One wall, or none, in each column of a strip, laid out for the row kernels.

use super::View;
use super::face::Paint;
use super::ray::Crossing;
use super::strip::STRIP_COLUMNS;
use crate::lanes::{LANES, Lanes};
use crate::light::Shade;
use crate::pairs::Pair;
use crate::texture::Texture;

/// A wall nearer than this is drawn as if it were this far.
const MIN_DEPTH: f64 = 1.0 / 1024.0;
/// The fraction bits of a position within a column of texels.
const FRACTION: u32 = 18;

/// The walls of eight columns.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Spans {
    /// In pixels, centred on the horizon.
    height: [u32; LANES],
    /// The index of the pair at the wall's top, and the distance to the one below it.
    top_pair: [u32; LANES],
    stride: [u32; LANES],
    /// The picture's row at the horizon, and its change for each half pixel.
    middle: [u32; LANES],
    step: [u32; LANES],
    gain: [u32; LANES],
    haze: [u32; LANES],
    pub shortest: u32,
    pub tallest: u32,
}

impl Spans {
    /// A mask of the columns whose wall crosses a row.
    #[inline(always)]
    pub fn covers<L: Lanes>(&self, below_horizon: u32) -> L {
        L::splat(below_horizon).less_than(L::load(&self.height))
    }

    /// They only grow as the row gets further from the horizon, in the columns that it crosses.
    #[inline(always)]
    pub fn picture_rows<L: Lanes>(&self, below_horizon: u32) -> L {
        L::load(&self.step).mul(L::splat(below_horizon)).add(L::load(&self.middle)).shr(FRACTION)
    }

    #[inline(always)]
    pub fn sample<L: Lanes>(&self, rows: L, pairs: &[Pair]) -> Pair<L> {
        rows.mul(L::load(&self.stride)).add(L::load(&self.top_pair)).gather_pairs(pairs)
    }

    #[inline(always)]
    pub fn shade<L: Lanes>(&self) -> Shade<L> {
        Shade { gain: L::load(&self.gain), haze: L::load(&self.haze) }
    }
}

pub struct Layer {
    pub groups: [Spans; STRIP_COLUMNS / LANES],
    /// Infinite where there is no wall.
    pub depths: [f32; STRIP_COLUMNS],
}

impl Default for Layer {
    fn default() -> Layer {
        Layer { groups: Default::default(), depths: [f32::INFINITY; STRIP_COLUMNS] }
    }
}

impl Layer {
    pub fn set(
        &mut self,
        column: usize,
        view: &View,
        at: &Crossing,
        texture: &Texture,
        paint: &Paint,
    ) {
        let height = view.projection.focal / at.depth.max(MIN_DEPTH);
        let pixel_height = height.recip();
        let level = texture.mip_level(pixel_height * pixel_height * at.slant);
        let mip = &texture.mips()[level];
        let middle = mip.height << (FRACTION - 1);
        let (spans, lane) = (&mut self.groups[column / LANES], column % LANES);
        // Rounded so that no row that the wall covers can fall outside its picture.
        spans.height[lane] = (height + 0.999) as i32 as u32;
        spans.step[lane] = (f64::from(middle) * pixel_height) as u32;
        spans.top_pair[lane] = texture.folded[level].wrapping_add(mip.column(paint.across));
        spans.stride[lane] = mip.width;
        spans.middle[lane] = middle;
        if let Some(lighting) = &view.art.lighting {
            let glows = view.level.kind(at.kind).glows;
            let shade = lighting.shade(at.in_front(lighting.clearance()), at.depth, glows);
            (spans.gain[lane], spans.haze[lane]) = (shade.gain, shade.haze);
        }
        self.depths[column] = at.depth as f32;
    }

    /// Call it once every column is set.
    pub fn measure(&mut self) {
        for spans in &mut self.groups {
            spans.shortest = spans.height.into_iter().fold(u32::MAX, u32::min);
            spans.tallest = spans.height.into_iter().fold(0, u32::max);
        }
    }
}
