//! The item in hand: its first-person picture and its icon, at rest or in use.

use super::Seat;
use super::sheet::Sheet;
use super::state::fading;
use cub3d_protocol::level::{Item, Sprite};
use cub3d_render::Rect;
use cub3d_render::stamp::{Area, Stamp, Tint};
use cub3d_render::texture::{Texture, pixel};
use std::f64::consts::TAU;

/// A use shows for at least this long, and a repeating one this much past its delay, so that
/// the animation does not blink between two shots.
const SHORTEST_USE_SECONDS: f64 = 0.1;
const USE_GRACE_SECONDS: f64 = 0.04;
const RAISE_SECONDS: f64 = 0.15;
const STRIDES_PER_SECOND: f64 = 1.1;
/// As a share of the picture's height, for each cell a second.
const SWAY: f64 = 0.003;
const FASTEST_SWAY_SPEED: f64 = 6.0;
/// An icon that is sized by a key has no padding, and would blind its holder at full size.
const UNPADDED_ICON_SHARE: f64 = 0.3;

/// `floor` is the y that the picture stands on.
pub fn draw(sheet: &mut Sheet, seat: &Seat, floor: i32) {
    let Some(item) = seat.held() else { return };
    let at_rest = item.screen.as_ref().unwrap_or(&item.icon);
    let Some(texture) = seat.look(item, at_rest, &item.screen_in_use) else { return };
    let room = Rect { height: floor, ..sheet.bounds };
    let share = match (&item.screen, &item.screen_in_use, item.height) {
        (None, None, Some(_)) => UNPADDED_ICON_SHARE,
        _ => 1.0,
    };
    let fitted = Area::from(room).fit(texture.aspect());
    let (width, height) = (fitted.width * share, fitted.height * share);

    let swing = (seat.scene.seconds * STRIDES_PER_SECOND * TAU).sin();
    let sway = seat.state.speed.clamp(0.0, FASTEST_SWAY_SPEED) * SWAY * height;
    let lowered = fading(seat.state.since_switch, RAISE_SECONDS).powi(2) * height / 3.0;
    let left = (f64::from(room.width) - width) / 2.0 + swing * sway;
    let top = f64::from(floor) - height + swing * swing * sway + lowered;
    let tint = seat.state.colour.map_or(Tint::None, |colour| Tint::Magenta(pixel(colour)));
    let flashes =
        item.handling.ammo_usage > 0 && fading(seat.state.since_use, SHORTEST_USE_SECONDS) > 0.0;
    let shade =
        seat.art.lighting.as_ref().map(|it| it.shade([seat.camera.x, seat.camera.y], 0.0, flashes));
    let area = Area { left, top, width, height };
    sheet.canvas.view(room).stamp(Stamp { texels: &seat.art.texels, texture, area, tint, shade });
}

/// Draws the part of a picture that is not clear, as large as fits in `within`.
pub fn draw_icon(sheet: &mut Sheet, seat: &Seat, icon: &Texture, within: Rect) {
    let content = Area::from(icon.content);
    let fitted = Area::from(within).fit(content.width / content.height);
    let scale = fitted.width / content.width;
    let area = Area {
        left: fitted.left - content.left * scale,
        top: fitted.top - content.top * scale,
        width: f64::from(icon.full().width) * scale,
        height: f64::from(icon.full().height) * scale,
    };
    sheet.canvas.picture(seat.art, icon, area, Tint::None);
}

impl<'a> Seat<'a> {
    pub fn held(&self) -> Option<&'a Item> {
        self.state.hands.held().map(|item| self.level.item(item))
    }

    pub fn held_icon(&self) -> Option<&'a Texture> {
        let item = self.held()?;
        self.look(item, &item.icon, &item.icon_in_use)
    }

    fn look(&self, item: &Item, at_rest: &Sprite, in_use: &Option<Sprite>) -> Option<&'a Texture> {
        let now = self.scene.seconds;
        let in_use = in_use.as_ref().zip(self.state.since_use).and_then(|(sprite, since)| {
            let (length, delay) = (sprite.seconds(), item.handling.delay.seconds());
            if item.handling.single_use || length.max(SHORTEST_USE_SECONDS) < delay {
                let length = if length > 0.0 { length } else { SHORTEST_USE_SECONDS };
                (since < length).then(|| sprite.frame_with_loop(since, false))
            } else {
                // Uses come faster than it plays, so it runs on and is not restarted by each.
                let shown_for = delay.max(SHORTEST_USE_SECONDS) + USE_GRACE_SECONDS;
                (since < shown_for).then(|| sprite.frame_with_loop(now, true))
            }
        });
        self.art.texture(in_use.unwrap_or_else(|| at_rest.frame(now))?)
    }
}
