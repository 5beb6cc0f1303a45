//! What a row shows where it crosses no wall: the floor, the ceiling or the sky.

use super::View;
use super::strip::Strip;
use crate::camera::Projection;
use crate::lanes::{LANES, Lanes};
use crate::texture::{Mip, Texture};
use std::f64::consts::TAU;

/// One row of one strip.
pub trait Backdrop<L: Lanes> {
    /// The pixels of the strip's `group`th eight columns.
    fn sample(&self, group: usize) -> L;
}

pub struct Flat(pub u32);

impl<L: Lanes> Backdrop<L> for Flat {
    #[inline(always)]
    fn sample(&self, _: usize) -> L {
        L::splat(self.0)
    }
}

/// A picture repeated in each cell. All of a row lies at one depth, so it crosses the picture
/// in even steps.
pub struct Tiled<'a, L> {
    texels: &'a [u32],
    mip: &'a Mip,
    /// The x and y of the first eight pixels, and their change for each group. They are
    /// fractions of a cell in 32 bits, so overflowing is what repeats the picture.
    start: [L; 2],
    advance: [u32; 2],
}

impl<'a, L: Lanes> Tiled<'a, L> {
    #[inline(always)]
    pub fn new(view: &View<'a>, texture: &'a Texture, strip: &Strip, below_horizon: i32) -> Self {
        let projection = &view.projection;
        // The cells that a pixel spans: across the row, and from this row to the next.
        let across = f64::from(below_horizon.abs().max(1)).recip();
        let depth = projection.focal * across;
        let along = 2.0 * depth * across;

        let fraction = |cells: f64| (cells * (1u64 << 32) as f64) as i64 as u32;
        let ray = projection.ray(strip.columns.start);
        let first = |axis: usize| fraction(projection.eye[axis] + ray[axis] * depth);
        let step = projection.right.map(|right| fraction(right * across));
        Tiled {
            texels: &view.art.texels,
            mip: texture.mip(across * along),
            start: [L::ramp(first(0), step[0]), L::ramp(first(1), step[1])],
            advance: step.map(|step| step.wrapping_mul(LANES as u32)),
        }
    }

    #[inline(always)]
    fn texel_along(&self, axis: usize, group: usize, texels: u32) -> L {
        let place = self.start[axis].add(L::splat(self.advance[axis].wrapping_mul(group as u32)));
        place.shr(16).mul(L::splat(texels)).shr(16)
    }
}

impl<L: Lanes> Backdrop<L> for Tiled<'_, L> {
    #[inline(always)]
    fn sample(&self, group: usize) -> L {
        let Mip { start, width, height, .. } = *self.mip;
        let row = self.texel_along(1, group, height).mul(L::splat(width));
        let index = row.add(self.texel_along(0, group, width)).add(L::splat(start));
        // Nothing lies behind a floor, so its clear texels are black.
        index.gather(self.texels).and(L::splat(0x00FF_FFFF))
    }
}

/// A picture that reaches from the top of the view to the horizon, and goes round the compass
/// the whole number of times that stretches it least.
pub struct Sky<'a> {
    texels: &'a [u32],
    mip: &'a Mip,
    repeats: f64,
    yaw: f64,
}

impl<'a> Sky<'a> {
    pub fn of(view: &View<'a>) -> Option<Sky<'a>> {
        let texture = view.art.frame(view.level.sky.as_ref()?, view.seconds)?;
        let Projection { focal, height, forward, .. } = view.projection;
        let (round, high) = (TAU * focal, height as f64 / 2.0);
        let repeats = (round / (high * texture.aspect())).round().max(1.0);
        let mip = texture.mip(repeats / (round * high));
        Some(Sky { texels: &view.art.texels, mip, repeats, yaw: forward[1].atan2(forward[0]) })
    }

    pub fn column(&self, projection: &Projection, column: usize) -> u32 {
        let turns = (self.yaw + projection.slope(column).atan()) / TAU;
        self.mip.column((turns * self.repeats).rem_euclid(1.0))
    }

    /// A row above the horizon, with `ceiling` showing through its clear texels.
    #[inline(always)]
    pub fn row<B>(&self, view: &View, strip: &'a Strip, y: usize, ceiling: B) -> SkyRow<'a, B> {
        let row = (2 * y + 1) * self.mip.height as usize / view.projection.height;
        let start = self.mip.start + row as u32 * self.mip.width;
        SkyRow { texels: self.texels, start, columns: &strip.sky_columns, ceiling }
    }
}

pub struct SkyRow<'a, B> {
    texels: &'a [u32],
    start: u32,
    columns: &'a [[u32; LANES]],
    ceiling: B,
}

impl<L: Lanes, B: Backdrop<L>> Backdrop<L> for SkyRow<'_, B> {
    #[inline(always)]
    fn sample(&self, group: usize) -> L {
        let index = L::load(&self.columns[group]).add(L::splat(self.start));
        index.gather(self.texels).over(self.ceiling.sample(group))
    }
}
