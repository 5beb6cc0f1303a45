//! Shaping: a line's characters to glyphs, from left to right, each in a font that has it.

use super::glyph::{CAPITAL_HEIGHT, Glyph, Lettering, SYMBOLS};
use damascene_fonts_jetbrains_mono::JETBRAINS_MONO_VARIABLE;
use harfrust::{Buffer, Direction, Feature, Font, ShapeOptions, ShaperFont, Tag};
use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::sync::Arc;
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

/// A line is cut after this many bytes, which is more than a view or a chat message holds.
pub const MAX_LINE_BYTES: usize = 1024;
/// Once the cached lines have this many bytes of text, the cache starts afresh.
pub const MAX_CACHED_BYTES: usize = 64 << 10;
/// Further fonts are ignored. Unicode has fewer scripts than this.
const MAX_FONTS: usize = 256;
/// Further missing characters are not reported until their line is shaped again.
pub const MAX_MISSING: usize = 4096;
/// Stands for a font's number, where the `Lettering` draws.
const LETTERING: usize = usize::MAX;
/// A longer word is given to the `Lettering` in pieces, so that a line can wrap within it.
const MAX_WORD_BYTES: usize = 48;
/// The built-in font's advances, in capital heights. It is monospaced, but we narrow its space.
const LETTER_WIDTH: f32 = 0.8;
const SPACE_WIDTH: f32 = 0.5;
/// The built-in font's weight. Any bolder, and the stems of `m` and `ш` run together.
const WEIGHT: f32 = 480.0;

/// Lengths are in capital heights, so one shaping serves every size.
#[derive(Clone, Copy)]
pub struct ShapedGlyph {
    pub glyph: Glyph,
    /// The first byte of the characters that cannot be split, such as a letter and its marks.
    pub cluster: usize,
    pub right_to_left: bool,
    pub advance: f32,
    /// Right and up from the pen.
    pub offset: [f32; 2],
}

pub struct Shaper {
    /// The built-in font, and then the fallbacks.
    pub fonts: Vec<Font>,
    pub lettering: Option<Box<dyn Lettering>>,
    pub missing: BTreeSet<char>,
    lines: HashMap<String, Arc<[ShapedGlyph]>>,
    pub cached_bytes: usize,
}

impl Default for Shaper {
    fn default() -> Shaper {
        let font = Font::new(JETBRAINS_MONO_VARIABLE, 0).expect("the built-in font is valid");
        let fonts = vec![font.instance_builder().variations([("wght", WEIGHT)]).build()];
        let (lettering, missing, lines, cached_bytes) = Default::default();
        Shaper { fonts, lettering, missing, lines, cached_bytes }
    }
}

impl Shaper {
    pub fn add_font(&mut self, bytes: Vec<u8>, index: u32) {
        if self.fonts.len() < MAX_FONTS {
            self.fonts.extend(Font::new(bytes, index));
            self.lines.clear();
        }
    }

    pub fn shape(&mut self, text: &str) -> Arc<[ShapedGlyph]> {
        let text = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
        if let Some(glyphs) = self.lines.get(text) {
            return glyphs.clone();
        }
        if self.cached_bytes > MAX_CACHED_BYTES {
            (self.lines, self.cached_bytes) = Default::default();
        }
        self.cached_bytes += text.len();
        let glyphs = self.shape_simple(text).unwrap_or_else(|| self.shape_complex(text).into());
        self.lines.entry(text.to_owned()).or_insert(glyphs).clone()
    }

    /// Most lines are only symbols and whole letters of the built-in font, and need no shaper.
    fn shape_simple(&self, text: &str) -> Option<Arc<[ShapedGlyph]>> {
        let charmap = self.fonts[0].charmap();
        let glyphs = text.char_indices().map(|(cluster, character)| {
            let (glyph, advance) = match SYMBOLS.iter().position(|it| it.0 == character) {
                Some(index) => (Glyph::Symbol(index), SYMBOLS[index].1 * 0.0875 + 0.3),
                None if !character.is_ascii() && is_attached(character) => return None,
                None => {
                    let glyph = Glyph::Outline { font: 0, id: charmap.map_unicode(character)? };
                    (glyph, built_in_advance(character))
                }
            };
            Some(ShapedGlyph { glyph, cluster, right_to_left: false, advance, offset: [0.0; 2] })
        });
        glyphs.collect()
    }

    fn shape_complex(&mut self, text: &str) -> Vec<ShapedGlyph> {
        let bidi = ParagraphBidiInfo::new(text, Some(base_direction(text)));
        let (levels, visual_runs) = bidi.visual_runs(0..text.len());
        let mut glyphs = Vec::new();
        for range in visual_runs {
            let right_to_left = levels[range.start].is_rtl();
            let mut runs = self.font_runs(text, range);
            if right_to_left {
                runs.reverse();
            }
            for (range, font) in runs {
                match self.lettering.as_deref().filter(|_| font == LETTERING) {
                    Some(lettering) => glyphs.extend(words(lettering, text, range, right_to_left)),
                    None => self.shape_run(text, range, font, right_to_left, &mut glyphs),
                }
            }
        }
        glyphs
    }

