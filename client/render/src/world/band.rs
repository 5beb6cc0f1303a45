//! Fills a few rows of a level that is one storey high: those below the horizon together with those
//! that mirror them above it, or else rows whose mirror images are out of the view.

use super::backdrop::{Backdrop, Plane};
use super::sky::Sky;
use super::sprites::Slices;
use super::strip::{Layer, Strip, WallSampler};
use crate::Canvas;
use crate::lanes::{Column, Kernel, LANES, Lanes, Pair};
use crate::scene::{Projection, ViewContext};
use std::ops::Range;

/// With many more, and their mirror images, a group's rows would crowd each other out of the cache.
const BAND_ROWS: usize = 24;
/// So many rows of a backdrop are drawn in the same columns, which are those that the widest needs.
const BACKDROP_ROWS: usize = 12;

/// Some rows on one side of the horizon.
pub struct Half<'a> {
    canvas: Canvas<'a>,
    /// The view's row that is its first.
    top: usize,
}

pub enum Rows<'a> {
    /// Above and below, both of one size.
    Mirrored(Pair<Half<'a>>),
    Lone(Half<'a>),
}

/// Cuts a view into bands.
pub fn bands<'a>(
    canvas: Canvas<'a>,
    projection: &Projection,
) -> impl Iterator<Item = Rows<'a>> + use<'a> {
    let height = canvas.height;
    let [above, not_below] = [projection.horizon().floor(), projection.horizon().ceil()]
        .map(|rows| (rows as usize).min(height));
    let mirrored = above.min(height - not_below);
    let [highest, rest] = canvas.split(above - mirrored);
    let [upper, rest] = rest.split(mirrored);
    // In a view of odd height, a row lies on the horizon.
    let [middle, rest] = rest.split(not_below - above);
    let [lower, lowest] = rest.split(mirrored);
    let downward = |canvas: Canvas<'a>, top: usize| {
        let tops = (top..).step_by(BAND_ROWS);
        canvas.bands(BAND_ROWS, true).zip(tops).map(|(canvas, top)| Half { canvas, top })
    };
    let pairs = upper.bands(BAND_ROWS, false).zip(downward(lower, not_below));
    let pairs = pairs.map(move |(canvas, below)| {
        let top = above - (below.top - not_below) - canvas.height;
        Rows::Mirrored([Half { canvas, top }, below])
    });
    let lone = [(middle, above), (highest, 0), (lowest, not_below + mirrored)];
    pairs.chain(lone.into_iter().flat_map(move |(rows, top)| downward(rows, top)).map(Rows::Lone))
}

pub struct Band<'a, const HALVES: usize> {
    pub view: &'a ViewContext<'a>,
    pub sky: Option<&'a Sky<'a>>,
    pub strips: &'a [Strip],
    pub slices: &'a Slices,
    pub halves: [Half<'a>; HALVES],
}

impl<const HALVES: usize> Kernel for Band<'_, HALVES> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        self.fill::<L>();
        let layers = self.strips.iter().map(|strip| strip.see_through.len()).max().unwrap_or(0);
        for depth in (0..=layers).rev() {
            for strip in self.strips {
                if let Some(layer) = strip.see_through.get(depth) {
                    self.draw_layer::<L, false>(strip, layer);
                }
            }
            for Half { canvas, top } in &mut self.halves {
                self.slices.draw(depth, self.view.art, canvas, *top);
            }
        }
    }
}

