//! `cub3d shot`: one frame of a map, to a picture file.

use crate::preview::PreviewFlags;
use anyhow::ensure;
use cub3d_app::settings::WindowSize;
use cub3d_hud::{Hud, HudState};
use cub3d_platform::SystemFonts;
use image::RgbImage;
use std::path::PathBuf;

/// Draw one frame of a map to a PNG file, with no window
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d shot maps/hub.cub -o hub.png
  cub3d shot castle.cub -o gate.png --at 12.5,3.5,90 --pitch 20 --size 1920x1080 --no-hud")]
pub struct Args {
    /// The file to write. It may replace only a PNG file that the map does not use
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// Where the first player stands, in cells, and their yaw in degrees clockwise from east
    /// [default: the first spawn]
    #[arg(long, value_name = "X,Y,YAW", value_parser = viewpoint)]
    at: Option<[f64; 3]>,
    /// Draw the world alone: no weapon, crosshair or status
    #[arg(long)]
    no_hud: bool,
    #[command(flatten)]
    preview: PreviewFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut preview = args.preview.load()?;
    if let Some(at @ [x, y, _]) = args.at {
        let (width, height) = (preview.map.level.width, preview.map.level.height);
        ensure!(
            (0.0..width.into()).contains(&x) && (0.0..height.into()).contains(&y),
            "--at {x},{y} is outside the map, which is {width} by {height} cells"
        );
        preview.place(0, at);
    }
    let adjust = |hud: &mut HudState| hud.layers.shown &= !args.no_hud;
    preview.draw(adjust);
    if add_missing_fonts(&mut preview.graphics.hud, &mut SystemFonts::default()) {
        preview.draw(adjust);
    }

    let (picture, options) =
        (picture(&preview.frame, args.preview.size), args.preview.map_flags.options());
    Ok(cub3d_server::save_png(&picture, &args.output, &preview.map.source, &options)?)
}

/// Waits for the fonts that the last frame lacked. True if there were any, so it should be redrawn.
pub fn add_missing_fonts(hud: &mut Hud, system: &mut SystemFonts) -> bool {
    let fonts = system.find(hud.take_missing_characters());
    let found = !fonts.is_empty();
    fonts.into_iter().for_each(|font| hud.add_font(font.bytes, font.index));
    found
}

pub fn picture(frame: &[u32], WindowSize(width, height): WindowSize) -> RgbImage {
    RgbImage::from_fn(width as u32, height as u32, |x, y| {
        let [_, colour @ ..] = frame[y as usize * width + x as usize].to_be_bytes();
        colour.into()
    })
}

fn viewpoint(text: &str) -> Result<[f64; 3], &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let numbers: Option<Vec<f64>> = text.split(',').map(number).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or("write three numbers, as 2.5,3.5,90")
}
