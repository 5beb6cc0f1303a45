//! The line across the map that one row of pixels shows of a floor or a ceiling.

use super::stretch::Stretch;
use crate::lanes::{LANES, Lanes};
use crate::light::Lighting;
use crate::scene::Projection;
use crate::texture::Mip;
use cub3d_protocol::level::Level;
use cub3d_sim::Cell;
use std::ops::Range;

/// Light is sampled this often along the floor, or for each group if that is less often.
const LIGHT_SAMPLES_PER_CELL: u32 = 4;
/// Two samples are at most 2 to this power pixels apart.
const WIDEST_GAP_BITS: u32 = 6;

/// The line across the map where a row meets the floor, and its mirror row the ceiling. All of
/// it lies at one depth, so pixels cross it in even steps.
pub struct FloorLine {
    depth: f64,
    /// The cells that a pixel covers.
    pub footprint: f64,
    /// The way from one pixel to the next.
    step: [f64; 2],
    start: [f64; 2],
    /// Samples of the light are 2 to this power pixels apart.
    gap_bits: u32,
}

impl FloorLine {
    /// The row is `from_horizon` half pixels away, and the plane `from_eye` half walls.
    #[inline(always)]
    pub fn new(projection: &Projection, from_horizon: u32, from_eye: f64) -> FloorLine {
        let is_high = from_eye >= 3.0;
        let per_half_pixel = f64::from(from_horizon.max(1)).recip();
        let across = per_half_pixel * from_eye;
        let depth = projection.focal * across;
        let (ray, to_next_row) = (projection.ray(0), 2.0 * depth * per_half_pixel);
        let gap_bits = (from_horizon / LIGHT_SAMPLES_PER_CELL).max(LANES as u32).ilog2();
        // A high ceiling is far from the lamps, and its light is the softer for fewer samples.
        let gap_bits = gap_bits.min(WIDEST_GAP_BITS) + u32::from(is_high);
        FloorLine {
            depth,
            // A high ceiling is always far and at a slant, so it takes the nearest mip level and not
            // the sharper one, which would shimmer and overflow the cache.
            footprint: across * to_next_row * if is_high { 2.0 } else { 1.0 },
            step: projection.right.map(|right| right * across),
            start: [0, 1].map(|axis| projection.eye[axis] + ray[axis] * depth),
            gap_bits,
        }
    }

    /// The first eight places from a column on, and the way to the next eight. Each is a fraction
    /// of a cell in 32 bits, so overflowing is what repeats a picture.
    #[inline(always)]
    pub fn places<L: Lanes>(&self, column: usize, origin: [u16; 2]) -> Places<L> {
        let fraction = |cells: f64| (cells * (1u64 << 32) as f64) as i64 as u32;
        let (start, step) = (self.at(column).map(fraction), self.step.map(fraction));
        let start = |axis: usize| start[axis].wrapping_sub(u32::from(origin[axis]) << 16);
        let (x, y) = (L::ramp(start(0), step[0]), L::ramp(start(1), step[1]));
        Places { x, y, advance: step.map(|step| step.wrapping_mul(LANES as u32)) }
    }

    /// This line as one that has a column for each texel that it crosses, if the picture is enlarged
    /// enough for that to save work. Where it `is_lit`, a texel must be small enough for one shade.
    #[inline(always)]
    pub fn by_texel(&self, mip: &Mip, is_lit: bool) -> Option<(FloorLine, Stretch)> {
        let stretch = Stretch::new(self.start, self.step, mip)?;
        let (first, pixels) = stretch.samples();
        let finest = mip.width.min(mip.height) / LIGHT_SAMPLES_PER_CELL;
        let gap = finest.max((f64::from(1 << self.gap_bits) * stretch.density()) as u32);
        let line = FloorLine {
            start: [0, 1].map(|axis| self.start[axis] + self.step[axis] * first),
            step: self.step.map(|step| step * pixels),
            gap_bits: gap.clamp(LANES as u32, 1 << WIDEST_GAP_BITS).ilog2(),
            ..*self
        };
        (!is_lit || gap >= LANES as u32).then_some((line, stretch))
    }

