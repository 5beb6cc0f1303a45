//! Lines of text in any script: drawn, measured, wrapped and cut.

pub mod glyph;
mod shape;
#[cfg(test)]
mod tests;

use cub3d_render::{Canvas, Rect, Rgba};
use glyph::GlyphCache;
use shape::{MAX_LINE_BYTES, Shaper};
use std::borrow::Cow;

/// A capital's height in pixels is kept within these.
const MIN_SIZE: i32 = 5;
const MAX_SIZE: i32 = 512;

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
    /// A drop shadow, for text with no panel behind it.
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

    /// The distance from one line to the next, with room for accents and tails.
    pub fn line_height(self) -> i32 {
        self.size * 7 / 4
    }

    pub fn left_edge(self, x: i32, width: i32) -> i32 {
        x.saturating_sub(match self.align {
            Align::Left => 0,
            Align::Centre => width / 2,
            Align::Right => width,
        })
    }
}

/// The fonts and their caches. A `size` is a capital's height in pixels.
#[derive(Default)]
pub struct Typeface {
    pub shaper: Shaper,
    glyphs: GlyphCache,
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
        let (line, size) = (self.shaper.shape(text), style.size);
        let width: i32 = line.iter().map(|it| pixels(it.advance, size)).sum();
        // Accents and tails get this margin, and what is stacked any higher is clipped.
        let (left, margin) = (style.left_edge(x, width), size / 2 + 1);
        let clip = Rect::new(left, y, width, size).inset(-margin);
        let (canvas, shadow) = (&mut canvas.view(clip), Rgba(0, 0, 0, 200));
        let shadow = (shadow.faded(f64::from(style.colour.3) / 255.0), size / 14 + 1);
        for (colour, shift) in style.shadow.then_some(shadow).into_iter().chain([(style.colour, 0)])
        {
            let mut pen = left - clip.x.max(0) + shift;
            let baseline = y + size - clip.y.max(0) + shift;
            for glyph in line.iter() {
                let [right, up] = glyph.offset.map(|it| pixels(it, size));
                let mask =
                    self.glyphs.mask(&self.shaper, glyph.glyph, &text[glyph.cluster..], size);
                canvas.mask((pen + right, baseline - up), mask, colour);
                pen += pixels(glyph.advance, size);
            }
        }
        width
    }

    pub fn width(&mut self, text: &str, size: i32) -> i32 {
        self.shaper.shape(text).iter().map(|it| pixels(it.advance, size)).sum()
    }

    /// How far from the line's left edge a caret stands, if it comes before the byte `index`.
    pub fn caret(&mut self, text: &str, size: i32, index: usize) -> i32 {
        let line = self.shaper.shape(text);
        let before = line.iter().map(|it| it.cluster).filter(|cluster| *cluster < index).max();
        let mut cluster = (0..line.len()).filter(|at| line[*at].cluster == before.unwrap_or(0));
        let Some(first) = cluster.next() else { return 0 };
        let is_at_right = line[first].right_to_left != before.is_some();
        let passed = if is_at_right { cluster.next_back().unwrap_or(first) + 1 } else { first };
        line[..passed].iter().map(|it| pixels(it.advance, size)).sum()
    }

    /// Splits off the first line that fits in `width`, where Unicode allows a break if it can.
    /// The line holds at least one letter, if the text does.
    pub fn wrap<'a>(&mut self, text: &'a str, size: i32, width: i32) -> (&'a str, &'a str) {
        let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
        let end = self.overflow(line, size, width, 1);
        if end == line.len() {
            return (line, rest);
        }
        let breaks = unicode_linebreak::linebreaks(line).map(|(index, _)| index);
        let end = breaks.take_while(|it| line[..*it].trim_end().len() <= end).last().unwrap_or(end);
        (line[..end].trim_end(), if end == line.len() { rest } else { &text[end..] })
    }

    /// The text, cut and ended with an ellipsis if it is wider than `width`.
    pub fn ellipsize<'a>(&mut self, text: &'a str, size: i32, width: i32) -> Cow<'a, str> {
        let (mut kept, mut shown) = (text, Cow::Borrowed(text));
        let mut room = width - self.width("…", size);
        // A second cut may be needed, since an Arabic letter is wider at the end of a word.
        while !kept.is_empty() && self.width(&shown, size) > width {
            room = room.min(self.width(kept, size) - 1);
            kept = &kept[..self.overflow(kept, size, room, 0)];
            shown = format!("{}…", kept.trim_end()).into();
        }
        shown
    }

    /// The start of the first cluster, from the byte `from`, that does not fit in `width`.
    fn overflow(&mut self, text: &str, size: i32, width: i32, from: usize) -> usize {
        let (mut glyphs, mut used) = (self.shaper.shape(text).to_vec(), 0);
        glyphs.sort_by_key(|it| it.cluster);
        let first = glyphs.iter().find(|it| {
            used += pixels(it.advance, size);
            used > width && it.cluster >= from
        });
        first.map_or(text.floor_char_boundary(MAX_LINE_BYTES), |it| it.cluster)
    }
}

/// Glyphs stand on whole pixels, which keeps them sharp.
fn pixels(capital_heights: f32, size: i32) -> i32 {
    (capital_heights * size as f32).round() as i32
}