    /// Splits part of a line wherever its font or its script changes.
    fn font_runs(&mut self, text: &str, range: Range<usize>) -> Vec<(Range<usize>, usize)> {
        let (mut runs, mut run_script) = (Vec::<(Range<usize>, usize)>::new(), None);
        for (index, character) in text[range.clone()].char_indices() {
            let start = range.start + index;
            let font = self.font_for(character, runs.last().map_or(0, |(_, font)| *font));
            let script = Some(character.script())
                .filter(|it| !matches!(it, Script::Common | Script::Inherited | Script::Unknown));
            let same_script = script.zip(run_script).is_none_or(|(new, old)| new == old);
            let end = start + character.len_utf8();
            match runs.last_mut() {
                Some((run, run_font)) if *run_font == font && same_script => run.end = end,
                _ => runs.push((start..end, font)),
            }
            run_script = script.or(run_script);
        }
        runs
    }

    /// The built-in font comes first, and then the `previous` character's, to keep a word whole.
    fn font_for(&mut self, character: char, previous: usize) -> usize {
        if character.is_whitespace() || character.is_control() {
            return 0;
        } else if is_attached(character) {
            return previous;
        }
        let has = |font: usize, it: char| {
            self.fonts.get(font).is_some_and(|font| font.charmap().map_unicode(it).is_some())
        };
        // The shaper builds a letter such as `ѝ` from its parts.
        let is_built_in = has(0, character) || character.nfd().all(|part| has(0, part));
        let mut fallbacks = [previous].into_iter().chain(1..self.fonts.len());
        let found = if is_built_in { Some(0) } else { fallbacks.find(|it| has(*it, character)) };
        let found = found.or(self.lettering.as_ref().map(|_| LETTERING));
        if found.is_none() && self.missing.len() < MAX_MISSING {
            self.missing.insert(character);
        }
        found.unwrap_or(0)
    }

    fn shape_run(
        &self,
        text: &str,
        range: Range<usize>,
        font: usize,
        right_to_left: bool,
        glyphs: &mut Vec<ShapedGlyph>,
    ) {
        let mut buffer = Buffer::new();
        for (index, character) in text[range.clone()].char_indices() {
            let character = if character.is_whitespace() { ' ' } else { character };
            buffer.push(character.into(), (range.start + index) as u32);
        }
        // Arabic letters join across a change of font.
        buffer.set_pre_context(&text[..range.start]);
        buffer.set_post_context(&text[range.end..]);
        buffer.set_direction(
            [Direction::LeftToRight, Direction::RightToLeft][right_to_left as usize],
        );
        buffer.guess_segment_properties();
        // The built-in font would turn `->` and the like into ligatures for programmers.
        let features = [Feature::new(Tag::new(b"calt"), (font > 0).into(), ..)];
        let options = ShapeOptions::new().features(&features);
        if harfrust::shape(&ShaperFont::new(&self.fonts[font]), &mut buffer, options).is_err() {
            return;
        }
        let scale = (f32::from(self.fonts[font].units_per_em()) * CAPITAL_HEIGHT).recip();
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let cluster = info.cluster as usize;
            let advance = match text[cluster..].chars().next() {
                Some(character) if font == 0 && position.x_advance > 0 => {
                    built_in_advance(character)
                }
                _ => position.x_advance as f32 * scale,
            };
            let glyph = Glyph::Outline { font, id: info.glyph_id.into() };
            let offset = [position.x_offset, position.y_offset].map(|it| it as f32 * scale);
            glyphs.push(ShapedGlyph { glyph, cluster, right_to_left, advance, offset });
        }
    }
}

/// A glyph for each word, since letters may join within one. A Chinese character counts as a word.
fn words(
    lettering: &dyn Lettering,
    text: &str,
    Range { mut start, end }: Range<usize>,
    right_to_left: bool,
) -> Vec<ShapedGlyph> {
    let mut glyphs = Vec::new();
    while start < end {
        let rest = &text[start..end];
        let rest = &rest[..rest.floor_char_boundary(MAX_WORD_BYTES)];
        let bytes = unicode_linebreak::linebreaks(rest).next().map_or(rest.len(), |(at, _)| at);
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&rest[..bytes]);
        let advance = lettering.width(&rest[..bytes]) / CAPITAL_HEIGHT;
        let (glyph, offset) = (Glyph::Word { bytes, hash }, [0.0; 2]);
        glyphs.push(ShapedGlyph { glyph, cluster: start, right_to_left, advance, offset });
        start += bytes;
    }
    if right_to_left {
        glyphs.reverse();
    }
    glyphs
}

fn built_in_advance(character: char) -> f32 {
    if character.is_whitespace() { SPACE_WIDTH } else { LETTER_WIDTH }
}

/// Whether a character is an accent, or has no glyph, and so takes the font of the one before it.
fn is_attached(character: char) -> bool {
    use BidiClass::*;
    character.script() == Script::Inherited
        || matches!(bidi_class(character), BN | LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI)
        || matches!(character, '\u{200E}' | '\u{200F}')
}

/// The direction of most of a line's letters. Unicode's own rule takes the first letter's, which
/// would reverse an English sentence that starts with an Arabic name.
fn base_direction(text: &str) -> Level {
    let votes = text.chars().map(|character| match bidi_class(character) {
        BidiClass::L => -1,
        BidiClass::R | BidiClass::AL => 1,
        _ => 0,
    });
    if votes.sum::<i32>() > 0 { Level::rtl() } else { Level::ltr() }
}
