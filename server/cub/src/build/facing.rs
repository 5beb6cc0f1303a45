//! Which way a door, a prop or a character is turned.

use crate::grid::neighbours;
use crate::{FloorPlan, Role};
use cub3d_protocol::level::{Face, Pose};
use cub3d_sim::{Angle, Cell};

/// How far `FACING AUTO` looks for room, in cells.
const OUTLOOK: i32 = 8;

/// None for `AUTO`.
pub fn named(word: &str) -> Option<Face> {
    let faces = [
        ("NORTH", Face::North),
        ("SOUTH", Face::South),
        ("EAST", Face::East),
        ("WEST", Face::West),
    ];
    faces.into_iter().find(|(name, _)| *name == word).map(|(_, face)| face)
}

pub fn yaw(face: Face) -> Angle {
    match face {
        Face::North => Angle::NORTH,
        Face::South => Angle::SOUTH,
        Face::East => Angle::EAST,
        Face::West => Angle::WEST,
    }
}

/// A door's leaf runs between the walls beside it.
pub fn of_door(plan: &FloorPlan, cell: Cell) -> Face {
    let support = |cell| match plan.role(cell) {
        Role::Wall | Role::Curtain | Role::Elevator | Role::SoftElevator => 2,
        Role::Door => 1,
        _ => 0,
    };
    let [north, south, west, east] = neighbours(cell).map(support);
    if west + east >= north + south { Face::North } else { Face::East }
}

/// With its back to a wall; failing that, a prop toward another kind of prop, as a chair toward
/// a table; and then the way with the most room.
pub fn natural(plan: &FloorPlan, cell: Cell) -> Face {
    let is_wall = |cell| {
        matches!(
            plan.role(cell),
            Role::Wall | Role::Curtain | Role::Elevator | Role::SoftElevator | Role::Void
        )
    };
    let ways = [(Face::North, 0, -1), (Face::West, -1, 0), (Face::South, 0, 1), (Face::East, 1, 0)];
    let best = ways.into_iter().max_by_key(|&(_, east, south)| {
        let ahead = |steps: i32| cell.offset(east * steps, south * steps);
        let room = (1..=OUTLOOK).take_while(|steps| !is_wall(ahead(*steps))).count();
        let is_paired = [cell, ahead(1)].iter().all(|it| plan.role(*it) == Role::Prop)
            && plan.symbol(cell) != plan.symbol(ahead(1));
        (room > 0 && is_wall(ahead(-1)), is_paired, room)
    });
    best.map_or(Face::East, |(face, ..)| face)
}

/// A prop has no yaw of its own, so its pictures go round instead.
pub fn turned(pose: &Pose, face: Face) -> Pose {
    let count = pose.views.len();
    let view = |number| pose.seen_from(360.0 * number as f64 / count as f64 - yaw(face).degrees());
    Pose { views: (1..=count).map(view).cloned().collect() }
}
