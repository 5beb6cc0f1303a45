//! Draws a level that has a relief.
//!
//! A column's ray keeps the rows that nothing has filled yet, and gives them out to what it meets,
//! from near to far (`column`). Walls are then drawn down groups of columns (`faces`), and all that
//! is level along rows (`runs`). Nothing solid is drawn over anything else.

mod column;
mod faces;
mod runs;

pub use runs::Runs;

use super::backdrop::Backdrop;
use super::ray::{Ray, STRIP_COLUMNS};
use super::sightlines::Sightlines;
use super::sky::Sky;
use super::sprites::Slices;
use crate::Canvas;
use crate::relief::Relief;
use crate::scene::ViewContext;
use crate::stage::Slider;
use column::Caster;
use faces::{Faces, Painter};
use runs::Span;

pub const BAND_ROWS: usize = 48;

/// What shows at one depth in the order of drawing.
#[derive(Default)]
pub struct Sheet {
    faces: Faces,
    /// By column, and then by row.
    spans: Vec<Span>,
}

/// What the rays of some neighbouring columns met.
#[derive(Default)]
pub struct TallStrip {
    /// All that is solid, then the first see-through thing of each column, the second, and so on.
    sheets: Vec<Sheet>,
    /// The others are kept for their memory.
    used: usize,
}

impl TallStrip {
    pub fn cast(
        &mut self,
        view: &ViewContext,
        relief: &Relief,
        sliders: &[Slider],
        first_column: usize,
        lines: &mut Sightlines,
    ) {
        for Sheet { faces, spans } in &mut self.sheets[..self.used] {
            faces.clear();
            spans.clear();
        }
        self.used = 0;
        self.sheet(0);
        lines.clear(&view.projection);
        let mut caster = Caster::new(view, relief, sliders, self, lines);
        // Their divisions overlap when they are done together.
        let columns = first_column..view.projection.width.min(first_column + STRIP_COLUMNS);
        let mut rays: Vec<Ray> = columns.clone().map(|it| Ray::new(&view.projection, it)).collect();
        columns.zip(&mut rays).for_each(|(column, ray)| caster.cast(column, ray));
    }

    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets[..self.used]
    }

    fn sheet(&mut self, index: usize) -> &mut Sheet {
        self.used = self.used.max(index + 1);
        &mut super::first(&mut self.sheets, self.used)[index]
    }
}

pub struct TallBand<'a> {
    pub view: &'a ViewContext<'a>,
    pub sky: Option<&'a Sky<'a>>,
    pub strips: &'a [TallStrip],
    /// Those of each sheet.
    pub runs: &'a [Runs],
    pub slices: &'a Slices,
    pub canvas: Canvas<'a>,
    /// The view's row that is the canvas's first.
    pub top: usize,
}

impl TallBand<'_> {
    pub fn draw(self) {
        let TallBand { view, sky, strips, runs, slices, mut canvas, top } = self;
        let mut backdrop = Backdrop::new(view, sky);
        for sheet in [0].into_iter().chain((1..runs.len()).rev()) {
            let is_solid = sheet == 0;
            for y in top..top + canvas.height {
                for (columns, plane) in runs[sheet].in_row(y, is_solid) {
                    backdrop.draw(plane, y, columns, canvas.row(y - top));
                }
            }
            let band = &mut canvas;
            match is_solid {
                true => view.instructions.run(Painter::<true> { strips, sheet, view, band, top }),
                false => view.instructions.run(Painter::<false> { strips, sheet, view, band, top }),
            }
            let layers_left = if is_solid { runs.len() } else { sheet } - 1;
            slices.draw(layers_left, view.art, &mut canvas, top);
        }
    }
}
