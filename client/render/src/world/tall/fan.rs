//! Where things fall on the screen, for the rays of eight neighbouring columns at once.
//!
//! Distance is given as a *scale*: the pixels that a wall's height spans there. For a line of the
//! grid it takes one multiplication, and a height's row takes one more.

use super::gaps::Rows;
use super::octet::Octet;
use crate::relief::Height;
use crate::scene::Projection;
use crate::world::ray::{Crossing, MIN_DEPTH};
use cub3d_protocol::level::Face;
use cub3d_sim::Cell;
use std::ops::Range;

/// The scale at which any row is within a wall.
pub const AT_THE_EYE: Octet = Octet([1e8; _]);
pub const AT_THE_HORIZON: Octet = Octet([0.0; _]);
/// A row whose middle is on an edge counts as below it, by this share of a row.
const NUDGE: f32 = 1e-4;

pub struct Fan {
    pub first_column: usize,
    eye: [f64; 2],
    focal: f64,
    /// The way that each ray goes for each unit of depth.
    directions: [Octet; 2],
    /// The horizon's row, and how far down that row it is.
    horizon: (f32, f32),
    height: f32,
    greatest_scale: f32,
}

impl Fan {
    pub fn new(projection: &Projection, first_column: usize) -> Fan {
        let Projection { eye, focal, right, height, .. } = *projection;
        let (first, horizon) = (projection.ray(first_column), projection.horizon());
        let directions = [0, 1].map(|axis| {
            let step = right[axis] / focal;
            Octet(std::array::from_fn(|lane| (first[axis] + step * lane as f64) as f32))
        });
        let whole = horizon as i32 as f32;
        let horizon = (whole, horizon as f32 - whole - NUDGE);
        let (height, greatest_scale) = (height as f32, (focal / MIN_DEPTH) as f32);
        Fan { first_column, eye, focal, directions, horizon, height, greatest_scale }
    }

    #[inline(always)]
    pub fn scale_at(&self, depth: f64) -> Octet {
        Octet::from((self.focal / depth) as f32).min(self.greatest_scale)
    }

    #[inline(always)]
    pub fn depth(&self, scale: Octet) -> Octet {
        Octet::from(self.focal as f32) / scale
    }

    /// Where the rays cross a line that lies at this place along an axis. It is negative for a
    /// ray that leads away.
    #[inline(always)]
    fn scale_of_line(&self, axis: usize, place: f64) -> Octet {
        self.directions[axis] * (self.focal / (place - self.eye[axis])) as f32
    }

    /// Where the rays meet the face that one of them has met.
    #[inline(always)]
    pub fn entry(&self, at: &Crossing) -> Octet {
        let (axis, is_far_side) = (axis_of(at.face), matches!(at.face, Face::East | Face::South));
        let scale = self.scale_of_line(axis, at.corner[axis] + f64::from(is_far_side));
        Octet(scale.0.map(f32::abs)).min(self.greatest_scale)
    }

    /// Where they leave a cell.
    #[inline(always)]
    pub fn exit(&self, cell: Cell) -> Octet {
        let leave = |axis: usize, corner: i32| {
            let low = self.scale_of_line(axis, corner.into());
            let high = self.scale_of_line(axis, f64::from(corner) + 1.0);
            let is_back = |lane: usize| self.directions[axis].0[lane] < 0.0;
            Octet(std::array::from_fn(|it| if is_back(it) { low.0[it] } else { high.0[it] }.abs()))
        };
        leave(0, cell.x).max(leave(1, cell.y)).min(self.greatest_scale)
    }

    /// Each ray's place on a face, from 0 at the viewer's left up to 1.
    #[inline(always)]
    pub fn across(&self, at: &Crossing, depth: Octet) -> Octet {
        let along = 1 - axis_of(at.face);
        let place = self.directions[along] * depth + (self.eye[along] - at.corner[along]) as f32;
        if matches!(at.face, Face::East | Face::North) { Octet::from(1.0) - place } else { place }
    }

    #[inline(always)]
    pub fn point(&self, lane: usize, depth: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.eye[axis] + f64::from(self.directions[axis].0[lane]) * depth)
    }

    /// The first row whose middle is below a height.
    #[inline(always)]
    pub fn row(&self, height: Height, scale: Octet) -> Octet {
        let (whole, part) = self.horizon;
        let below_eye = (0.5 - height.walls()) as f32;
        ((scale * below_eye + part).round() + whole).max(0.0).min(self.height)
    }

    /// The rows of something upright.
    #[inline(always)]
    pub fn upright(&self, heights: &Range<Height>, scale: Octet) -> Rows {
        Rows { first: self.row(heights.end, scale), end: self.row(heights.start, scale) }
    }

    /// The rows of something level, from the scale of its upper edge to that of its lower.
    #[inline(always)]
    pub fn level(&self, height: Height, upper: Octet, lower: Octet) -> Rows {
        Rows { first: self.row(height, upper), end: self.row(height, lower) }
    }

    #[inline(always)]
    pub fn all_rows(&self) -> Rows {
        Rows { first: 0.0.into(), end: self.height.into() }
    }
}

/// The axis along which a ray passes through a face.
#[inline(always)]
fn axis_of(face: Face) -> usize {
    usize::from(matches!(face, Face::North | Face::South))
}
