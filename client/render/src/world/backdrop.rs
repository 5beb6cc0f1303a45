//! What two mirrored rows show where they cross no wall: the ceiling or the sky, and the floor.

use crate::lanes::{LANES, Lanes, Pair, load_at, repaint, repaint_both};
use crate::light::{Lighting, Shade};
use crate::scene::{Projection, ViewContext};
use crate::texture::{CLEAR, Mip, pixel};
use cub3d_protocol::level::{Level, Surface};
use cub3d_sim::Cell;
use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::OnceLock;

pub struct Backdrop<'a> {
    view: &'a ViewContext<'a>,
    sky: Option<&'a Sky<'a>>,
    sky_row: SkyRow,
    /// The light on each column, and a group to spare.
    gains: Vec<[u32; LANES]>,
}

impl<'a> Backdrop<'a> {
    pub fn new(view: &'a ViewContext<'a>, sky: Option<&'a Sky<'a>>) -> Self {
        let gains = vec![[0; LANES]; view.projection.width.div_ceil(LANES) + 1];
        Backdrop { view, sky, sky_row: SkyRow::default(), gains }
    }

    #[inline(always)]
    pub fn draw<L: Lanes>(
        &mut self,
        below_horizon: u32,
        runs: &[Range<usize>],
        rows: Pair<&mut [u32]>,
    ) {
        let ViewContext { level, art, projection, .. } = self.view;
        let ([above, below], line) = (rows, FloorLine::new(projection, below_horizon));
        for mut rest in runs.iter().cloned() {
            let mut haze = None;
            if let Some(lighting) = &art.lighting {
                haze = Some(line.light::<L>(lighting, &rest, &mut self.gains));
            }
            while !rest.is_empty() {
                let (id, end) = line.area_run(level, rest.clone());
                let columns = std::mem::replace(&mut rest.start, end)..end;
                let area = &level.atmosphere.areas[usize::from(id)];
                let sky = self.sky.filter(|_| area.open && below_horizon > 0);
                let run = AreaRun {
                    line: &line,
                    first: columns.start,
                    rows: [&mut above[columns.clone()], &mut below[columns.clone()]],
                    stride: self.view.stride,
                    light: haze.map(|haze| (&self.gains.as_flattened()[columns.start..], haze)),
                    is_ceiling_hidden: sky.is_some_and(|sky| sky.opaque),
                };
                run.draw::<L>(self.view, id, [area.ceiling, area.floor]);
                if let Some(sky) = sky {
                    let y = (projection.height - 1 - below_horizon as usize) / 2;
                    self.sky_row.draw::<L>(sky, y, columns, above);
                }
            }
        }
    }
}

/// Some columns that lie in one area.
struct AreaRun<'a> {
    line: &'a FloorLine,
    first: usize,
    rows: Pair<&'a mut [u32]>,
    stride: usize,
    /// Each column's gain, and the haze.
    light: Option<(&'a [u32], u32)>,
    is_ceiling_hidden: bool,
}

