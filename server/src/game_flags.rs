//! The flags that choose a game's settings.

use crate::{Elevators, Settings};
use cub3d_bot::Skill;
use cub3d_cub::MapFlags;
use cub3d_protocol::Mode;
use cub3d_protocol::limits::MAX_PLAYERS;
use cub3d_world::Difficulty;
use std::path::PathBuf;

const DEFAULT_MAX_PLAYERS: u16 = 64;
const MAX_ROUND_MINUTES: f64 = 10_080.0;

/// The flags that `cub3d` and `cub3d-server` share.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct GameFlags {
    /// coop, deathmatch or teams [default: coop]
    #[arg(long)]
    mode: Option<Mode>,
    /// How hard monsters make co-op: easy, normal or hard [default: normal]
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// The kills that win a round, or 0 for no limit [default: 20, or 50 for a team]
    #[arg(long, value_name = "N")]
    frag_limit: Option<u32>,
    /// The length of a round, or 0 for no limit [default: 10, and none in coop]
    #[arg(long, value_name = "MINUTES", value_parser = minutes)]
    time_limit: Option<f64>,
    /// Keep a replay of each world in this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// How many may play at once, bots included (at most 1024) [default: 64]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_PLAYERS as i64))]
    max_players: Option<u16>,
    /// Add bots, which give up their places when the server is full
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MAX_PLAYERS as i64))]
    bots: Option<u16>,
    /// How well the bots play [default: normal]
    #[arg(long)]
    skill: Option<Skill>,
    /// Make the worlds' chances repeat [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Whom an elevator takes [default: rider]
    #[arg(long, value_name = "WHO")]
    elevators: Option<Elevators>,
    /// Ask the home router to forward the port, so that friends elsewhere can join
    #[arg(long)]
    upnp: bool,
    /// Reload a map when it, or a file that it uses, is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    map: MapFlags,
}

impl GameFlags {
    /// None unless it was given.
    pub fn mode(&self) -> Option<Mode> {
        self.mode
    }

    pub fn settings(&self) -> Settings {
        Settings {
            name: "cub3d".to_owned(),
            greeting: String::new(),
            mode: self.mode.unwrap_or_default(),
            difficulty: self.difficulty.unwrap_or_default(),
            frag_limit: self.frag_limit,
            time_limit_minutes: self.time_limit,
            rotation: Vec::new(),
            map_folder: None,
            admins: Vec::new(),
            ban_file: None,
            record: self.record.clone(),
            max_players: self.max_players.unwrap_or(DEFAULT_MAX_PLAYERS),
            bots: self.bots.unwrap_or(0),
            skill: self.skill.unwrap_or_default(),
            seed: self.seed.unwrap_or_else(|| fastrand::u64(..)),
            elevators: self.elevators.unwrap_or_default(),
            password: String::new(),
            owner: None,
            upnp: self.upnp,
            watch: self.watch,
            map_options: self.map.options(),
        }
    }
}

fn minutes(text: &str) -> Result<f64, String> {
    let minutes = text.parse().ok().filter(|minutes| (0.0..=MAX_ROUND_MINUTES).contains(minutes));
    minutes.ok_or(format!("give a number of minutes from 0 to {MAX_ROUND_MINUTES}"))
}
