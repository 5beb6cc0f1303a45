//! A canvas measured in units that grow with it, so that one layout serves every size.

use crate::text::glyph::Lettering;
use crate::text::{TextStyle, Typeface};
use cub3d_protocol::level::Font;
use cub3d_render::{Art, Canvas, FloatRect, Light, Rect, Rgba, Texture, Tint};
use std::fmt::Display;

/// The smallest view that the layout is made for. There a unit is one pixel.
const SMALLEST_VIEW: (f64, f64) = (640.0, 360.0);
/// On a larger view the HUD takes this much of the share that it has on the smallest.
const LARGE_VIEW_SHARE: f64 = 0.8;
/// A view that is this much taller than wide is an upright phone's, and shows so many units.
const UPRIGHT_ASPECT: f64 = 1.25;
const UPRIGHT_VIEW: (f64, f64) = (400.0, 680.0);
/// The HUD grows no further than leaves the view this many units.
const TIGHTEST_VIEW: (f64, f64) = (360.0, 280.0);
/// With fewer units across, the parts along the upper edge cannot stand side by side.
const NARROW_WIDTH: i32 = 620;
/// The widest that a name is drawn, in units.
pub const NAME_WIDTH: i32 = 180;
/// The backing of what is read instead of the game, such as a menu.
pub const SOLID_PANEL: Rgba = Rgba(7, 13, 21, 250);

/// Draws all that lies over the world. One serves any number of views and levels, and holds only
/// fonts and caches. Each `draw` method is in the file of the part that it draws.
pub struct Hud {
    typeface: Typeface,
    size: f64,
}

impl Default for Hud {
    fn default() -> Hud {
        Hud { typeface: Typeface::default(), size: 1.0 }
    }
}

impl Hud {
    /// Scales all but menus, as far as a view has room. The usual size is 1.
    pub fn set_size(&mut self, size: f64) {
        self.size = size;
    }

    /// The characters that were drawn as boxes, for want of a font, since the last call. A line
    /// reports them when it is first drawn, and not in every frame.
    pub fn take_missing_characters(&mut self) -> Vec<char> {
        std::mem::take(&mut self.typeface.shaper.missing).into_iter().collect()
    }

    /// Adds a fallback font: an OpenType file, and which of its faces. Other bytes are ignored.
    pub fn add_font(&mut self, bytes: Vec<u8>, index: u32) {
        self.typeface.shaper.add_font(bytes, index);
    }

    /// Has what no font holds drawn by somebody else. Call it before anything is drawn.
    pub fn fall_back_on(&mut self, lettering: impl Lettering + 'static) {
        self.typeface.shaper.lettering = Some(Box::new(lettering));
    }

    pub(crate) fn ui<'a>(&'a mut self, canvas: &'a mut Canvas) -> Ui<'a> {
        let (bounds, typeface) = (canvas.bounds(), &mut self.typeface);
        let times = fit(bounds, SMALLEST_VIEW);
        let usual = times.min(1.0).max(times * LARGE_VIEW_SHARE);
        let usual = if is_upright(bounds) { fit(bounds, UPRIGHT_VIEW) } else { usual };
        let unit = (usual * self.size).min(fit(bounds, TIGHTEST_VIEW));
        Ui { canvas: canvas.view(bounds), bounds, typeface, unit }
    }
}

/// A canvas with layout units and a typeface: what each part of the HUD draws on.
pub struct Ui<'a> {
    pub canvas: Canvas<'a>,
    pub bounds: Rect,
    pub typeface: &'a mut Typeface,
    unit: f64,
}

