//! One wall, or none, in each column of a strip, laid out for the row kernels.

use super::View;
use super::face::Paint;
use super::ray::Crossing;
use super::strip::STRIP_COLUMNS;
use crate::Art;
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
}

/// The lit texels of eight columns, row after row away from the horizon.
pub struct Descent<'a, L, const OPAQUE: bool> {
    spans: &'a Spans,
    pairs: &'a [Pair],
    shade: Option<Shade<L>>,
    position: L,
    advance: L,
    /// The picture's rows that `texels` are from.
    shown: L,
    texels: Pair<L>,
}

impl<'a, L: Lanes, const OPAQUE: bool> Descent<'a, L, OPAQUE> {
    #[inline(always)]
    pub fn new(spans: &'a Spans, below_horizon: u32, art: &'a Art) -> Self {
        let step = L::load(&spans.step);
        let shade = Shade { gain: L::load(&spans.gain), haze: L::load(&spans.haze) };
        Descent {
            spans,
            pairs: &art.pairs,
            shade: art.lighting.is_some().then_some(shade),
            position: step.mul(L::splat(below_horizon)).add(L::load(&spans.middle)),
            advance: step.add(step),
            shown: L::splat(u32::MAX),
            texels: [L::splat(0); 2],
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Pair<L> {
        let rows = self.position.shr(FRACTION);
        self.position = self.position.add(self.advance);
        // They only grow, in the columns whose wall goes on.
        if self.shown.less_than(rows).bits() != 0 {
            self.shown = rows;
            let Spans { stride, top_pair, .. } = self.spans;
            let [upper, lower] =
                rows.mul(L::load(stride)).add(L::load(top_pair)).gather_pairs(self.pairs);
            self.texels = match (self.shade, OPAQUE) {
                (None, _) => [upper, lower],
                (Some(shade), true) => [shade.on_opaque(upper), shade.on_opaque(lower)],
                (Some(shade), false) => [shade.on_see_through(upper), shade.on_see_through(lower)],
            };
        }
        self.texels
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
    #[inline]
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
