//! The line across the map where a row meets the floor, and its mirror row the ceiling. All of
//! it lies at one depth, so pixels cross it in even steps.

use crate::camera::Projection;
use crate::lanes::{LANES, Lanes};
use crate::light::Lighting;
use cub3d_protocol::level::Level;
use cub3d_sim::Cell;
use std::ops::Range;

/// Light is sampled this often along a line, or for each group if that is less often.
const LIGHT_SAMPLES_PER_CELL: u32 = 4;
/// Two samples are at most 2 to this power pixels apart.
const WIDEST_GAP_BITS: u32 = 6;

pub struct Line {
    pub depth: f64,
    /// The cells that a pixel covers.
    pub footprint: f64,
    /// The way from one pixel to the next.
    pub step: [f64; 2],
    start: [f64; 2],
    pixels_per_cell: u32,
}

impl Line {
    #[inline(always)]
    pub fn new(projection: &Projection, below_horizon: u32) -> Line {
        let pixels_per_cell = below_horizon.max(1);
        let across = f64::from(pixels_per_cell).recip();
        let depth = projection.focal * across;
        let (ray, to_next_row) = (projection.ray(0), 2.0 * depth * across);
        Line {
            depth,
            footprint: across * to_next_row,
            step: projection.right.map(|right| right * across),
            start: [0, 1].map(|axis| projection.eye[axis] + ray[axis] * depth),
            pixels_per_cell,
        }
    }

    #[inline(always)]
    pub fn at(&self, column: usize) -> [f64; 2] {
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
        gains: &mut [[u32; LANES]],
    ) -> u32 {
        let gap_bits = (self.pixels_per_cell / LIGHT_SAMPLES_PER_CELL).max(LANES as u32).ilog2();
        let gap_bits = gap_bits.min(WIDEST_GAP_BITS);
        let (gap, veil) = (1 << gap_bits, lighting.veil(self.depth));
        // Samples keep their columns whatever hides the row, or the light would shimmer.
        let first = columns.start / gap * gap;
        let mut place = lighting.locate(self.at(first));
        let step = self.step.map(|step| lighting.span(step * gap as f64));
        let mut left = veil.dim(lighting.gains(place));
        let end = columns.end.div_ceil(LANES);
        for groups in gains[first / LANES..end].chunks_mut(gap / LANES) {
            place = [place[0] + step[0], place[1] + step[1]];
            let right = veil.dim(lighting.gains(place));
            let mut blue_and_red =
                Slope::<L>::new(left.blue_and_red(), right.blue_and_red(), gap_bits);
            let mut green = Slope::<L>::new(left.green(), right.green(), gap_bits);
            for group in groups {
                blue_and_red.next().shr(8).add(green.next()).store(group);
            }
            left = right;
        }
        veil.haze
    }
}

/// Two gains on their way from one sample to the next, each with 8 bits of fraction.
struct Slope<L> {
    at: L,
    advance: L,
}

impl<L: Lanes> Slope<L> {
    #[inline(always)]
    fn new(from: u32, to: u32, gap_bits: u32) -> Self {
        let step = to.wrapping_sub(from) << (8 - gap_bits);
        let advance = L::splat(step.wrapping_mul(LANES as u32));
        Slope { at: L::ramp(from << 8 | 0x0080_0080, step), advance }
    }

    #[inline(always)]
    fn next(&mut self) -> L {
        let whole = self.at.and(L::splat(0xFF00_FF00));
        self.at = self.at.add(self.advance);
        whole
    }
}