impl<const HALVES: usize> Band<'_, HALVES> {
    fn height(&self) -> usize {
        self.halves[0].canvas.height
    }

    #[inline(always)]
    fn is_above(&self, half: usize) -> bool {
        match HALVES {
            1 => self.view.projection.below_horizon(self.halves[0].top) < 0,
            _ => half == 0,
        }
    }

    /// How far its nearest row is from the horizon, in half pixels.
    fn nearest(&self) -> u32 {
        let row = self.halves[0].top + if self.is_above(0) { self.height() - 1 } else { 0 };
        self.view.projection.below_horizon(row).unsigned_abs()
    }

    /// Gives each pixel its backdrop or its solid wall. Only near a wall's edge does it get both.
    #[inline(always)]
    fn fill<L: Lanes>(&mut self) {
        let (nearest, height) = (self.nearest(), self.height());
        let (mut backdrop, mut open) = (Backdrop::new(self.view, self.sky), Vec::new());
        let plane = if self.is_above(0) { Plane::Overhead } else { Plane::Floor };
        // Rows are counted from the horizon.
        for row in 0..height {
            if row % BACKDROP_ROWS == 0 {
                let furthest = height.min(row + BACKDROP_ROWS) as u32 - 1;
                find_open_runs(self.strips, nearest + 2 * furthest, &mut open);
            }
            match &mut self.halves[..] {
                [above, below] => {
                    let rows = [above.canvas.row(height - 1 - row), below.canvas.row(row)];
                    backdrop.draw_mirrored::<L>(nearest + 2 * row as u32, &open, rows);
                }
                halves => {
                    let Half { canvas, top } = &mut halves[0];
                    let y = if plane == Plane::Floor { row } else { height - 1 - row };
                    for columns in &open {
                        backdrop.draw(plane, *top + y, columns.clone(), canvas.row(y));
                    }
                }
            }
        }
        for strip in self.strips {
            self.draw_layer::<L, true>(strip, &strip.solid);
        }
    }

    /// Goes along each group of columns, since a near wall shows the same texels for many rows.
    #[inline(always)]
    fn draw_layer<L: Lanes, const OPAQUE: bool>(&mut self, strip: &Strip, layer: &Layer) {
        let (nearest, height) = (self.nearest(), self.height());
        let are_above: [bool; HALVES] = std::array::from_fn(|half| self.is_above(half));
        for (x, extent, spans) in strip.groups(layer) {
            let [whole, any] = [extent.shortest, extent.tallest]
                .map(|tall| height.min(tall.saturating_sub(nearest).div_ceil(2) as usize));
            if any == 0 {
                continue;
            }
            let mut sampler = WallSampler::<L, OPAQUE>::new(spans, extent, nearest, self.view);
            let mut is_above = are_above.into_iter();
            let mut columns = self.halves.each_mut().map(
                #[inline(always)]
                |Half { canvas, .. }| match is_above.next() {
                    Some(true) => canvas.up_from(x, height - 1),
                    _ => canvas.down_from(x, 0),
                },
            );
            for _ in 0..whole {
                put::<L, OPAQUE, HALVES>(sampler.next(), None, &mut columns, are_above);
            }
            for row in whole..any {
                let covered = spans.covers(nearest + 2 * row as u32);
                put::<L, OPAQUE, HALVES>(sampler.next(), Some(covered), &mut columns, are_above);
            }
        }
    }
}

/// With no mask of what is `covered`, all eight pixels are.
#[inline(always)]
fn put<L: Lanes, const OPAQUE: bool, const HALVES: usize>(
    texels: Pair<L>,
    covered: Option<L>,
    columns: &mut [Column; HALVES],
    are_above: [bool; HALVES],
) {
    for half in 0..HALVES {
        let texels = if are_above[half] { texels[0] } else { texels[1] };
        columns[half].repaint_next(
            #[inline(always)]
            |behind: L| {
                let wall = if OPAQUE { texels } else { texels.over(behind) };
                match covered {
                    Some(covered) => covered.select(wall, behind),
                    None => wall,
                }
            },
        );
    }
}

/// The runs of columns where some backdrop shows, this far from the horizon.
fn find_open_runs(strips: &[Strip], below_horizon: u32, runs: &mut Vec<Range<usize>>) {
    runs.clear();
    for strip in strips {
        for (x, ..) in strip.groups(&strip.solid).filter(|it| it.1.shortest <= below_horizon) {
            let end = strip.columns.end.min(x + LANES);
            match runs.last_mut() {
                Some(run) if run.end == x => run.end = end,
                _ => runs.push(x..end),
            }
        }
    }
}
