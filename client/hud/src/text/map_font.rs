//! A map's font: a picture for each character.

use super::TextStyle;
use cub3d_protocol::level::Font;
use cub3d_render::stamp::{Area, Tint};
use cub3d_render::texture::Texture;
use cub3d_render::{Art, Canvas};

/// The widest that a glyph is drawn, as a multiple of its height.
const MAX_ASPECT: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct MapFont<'a> {
    pub font: &'a Font,
    pub art: &'a Art,
}

impl<'a> MapFont<'a> {
    pub fn draw(self, canvas: &mut Canvas, (x, y): (i32, i32), text: &str, style: TextStyle) {
        let mut left = f64::from(style.left_edge(x, self.width(text, style.size)));
        for (picture, width) in text.chars().map(|character| self.glyph(character, style.size)) {
            if let Some(picture) = picture {
                let area = Area { left, top: y.into(), width, height: style.size.into() };
                canvas.picture(self.art, picture, area, Tint::Solid(style.colour.pixel()));
            }
            left += width;
        }
    }

    pub fn width(self, text: &str, size: i32) -> i32 {
        text.chars().map(|character| self.glyph(character, size).1).sum::<f64>() as i32
    }

    /// A character's picture and width. One that the font lacks is skipped, but words stay apart.
    fn glyph(self, character: char, size: i32) -> (Option<&'a Texture>, f64) {
        let found = self.font.glyphs.binary_search_by_key(&character, |(glyph, _)| *glyph);
        let picture = found.ok().and_then(|index| self.art.texture(self.font.glyphs[index].1));
        let aspect = picture.map_or(if character == ' ' { 0.5 } else { 0.0 }, Texture::aspect);
        (picture, (aspect.min(MAX_ASPECT) * f64::from(size)).round())
    }
}
