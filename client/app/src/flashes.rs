//! The light of shots and blasts, for players who want it.

use crate::settings::UserSettings;
use cub3d_core::Game;
use cub3d_protocol::level::Lamp;
use cub3d_render::{Flash, Scene};
use cub3d_sim::Point;

pub fn lit(scene: Scene, game: &Game, settings: &UserSettings) -> Scene {
    let flash = |(place, Lamp { colour, radius, .. }): (Point, Lamp)| Flash {
        x: place.x.cells(),
        y: place.y.cells(),
        colour,
        radius,
    };
    Scene { flashes: game.flashes().filter(|_| settings.flashes).map(flash).collect(), ..scene }
}
