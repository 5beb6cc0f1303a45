//! A map's own status bar: one of its pictures, with figures at fixed places.

use super::held_item::draw_icon;
use super::overlay::{self, MAX_AMMO_SHOWN};
use super::sheet::Sheet;
use super::{HudState, Seat};
use crate::text::TextStyle;
use cub3d_protocol::level::{self, Sprite};
use cub3d_render::stamp::Tint;
use cub3d_render::{Rect, Rgba};

const ASPECT: i32 = 8;
const WHITE: Rgba = Rgba(255, 255, 255, 255);

/// Along the bottom. In a very wide view it stops growing at a quarter of the height.
pub fn place(sheet: &Sheet) -> Rect {
    let width = sheet.bounds.width.min(sheet.bounds.height * ASPECT / 4);
    let bar = sheet.bounds.centred(width, width / ASPECT);
    Rect { y: sheet.bounds.height - bar.height, ..bar }
}

pub fn draw(sheet: &mut Sheet, seat: &Seat) {
    let (bar, state) = (place(sheet), seat.state);
    if let Some(texture) = seat.art.frame(picture(&seat.level.hud, state), seat.scene.seconds) {
        sheet.canvas.picture(seat.art, texture, bar.into(), Tint::None);
    }
    let across = |percent: i32| bar.width * percent / 100;
    let at = |percent: i32| (bar.x + across(percent), bar.y + bar.height / 2);
    let (font, style) = (seat.status_font(), TextStyle::new(across(4), WHITE));
    // The game's own figures are wider than the places that bars leave for them.
    let style = if font.is_some() { style } else { TextStyle::new(across(3), WHITE) };
    sheet.text_in(font, at(19), state.score, style);
    sheet.text_in(font, at(55), format_args!("{}%", state.health), style);
    sheet.text_in(font, at(67), state.hands.ammo.min(MAX_AMMO_SHOWN), style);
    if let Some(icon) = seat.held_icon() {
        let (x, y) = at(87);
        draw_icon(sheet, seat, icon, Rect::new(x, y, 0, 0).centred(across(15), bar.height / 2));
    }
    overlay::draw_above_bar(sheet, seat, bar.y);
}

/// There must be at least one numbered picture.
fn picture<'a>(hud: &'a level::HudOptions, state: &HudState) -> &'a Sprite {
    let dead = hud.dead_picture.as_ref().filter(|_| state.is_dead());
    let cheat = hud.cheat_picture.as_ref().filter(|_| state.cheated);
    dead.or(cheat).unwrap_or_else(|| {
        let count = hud.status_pictures.len() as u64;
        let steps = count * u64::from(state.health) / u64::from(state.max_health.max(1));
        &hud.status_pictures[(count - steps.clamp(1, count)) as usize]
    })
}
