//! Stretches a world that was drawn small over its view. Each pixel takes the nearest, as it does
//! of a wall's picture, so edges stay hard.

use super::crew::Crew;
use crate::Canvas;
use crate::lanes::{Kernel, LANES, Lanes, repaint};
use std::array;

const BAND_ROWS: usize = 48;

#[derive(Default)]
pub struct Miniature {
    /// In reading order, with a group to spare.
    pixels: Vec<u32>,
    size: [usize; 2],
    /// For each group of the view's columns, the first of ours that it shows, and how much
    /// further each lane's is.
    columns: Vec<(usize, [u32; LANES])>,
}

impl Miniature {
    /// A canvas whose sides are `scale` times the view's, and at least a pixel.
    pub fn canvas_for(&mut self, view: &Canvas, scale: f64) -> Canvas<'_> {
        let [width, height] =
            [view.width, view.height].map(|side| ((side as f64 * scale).round() as usize).max(1));
        self.size = [width, height];
        self.pixels.resize(self.pixels.len().max(width * height + LANES), 0);
        Canvas { instructions: view.instructions, ..Canvas::new(&mut self.pixels, width, height) }
    }

    pub fn enlarge(&mut self, view: &mut Canvas, crew: &Crew) {
        let Canvas { width, height, instructions, .. } = *view;
        let column = |x| nearest(x, width, self.size[0]);
        self.columns.clear();
        self.columns.extend((0..width).step_by(LANES).map(|x| {
            let first = column(x);
            (first, array::from_fn(|lane| (column(x + lane) - first) as u32))
        }));
        let bands = view.view(view.bounds()).bands(BAND_ROWS, true).zip((0..).step_by(BAND_ROWS));
        crew.run(bands, |(band, top)| instructions.run(Enlarge { small: self, band, top, height }));
    }
}

/// Which of `few` pixels lies under the middle of one of `many`.
#[inline(always)]
fn nearest(pixel: usize, many: usize, few: usize) -> usize {
    (2 * pixel + 1) * few / (2 * many)
}

struct Enlarge<'a> {
    small: &'a Miniature,
    band: Canvas<'a>,
    /// The view's row that is the band's first, and how many the view has.
    top: usize,
    height: usize,
}

impl Kernel for Enlarge<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Enlarge { small: Miniature { pixels, size, columns }, mut band, top, height } = self;
        let mut last = None;
        for y in 0..band.height {
            let row = nearest(top + y, height, size[1]);
            if last.replace(row) == Some(row) {
                let above = (y - 1) * band.stride;
                band.pixels.copy_within(above..above + band.width, above + band.stride);
                continue;
            }
            let row = &pixels[row * size[0]..];
            repaint(
                band.row(y),
                #[inline(always)]
                |group, _| {
                    let (first, further) = &columns[group];
                    L::load(further).pick(row[*first..].first_chunk().expect("a group is spare"))
                },
            );
        }
    }
}
