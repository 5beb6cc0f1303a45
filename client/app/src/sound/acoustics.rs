//! What a level's shape does to sound. No map has to say anything for it.

use super::reverb::Room;
use cub3d_protocol::level::Level;
use cub3d_sim::{Angle, Body, Fixed, Point, Terrain};

/// A room is measured by this many rays, out to `REACH`.
const RAYS: u16 = 16;
const REACH: Fixed = Fixed::from_cells(24.0);
/// How much of the echo the open sky takes away.
const LOST_TO_THE_SKY: f32 = 0.8;
/// A sound bends round what it can pass within this many cells, and is muffled by `BENT`.
const DETOURS: [f64; 6] = [1.0, -1.0, 2.0, -2.0, 3.5, -3.5];
const BENT: f32 = 0.4;

/// The room round an ear: the larger, the longer and louder it rings. A shut door is a wall.
pub fn room_at(ear: Point, level: &Level, terrain: Terrain) -> Room {
    let (mut radius, mut height, mut sky) = (0.0, 0.0, 0.0);
    for ray in 0..RAYS {
        // Off the axes, so that no ray runs down the whole of a corridor.
        let yaw = Angle(u16::MAX / RAYS * ray + u16::MAX / RAYS / 2);
        let length = ear.distance(terrain.cast(Body { position: ear, yaw }, REACH).0);
        let area = level.area_at(ear.toward(yaw, Fixed(length.0 / 2)).cell());
        radius += length.cells() as f32;
        height += area.ceiling_height;
        sky += f32::from(area.open && level.sky.is_some());
    }
    let [radius, height, sky] = [radius, height, sky].map(|sum| sum / f32::from(RAYS));
    // Sabine: the time grows with volume over surface, and so with the side of a cube as large.
    let side = (radius * radius * height).cbrt();
    let level = (0.1 + 0.05 * side).min(0.4) * (1.0 - LOST_TO_THE_SKY * sky);
    Room { seconds: (0.15 + 0.26 * side).min(2.5), level }
}

/// How much a sound is muffled: 0 in plain sight, `BENT` round a corner, and 1 through a wall.
pub fn muffling(ear: Point, source: Point, terrain: Terrain) -> f32 {
    if !terrain.blocks_sight(source.cell()) {
        return muffling_in_the_open(ear, source, terrain);
    }
    // A door, a switch or a shot's impact sounds from the faces of its cell.
    let (x, y) = (source.x.cells(), source.y.cells());
    let faces = [(x - 0.6, y), (x + 0.6, y), (x, y - 0.6), (x, y + 0.6)];
    let faces = faces.into_iter().map(|(x, y)| Point::from_cells(x, y));
    let open = faces.filter(|face| !terrain.blocks_sight(face.cell()));
    open.map(|face| muffling_in_the_open(ear, face, terrain)).fold(1.0, f32::min)
}

fn muffling_in_the_open(ear: Point, source: Point, terrain: Terrain) -> f32 {
    if terrain.has_line_of_sight(ear, source) {
        return 0.0;
    }
    let (x, y) = (ear.x.cells(), ear.y.cells());
    let (east, south) = (source.x.cells() - x, source.y.cells() - y);
    let length = east.hypot(south).max(0.1);
    let aside = DETOURS
        .map(|cells| (east / 2.0 - south * cells / length, south / 2.0 + east * cells / length));
    // Corridors turn at right angles.
    let mut bends = [(east, 0.0), (0.0, south)].into_iter().chain(aside);
    let is_round_a_corner = bends.any(|(east, south)| {
        let bend = Point::from_cells(x + east, y + south);
        terrain.has_line_of_sight(ear, bend) && terrain.has_line_of_sight(bend, source)
    });
    if is_round_a_corner { BENT } else { 1.0 }
}
