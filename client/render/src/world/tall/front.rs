//! How a face's picture and its light fall on eight columns.

use super::faces::{Piece, lag};
use super::fan::Fan;
use super::gaps::Rows;
use super::octet::Octet;
use crate::lanes::LANES;
use crate::light::{Lighting, Shade};
use crate::relief::{Cover, Height};
use crate::scene::ViewContext;
use crate::texture::Texture;
use crate::world::ray::{Crossing, MIN_DEPTH};

/// Columns that span less of a cell than this take their light from the two at their ends.
const EVENLY_LIT_CELLS: f32 = 0.125;
/// More of a wall than rounding can lose, which must not put a row below the picture's end.
const SLACK: f32 = 2e-6;

/// Where a packet meets something upright.
#[derive(Clone, Copy)]
pub struct Front {
    /// The crossing of its first ray.
    pub at: Crossing,
    pub scale: Octet,
    /// What the rays are under as they arrive.
    pub cover: Cover,
}

/// A face that shows a picture.
pub struct Facing<'a> {
    pub view: &'a ViewContext<'a>,
    pub fan: &'a Fan,
    pub front: &'a Front,
    pub texture: &'a Texture,
    /// How far the picture has slid to the right, and how far it has sunk.
    pub slid: f32,
    pub sunk: Height,
    pub top: Height,
    pub glows: bool,
    /// The top of the wall in the cell before it.
    pub wall_before: Height,
    /// The area whose light falls on what shows over a roof.
    pub outdoors: u8,
}

impl<'a> Facing<'a> {
    /// `rows` must not be empty.
    #[inline(always)]
    pub fn piece(&self, rows: Rows) -> Piece<'a> {
        let (projection, Front { at, scale, .. }) = (&self.view.projection, self.front);
        let pixel_height = at.depth.max(MIN_DEPTH) / projection.focal;
        let mip = self.texture.mip(pixel_height * pixel_height * at.slant);
        let step = Octet::from(1.0) / *scale;
        let depth = step * projection.focal as f32;
        let across = self.fan.across(at, depth);

        let below_horizon = rows.first + (0.5 - projection.horizon()) as f32;
        let down = below_horizon * step - (0.5 + SLACK);
        // Rounding must not put the first row above the wall's top, where the picture wraps.
        let too_high = (Octet::from((lag(mip) - self.top.walls()) as f32) - down).max(0.0);
        let step = step - too_high / (rows.end - rows.first - 1.0).max(1.0);
        let down = down + too_high - self.sunk.walls() as f32;

        let lanes = (0..LANES).map(|it| u8::from(rows.first.0[it] < rows.end.0[it]) << it).sum();
        let shades = match self.view.lighting {
            Some(lighting) => self.shades(lighting, lanes, [across, depth, rows.end]),
            None => Shade::NONE.fade_to(Shade::NONE, [0; LANES]),
        };
        Piece { lanes, rows, mip, across: across - self.slid, down, step, shades }
    }

    /// The shades of the columns that have a bit in `lanes`.
    #[inline(always)]
    fn shades(
        &self,
        lighting: &Lighting,
        lanes: u8,
        [across, depth, end]: [Octet; 3],
    ) -> Shade<[u32; LANES]> {
        let shade = |it: usize| self.shade(lighting, it, across.0[it], depth.0[it], end.0[it]);
        let (left, right) = (lanes.trailing_zeros() as usize, lanes.ilog2() as usize);
        let span = across.0[right] - across.0[left];
        if span < EVENLY_LIT_CELLS {
            let shares = ((across - across.0[left]) * (256.0 / span)).max(0.0).min(256.0);
            return shade(left).fade_to(shade(right), shares.whole());
        }
        let mut shades = Shade { gain: [0; LANES], haze: [0; LANES] };
        for lane in left..=right {
            Shade { gain: shades.gain[lane], haze: shades.haze[lane] } = shade(lane);
        }
        shades
    }

    /// The shade of a column whose rows stop at `end`.
    fn shade(&self, lighting: &Lighting, lane: usize, across: f32, depth: f32, end: f32) -> Shade {
        let (Front { at, scale, cover }, depth) = (self.front, f64::from(depth));
        // The light in front of the face is that of a room under a roof, or of the inside of a wall.
        let is_over = |height| end <= self.fan.row(height, scale.0[lane].into()).0[0];
        let is_over_roof = cover.is_roofed && is_over(cover.ceiling);
        if is_over_roof || (self.wall_before >= Height::EYE && is_over(self.wall_before)) {
            let area = if is_over_roof { self.outdoors } else { cover.area };
            let ambient = self.view.level.atmosphere.areas[usize::from(area)].ambient;
            return lighting.ambient_shade(ambient, depth, self.glows);
        }
        let at = Crossing { across: across.into(), ..*at };
        lighting.shade(at.in_front(lighting.clearance()), depth, self.glows)
    }
}
