//! A canvas measured in units that grow with it, so that one layout serves every size.

use crate::text::{MapFont, TextStyle, Typeface};
use cub3d_render::{Canvas, Rect, Rgba, palette};
use std::fmt::{Display, Write};

/// The smallest view that the layout is made for. There a unit is one pixel.
const SMALLEST_VIEW: (f64, f64) = (640.0, 360.0);
/// On a larger view the HUD takes this much of the share that it has on the smallest.
const LARGE_VIEW_SHARE: f64 = 0.8;
/// Behind what is read instead of the game, and not beside it.
pub const SOLID_PANEL: Rgba = Rgba(7, 13, 21, 250);

pub struct Sheet<'a> {
    pub canvas: Canvas<'a>,
    pub bounds: Rect,
    pub typeface: &'a mut Typeface,
    /// Where text is formatted.
    line: &'a mut String,
    unit: f64,
}

impl<'a> Sheet<'a> {
    pub fn new(canvas: &'a mut Canvas, typeface: &'a mut Typeface, line: &'a mut String) -> Self {
        let bounds = canvas.bounds();
        let fit = fit(bounds);
        let unit = fit.min(1.0).max(fit * LARGE_VIEW_SHARE);
        Sheet { canvas: canvas.view(bounds), bounds, typeface, line, unit }
    }

    /// For what is read instead of the game: it keeps its whole share of a large view.
    pub fn enlarged(self) -> Self {
        Sheet { unit: fit(self.bounds), ..self }
    }

    /// Units as pixels; at least one.
    pub fn px(&self, units: i32) -> i32 {
        ((f64::from(units) * self.unit).round() as i32).max(1)
    }

    pub fn style(&self, units: i32, colour: Rgba) -> TextStyle {
        TextStyle::new(self.px(units), colour)
    }

    /// The point that is `share` of the way down the view's middle.
    pub fn down_the_middle(&self, share: f64) -> (i32, i32) {
        (self.bounds.width / 2, (f64::from(self.bounds.height) * share) as i32)
    }

    pub fn panel(&mut self, rect: Rect) {
        self.canvas.panel(rect, self.px(6), palette::PANEL);
    }

    /// Returns its width.
    pub fn text(&mut self, at: (i32, i32), text: impl Display, style: TextStyle) -> i32 {
        self.text_in(None, at, text, style)
    }

    /// Ends with an ellipsis where it would be wider than `room`. Returns its width.
    pub fn fitted(&mut self, at: (i32, i32), room: i32, text: &str, style: TextStyle) -> i32 {
        if self.typeface.width(text, style.size) <= room {
            return self.text(at, text, style);
        }
        let mut used = self.typeface.width("…", style.size);
        let end = text.char_indices().find(|&(start, letter)| {
            used += self.typeface.width(&text[start..][..letter.len_utf8()], style.size);
            used > room
        });
        self.text(at, format_args!("{}…", &text[..end.map_or(0, |(start, _)| start)]), style)
    }

    /// Like `text`, in a map's font if there is one.
    pub fn text_in(
        &mut self,
        font: Option<MapFont>,
        at: (i32, i32),
        text: impl Display,
        style: TextStyle,
    ) -> i32 {
        self.line.clear();
        write!(self.line, "{text}").expect("a string takes any text");
        let Some(font) = font else {
            return self.typeface.draw(&mut self.canvas, at, self.line, style);
        };
        font.draw(&mut self.canvas, at, self.line, style);
        font.width(self.line, style.size)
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

/// How many times the smallest view fits in this one.
fn fit(view: Rect) -> f64 {
    (f64::from(view.width) / SMALLEST_VIEW.0).min(f64::from(view.height) / SMALLEST_VIEW.1)
}