impl AreaRun<'_> {
    #[inline(always)]
    fn draw<L: Lanes>(self, view: &ViewContext, area: u8, surfaces: Pair<Surface>) {
        let (art, footprint) = (view.art, self.line.footprint);
        if let Some((texture, starts)) = art.floor_and_ceiling(area) {
            let level = texture.mip_level(footprint);
            let Mip { width, height, .. } = texture.mips()[level];
            let pairs = &art.pairs[starts[level] as usize..];
            // The picture's sides are powers of two, so the top bits of a place are the index.
            let [to_column, to_row] = [width, width * height].map(|size| (32 - size.ilog2()) % 32);
            return self.fill(
                #[inline(always)]
                |x: L, y| {
                    let row = y.shr(to_row).and(L::splat((height - 1) * width));
                    row.add(x.shr(to_column).and(L::splat(width - 1))).gather_pairs(pairs)
                },
            );
        }
        let [ceiling, floor] = surfaces.map(|surface| match surface {
            Surface::Colour(colour) => Plane::Flat(pixel(colour)),
            Surface::Picture(file) => art.texture(file).map_or(Plane::Flat(0), |texture| {
                let mip = texture.mip(footprint);
                Plane::Tiled(mip, mip.texels(&art.texels))
            }),
        });
        match (ceiling, floor) {
            (Plane::Flat(ceiling), Plane::Flat(floor)) => self.fill(
                #[inline(always)]
                |_: L, _| [L::splat(ceiling), L::splat(floor)],
            ),
            _ => self.fill(
                #[inline(always)]
                |x: L, y| [ceiling.sample(x, y), floor.sample(x, y)],
            ),
        }
    }

    /// `sample` is given each pixel's place in its cell. That is a fraction in 32 bits, so
    /// overflowing is what repeats a picture.
    #[inline(always)]
    fn fill<L: Lanes>(self, sample: impl Fn(L, L) -> Pair<L>) {
        let fraction = |cells: f64| (cells * (1u64 << 32) as f64) as i64 as u32;
        let (start, step) = (self.line.at(self.first).map(fraction), self.line.step.map(fraction));
        let (mut x, mut y) = (L::ramp(start[0], step[0]), L::ramp(start[1], step[1]));
        let advance = step.map(|step| step.wrapping_mul(LANES as u32));
        let mut paint = inlined(
            #[inline(always)]
            |group: usize| {
                let [above, below] = sample(x, y);
                (x, y) = (x.add(L::splat(advance[0])), y.add(L::splat(advance[1])));
                let Some((gains, haze)) = self.light else { return [above, below] };
                let shade =
                    Shade { gain: load_at::<L>(gains, group * LANES), haze: L::splat(haze) };
                [shade.on_opaque(above), shade.on_opaque(below)]
            },
        );
        if !self.is_ceiling_hidden {
            return repaint_both(self.rows, self.stride, paint);
        }
        let [_, below] = self.rows;
        let next_row = below.as_ptr().wrapping_add(self.stride);
        repaint(
            below,
            #[inline(always)]
            |group, _| {
                L::prefetch(next_row.wrapping_add(group * LANES));
                paint(group)[1]
            },
        );
    }
}

/// Rust takes an attribute on a closure only where that is an argument.
#[inline(always)]
fn inlined<F>(closure: F) -> F {
    closure
}

/// A floor or a ceiling that is not paired with the other.
#[derive(Clone, Copy)]
enum Plane<'a> {
    Flat(u32),
    Tiled(&'a Mip, &'a [u32]),
}

impl Plane<'_> {
    #[inline(always)]
    fn sample<L: Lanes>(self, x: L, y: L) -> L {
        match self {
            Plane::Flat(pixel) => L::splat(pixel),
            // Nothing lies behind it, so its clear texels are black.
            Plane::Tiled(mip, texels) => {
                let (width, height) = (L::splat(mip.width), L::splat(mip.height));
                let (column, row) = (x.shr(16).mul(width).shr(16), y.shr(16).mul(height).shr(16));
                row.mul(width).add(column).gather(texels).and(L::splat(!CLEAR))
            }
        }
    }
}

/// Light is sampled this often along a line, or for each group if that is less often.
const LIGHT_SAMPLES_PER_CELL: u32 = 4;
/// Two samples are at most 2 to this power pixels apart.
const WIDEST_GAP_BITS: u32 = 6;

/// The line across the map where a row meets the floor, and its mirror row the ceiling. All of
/// it lies at one depth, so pixels cross it in even steps.
struct FloorLine {
    depth: f64,
    /// The cells that a pixel covers.
    footprint: f64,
    /// The way from one pixel to the next.
    step: [f64; 2],
    start: [f64; 2],
    pixels_per_cell: u32,
}

impl FloorLine {
    #[inline(always)]
    fn new(projection: &Projection, below_horizon: u32) -> FloorLine {
        let pixels_per_cell = below_horizon.max(1);
        let across = f64::from(pixels_per_cell).recip();
        let depth = projection.focal * across;
        let (ray, to_next_row) = (projection.ray(0), 2.0 * depth * across);
        FloorLine {
            depth,
            footprint: across * to_next_row,
            step: projection.right.map(|right| right * across),
            start: [0, 1].map(|axis| projection.eye[axis] + ray[axis] * depth),
            pixels_per_cell,
        }
    }

    #[inline(always)]
    fn at(&self, column: usize) -> [f64; 2] {
        let along = |axis: usize| self.start[axis] + self.step[axis] * column as f64;
        [along(0), along(1)]
    }

