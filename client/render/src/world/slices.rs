//! Finds the sprites in view, and cuts each into runs of columns that have the same number of
//! see-through walls in front. Drawing then needs no depth test.

use super::View;
use super::billboard::Billboard;
use super::strip::{STRIP_COLUMNS, Strip};
use crate::lanes::Lanes;
use crate::stamp::Stamp;
use crate::{Art, Canvas, SceneFigure};
use cub3d_protocol::level::{Form, Kind, Level};
use cub3d_sim::Cell;
use std::cmp::Reverse;
use std::ops::Range;

/// A prop further than this from every ray is not looked for, however wide it is.
const MAX_PROP_REACH: f64 = 16.0;
/// Once the nearer sprites would cover the view this many times, the further are left out.
const MAX_OVERDRAW: usize = 64;

struct Slice {
    billboard: Billboard,
    columns: Range<usize>,
    rows: Range<usize>,
    layers_before: usize,
}

#[derive(Default)]
pub struct Slices {
    /// Numbered as they are found, so that two at one depth keep their order between frames.
    billboards: Vec<(usize, Billboard)>,
    /// By `layers_before`, and then from near to far.
    slices: Vec<(usize, Slice)>,
}

impl Slices {
    pub fn cut(
        &mut self,
        view: &View,
        strips: &[Strip],
        figures: &[SceneFigure],
        own: Option<usize>,
    ) {
        let (columns, rows) = (0..view.projection.width, 0..view.projection.height);
        let others = figures.iter().enumerate().filter(|(index, _)| Some(*index) != own);
        let found = props(view, strips).chain(others.filter_map(|(_, other)| view.figure(other)));
        self.billboards.clear();
        self.billboards.extend(found.filter(|b| !b.area.columns(&columns).is_empty()).enumerate());
        // Positive floats sort as their bits do.
        self.billboards.sort_unstable_by_key(|(found, b)| (b.depth.to_bits(), Reverse(*found)));

        self.slices.clear();
        let mut pixels_left = MAX_OVERDRAW * columns.len() * rows.len();
        for &(_, billboard) in &self.billboards {
            let rows = billboard.area.rows(&rows);
            for (columns, layers_before) in runs(strips, billboard, &columns) {
                pixels_left = pixels_left.saturating_sub(columns.len() * rows.len());
                let slice = Slice { billboard, columns, rows: rows.clone(), layers_before };
                self.slices.push((self.slices.len(), slice));
            }
            if pixels_left == 0 {
                break;
            }
        }
        self.slices.sort_unstable_by_key(|(order, slice)| (slice.layers_before, *order));
    }

    /// Draws the slices that lie behind exactly `layers` see-through walls, on a band that
    /// starts at the view's row `top`.
    #[inline(always)]
    pub fn draw<L: Lanes>(&self, layers: usize, art: &Art, band: &mut Canvas, top: usize) {
        let first = |layers| self.slices.partition_point(|(_, s)| s.layers_before < layers);
        for (_, slice) in self.slices[first(layers)..first(layers + 1)].iter().rev() {
            let Billboard { file, area, tint, shade, .. } = slice.billboard;
            if slice.rows.end > top
                && slice.rows.start < top + band.height
                && let Some(texture) = art.texture(file)
            {
                let stamp = Stamp { texels: &art.texels, texture, area, tint, shade };
                stamp.draw::<L>(band, top, &slice.columns);
            }
        }
    }
}

/// The props in or near the box that the rays reached, which is small however big the map is.
fn props<'a>(view: &'a View, strips: &[Strip]) -> impl Iterator<Item = Billboard> + 'a {
    let level: &Level = view.level;
    let looks = level.kinds.iter().filter_map(|kind| match &kind.form {
        Form::Billboard(look) => Some(view.half_width(look).min(MAX_PROP_REACH)),
        _ => None,
    });
    let margin = looks.reduce(f64::max);
    let cells = |axis: usize, count: u16| {
        let Some(margin) = margin else { return 0..0 };
        let least = strips.iter().map(|strip| strip.reach[0][axis]).fold(f64::MAX, f64::min);
        let greatest = strips.iter().map(|strip| strip.reach[1][axis]).fold(f64::MIN, f64::max);
        ((least - margin) as i32).max(0)..((greatest + margin + 1.0) as i32).min(count.into())
    };
    let (columns, rows) = (cells(0, level.width), cells(1, level.height));
    rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y))).filter_map(|cell| {
        let Kind { form: Form::Billboard(look), glows, .. } = level.kind_at(cell) else {
            return None;
        };
        view.prop(look, *glows, [f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5])
    })
}

/// The runs of columns where a billboard shows, with the see-through walls in front of each.
fn runs(
    strips: &[Strip],
    billboard: Billboard,
    within: &Range<usize>,
) -> impl Iterator<Item = (Range<usize>, usize)> {
    let layers_before = move |column: usize| {
        let (strip, column) = (&strips[column / STRIP_COLUMNS], column % STRIP_COLUMNS);
        let shows = billboard.depth < strip.sprite_depths[column];
        shows.then(|| strip.layers_before(column, billboard.depth))
    };
    let mut rest = billboard.area.columns(within);
    std::iter::from_fn(move || {
        let (start, layers) = rest.find_map(|column| Some((column, layers_before(column)?)))?;
        let end = rest.clone().find(|column| layers_before(*column) != Some(layers));
        rest.start = end.unwrap_or(rest.end);
        Some((start..rest.start, layers))
    })
}
