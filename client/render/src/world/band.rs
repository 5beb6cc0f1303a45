//! Fills a few rows below the horizon, and those that mirror them above it.

use super::View;
use super::backdrop::Backdrop;
use super::layer::{Layer, Spans};
use super::sky::Sky;
use super::slices::Slices;
use super::strip::Strip;
use crate::Canvas;
use crate::lanes::{Kernel, LANES, Lanes, repaint_both};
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
                    self.blend_layer::<L>(strip, layer);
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

    #[inline(always)]
    fn rows(&mut self, row: usize, columns: Range<usize>) -> Pair<&mut [u32]> {
        let [above, below] = &mut self.halves;
        [&mut above.row(below.height - 1 - row)[columns.clone()], &mut below.row(row)[columns]]
    }

    /// Gives each pixel its backdrop or its solid wall. Only near a wall's edge does it get both.
    #[inline(always)]
    fn fill<L: Lanes>(&mut self) {
        let (nearest, furthest) = (self.below_horizon(0), self.below_horizon(self.height() - 1));
        let width = self.view.projection.width;
        let groups = self.strips.iter().flat_map(|strip| strip.groups(&strip.solid));
        let open: Vec<_> = runs(groups, |spans| spans.shortest <= furthest, width).collect();
        let walls = self.strips.iter().flat_map(|strip| wall_runs(strip, &strip.solid, nearest));
        let walls: Vec<_> = walls.collect();
        let mut backdrop = Backdrop::new(self.view, self.sky);
        for row in 0..self.height() {
            backdrop.draw::<L>(self.below_horizon(row), &open, self.rows(row, 0..width));
            for (columns, groups) in &walls {
                self.draw_walls::<L, true>(row, columns.clone(), groups);
            }
        }
    }

    #[inline(always)]
    fn blend_layer<L: Lanes>(&mut self, strip: &Strip, layer: &Layer) {
        for (columns, groups) in wall_runs(strip, layer, self.below_horizon(0)) {
            for row in 0..self.height() {
                self.draw_walls::<L, false>(row, columns.clone(), groups);
            }
        }
    }

    #[inline(always)]
    fn draw_walls<L: Lanes, const OPAQUE: bool>(
        &mut self,
        row: usize,
        columns: Range<usize>,
        groups: &[Spans],
    ) {
        let (art, below_horizon) = (self.view.art, self.below_horizon(row));
        let (pairs, is_shaded) = (art.pairs.as_slice(), art.lighting.is_some());
        repaint_both(
            self.rows(row, columns),
            #[inline(always)]
            |group, behind: Pair<L>| {
                let spans = &groups[group];
                if below_horizon >= spans.tallest {
                    return behind;
                }
                let ([above, below], shade) =
                    (spans.sample(below_horizon, pairs), spans.shade::<L>());
                let [above, below] = match (OPAQUE, is_shaded) {
                    (true, true) => [shade.on_opaque(above), shade.on_opaque(below)],
                    (true, false) => [above, below],
                    (false, true) => [shade.over(above, behind[0]), shade.over(below, behind[1])],
                    (false, false) => [above.over(behind[0]), below.over(behind[1])],
                };
                if below_horizon < spans.shortest {
                    return [above, below];
                }
                let covered: L = spans.covers(below_horizon);
                [covered.select(above, behind[0]), covered.select(below, behind[1])]
            },
        );
    }
}

/// The view's columns where a layer's walls reach a row, with their groups.
fn wall_runs<'a>(
    strip: &Strip,
    layer: &'a Layer,
    below_horizon: u32,
) -> impl Iterator<Item = (Range<usize>, &'a [Spans])> {
    let (first, groups) = (strip.columns.start, strip.groups(layer));
    runs(groups, move |spans| spans.tallest > below_horizon, strip.columns.len())
        .map(move |run| (first + run.start..first + run.end, &groups[run.start / LANES..]))
}

/// The columns of each run of groups that `holds` for.
fn runs<'a>(
    groups: impl IntoIterator<Item = &'a Spans>,
    holds: impl Fn(&Spans) -> bool,
    width: usize,
) -> impl Iterator<Item = Range<usize>> {
    let mut rest = groups.into_iter().enumerate();
    std::iter::from_fn(move || {
        let (start, _) = rest.find(|(_, spans)| holds(spans))?;
        let end = rest.find(|(_, spans)| !holds(spans));
        Some(start * LANES..end.map_or(width, |(end, _)| end * LANES))
    })
}
