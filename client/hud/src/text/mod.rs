//! Lines of text, in the game's own typeface or in a map's font.

mod glyph;
mod map_font;

use cub3d_render::{Canvas, Rgba};
use glyph::Glyph;
use std::collections::BTreeMap;

pub(crate) mod strokes;

pub(crate) use map_font::MapFont;

/// A capital's height in pixels is kept within these.
const MIN_SIZE: i32 = 5;
const MAX_SIZE: i32 = 512;
/// Past this the glyphs are forgotten, so that resizing a window cannot pile them up.
const MAX_KEPT_PIXELS: usize = 2 << 20;

/// Which part of a line is at the x that it is drawn at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextStyle {
    /// A capital's height in pixels, from 5 to 512.
    pub size: i32,
    pub colour: Rgba,
    pub align: Align,
    /// For text with no panel behind it.
    pub shadow: bool,
}

impl TextStyle {
    pub fn new(size: i32, colour: Rgba) -> TextStyle {
        let size = size.clamp(MIN_SIZE, MAX_SIZE);
        TextStyle { size, colour, align: Align::Left, shadow: false }
    }

    pub fn aligned(self, align: Align) -> TextStyle {
        TextStyle { align, ..self }
    }

    pub fn shadowed(self) -> TextStyle {
        TextStyle { shadow: true, ..self }
    }

    /// From one line to the next, with room for accents and tails.
    pub fn line_height(self) -> i32 {
        self.size * 7 / 4
    }

    fn left_edge(self, x: i32, width: i32) -> i32 {
        x.saturating_sub(match self.align {
            Align::Left => 0,
            Align::Centre => width / 2,
            Align::Right => width,
        })
    }
}

/// The game's typeface: ASCII, Latin letters with accents, and a box for anything else. It keeps
/// the glyphs that it has drawn, so keep it between frames.
#[derive(Default)]
pub struct Typeface {
    glyphs: BTreeMap<(i32, char), Glyph>,
    kept_pixels: usize,
}

impl Typeface {
    /// Draws one line with the top of its capitals at `y`, and returns its width.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        (x, y): (i32, i32),
        text: &str,
        style: TextStyle,
    ) -> i32 {
        let width = self.width(text, style.size);
        let shadow =
            (Rgba(0, 0, 0, 200).faded(f64::from(style.colour.3) / 255.0), style.size / 14 + 1);
        for (colour, offset) in
            style.shadow.then_some(shadow).into_iter().chain([(style.colour, 0)])
        {
            let mut x = style.left_edge(x, width).saturating_add(offset);
            for character in text.chars() {
                let glyph = self.glyph(character, style.size);
                glyph.draw(canvas, x, y.saturating_add(offset), colour);
                x = x.saturating_add(glyph.advance);
            }
        }
        width
    }

    pub fn width(&mut self, text: &str, size: i32) -> i32 {
        text.chars().map(|c| self.glyph(c, size).advance).fold(0, i32::saturating_add)
    }

    /// Splits off the first line that fits in `width`, at a line break or a space if it can.
    /// The line holds at least one character, if the text does.
    pub fn wrap<'a>(&mut self, text: &'a str, size: i32, width: i32) -> (&'a str, &'a str) {
        let (mut used, mut last_space) = (0, None);
        for (index, character) in text.char_indices() {
            if character == '\n' {
                return (&text[..index], &text[index + 1..]);
            }
            if character == ' ' && index > 0 {
                last_space = Some(index);
            }
            used = self.glyph(character, size).advance.saturating_add(used);
            if used > width && index > 0 {
                let (line, rest) = text.split_at(last_space.unwrap_or(index));
                return (line, rest.trim_start_matches(' '));
            }
        }
        (text, "")
    }

    fn glyph(&mut self, character: char, size: i32) -> &Glyph {
        if self.kept_pixels > MAX_KEPT_PIXELS {
            *self = Typeface::default();
        }
        let size = size.clamp(MIN_SIZE, MAX_SIZE);
        self.glyphs.entry((size, character)).or_insert_with(|| {
            let glyph = Glyph::new(character, size);
            self.kept_pixels += glyph.pixel_count();
            glyph
        })
    }
}
