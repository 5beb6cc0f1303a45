//! Glyphs as pixels: the fonts' outlines, hinted so that they are sharp, and the HUD's symbols.

use super::shape::Shaper;
use cub3d_render::{Mask, Rect};
use skrifa::font::glyph::outline::PathElement;
use skrifa::{DrawMemory, GlyphId, HintOptions, RasterTarget, ScalerFont};
use std::collections::HashMap;
use zeno::{Cap, Command, Fill, Join, PathData, Point, Stroke, Style};

/// The height of the built-in font's capitals, in ems. All fonts are drawn with the same em.
pub const CAPITAL_HEIGHT: f32 = 0.73;
/// Past this many pixels, which take 16 MiB, the cache of glyphs starts afresh.
pub const MAX_CACHED_PIXELS: usize = 4 << 20;
/// What a glyph's entry, and a font that is set up for one size, count for towards that limit.
const GLYPH_OVERHEAD: usize = 16;
const SCALER_OVERHEAD: usize = 8192;

// The HUD's symbols, at private-use characters.
pub const HEALTH: char = '\u{E000}';
pub const ARMOR: char = '\u{E001}';
pub const AMMO: char = '\u{E002}';
pub const HIT: char = '\u{E003}';
pub const KILL: char = '\u{E004}';
pub const FLAG: char = '\u{E005}';
pub const BASE: char = '\u{E006}';
pub const MARKER: char = '\u{E007}';

/// Each symbol's character, width and strokes as an SVG path, in tenths of a capital's height.
pub const SYMBOLS: [(char, f32, &str); 8] = [
    (HEALTH, 10.0, "M3 0H7V3H10V7H7V10H3V7H0V3H3Z"),
    (ARMOR, 8.0, "M0 1L4 0L8 1V6L4 10L0 6Z"),
    (AMMO, 7.0, "M0 10V2L1 0L2 2V10Z M5 10V2L6 0L7 2V10Z"),
    (HIT, 10.0, "M0 0L3 3 M10 0L7 3 M0 10L3 7 M10 10L7 7"),
    (KILL, 13.0, "M0 1H13V4H6L4 10H0L2 4H0 M1 2H13 M1 3H13 M4 4L1 10"),
    (FLAG, 9.0, "M0 10V0H9V5H0 M0 1H9 M0 2H9 M0 3H9 M0 4H9"),
    (BASE, 10.0, "M0 10V4L5 0L10 4V10Z"),
    (MARKER, 10.0, "M5 0L10 5L5 10L0 5Z M5 4V6 M4 5H6"),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Glyph {
    /// Font 0 is the built-in one.
    Outline { font: usize, id: GlyphId },
    /// An index in `SYMBOLS`.
    Symbol(usize),
    /// A word that the `Lettering` draws whole, by its length and hash. It starts at its cluster.
    Word { bytes: usize, hash: u64 },
}

/// Draws words in fonts whose files cannot be had, as a browser's cannot.
pub trait Lettering: Send {
    /// In ems.
    fn width(&self, word: &str) -> f32;
    /// `em` is in pixels, and the mask's origin is on the baseline.
    fn draw(&self, word: &str, em: f32) -> Mask;
}

#[derive(Default)]
pub struct GlyphCache {
    masks: HashMap<(Glyph, i32), Mask>,
    scalers: HashMap<(usize, i32), ScalerFont>,
    pub pixels: usize,
}

impl GlyphCache {
    /// The mask's origin is on the baseline. `text` runs from the glyph's cluster, and `size` is a
    /// capital's height in pixels.
    pub fn mask(&mut self, shaper: &Shaper, glyph: Glyph, text: &str, size: i32) -> &Mask {
        let (Shaper { fonts, lettering, .. }, em) = (shaper, size as f32 / CAPITAL_HEIGHT);
        if self.pixels > MAX_CACHED_PIXELS {
            *self = GlyphCache::default();
        }
        self.masks.entry((glyph, size)).or_insert_with(|| {
            let mask = match glyph {
                Glyph::Symbol(index) => symbol(SYMBOLS[index].2, size),
                Glyph::Word { bytes, .. } => {
                    lettering.as_ref().expect("it measured the word").draw(&text[..bytes], em)
                }
                Glyph::Outline { font, id } => {
                    let scaler = self.scalers.entry((font, size)).or_insert_with(|| {
                        self.pixels += SCALER_OVERHEAD;
                        ScalerFont::hinted(fonts[font].clone(), em, hinting(font))
                    });
                    outline(scaler, id)
                }
            };
            self.pixels += mask.pixel_count() + GLYPH_OVERHEAD;
            mask
        })
    }
}

/// The built-in font's stems are snapped to whole pixels both ways. That would clog the denser
/// scripts of other fonts, which are snapped only up and down.
fn hinting(font: usize) -> HintOptions {
    match font {
        0 => HintOptions::auto().with_target(RasterTarget::Mono),
        _ => HintOptions::auto_fallback().with_target(RasterTarget::Light),
    }
}

/// A glyph that is missing or damaged is blank.
fn outline(scaler: &ScalerFont, id: GlyphId) -> Mask {
    let mut path = Vec::new();
    _ = scaler.outline(id).map(|outline| outline.draw(DrawMemory::Scratch, &mut path));
    let flip = |x: f32, y: f32| Point::new(x, -y);
    let commands = path.into_iter().map(|element| match element {
        PathElement::MoveTo { x, y } => Command::MoveTo(flip(x, y)),
        PathElement::LineTo { x, y } => Command::LineTo(flip(x, y)),
        PathElement::QuadTo { cx0, cy0, x, y } => Command::QuadTo(flip(cx0, cy0), flip(x, y)),
        PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
            Command::CurveTo(flip(cx0, cy0), flip(cx1, cy1), flip(x, y))
        }
        PathElement::Close => Command::Close,
    });
    rasterise(commands, Fill::NonZero.into())
}

/// The points and the pen's width are whole pixels, so upright and level strokes are sharp.
fn symbol(path: &str, size: i32) -> Mask {
    let (pen, size) = (((size + 3) / 8).max(1) as f32, size as f32);
    let snap = |tenths: f32| (tenths * (size - pen) / 10.0).round() + pen / 2.0;
    let place = |point: Point| Point::new(snap(point.x), snap(point.y) - size);
    let commands = path.commands().map(|command| match command {
        Command::MoveTo(point) => Command::MoveTo(place(point)),
        Command::LineTo(point) => Command::LineTo(place(point)),
        other => other,
    });
    rasterise(commands, Stroke::new(pen).cap(Cap::Round).join(Join::Round).into())
}

fn rasterise(path: impl Iterator<Item = Command>, style: Style) -> Mask {
    let (alpha, at) = zeno::Mask::new(&path.collect::<Vec<_>>()).style(style).render();
    Mask::new(Rect::new(at.left, at.top, at.width as i32, at.height as i32), &alpha)
}
