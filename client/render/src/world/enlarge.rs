//! Stretches a world that was drawn small over its view. Each pixel takes the nearest, as it does
//! of a wall's picture, so edges stay hard.

use super::crew::Crew;
use crate::Canvas;
use crate::lanes::{Kernel, LANES, Lanes};
use std::array;

/// A large frame is not in the cache, and memory takes a few rows at once faster than one, or many.
const BAND_ROWS: usize = 6;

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
        let start = |y| nearest(top + y, height, size[1]) * size[0];
        let starts: [usize; BAND_ROWS] = array::from_fn(start);
        let starts = &starts[..band.height];
        for (group, (first, further)) in columns.iter().enumerate() {
            let (mut column, further) = (band.down_from(group * LANES, 0), L::load(further));
            let (mut shown, mut picked) = (usize::MAX, further);
            for &start in starts {
                if std::mem::replace(&mut shown, start) != start {
                    let near = pixels[start + first..].first_chunk().expect("a group is spare");
                    picked = further.pick(near);
                }
                column.repaint_next(
                    #[inline(always)]
                    |_| picked,
                );
            }
        }
    }
}