impl Ui<'_> {
    /// Enlarges the units for a menu, which keeps its whole share of a large view.
    pub fn enlarged(self) -> Self {
        Ui { unit: fit(self.bounds, SMALLEST_VIEW), ..self }
    }

    /// Enlarges the units until `width` of them fill the view, or its height allows no more.
    pub fn filled_by(self, width: i32) -> Self {
        let across = f64::from(self.bounds.width) / f64::from(width);
        Ui { unit: across.min(f64::from(self.bounds.height) / SMALLEST_VIEW.1), ..self }
    }

    /// Units as pixels; at least one.
    pub fn px(&self, units: i32) -> i32 {
        ((f64::from(units) * self.unit).round() as i32).max(1)
    }

    /// Units as pixels, but no more than leave a margin of so many units on either side.
    pub fn across(&self, units: i32, margin: i32) -> i32 {
        self.px(units).min(self.bounds.width - 2 * self.px(margin))
    }

    pub fn is_upright(&self) -> bool {
        is_upright(self.bounds)
    }

    pub fn is_narrow(&self) -> bool {
        self.bounds.width < self.px(NARROW_WIDTH)
    }

    /// Where the parts in the upper corners start. In a narrow view that is below the round's
    /// standing, and on an upright phone below its row of buttons too.
    pub fn ceiling(&self) -> i32 {
        self.px(match (self.is_upright(), self.is_narrow()) {
            (true, _) => 114,
            (_, true) => 64,
            _ => 10,
        })
    }

    pub fn style(&self, units: i32, colour: Rgba) -> TextStyle {
        TextStyle::new(self.px(units), colour)
    }

    /// The point that is `share` of the way down the view's middle.
    pub fn centre_line(&self, share: f64) -> (i32, i32) {
        (self.bounds.width / 2, (f64::from(self.bounds.height) * share) as i32)
    }

    /// Draws one line with the top of its capitals at `at`, and returns its width.
    pub fn text(&mut self, at: (i32, i32), text: impl Display, style: TextStyle) -> i32 {
        self.text_in(None, at, text, style)
    }

    /// Like `text`, cut with an ellipsis if it is wider than `room`.
    pub fn fitted(&mut self, at: (i32, i32), room: i32, text: &str, style: TextStyle) -> i32 {
        let text = self.typeface.ellipsize(text, style.size, room);
        self.text(at, text, style)
    }

    /// Like `text`, in a map's font if there is one.
    pub fn text_in(
        &mut self,
        font: Option<MapFont>,
        at: (i32, i32),
        text: impl Display,
        style: TextStyle,
    ) -> i32 {
        let text = &text.to_string();
        let Some(font) = font else {
            return self.typeface.draw(&mut self.canvas, at, text, style);
        };
        font.draw(&mut self.canvas, at, text, style);
        font.width(text, style.size)
    }

    pub fn width(&mut self, text: &str, style: TextStyle) -> i32 {
        self.typeface.width(text, style.size)
    }

    pub fn width_in(&mut self, font: Option<MapFont>, text: &str, size: i32) -> i32 {
        font.map_or_else(|| self.typeface.width(text, size), |font| font.width(text, size))
    }

    /// Wraps text within `width`, as far as the view's lower edge. Returns the y below it.
    pub fn paragraph(&mut self, at: (i32, i32), width: i32, text: &str, style: TextStyle) -> i32 {
        let ((x, mut y), mut rest) = (at, text);
        while !rest.is_empty() && y < self.bounds.height {
            let line;
            (line, rest) = self.typeface.wrap(rest, style.size, width);
            self.text((x, y), line, style);
            y += style.line_height();
        }
        y
    }

    pub fn paragraph_height(&mut self, width: i32, text: &str, style: TextStyle) -> i32 {
        let (mut height, mut rest) = (0, text);
        while !rest.is_empty() && height < self.bounds.height {
            rest = self.typeface.wrap(rest, style.size, width).1;
            height += style.line_height();
        }
        height
    }

    /// A row of `segments` lights, lit as far as `share`.
    pub fn gauge(&mut self, rect: Rect, segments: i32, share: f64, colour: Rgba) {
        let gap = self.px(1);
        let lit_to = rect.x + (f64::from(rect.width) * share.clamp(0.0, 1.0)).ceil() as i32;
        let edge = |segment: i32| rect.x + (rect.width + gap) * segment / segments;
        for (x, next) in (0..segments).map(|segment| (edge(segment), edge(segment + 1))) {
            let light = Rect { x, width: next - gap - x, ..rect };
            self.canvas.fill(light, colour.faded(0.18));
            self.canvas.fill(Rect { width: light.width.min(lit_to - x), ..light }, colour);
        }
    }
}

/// How many times a width and a height fit in the view.
fn fit(view: Rect, (width, height): (f64, f64)) -> f64 {
    (f64::from(view.width) / width).min(f64::from(view.height) / height)
}

fn is_upright(view: Rect) -> bool {
    f64::from(view.height) > f64::from(view.width) * UPRIGHT_ASPECT
}

/// The widest that a glyph is drawn, as a multiple of its height.
const MAX_ASPECT: f64 = 4.0;

/// A map's font: a picture for each character.
#[derive(Clone, Copy)]
pub struct MapFont<'a> {
    pub font: &'a Font,
    pub art: &'a Art,
}

impl<'a> MapFont<'a> {
    fn draw(self, canvas: &mut Canvas, (x, y): (i32, i32), text: &str, style: TextStyle) {
        let mut left = f64::from(style.left_edge(x, self.width(text, style.size)));
        for (picture, width) in text.chars().map(|character| self.glyph(character, style.size)) {
            if let Some(picture) = picture {
                let area = FloatRect { left, top: y.into(), width, height: style.size.into() };
                let tint = Tint::Solid(style.colour.pixel());
                canvas.picture(self.art, picture, area, tint, Light::default());
            }
            left += width;
        }
    }

    fn width(self, text: &str, size: i32) -> i32 {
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
