//! How the round stands, at the top of a view: its clock, the leading scores, the flags,
//! and a boss's health.

use crate::text::{Align, glyph};
use crate::ui::{Hud, Ui};
use cub3d_render::{Canvas, Rect, Rgba, palette};
use std::fmt::Display;

/// The widest that a badge's words are drawn, in units.
const BADGE_WIDTH: i32 = 120;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub clock: String,
    /// The clock is about to run out.
    pub urgent: bool,
    /// The points of two rivals, on either side of the clock.
    pub sides: Option<[(u32, Rgba); 2]>,
    pub caption: String,
    /// Each side's flag, below its points.
    pub flags: Option<[Badge; 2]>,
}

/// A few words about a flag.
#[derive(Clone, Debug, PartialEq)]
pub struct Badge {
    pub text: String,
    pub colour: Rgba,
    /// The flag is not at home.
    pub urgent: bool,
}

impl Hud {
    /// `share` is what is left of its health. The gauge has a segment for each phase.
    pub fn draw_boss(&mut self, canvas: &mut Canvas, name: &str, share: f64, phases: u8) {
        let ui = &mut self.ui(canvas);
        let width = ui.px(260).min(ui.bounds.width / 2);
        let plate = Rect { y: ui.px(8), ..ui.bounds.centred(width, ui.px(26)) };
        let inner = plate.inset(ui.px(4));
        ui.canvas.panel(plate, ui.px(4), palette::PANEL);
        let style = ui.style(8, palette::TEXT).aligned(Align::Centre);
        ui.fitted((ui.bounds.width / 2, inner.y), inner.width, name, style);
        let gauge = Rect { y: inner.bottom() - ui.px(6), height: ui.px(6), ..inner };
        ui.gauge(gauge, phases.max(1).into(), share, palette::DANGER);
    }

    pub fn draw_standing(&mut self, canvas: &mut Canvas, standing: &Standing) {
        let ui = &mut self.ui(canvas);
        let (middle, side) = (ui.bounds.width / 2, ui.px(34));
        let width = ui.width(&standing.clock, ui.style(11, palette::TEXT)) + ui.px(16);
        let width = width.max(ui.px(60));
        let face = Rect::new(middle - width / 2, ui.px(8), width, ui.px(22));
        figure(
            ui,
            face,
            &standing.clock,
            if standing.urgent { palette::WARNING } else { palette::TEXT },
        );
        let places = [face.x - side - 2, face.right() + 2].map(|x| Rect { x, width: side, ..face });
        for ((points, colour), place) in standing.sides.into_iter().flatten().zip(places) {
            figure(ui, place, points, palette::TEXT);
            ui.canvas.fill(Rect { y: place.bottom(), height: ui.px(2), ..place }, colour);
        }
        let mut y = face.bottom() + ui.px(4);
        if let Some([left, right]) = &standing.flags {
            left.draw(ui, (middle - 1, y), Align::Right);
            y = right.draw(ui, (middle + 1, y), Align::Left);
        }
        let style = ui.style(8, palette::TEXT).aligned(Align::Centre).shadowed();
        ui.fitted((middle, y + ui.px(3)), ui.bounds.width, &standing.caption, style);
    }
}

fn figure(ui: &mut Ui, place: Rect, text: impl Display, colour: Rgba) {
    let style = ui.style(11, colour).aligned(Align::Centre);
    let at = place.centred(0, style.size);
    ui.canvas.fill(place, palette::PANEL);
    ui.text((at.x, at.y), text, style);
}

impl Badge {
    /// Returns the y below it.
    fn draw(&self, ui: &mut Ui, (x, y): (i32, i32), align: Align) -> i32 {
        let style = ui.style(7, if self.urgent { palette::TEXT } else { palette::DIM });
        let (room, padding, indent) = (ui.px(BADGE_WIDTH), ui.px(4), ui.px(15));
        let width = indent + ui.width(&self.text, style).min(room) + padding;
        let plate = Rect::new(style.aligned(align).left_edge(x, width), y, width, ui.px(15));
        ui.canvas.fill(plate, palette::PANEL);
        if self.urgent {
            ui.canvas.outline(plate, ui.px(1), self.colour);
        }
        ui.text((plate.x + padding, y + padding), glyph::FLAG, ui.style(7, self.colour));
        ui.fitted((plate.x + indent, y + padding), room, &self.text, style);
        plate.bottom()
    }
}
