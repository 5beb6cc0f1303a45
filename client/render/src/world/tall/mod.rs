//! Draws a level that has a relief.
//!
//! Rays go in packets of up to eight columns (`packet`, `fan`). A packet keeps the rows that
//! nothing has filled yet (`gaps`), and gives them out to what it meets, from near to far
//! (`surfaces`). Walls are then drawn down groups of columns (`front`, `faces`), and all that is
//! level along rows (`runs`). Nothing solid is drawn over anything else.

mod faces;
mod fan;
mod front;
mod gaps;
mod octet;
mod packet;
mod runs;
mod surfaces;

pub use runs::Runs;

use super::backdrop::Backdrop;
use super::ray::STRIP_COLUMNS;
use super::sightlines::Sightlines;
use super::sky::Sky;
use super::sprites::Slices;
use crate::Canvas;
use crate::lanes::LANES;
use crate::relief::Relief;
use crate::scene::ViewContext;
use crate::stage::Slider;
use faces::{Faces, Painter};
use packet::Caster;
use runs::Planes;

pub const BAND_ROWS: usize = 48;

/// What shows at one depth in the order of drawing.
#[derive(Default)]
pub struct Sheet {
    faces: Faces,
    planes: Planes,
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
        for Sheet { faces, planes } in &mut self.sheets[..self.used] {
            faces.clear();
            planes.clear();
        }
        self.used = 0;
        self.sheet(0);
        lines.clear(&view.projection);
        let mut caster = Caster::new(view, relief, self);
        let end = view.projection.width.min(first_column + STRIP_COLUMNS);
        for first in (first_column..end).step_by(LANES) {
            caster.cast(first..end.min(first + LANES), sliders, lines);
        }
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
        let mut backdrop = Backdrop::new(view, sky).stretching();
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
