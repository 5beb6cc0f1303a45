//! Fills a few rows below the horizon, and those that mirror them above it.

use super::View;
use super::backdrop::Backdrop;
use super::layer::Layer;
use super::sky::Sky;
use super::slices::Slices;
use super::strip::Strip;
use crate::Canvas;
use crate::lanes::{Kernel, LANES, Lanes};
use crate::pairs::Pair;
use std::ops::Range;

pub struct Band<'a> {
    pub view: &'a View<'a>,
    pub sky: Option<&'a Sky<'a>>,
    pub strips: &'a [Strip],
    pub slices: &'a Slices,
    /// Both have the same size.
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
        let (art, nearest, height) = (self.view.art, self.below_horizon(0), self.height());
        let (pairs, is_shaded) = (art.pairs.as_slice(), art.lighting.is_some());
        let [mut above, mut below] = self.halves.each_mut().map(|half| half.view(half.bounds()));
        for (x, spans) in strip.columns.clone().step_by(LANES).zip(strip.groups(layer)) {
            let (mut shown, mut texels) = (L::splat(u32::MAX), [L::splat(0); 2]);
            for row in 0..height.min(spans.tallest.saturating_sub(nearest).div_ceil(2) as usize) {
                let below_horizon = nearest + 2 * row as u32;
                let rows: L = spans.picture_rows(below_horizon);
                if shown.less_than(rows).bits() != 0 {
                    shown = rows;
                    let ([upper, lower], shade) = (spans.sample(rows, pairs), spans.shade::<L>());
                    texels = match (is_shaded, OPAQUE) {
                        (false, _) => [upper, lower],
                        (true, true) => [shade.on_opaque(upper), shade.on_opaque(lower)],
                        (true, false) => [shade.on_see_through(upper), shade.on_see_through(lower)],
                    };
                }
                let covered = (below_horizon >= spans.shortest).then(
                    #[inline(always)]
                    || spans.covers(below_horizon),
                );
                put::<L, OPAQUE>(texels[0], covered, &mut above, x, height - 1 - row);
                put::<L, OPAQUE>(texels[1], covered, &mut below, x, row);
            }
        }
    }
}

/// With no mask of what is `covered`, all eight pixels are.
#[inline(always)]
fn put<L: Lanes, const OPAQUE: bool>(
    texels: L,
    covered: Option<L>,
    half: &mut Canvas,
    x: usize,
    y: usize,
) {
    half.repaint_group(
        x,
        y,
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
