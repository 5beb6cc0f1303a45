//! The item in hand: it sways, dips, and makes way for an enemy that it would hide.

use crate::state::{HudContext, SHORTEST_USE_SECONDS, fading};
use crate::ui::Ui;
use cub3d_protocol::level::Controller;
use cub3d_render::{FloatRect, Posture, Projection, Rect, SceneFigure, Subject, Tint};
use cub3d_sim::{Point, cells_along};
use std::f64::consts::TAU;

const RAISE_SECONDS: f64 = 0.15;
/// How far the held item sinks, as a share of its height: in a reload, and for each degree of kick.
const RELOAD_DIP: f64 = 0.2;
const KICK_DIP: f64 = 0.012;
const STRIDES_PER_SECOND: f64 = 1.1;
/// The held item's sway, as a share of its height for each cell a second.
const SWAY: f64 = 0.003;
const FASTEST_SWAY_SPEED: f64 = 6.0;
/// An icon that is sized by a key has no padding, and would blind its holder at full size.
const UNPADDED_ICON_SHARE: f64 = 0.3;
/// An enemy lower than this many walls has nothing to show above the held item.
const LOW: f64 = 0.6;
/// How far the item goes right and down for such an enemy, as shares of its height.
const ASIDE_SHIFT: f64 = 0.27;
const ASIDE_DIP: f64 = 0.13;
/// The item comes back in this time once the enemy is dead.
const RETURN_SECONDS: f64 = 0.4;

/// Draws the item in hand, standing on the y `floor`.
pub fn draw(ui: &mut Ui, view: &HudContext, floor: i32) {
    let Some(item) = view.held() else { return };
    let at_rest = item.screen.as_ref().unwrap_or(&item.icon);
    let Some(texture) = view.item_picture(item, at_rest, &item.screen_in_use) else { return };
    let room = Rect { height: floor, ..ui.bounds };
    let share = match (&item.screen, &item.screen_in_use, item.height) {
        (None, None, Some(_)) => UNPADDED_ICON_SHARE,
        _ => 1.0,
    };
    let fitted = FloatRect::from(room).fit(texture.aspect());
    let (width, height) = (fitted.width * share, fitted.height * share);

    let swing = (view.scene.seconds * STRIDES_PER_SECOND * TAU).sin();
    let sway = view.state.speed.clamp(0.0, FASTEST_SWAY_SPEED) * SWAY * height;
    let lowered = fading(view.state.since_switch, RAISE_SECONDS).powi(2) * height / 3.0;
    // A reload takes the weapon down and up again, and a kick brings it back toward the eye.
    let dip = view.reloaded().map_or(0.0, |share| (share * TAU / 2.0).sin().sqrt() * RELOAD_DIP);
    let kick = item.shot.kick_after(view.state.since_use);
    let aside = view.scene.figures.iter().filter_map(|it| underfoot(view, it)).fold(0.0, f64::max);
    let lowered = lowered + (dip + kick * KICK_DIP + aside * ASIDE_DIP) * height;
    let left = (f64::from(room.width) - width) / 2.0 + swing * sway + aside * ASIDE_SHIFT * height;
    let top = f64::from(floor) - height + swing * swing * sway + lowered;
    let is_firing = fading(view.state.since_use, SHORTEST_USE_SECONDS) > 0.0;
    let light = view.state.light.glowing(is_firing && item.handling.ammo_usage > 0);
    let (area, tint) = (FloatRect { left, top, width, height }, Tint::of_player(view.state.colour));
    ui.canvas.view(room).picture(view.art, texture, area, tint, light);
}

/// How far the item is to make way for a figure, from 0 to 1. It follows the figure's place
/// smoothly, so nothing need be remembered between frames.
fn underfoot(view: &HudContext, figure: &SceneFigure) -> Option<f64> {
    let Subject::Character { kind, posture, seconds, .. } = figure.subject else { return None };
    let enemy =
        view.level.kind(kind).character().filter(|it| it.controller == Controller::Enemy)?;
    let (depth, across) = Projection::new(view.camera, 1, 1).locate(figure.x, figure.y);
    let ahead = ease(2.8, 1.6, depth) * ease(0.0, 0.2, depth) * ease(0.7, 0.25, across.abs());
    let picture = view.art.texture(enemy.look.still.seen_from(0.0).frame(0.0)?)?;
    if ahead == 0.0 || enemy.look.height.map_or(picture.walls_tall(), f64::from) >= LOW {
        return None;
    }
    // The item must not give away an enemy who is out of sight.
    let eye = Point::from_cells(view.camera.x, view.camera.y);
    let is_hidden = cells_along(eye, Point::from_cells(figure.x, figure.y)).any(|cell| {
        let kind = view.level.kind_at(cell);
        let moved = view.scene.doors.iter().any(|it| it.0 == cell)
            || (kind.movement().is_some() && view.scene.changes.iter().any(|it| it.0 == cell));
        !moved && (kind.door().is_some() || kind.wall().is_some_and(|wall| !wall.is_low()))
    });
    let alive = if posture == Posture::Dead { ease(RETURN_SECONDS, 0.0, seconds) } else { 1.0 };
    (!is_hidden).then_some(ahead * alive)
}

/// 0 at `from` and 1 at `to`, with a gentle start and stop.
fn ease(from: f64, to: f64, value: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
