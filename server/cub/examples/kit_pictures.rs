//! Draws a small picture of each of the kit's names, for the guide:
//! `cargo run -p cub3d-cub --example kit_pictures docs/pictures/kit`.

use cub3d_assets::{Picture, builtin};
use cub3d_cub::kit_names;
use image::imageops::FilterType;
use std::error::Error;
use std::path::PathBuf;

const SIDE: u32 = 56;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write in")?);
    std::fs::create_dir_all(&folder)?;
    // Decor looks like the prop that it is named after.
    for kit in kit_names().iter().filter(|it| !it.name.starts_with("decor-")) {
        let Some(bytes) = kit.picture.as_deref().and_then(builtin::file) else { continue };
        let picture = image::load_from_memory(&Picture::decode(bytes)?.to_png()?)?;
        let small = picture.resize(SIDE, SIDE, FilterType::CatmullRom);
        small.save(folder.join(format!("{}.png", kit.name)))?;
    }
    Ok(())
}