    /// The area at the first of `columns`, and the column where it ends.
    #[inline(always)]
    fn area_run(&self, level: &Level, columns: Range<usize>) -> (u8, usize) {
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
    fn light<L: Lanes>(
        &self,
        lighting: &Lighting,
        columns: &Range<usize>,
        gains: &mut [[u32; LANES]],
    ) -> u32 {
        let gap_bits = (self.pixels_per_cell / LIGHT_SAMPLES_PER_CELL).max(LANES as u32).ilog2();
        let gap_bits = gap_bits.min(WIDEST_GAP_BITS);
        let (gap, fog) = (1 << gap_bits, lighting.fog_at(self.depth));
        // Samples keep their columns whatever hides the row, or the light would shimmer.
        let first = columns.start / gap * gap;
        let mut place = lighting.locate(self.at(first));
        let step = self.step.map(|step| lighting.span(step * gap as f64));
        let mut left = fog.dim(lighting.gains(place));
        let end = columns.end.div_ceil(LANES);
        for groups in gains[first / LANES..end].chunks_mut(gap / LANES) {
            place = [place[0] + step[0], place[1] + step[1]];
            let right = fog.dim(lighting.gains(place));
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

/// A picture that reaches from the top of the view to the horizon, and goes round the compass
/// the whole number of times that stretches it least.
pub struct Sky<'a> {
    texels: &'a [u32],
    mip: &'a Mip,
    opaque: bool,
    projection: Projection,
    repeats: f64,
    columns: OnceLock<Vec<SkyColumns>>,
}

/// The picture's columns for eight of the view's.
struct SkyColumns {
    columns: [u32; LANES],
    least: u32,
    greatest: u32,
}

impl<'a> Sky<'a> {
    pub fn of(view: &ViewContext<'a>) -> Option<Sky<'a>> {
        let texture = view.art.frame(view.level.sky.as_ref()?, view.seconds)?;
        let Projection { focal, height, .. } = view.projection;
        let (round, high) = (TAU * focal, height as f64 / 2.0);
        let repeats = (round / (high * texture.aspect())).round().max(1.0);
        Some(Sky {
            texels: &view.art.texels,
            mip: texture.mip(repeats / (round * high)),
            opaque: texture.opaque,
            projection: view.projection,
            repeats,
            columns: OnceLock::new(),
        })
    }

    /// The picture's column for each of the view's, and for a group more. It is worked out
    /// on first use, since indoors none is needed.
    fn columns(&self) -> &[SkyColumns] {
        self.columns.get_or_init(|| {
            let Projection { forward: [x, y], width, .. } = self.projection;
            let yaw = y.atan2(x);
            let column = |column| {
                let turns = (yaw + self.projection.slope(column).atan()) / TAU * self.repeats;
                self.mip.column(turns - turns.floor())
            };
            let group = |group| {
                let columns: [u32; LANES] =
                    std::array::from_fn(|lane| column(group * LANES + lane));
                let least = columns.into_iter().fold(u32::MAX, u32::min);
                SkyColumns { columns, least, greatest: columns.into_iter().fold(0, u32::max) }
            };
            (0..=width.div_ceil(LANES)).map(group).collect()
        })
    }
}

/// One of the picture's rows, stretched across the view, and kept for the rows that repeat it.
#[derive(Default)]
struct SkyRow {
    /// The picture's row that each group holds.
    rows: Vec<usize>,
    texels: Vec<[u32; LANES]>,
}

impl SkyRow {
    /// Lays the sky over some columns of the view's row `y`, which is above the horizon.
    #[inline(always)]
    fn draw<L: Lanes>(&mut self, sky: &Sky, y: usize, columns: Range<usize>, row: &mut [u32]) {
        let wanted = (2 * y + 1) * sky.mip.height as usize / sky.projection.height;
        let (width, all) = (sky.mip.width as usize, sky.columns());
        let picture = &sky.texels[sky.mip.start as usize + wanted * width..];
        self.rows.resize(all.len(), usize::MAX);
        self.texels.resize(all.len(), [0; LANES]);
        let groups = all.iter().enumerate().take(columns.end.div_ceil(LANES));
        for (index, group) in groups.skip(columns.start / LANES) {
            if std::mem::replace(&mut self.rows[index], wanted) != wanted {
                let SkyColumns { columns, least, greatest } = group;
                // The row above is wanted next.
                L::prefetch(picture.as_ptr().wrapping_add(*least as usize).wrapping_sub(width));
                let texels = L::load(columns).gather_between(*least, *greatest, picture);
                texels.store(&mut self.texels[index]);
            }
        }
        let (texels, row) = (&self.texels.as_flattened()[columns.start..], &mut row[columns]);
        if sky.opaque {
            return row.copy_from_slice(&texels[..row.len()]);
        }
        repaint(
            row,
            #[inline(always)]
            |group, ceiling| load_at::<L>(texels, group * LANES).over(ceiling),
        );
    }
}
