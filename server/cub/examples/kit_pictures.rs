//! Draws a small picture of each of the kit's names, for the guide:
//! `cargo run -p cub3d-cub --example kit_pictures docs/pictures/kit`.

use cub3d_assets::Picture;
use cub3d_cub::{Map, kit_names, load_text};
use cub3d_protocol::level::{Controller, Form, Sprite};
use image::imageops::FilterType;
use std::error::Error;
use std::path::PathBuf;

const SIDE: u32 = 56;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write in")?);
    std::fs::create_dir_all(&folder)?;
    // Decor looks like the prop that it is named after.
    for name in kit_names().into_iter().map(|it| it.name).filter(|it| !it.starts_with("decor-")) {
        let map = load_text(&format!("X_LIKE {name}\n11111\n1NX01\n11111"))?;
        let Some(frame) = front(&map).and_then(|sprite| sprite.frames.first()) else { continue };
        let bytes = &map.files[usize::from(frame.0)];
        // Such are the monsters' weapons, which are never seen.
        if cub3d_assets::builtin::file("assets/art/placeholder.bmp") != Some(bytes) {
            let picture = image::load_from_memory(&Picture::decode(bytes)?.to_png()?)?;
            let small = picture.resize(SIDE, SIDE, FilterType::CatmullRom);
            small.save(folder.join(name + ".png"))?;
        }
    }
    Ok(())
}

fn front(map: &Map) -> Option<&Sprite> {
    match &map.level.kinds.iter().find(|kind| kind.symbol == 'X')?.form {
        Form::Wall(wall) | Form::Elevator(wall) => wall.faces.first(),
        Form::Door(door) => Some(&door.leaf),
        Form::Billboard(look) => look.still.views.last(),
        Form::Drop(drop) => drop.look.still.views.last(),
        Form::Character(it) if it.controller != Controller::Player => it.look.still.views.last(),
        Form::Character(_) | Form::Void | Form::Floor => None,
    }
}
