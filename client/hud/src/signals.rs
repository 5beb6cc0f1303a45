//! What the player must notice without looking away from the middle of the view.

use super::sheet::Sheet;
use super::state::{HudState, fading};
use crate::text::{Align, MapFont, strokes};
use cub3d_render::{Rect, Rgba, palette};

const FLASH_SECONDS: f64 = 0.5;
const HURT_FLASH: Rgba = Rgba(255, 0, 0, 75);
const PICKUP_FLASH: Rgba = Rgba(255, 255, 255, 75);
const DEAD_VEIL: Rgba = Rgba(255, 0, 0, 170);
const DEAD_SHADE: Rgba = Rgba(0, 0, 0, 110);
const BLOW_SECONDS: f64 = 1.5;
const HIT_MARKER_SECONDS: f64 = 0.25;

pub fn flashes(sheet: &mut Sheet, state: &HudState) {
    let Sheet { canvas, bounds, .. } = sheet;
    if state.is_dead() {
        canvas.fill(*bounds, if state.flashes { DEAD_VEIL } else { DEAD_SHADE });
    } else if state.flashes {
        canvas.fill(*bounds, HURT_FLASH.faded(fading(state.since_hurt, FLASH_SECONDS)));
        canvas.fill(*bounds, PICKUP_FLASH.faded(fading(state.since_pickup, FLASH_SECONDS)));
    }
}

pub fn crosshair(sheet: &mut Sheet, state: &HudState) {
    let (thickness, length) = (sheet.px(1), sheet.px(4));
    let dot = sheet.bounds.centred(thickness, thickness);
    let (after, before) = (thickness + sheet.px(3), length + sheet.px(3));
    let parts = [
        dot,
        Rect { x: dot.x - before, width: length, ..dot },
        Rect { x: dot.x + after, width: length, ..dot },
        Rect { y: dot.y - before, height: length, ..dot },
        Rect { y: dot.y + after, height: length, ..dot },
    ];
    for part in parts {
        sheet.canvas.fill(part.inset(-1), Rgba(0, 0, 0, 110));
        sheet.canvas.fill(part, palette::TEXT);
    }
    let strength = fading(state.since_hit, HIT_MARKER_SECONDS);
    if strength > 0.0 {
        let style = sheet.style(24, palette::TEXT.faded(2.0 * strength)).shadowed();
        let marker = sheet.bounds.centred(style.size, style.size);
        sheet.text((marker.x, marker.y), strokes::HIT, style);
    }
}

/// An arrowhead on a ring round the crosshair, where up is ahead.
pub fn blows(sheet: &mut Sheet, state: &HudState, yaw_degrees: f64) {
    for blow in state.blows.iter().flatten() {
        let opacity = 2.0 * fading(Some(blow.seconds_ago), BLOW_SECONDS);
        let (sin, cos) = (blow.from_degrees - yaw_degrees).to_radians().sin_cos();
        let ((x, y), unit) = (sheet.down_the_middle(0.5), f64::from(sheet.px(100)) / 100.0);
        let point = |(aside, out): (f64, f64)| {
            let (right, down) = (aside * cos + out * sin, aside * sin - out * cos);
            [f64::from(x) + right * unit, f64::from(y) + down * unit]
        };
        for (rim, colour) in [(1.5, Rgba(0, 0, 0, 150)), (0.0, palette::DANGER)] {
            for side in [-1.0, 1.0] {
                let wing =
                    [(0.0, 78.0 + rim), (side * (26.0 + 3.0 * rim), 58.0 - rim), (0.0, 66.0 - rim)];
                sheet.canvas.triangle(wing.map(point), colour.faded(opacity));
            }
        }
    }
}

pub fn prompt(sheet: &mut Sheet, font: Option<MapFont>, text: &str) {
    let style = sheet.style(9, palette::TEXT).aligned(Align::Centre);
    let (x, y) = sheet.down_the_middle(0.7);
    let width = sheet.width_in(font, text, style.size).min(sheet.bounds.width);
    let frame = Rect::new(x, y, 0, 0).centred(width + sheet.px(24), style.size + sheet.px(14));
    sheet.canvas.fill(frame, palette::PANEL);
    sheet.canvas.outline(frame, sheet.px(1), palette::ACCENT.faded(0.7));
    sheet.text_in(font, (x, y - style.size / 2), text, style);
}

pub fn death_notice(sheet: &mut Sheet, text: &str) {
    let (x, y) = sheet.down_the_middle(0.34);
    let title = sheet.style(26, palette::TEXT).aligned(Align::Centre);
    let banner = Rect::new(0, y - sheet.px(14), sheet.bounds.width, title.size + sheet.px(28));
    sheet.canvas.fill(banner, palette::PANEL);
    sheet.text((x, y), "YOU DIED", title);
    let style = sheet.style(10, palette::TEXT).aligned(Align::Centre).shadowed();
    sheet.paragraph((x, banner.bottom() + sheet.px(12)), sheet.px(480), text, style);
}
