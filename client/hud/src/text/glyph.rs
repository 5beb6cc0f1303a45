//! Turns a character's strokes into pixels at one size.
//!
//! Points are snapped to whole pixels and the pen is a whole number of them wide, so upright and
//! level strokes are sharp at every size, and only slanted ones are smoothed.

use super::strokes::{self, CAPITAL_HEIGHT, SMALL_LETTER_TOP};
use cub3d_render::lanes::{Kernel, LANES, Lanes, repaint};
use cub3d_render::{Canvas, Rect, Rgba};
use unicode_normalization::char::decompose_canonical;

/// In the units of the strokes.
const SPACE_WIDTH: i32 = 2;

type Segment = [[i32; 2]; 2];

pub struct Glyph {
    /// From the pen's place at the top of a capital. Its width is a multiple of `LANES`.
    bounds: Rect,
    pub advance: i32,
    /// From 0 to 255 for each pixel, and a spare group so that a row can be read from any column.
    coverage: Vec<u32>,
}

impl Glyph {
    /// `size` is a capital's height in pixels.
    pub fn new(character: char, size: i32) -> Glyph {
        let pen = ((size + 3) / 8).max(1);
        let unit = f64::from(size - pen) / f64::from(CAPITAL_HEIGHT);
        let snap = |units: i32| (f64::from(units) * unit).round() as i32;
        let (segments, width) = outline(character);
        let segments: Vec<Segment> = segments.iter().map(|s| s.map(|p| p.map(snap))).collect();

        let ends = |axis: usize| segments.iter().flatten().map(move |point| point[axis]);
        let [left, top] = [0, 1].map(|axis| ends(axis).min().unwrap_or(0));
        let [right, bottom] = [0, 1].map(|axis| ends(axis).max().unwrap_or(0) + pen);
        let columns = ((right - left) as usize).next_multiple_of(LANES);
        // Or in small sizes the dots of an address would run into its digits.
        let bearing = i32::from(matches!(character, '.' | ':'));
        let bounds = Rect::new(left + bearing, top, columns as i32, bottom - top);

        let radius = f64::from(pen) / 2.0;
        let pixels = (top..bottom).flat_map(|y| (left..left + bounds.width).map(move |x| [x, y]));
        let coverage = pixels.map(|pixel| {
            let point = pixel.map(|place| f64::from(place) + 0.5 - radius);
            let nearest = segments.iter().map(|s| distance(point, *s)).fold(f64::MAX, f64::min);
            ((radius + 0.5 - nearest).clamp(0.0, 1.0) * 255.0).round() as u32
        });
        let coverage = coverage.chain([0; LANES]).collect();
        Glyph {
            bounds,
            advance: snap(width) + pen + 2 * bearing + ((size + 2) / 6).max(1),
            coverage,
        }
    }

    pub fn pixel_count(&self) -> usize {
        self.coverage.len()
    }

    pub fn draw(&self, canvas: &mut Canvas, x: i32, y: i32, colour: Rgba) {
        let (x, y) = (x.saturating_add(self.bounds.x), y.saturating_add(self.bounds.y));
        let cut_off = [x, y].map(|place| place.min(0).unsigned_abs() as usize);
        let instructions = canvas.instructions;
        let canvas = canvas.view(Rect { x, y, ..self.bounds });
        instructions.run(Ink { canvas, glyph: self, cut_off, colour });
    }
}

struct Ink<'a> {
    canvas: Canvas<'a>,
    glyph: &'a Glyph,
    /// The glyph's columns and rows that lie before the canvas.
    cut_off: [usize; 2],
    colour: Rgba,
}

impl Kernel for Ink<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let (colour, opacity) = (L::splat(self.colour.pixel()), L::splat(self.colour.3.into()));
        for y in 0..self.canvas.height {
            let start = (y + self.cut_off[1]) * self.glyph.bounds.width as usize + self.cut_off[0];
            let (coverage, _) = self.glyph.coverage[start..].as_chunks();
            repaint(
                self.canvas.row(y),
                #[inline(always)]
                |group, behind: L| {
                    let alpha = L::load(&coverage[group]).fade(opacity);
                    colour.fade(alpha).add(behind.fade(L::splat(255).sub(alpha)))
                },
            );
        }
    }
}

/// A character's segments with its accents in place, and its width.
fn outline(character: char) -> (Vec<Segment>, i32) {
    if character.is_whitespace() {
        return (Vec::new(), SPACE_WIDTH);
    }
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    let accents: Vec<_> = parts[1..].iter().filter_map(|mark| strokes::accent(*mark)).collect();
    let letter = match parts[0] {
        'i' if !accents.is_empty() => strokes::DOTLESS_I,
        'j' if !accents.is_empty() => strokes::DOTLESS_J,
        letter => strokes::of(letter).unwrap_or(strokes::BOX),
    };
    let mut all: Vec<Segment> = segments(letter, [0, 0]).collect();
    let width = all.iter().flatten().map(|[x, _]| *x).max().unwrap_or(0);
    let is_small = all.iter().flatten().all(|[_, y]| *y >= SMALL_LETTER_TOP);
    let top = if is_small { SMALL_LETTER_TOP } else { 0 };
    for (accent, below) in accents {
        all.extend(segments(
            accent,
            [width / 2 - 2, if below { CAPITAL_HEIGHT + 1 } else { top - 4 }],
        ));
    }
    (all, width)
}

fn segments(strokes: &str, [left, top]: [i32; 2]) -> impl Iterator<Item = Segment> {
    strokes.split(' ').flat_map(move |stroke| {
        let point = move |index: usize| {
            let digits = i32::from_str_radix(&stroke[2 * index..][..2], 16).expect("two digits");
            [left + digits / 16, top + digits % 16]
        };
        (0..stroke.len() / 2).map(move |index| [point(index.saturating_sub(1)), point(index)])
    })
}

fn distance([x, y]: [f64; 2], segment: Segment) -> f64 {
    let [[x0, y0], [x1, y1]] = segment.map(|end| end.map(f64::from));
    let (x, y, run, rise) = (x - x0, y - y0, x1 - x0, y1 - y0);
    let along = ((x * run + y * rise) / (run * run + rise * rise).max(1.0)).clamp(0.0, 1.0);
    ((x - along * run).powi(2) + (y - along * rise).powi(2)).sqrt()
}
