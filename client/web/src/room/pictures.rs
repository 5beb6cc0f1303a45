//! The kit as a palette, and the picture that stands for each symbol of a map.

use cub3d_cub::{KitName, kit_names};
use cub3d_protocol::level::{Controller, Form, Level, Surface};
use serde_json::{Value, json};

/// All in the kit that can go in a grid. The site has a thumbnail of each that `hasPicture`.
pub fn palette() -> Value {
    // Nobody sees a monster's weapon.
    let is_placed = |it: &&KitName| it.picture.is_some() || it.type_name != "WEAPON";
    let entry = |it: &KitName| {
        json!({
            "name": it.name,
            "type": it.type_name,
            "description": it.description,
            "hasPicture": it.picture.is_some(),
        })
    };
    kit_names().iter().filter(is_placed).map(entry).collect()
}

/// The place among the level's files of the picture that shows a symbol from the front.
pub fn front_of(level: &Level, symbol: char) -> Option<usize> {
    let kind = level.kinds.iter().position(|kind| kind.symbol == symbol)?;
    let sprite = match &level.kinds[kind].form {
        Form::Wall(wall) | Form::Elevator(wall) => wall.faces.first(),
        Form::Door(door) => Some(&door.leaf),
        Form::Billboard(look) => look.still.views.last(),
        Form::Drop(drop) => {
            drop.item.map(|item| &level.item(item).icon).or(drop.look.still.views.last())
        }
        Form::Character(it) if it.controller != Controller::Player => it.look.still.views.last(),
        Form::Floor => return own_floor(level, kind),
        Form::Character(_) | Form::Void => None,
    };
    Some(sprite?.frames.first()?.0.into())
}

/// The picture underfoot in a kind's first cell, unless it is that of the whole map.
fn own_floor(level: &Level, kind: usize) -> Option<usize> {
    let cell = level.cells.iter().position(|it| usize::from(it.0) == kind)?;
    let areas = &level.atmosphere.areas;
    match areas[usize::from(*level.atmosphere.cell_areas.get(cell)?)].floor {
        floor @ Surface::Picture(file) if floor != areas[0].floor => Some(file.0.into()),
        _ => None,
    }
}
