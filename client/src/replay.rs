//! `cub3d replay`: a recorded world in a window, or its scores on standard output.

use crate::desktop::Desktop;
use crate::settings_file::SettingsFile;
use anyhow::Context;
use cub3d_app::settings::WindowSize;
use cub3d_app::{Replay, scores_as_text};
use cub3d_cli::{DataDir, output};
use cub3d_core::Playback;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Watch a replay that a server kept with --record
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d replay match.replay --player Ada --at 90
  cub3d replay match.replay --scores

Controls:
  Space pauses. Left and Right seek by 10 seconds, and Home and End to the ends. Up and Down change
  the speed. A click, N or B changes the player. Hold Tab for the scores and M for the map.")]
pub struct Args {
    file: PathBuf,
    /// Start this many seconds in [default: the start, or with --scores the end]
    #[arg(long, value_name = "S", value_parser = cub3d_cli::parse_seconds)]
    at: Option<Duration>,
    /// Look through this player's eyes, from when they first appear
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print the scores, and open no window
    #[arg(long, conflicts_with = "player")]
    scores: bool,
    /// The window's size in pixels [default: as in your settings]
    #[arg(long, value_name = "WxH")]
    size: Option<WindowSize>,
    /// Play no sound
    #[arg(long)]
    mute: bool,
    /// Read the settings here [default: your user's folders]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    play(&args).with_context(|| format!("cannot play {}", args.file.display()))
}

fn play(args: &Args) -> anyhow::Result<ExitCode> {
    let mut playback = Playback::new(std::fs::File::open(&args.file)?)?;
    playback.seek(args.at.or(args.scores.then(|| playback.length())).unwrap_or_default())?;
    if args.scores {
        write!(output(), "{}", scores_as_text(playback.session()))?;
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(name) = &args.player {
        find(&mut playback, name)?;
    }
    let (_, mut settings, _) = SettingsFile::open(DataDir::new(args.data_dir.as_deref())?, |_| {});
    settings.window = args.size.unwrap_or(settings.window);
    let replay = Replay::new(playback, args.file.display().to_string());
    let advice = "With --scores it needs no window";
    let mut desktop = Desktop::open(replay, settings, "cub3d - replay", args.mute, advice)?;
    while desktop.is_open() {
        desktop.frame(|_| None)?;
    }
    Ok(desktop.status)
}

fn find(playback: &mut Playback, name: &str) -> anyhow::Result<()> {
    loop {
        let players = playback.session().players();
        let is_named = |id: &_| players.get(id).is_some_and(|it| it.profile.name == name);
        let found = playback.bodies().find(is_named);
        if let Some(player) = found {
            return Ok(playback.follow(player)?);
        }
        anyhow::ensure!(!playback.is_at_end(), "nobody called {name} plays in it");
        playback.advance(Duration::from_millis(500))?;
    }
}
