//! What the rays of some neighbouring columns met.

use super::ray::{
    Crossing, MAX_DEPTH, MAX_LAYERS, MIN_DEPTH, Ray, STRIP_COLUMNS, WallHit, stops_rays,
};
use super::sightlines::{Sightlines, Veil};
use crate::lanes::{LANES, Lanes, Pair};
use crate::light::Shade;
use crate::scene::ViewContext;
use crate::texture::Texture;
use std::ops::Range;

#[derive(Default)]
pub struct Strip {
    /// The strip's columns in the view.
    pub columns: Range<usize>,
    /// The opaque walls that ended the rays.
    pub solid: Layer,
    /// The first see-through wall of each column, then the second, and so on.
    pub see_through: Vec<Layer>,
}

impl Strip {
    pub fn cast(&mut self, view: &ViewContext, first_column: usize, lines: &mut Sightlines) {
        let projection = &view.projection;
        self.columns = first_column..projection.width.min(first_column + STRIP_COLUMNS);
        self.solid = Layer::default();
        self.see_through.clear();
        lines.clear(projection);

        let mut stops = [false; 256];
        for (stops, kind) in stops.iter_mut().zip(&view.level.kinds) {
            *stops = stops_rays(&kind.form);
        }
        for column in 0..self.columns.len() {
            let mut ray = Ray::new(projection, first_column + column);
            let depth = self.follow(view, &mut ray, &stops, column, lines);
            lines.end_column(depth, ray.point_at(depth));
        }
        self.see_through.iter_mut().chain([&mut self.solid]).for_each(Layer::measure);
    }

    /// The groups of one of its layers that lie within the view, each with its first column.
    #[inline(always)]
    pub fn groups<'a>(
        &self,
        layer: &'a Layer,
    ) -> impl Iterator<Item = (usize, &'a Extent, &'a Spans)> {
        let (first, count) = (self.columns.start, self.columns.len().div_ceil(LANES));
        let groups = layer.extents[..count].iter().zip(&layer.groups).enumerate();
        groups.map(move |(index, (extent, spans))| (first + index * LANES, extent, spans))
    }

    /// Notes each wall on the ray, and returns the depth past which no sprite shows.
    fn follow(
        &mut self,
        view: &ViewContext,
        ray: &mut Ray,
        stops: &[bool; 256],
        column: usize,
        lines: &mut Sightlines,
    ) -> f64 {
        let stop = |cell| Some(view.layout.kind_id_at(cell)).filter(|it| stops[usize::from(it.0)]);
        let mut sprite_depth = MAX_DEPTH;
        let mut layers = 0;
        while let Some(crossing) = ray.next_stop(stop) {
            let hit = view.hit_at(&crossing);
            if let Some(texture) = hit.texture {
                let layer = if texture.opaque {
                    &mut self.solid
                } else {
                    if layers == self.see_through.len() {
                        self.see_through.push(Layer::default());
                    }
                    layers += 1;
                    lines.add(crossing.depth, Veil::Layer);
                    &mut self.see_through[layers - 1]
                };
                layer.set(column, view, &crossing, texture, &hit);
            }
            if hit.ends_ray || layers == MAX_LAYERS {
                return sprite_depth.min(crossing.depth);
            }
            if hit.hides_sprites {
                sprite_depth = sprite_depth.min(crossing.depth);
            }
        }
        sprite_depth
    }
}

/// The fraction bits of a position within a column of texels.
const FRACTION: u32 = 18;

/// The walls of eight columns.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Spans {
    /// The wall's height in pixels, centred on the horizon.
    height: [u32; LANES],
    /// The index of the pair at the wall's top, and the distance to the one below it.
    top_pair: [u32; LANES],
    stride: [u32; LANES],
    /// The picture's row at the horizon, and its change for each half pixel.
    middle: [u32; LANES],
    step: [u32; LANES],
    gain: [u32; LANES],
    haze: [u32; LANES],
}

/// What every band reads of a group, kept apart from the rest.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub shortest: u32,
    pub tallest: u32,
    /// So many rows take no column further than its next texel. At least 1.
    gap: u32,
}

impl Spans {
    /// A mask of the columns whose wall crosses a row.
    #[inline(always)]
    pub fn covers<L: Lanes>(&self, below_horizon: u32) -> L {
        L::splat(below_horizon).less_than(L::load(&self.height))
    }
}

