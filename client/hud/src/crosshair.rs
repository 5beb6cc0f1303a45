//! The mark in the middle of a view, and the one that confirms a hit or a kill.

use crate::state::{HudState, fading};
use crate::text::glyph;
use crate::ui::Ui;
use cub3d_render::{Rect, Rgba, palette};

const HIT_MARKER_SECONDS: f64 = 0.25;
const KILL_MARKER_SECONDS: f64 = 0.45;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Crosshair {
    #[default]
    Cross,
    Bold,
    Dot,
    None,
}

pub fn draw(ui: &mut Ui, state: &HudState) {
    let colour = state.crosshair_colour.map_or(palette::TEXT, Rgba::from);
    match state.crosshair {
        Crosshair::Cross => cross(ui, (ui.px(1), ui.px(4)), colour),
        Crosshair::Bold => cross(ui, (ui.px(2), ui.px(8)), colour),
        Crosshair::Dot => rimmed(ui, ui.bounds.centred(ui.px(3), ui.px(3)), colour),
        Crosshair::None => {}
    }
    let (strength, size, colour) = match fading(state.since_kill, KILL_MARKER_SECONDS) {
        0.0 => (fading(state.since_hit, HIT_MARKER_SECONDS), 24, colour),
        strength => (strength, 32, palette::DANGER),
    };
    if strength > 0.0 {
        let style = ui.style(size, colour.faded(2.0 * strength)).shadowed();
        let marker = ui.bounds.centred(style.size, style.size);
        ui.text((marker.x, marker.y), glyph::HIT, style);
    }
}

fn cross(ui: &mut Ui, (thickness, length): (i32, i32), colour: Rgba) {
    let dot = ui.bounds.centred(thickness, thickness);
    let (after, before) = (thickness + ui.px(3), length + ui.px(3));
    let parts = [
        dot,
        Rect { x: dot.x - before, width: length, ..dot },
        Rect { x: dot.x + after, width: length, ..dot },
        Rect { y: dot.y - before, height: length, ..dot },
        Rect { y: dot.y + after, height: length, ..dot },
    ];
    parts.into_iter().for_each(|part| rimmed(ui, part, colour));
}

fn rimmed(ui: &mut Ui, part: Rect, colour: Rgba) {
    ui.canvas.fill(part.inset(-1), Rgba(0, 0, 0, 110));
    ui.canvas.fill(part, colour);
}
