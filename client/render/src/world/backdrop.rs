//! What two mirrored rows show where they cross no wall: the ceiling or the sky, and the floor.

use super::View;
use super::line::Line;
use super::sky::{Sky, SkyRow};
use crate::lanes::{LANES, Lanes, load_at, repaint, repaint_both};
use crate::light::Shade;
use crate::pairs::Pair;
use crate::texture::{CLEAR, Mip, pixel};
use cub3d_protocol::level::Surface;
use std::ops::Range;

pub struct Backdrop<'a> {
    view: &'a View<'a>,
    sky: Option<&'a Sky<'a>>,
    sky_row: SkyRow,
    /// The light on each column, and a group to spare.
    gains: Vec<[u32; LANES]>,
}

impl<'a> Backdrop<'a> {
    pub fn new(view: &'a View<'a>, sky: Option<&'a Sky<'a>>) -> Self {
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
        let View { level, art, projection, .. } = self.view;
        let ([above, below], line) = (rows, Line::new(projection, below_horizon));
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
                let run = Run {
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
struct Run<'a> {
    line: &'a Line,
    first: usize,
    rows: Pair<&'a mut [u32]>,
    stride: usize,
    /// Each column's gain, and the haze.
    light: Option<(&'a [u32], u32)>,
    is_ceiling_hidden: bool,
}

impl Run<'_> {
    #[inline(always)]
    fn draw<L: Lanes>(self, view: &View, area: u8, surfaces: Pair<Surface>) {
        let (art, footprint) = (view.art, self.line.footprint);
        if let Some((texture, starts)) = art.floor_and_ceiling(area) {
            let level = texture.mip_level(footprint);
            let Mip { width, height, .. } = texture.mips()[level];
            let pairs = &art.pairs[starts[level] as usize..];
            // Its sides are powers of two, so the top bits of a place are the index.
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
