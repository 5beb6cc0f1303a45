//! Other players: their names over their heads, who killed whom, and how the round stands.

use super::sheet::Sheet;
use crate::text::{Align, strokes};
use cub3d_render::camera::Projection;
use cub3d_render::{Camera, Rect, Rgba, palette};

/// A name floats this many walls above the eye.
const TAG_HEIGHT: f64 = 0.3;
const NEAREST_TAG: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColouredName<'a> {
    pub text: &'a str,
    pub colour: Rgba,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NameTag<'a> {
    pub name: ColouredName<'a>,
    /// In cells.
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KillLine<'a> {
    pub killer: Option<ColouredName<'a>>,
    pub victim: ColouredName<'a>,
    /// One of them plays on this screen.
    pub highlighted: bool,
    pub opacity: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing<'a> {
    pub clock: &'a str,
    /// The clock is about to run out.
    pub urgent: bool,
    /// The kills of two rivals, on either side of the clock.
    pub sides: Option<[(u32, Rgba); 2]>,
    pub caption: &'a str,
}

impl NameTag<'_> {
    pub(super) fn draw(&self, sheet: &mut Sheet, camera: &Camera) {
        let Rect { width, height, .. } = sheet.bounds;
        let projection = Projection::new(camera, width as usize, height as usize);
        let (depth, aside) = projection.locate(self.x, self.y);
        if depth < NEAREST_TAG || (aside / depth * projection.focal).abs() > f64::from(width) {
            return;
        }
        let pixels = |cells: f64| (cells / depth * projection.focal) as i32;
        let style = sheet.style(8, palette::TEXT).aligned(Align::Centre);
        let (x, y) = (width / 2 + pixels(aside), height / 2 - pixels(TAG_HEIGHT) - sheet.px(16));
        let across = sheet.typeface.width(self.name.text, style.size) + sheet.px(8);
        let plate = Rect::new(x - across / 2, y.max(0), across, sheet.px(14));
        sheet.canvas.fill(plate, palette::PANEL);
        sheet
            .canvas
            .fill(Rect { y: plate.bottom(), height: sheet.px(2), ..plate }, self.name.colour);
        sheet.text((x, plate.y + sheet.px(3)), self.name.text, style);
    }
}

/// Down from the upper left corner, clear of the round's clock.
pub fn kill_feed<'a>(sheet: &mut Sheet, kills: impl Iterator<Item = KillLine<'a>>) {
    let (size, gap, widest) = (sheet.px(8), sheet.px(5), sheet.px(105));
    let mut row = Rect::new(sheet.px(10), sheet.px(10), 0, sheet.px(16));
    let mut bytes = [0; 4];
    let gun = &*strokes::KILL.encode_utf8(&mut bytes);
    for kill in kills {
        let mark = ColouredName {
            text: if kill.killer.is_some() { gun } else { "×" },
            colour: palette::TEXT,
        };
        let parts = [kill.killer, Some(mark), Some(kill.victim)];
        let parts = parts.iter().flatten();
        let widths = parts.clone().map(|it| sheet.typeface.width(it.text, size).min(widest) + gap);
        row.width = widths.sum::<i32>() + gap;
        sheet.canvas.fill(row, palette::PANEL.faded(kill.opacity));
        if kill.highlighted {
            sheet.canvas.outline(row, sheet.px(1), palette::TEXT.faded(0.7 * kill.opacity));
        }
        let (mut x, y) = (row.x + gap, row.centred(0, size).y);
        for part in parts {
            let style = sheet.style(8, part.colour.legible().faded(kill.opacity));
            x += sheet.fitted((x, y), widest, part.text, style) + gap;
        }
        row.y += row.height + sheet.px(2);
    }
}

impl Standing<'_> {
    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let (middle, width, side) = (sheet.bounds.width / 2, sheet.px(60), sheet.px(34));
        let face = Rect::new(middle - width / 2, sheet.px(8), width, sheet.px(22));
        let mut figure = |place: Rect, text: &dyn std::fmt::Display, colour| {
            let style = sheet.style(11, colour).aligned(Align::Centre);
            let at = place.centred(0, style.size);
            sheet.canvas.fill(place, palette::PANEL);
            sheet.text((at.x, at.y), text, style);
        };
        figure(face, &self.clock, if self.urgent { palette::WARNING } else { palette::TEXT });
        let places = [face.x - side - 2, face.right() + 2].map(|x| Rect { x, width: side, ..face });
        let sides = || self.sides.into_iter().flatten().zip(places);
        sides().for_each(|((kills, _), place)| figure(place, &kills, palette::TEXT));
        for ((_, colour), place) in sides() {
            sheet.canvas.fill(Rect { y: place.bottom(), height: sheet.px(2), ..place }, colour);
        }
        let style = sheet.style(8, palette::TEXT).aligned(Align::Centre).shadowed();
        sheet.text((middle, face.bottom() + sheet.px(7)), self.caption, style);
    }
}
