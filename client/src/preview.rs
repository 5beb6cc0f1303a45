//! The flags that `shot` and `bench` share, and the preview that they ask for.

use anyhow::Context;
use cub3d_app::settings::WindowSize;
use cub3d_preview::Preview;
use cub3d_render::Camera;
use cub3d_server::{MapFlags, choose_map};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct PreviewFlags {
    /// The map to draw: a .cub file, a zip or a folder [default: the built-in maps/hub.cub]
    map: Option<PathBuf>,
    /// The frame's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    pub size: WindowSize,
    /// Split the screen among this many players
    #[arg(long, value_name = "1..4", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,
    /// How far up the players look, from -30 for down to 30
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, allow_negative_numbers = true)]
    #[arg(value_parser = pitch)]
    pitch: f64,
    /// The first player's name, shown on a split screen
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    pub map_flags: MapFlags,
    #[command(flatten)]
    _ignored: IgnoredFlags,
}

/// The game's other shared flags, accepted so that a script can pass one set to every command.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct IgnoredFlags {
    #[arg(long, hide = true)]
    data_dir: Option<PathBuf>,
    #[arg(long, hide = true)]
    password: Option<String>,
    #[arg(long, hide = true)]
    mute: bool,
}

impl PreviewFlags {
    /// The map's diagnostics go to standard error.
    pub fn load(&self) -> anyhow::Result<Preview> {
        let mut options = self.map_flags.options();
        options.is_private = true;
        let source = choose_map(self.map.as_deref(), &options)?;
        let mut report = cub3d_cub::load(&source, &options);
        _ = write!(std::io::stderr(), "{report}");
        let map = report.map.take().with_context(|| format!("cannot draw {}", report.file))?;
        let mut preview = Preview::new(map, self.size, self.players, self.name.as_deref())
            .context("cannot load the map's pictures")?;
        preview.pitch_degrees = self.pitch;
        Ok(preview)
    }
}

fn pitch(text: &str) -> Result<f64, String> {
    let most = Camera::MAX_PITCH_DEGREES;
    let degrees = text.trim().parse().ok().filter(|degrees: &f64| degrees.abs() <= most);
    degrees.ok_or_else(|| format!("write a number from -{most} to {most}"))
}