/// The lit texels of eight columns, row after row away from the horizon.
///
/// It takes one sample for each `gap` rows, so a pixel is the sample before it or the one after,
/// however the wall slants.
pub struct WallSampler<'a, L, const OPAQUE: bool> {
    spans: &'a Spans,
    pairs: &'a [Pair],
    shade: Option<Shade<L>>,
    position: L,
    advance: L,
    gap: u32,
    rows_left: u32,
    /// The last position within the texels `before`.
    edge: L,
    before: Pair<L>,
    after: Pair<L>,
    /// The position of the texels `after`, and the way to the next sample.
    ahead: L,
    leap: L,
}

impl<'a, L: Lanes, const OPAQUE: bool> WallSampler<'a, L, OPAQUE> {
    #[inline(always)]
    pub fn new(
        spans: &'a Spans,
        &Extent { gap, .. }: &Extent,
        below_horizon: u32,
        view: &ViewContext<'a>,
    ) -> Self {
        let (step, none) = (L::load(&spans.step), L::splat(0));
        let shade = Shade { gain: L::load(&spans.gain), haze: L::load(&spans.haze) };
        let position = step.mul(L::splat(below_horizon)).add(L::load(&spans.middle));
        let mut sampler = WallSampler {
            spans,
            pairs: &view.art.pairs,
            shade: view.lighting.is_some().then_some(shade),
            position,
            advance: step.add(step),
            gap,
            rows_left: 0,
            edge: none,
            before: [none; 2],
            after: [none; 2],
            ahead: position,
            leap: step.mul(L::splat(2 * gap)),
        };
        sampler.after = sampler.sample();
        sampler
    }

    #[inline(always)]
    fn sample(&self) -> Pair<L> {
        let Spans { stride, top_pair, .. } = self.spans;
        let indices = self.ahead.shr(FRACTION).dot(L::load(stride)).add(L::load(top_pair));
        let [upper, lower] = indices.gather_pairs(self.pairs);
        match (self.shade, OPAQUE) {
            (None, _) => [upper, lower],
            (Some(shade), true) => [shade.on_opaque(upper), shade.on_opaque(lower)],
            (Some(shade), false) => [shade.on_see_through(upper), shade.on_see_through(lower)],
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Pair<L> {
        const WITHIN: u32 = (1 << FRACTION) - 1;
        if self.rows_left == 0 {
            self.edge = self.ahead.and(L::splat(!WITHIN)).add(L::splat(WITHIN));
            self.ahead = self.ahead.add(self.leap);
            (self.before, self.after, self.rows_left) = (self.after, self.sample(), self.gap);
        }
        let (is_past, before, after) =
            (self.edge.less_than(self.position), self.before, self.after);
        self.position = self.position.add(self.advance);
        self.rows_left -= 1;
        [is_past.select(after[0], before[0]), is_past.select(after[1], before[1])]
    }
}

/// One wall, or none, in each column of a strip, laid out for the row kernels.
#[derive(Default)]
pub struct Layer {
    groups: [Spans; STRIP_COLUMNS / LANES],
    extents: [Extent; STRIP_COLUMNS / LANES],
}

impl Layer {
    #[inline]
    fn set(
        &mut self,
        column: usize,
        view: &ViewContext,
        at: &Crossing,
        texture: &Texture,
        hit: &WallHit,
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
        spans.top_pair[lane] = texture.folded[level].wrapping_add(mip.column(hit.across));
        spans.stride[lane] = mip.width;
        spans.middle[lane] = middle;
        if let Some(lighting) = view.lighting {
            let glows = view.level.kind(at.kind).glows;
            let shade = lighting.shade(at.in_front(lighting.clearance()), at.depth, glows);
            (spans.gain[lane], spans.haze[lane]) = (shade.gain, shade.haze);
        }
    }

    /// Finds each group's extent, once every column is set.
    fn measure(&mut self) {
        for (extent, Spans { height, step, .. }) in self.extents.iter_mut().zip(&self.groups) {
            let greatest = |lanes: &[u32; LANES]| lanes.iter().copied().fold(0, u32::max);
            *extent = Extent {
                shortest: height.iter().copied().fold(u32::MAX, u32::min),
                tallest: greatest(height),
                gap: ((1 << (FRACTION - 1)) / greatest(step).max(1)).max(1),
            };
        }
    }
}