    #[inline(always)]
    fn at(&self, column: usize) -> [f64; 2] {
        let along = |axis: usize| self.start[axis] + self.step[axis] * column as f64;
        [along(0), along(1)]
    }

    /// The area at the first of `columns`, and the column where it ends.
    #[inline(always)]
    pub fn area_run(&self, level: &Level, columns: Range<usize>) -> (u8, usize) {
        if level.atmosphere.cell_areas.is_empty() {
            return (0, columns.end);
        }
        let (cell, mut end) = self.cell_run(columns.start);
        let area = level.area_id_at(cell);
        while end < columns.end {
            match self.cell_run(end) {
                (cell, next) if level.area_id_at(cell) == area => end = next,
                _ => break,
            }
        }
        (area, end.min(columns.end))
    }

    /// The cell under a column, and the first column past it.
    #[inline(always)]
    fn cell_run(&self, column: usize) -> (Cell, usize) {
        let place = self.at(column);
        let cell = [place[0].floor(), place[1].floor()];
        let pixels_to_edge = |axis: usize| {
            let inside = place[axis] - cell[axis];
            (if self.step[axis] < 0.0 { inside } else { 1.0 - inside }) / self.step[axis].abs()
        };
        let pixels = pixels_to_edge(0).min(pixels_to_edge(1)) as u16;
        (Cell::new(cell[0] as i32, cell[1] as i32), column + 1 + usize::from(pixels))
    }

    /// Sets the gain of each of `columns` and of some beside them, and returns their haze.
    #[inline(always)]
    pub fn light<L: Lanes>(
        &self,
        lighting: &Lighting,
        columns: &Range<usize>,
        glows: bool,
        gains: &mut [[u32; LANES]],
    ) -> u32 {
        let gap_bits = self.gap_bits;
        let (gap, fog) = (1 << gap_bits, lighting.fog_at(self.depth));
        // Samples keep their columns whatever hides the row, or the light would shimmer.
        let first = columns.start / gap * gap;
        let mut place = lighting.locate(self.at(first));
        let step = self.step.map(|step| lighting.span(step * gap as f64));
        let mut left = fog.dim(lighting.gains(place).glowing(glows));
        let end = columns.end.div_ceil(LANES);
        for groups in gains[first / LANES..end].chunks_mut(gap / LANES) {
            place = [place[0] + step[0], place[1] + step[1]];
            let right = fog.dim(lighting.gains(place).glowing(glows));
            let mut blue_and_red =
                GainRamp::<L>::new(left.blue_and_red(), right.blue_and_red(), gap_bits);
            let mut green = GainRamp::<L>::new(left.green(), right.green(), gap_bits);
            for group in groups {
                blue_and_red.next().shr(8).add(green.next()).store(group);
            }
            left = right;
        }
        fog.haze
    }
}

pub struct Places<L> {
    x: L,
    y: L,
    advance: [u32; 2],
}

impl<L: Lanes> Places<L> {
    #[inline(always)]
    pub fn next(&mut self) -> (L, L) {
        let Places { x, y, advance } = *self;
        (self.x, self.y) = (x.add(L::splat(advance[0])), y.add(L::splat(advance[1])));
        (x, y)
    }
}

/// Two gains on their way from one sample to the next, each with 8 bits of fraction.
struct GainRamp<L> {
    at: L,
    advance: L,
}

impl<L: Lanes> GainRamp<L> {
    #[inline(always)]
    fn new(from: u32, to: u32, gap_bits: u32) -> Self {
        let step = to.wrapping_sub(from) << (8 - gap_bits);
        let advance = L::splat(step.wrapping_mul(LANES as u32));
        GainRamp { at: L::ramp(from << 8 | 0x0080_0080, step), advance }
    }

    #[inline(always)]
    fn next(&mut self) -> L {
        let whole = self.at.and(L::splat(0xFF00_FF00));
        self.at = self.at.add(self.advance);
        whole
    }
}
