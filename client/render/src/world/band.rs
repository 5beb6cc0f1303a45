//! Fills a few rows below the horizon, and those that mirror them above it.

use super::backdrop::Backdrop;
use super::backdrop::Sky;
use super::sprites::Slices;
use super::strip::Strip;
use super::strip::{Layer, WallSampler};
use crate::canvas::{Canvas, Column};
use crate::lanes::Pair;
use crate::lanes::{Kernel, LANES, Lanes};
use crate::scene::ViewContext;
use std::ops::Range;

pub struct Band<'a> {
    pub view: &'a ViewContext<'a>,
    pub sky: Option<&'a Sky<'a>>,
    pub strips: &'a [Strip],
    pub slices: &'a Slices,
    /// The rows above the horizon and those below, both of one size.
    pub halves: Pair<Canvas<'a>>,
    /// The view's row that is the first of the lower half.
    pub top: usize,
}

impl Kernel for Band<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        self.fill::<L>();
        let mirrored_top = self.view.projection.height - self.top - self.height();
        let layers = self.strips.iter().map(|strip| strip.see_through.len()).max().unwrap_or(0);
        for depth in (0..=layers).rev() {
            for strip in self.strips {
                if let Some(layer) = strip.see_through.get(depth) {
                    self.draw_layer::<L, false>(strip, layer);
                }
            }
            for (half, top) in self.halves.iter_mut().zip([mirrored_top, self.top]) {
                self.slices.draw::<L>(depth, self.view.art, half, top);
            }
        }
    }
}

impl Band<'_> {
    fn height(&self) -> usize {
        self.halves[1].height
    }

    /// Rows are counted away from the horizon.
    fn below_horizon(&self, row: usize) -> u32 {
        self.view.projection.below_horizon(self.top + row) as u32
    }

    /// Gives each pixel its backdrop or its solid wall. Only near a wall's edge does it get both.
    #[inline(always)]
    fn fill<L: Lanes>(&mut self) {
        let open = open_runs(self.strips, self.below_horizon(self.height() - 1));
        let mut backdrop = Backdrop::new(self.view, self.sky);
        for row in 0..self.height() {
            let (below_horizon, [above, below]) = (self.below_horizon(row), &mut self.halves);
            let rows = [above.row(below.height - 1 - row), below.row(row)];
            backdrop.draw::<L>(below_horizon, &open, rows);
        }
        for strip in self.strips {
            self.draw_layer::<L, true>(strip, &strip.solid);
        }
    }

    /// Goes down each group of columns, since a near wall shows the same texels for many rows.
    #[inline(always)]
    fn draw_layer<L: Lanes, const OPAQUE: bool>(&mut self, strip: &Strip, layer: &Layer) {
        let (nearest, height) = (self.below_horizon(0), self.height());
        let [above, below] = &mut self.halves;
        for (x, spans) in strip.columns.clone().step_by(LANES).zip(strip.groups(layer)) {
            let [whole, any] = [spans.shortest, spans.tallest]
                .map(|tall| height.min(tall.saturating_sub(nearest).div_ceil(2) as usize));
            if any == 0 {
                continue;
            }
            let mut sampler = WallSampler::<L, OPAQUE>::new(spans, nearest, self.view.art);
            let mut columns = [above.up_from(x, height - 1), below.down_from(x, 0)];
            for _ in 0..whole {
                put::<L, OPAQUE>(sampler.next(), None, &mut columns);
            }
            for row in whole..any {
                let covered = spans.covers(nearest + 2 * row as u32);
                put::<L, OPAQUE>(sampler.next(), Some(covered), &mut columns);
            }
        }
    }
}

/// With no mask of what is `covered`, all eight pixels are.
#[inline(always)]
fn put<L: Lanes, const OPAQUE: bool>(
    texels: Pair<L>,
    covered: Option<L>,
    columns: &mut Pair<Column>,
) {
    for half in 0..2 {
        columns[half].repaint_next(
            #[inline(always)]
            |behind: L| {
                let wall = if OPAQUE { texels[half] } else { texels[half].over(behind) };
                match covered {
                    Some(covered) => covered.select(wall, behind),
                    None => wall,
                }
            },
        );
    }
}

/// The runs of columns where some backdrop shows, this far from the horizon.
fn open_runs(strips: &[Strip], below_horizon: u32) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for strip in strips {
        let groups = strip.columns.clone().step_by(LANES).zip(strip.groups(&strip.solid));
        for (x, _) in groups.filter(|(_, spans)| spans.shortest <= below_horizon) {
            let end = strip.columns.end.min(x + LANES);
            match runs.last_mut() {
                Some(run) if run.end == x => run.end = end,
                _ => runs.push(x..end),
            }
        }
    }
    runs
}
