//! What a host chooses about the game, and the flags that say so.

use cub3d_bot::Skill;
use cub3d_cub::{MapFlags, Options, Source};
use cub3d_protocol::limits::MAX_PLAYERS;
use cub3d_protocol::{Hash, Mode};
use cub3d_sim::{TICKS_PER_SECOND, Ticks};
use cub3d_world::Difficulty;
use std::path::PathBuf;

const DEFAULT_MAX_PLAYERS: u16 = 64;
const MAX_ROUND_MINUTES: f64 = 10_080.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Elevators {
    /// Those who share the rider's screen
    #[default]
    Rider,
    /// All who are in the rider's map
    Everyone,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    pub name: String,
    /// Shown to each player who joins, a notice for each line.
    pub greeting: String,
    pub mode: Mode,
    pub difficulty: Difficulty,
    /// With none, the mode's own; 0 is no limit.
    pub frag_limit: Option<u32>,
    /// The same.
    pub time_limit_minutes: Option<f64>,
    /// The maps that rounds go through. With none, each round is on the same.
    pub rotation: Vec<Source>,
    /// The keys that may give commands in chat.
    pub admins: Vec<Hash>,
    /// Where bans are kept. With none, they last until the server stops.
    pub ban_file: Option<PathBuf>,
    /// The folder to keep replays in.
    pub record: Option<PathBuf>,
    pub max_players: u16,
    pub bots: u16,
    pub skill: Skill,
    pub seed: u64,
    pub elevators: Elevators,
    /// Empty for none.
    pub password: String,
    /// The key of the player whose own server this is, who may cheat and restart when alone.
    pub owner: Option<Hash>,
    /// Whether to ask the router to forward the port.
    pub upnp: bool,
    pub watch: bool,
    pub map_options: Options,
}

impl Settings {
    pub(crate) fn frags_to_win(&self) -> Option<u32> {
        let limit = match self.mode {
            Mode::Coop => 0,
            Mode::Deathmatch => self.frag_limit.unwrap_or(20),
            Mode::Teams => self.frag_limit.unwrap_or(50),
        };
        (limit > 0).then_some(limit)
    }

    pub(crate) fn round_length(&self) -> Option<Ticks> {
        let usual = if self.mode == Mode::Coop { 0.0 } else { 10.0 };
        let seconds = self.time_limit_minutes.unwrap_or(usual) * 60.0;
        (seconds > 0.0).then(|| Ticks((seconds * f64::from(TICKS_PER_SECOND)).ceil() as u32))
    }
}

impl Default for Settings {
    fn default() -> Settings {
        GameFlags::default().settings()
    }
}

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
