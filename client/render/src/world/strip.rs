//! What the rays of some neighbouring columns met.

use super::View;
use super::face::stops_rays;
use super::layer::{Layer, Spans};
use super::ray::{MAX_DEPTH, Ray};
use crate::lanes::LANES;
use std::ops::Range;

pub const STRIP_COLUMNS: usize = 256;
/// A ray ends at this many see-through walls.
const MAX_LAYERS: usize = 32;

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
        self.see_through.iter_mut().chain([&mut self.solid]).for_each(Layer::measure);
    }

    /// The groups of one of its layers that lie within the view.
    pub fn groups<'a>(&self, layer: &'a Layer) -> &'a [Spans] {
        &layer.groups[..self.columns.len().div_ceil(LANES)]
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
                layer.set(column, view, &crossing, texture, &paint);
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
