//! What the rays of some neighbouring columns met, laid out for the row kernels.

use super::View;
use super::backdrop::Sky;
use super::face::stops_rays;
use super::ray::{Crossing, MAX_DEPTH, Ray};
use crate::lanes::{LANES, Lanes};
use crate::texture::Texture;
use std::ops::Range;

pub const STRIP_COLUMNS: usize = 256;
const GROUPS: usize = STRIP_COLUMNS / LANES;
/// A ray ends at this many see-through walls.
const MAX_LAYERS: usize = 32;
/// A wall nearer than this is drawn as if it were this far.
const MIN_DEPTH: f64 = 1.0 / 1024.0;
/// The fraction bits of a position within a column of texels.
const FRACTION: u32 = 18;

/// One wall, or none, in each of eight columns.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Spans {
    /// In pixels, centred on the horizon.
    height: [u32; LANES],
    /// The index of the texel at the wall's top, and the distance to the one below it.
    top_texel: [u32; LANES],
    stride: [u32; LANES],
    /// The picture's row at the horizon, and its change for each half pixel.
    middle: [u32; LANES],
    step: [u32; LANES],
}

impl Spans {
    /// A mask of the columns whose wall crosses a row.
    #[inline(always)]
    pub fn covers<L: Lanes>(&self, below_horizon: i32) -> L {
        L::splat(below_horizon.unsigned_abs()).less_than(L::load(&self.height))
    }

    #[inline(always)]
    pub fn sample<L: Lanes>(&self, below_horizon: i32, texels: &[u32]) -> L {
        let from_middle = L::load(&self.step).mul(L::splat(below_horizon as u32));
        let row = from_middle.add(L::load(&self.middle)).shr(FRACTION);
        row.mul(L::load(&self.stride)).add(L::load(&self.top_texel)).gather(texels)
    }
}

/// One wall, or none, in each column of a strip.
pub struct Layer {
    pub groups: [Spans; GROUPS],
    /// The greatest height. Rows further from the horizon need not look at the groups.
    pub tallest: u32,
    /// Infinite where there is no wall.
    depths: [f32; STRIP_COLUMNS],
}

impl Default for Layer {
    fn default() -> Layer {
        let depths = [f32::INFINITY; STRIP_COLUMNS];
        Layer { groups: [Spans::default(); GROUPS], tallest: 0, depths }
    }
}

impl Layer {
    fn set(&mut self, column: usize, focal: f64, at: &Crossing, texture: &Texture, across: f64) {
        let height = focal / at.depth.max(MIN_DEPTH);
        let pixel_height = height.recip();
        let mip = texture.mip(pixel_height * pixel_height * at.slant);
        let middle = mip.height << (FRACTION - 1);
        let (spans, lane) = (&mut self.groups[column / LANES], column % LANES);
        // Rounded so that no row that the wall covers can fall outside its picture.
        spans.height[lane] = (height + 0.999) as i32 as u32;
        spans.step[lane] = (f64::from(middle) * pixel_height) as u32;
        spans.top_texel[lane] = mip.start + mip.column(across);
        spans.stride[lane] = mip.width;
        spans.middle[lane] = middle;
        self.tallest = self.tallest.max(spans.height[lane]);
        self.depths[column] = at.depth as f32;
    }
}

#[derive(Default)]
pub struct Strip {
    /// Its place in the view.
    pub columns: Range<usize>,
    /// The opaque walls that ended the rays.
    pub solid: Layer,
    /// The first see-through wall of each column, then the second, and so on.
    pub see_through: Vec<Layer>,
    /// The depth in each column past which no sprite shows.
    pub sprite_depths: Vec<f32>,
    /// The least and the greatest x and y that the rays reached.
    pub reach: [[f64; 2]; 2],
    /// The sky picture's column for each column.
    pub sky_columns: [[u32; LANES]; GROUPS],
}

impl Strip {
    pub fn cast(&mut self, view: &View, first_column: usize) {
        let projection = &view.projection;
        self.columns = first_column..projection.width.min(first_column + STRIP_COLUMNS);
        self.solid = Layer::default();
        self.see_through.clear();
        self.sprite_depths.clear();

        let mut stops = [false; 256];
        for (stops, kind) in stops.iter_mut().zip(&view.level.kinds) {
            *stops = stops_rays(&kind.form);
        }
        // An eye beyond 16 bits is in the void either way, and its rays then cannot overflow.
        let eye_cell = projection.eye.map(|place| i32::from(place.floor() as i16));
        let [mut least, mut greatest] = [projection.eye; 2];
        for column in 0..self.columns.len() {
            let mut ray = Ray::new(projection.eye, eye_cell, projection.ray(first_column + column));
            let depth = self.follow(view, &mut ray, &stops, column);
            self.sprite_depths.push(depth as f32);
            let end = ray.point_at(depth);
            least = [least[0].min(end[0]), least[1].min(end[1])];
            greatest = [greatest[0].max(end[0]), greatest[1].max(end[1])];
        }
        self.reach = [least, greatest];

        if let Some(sky) = Sky::of(view) {
            let sky_columns = self.sky_columns.as_flattened_mut();
            for (sky_column, column) in sky_columns.iter_mut().zip(self.columns.clone()) {
                *sky_column = sky.column(projection, column);
            }
        }
    }

    /// How many see-through walls stand in front of `depth` in one of the strip's columns.
    pub fn layers_before(&self, column: usize, depth: f32) -> usize {
        self.see_through.iter().take_while(|layer| layer.depths[column] < depth).count()
    }

    /// Notes each wall on the ray, and returns the depth past which no sprite shows.
    fn follow(&mut self, view: &View, ray: &mut Ray, stops: &[bool; 256], column: usize) -> f64 {
        let mut sprite_depth = MAX_DEPTH;
        let mut layers = 0;
        while let Some(crossing) = ray.next_stop(view.level, stops) {
            let paint = view.paint_at(&crossing);
            if let Some(texture) = paint.texture {
                let layer = if texture.opaque {
                    &mut self.solid
                } else {
                    if layers == self.see_through.len() {
                        self.see_through.push(Layer::default());
                    }
                    layers += 1;
                    &mut self.see_through[layers - 1]
                };
                layer.set(column, view.projection.focal, &crossing, texture, paint.across);
            }
            if paint.ends_ray || layers == MAX_LAYERS {
                return sprite_depth.min(crossing.depth);
            }
            if paint.hides_sprites {
                sprite_depth = sprite_depth.min(crossing.depth);
            }
        }
        sprite_depth
    }
}
