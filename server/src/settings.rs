//! What a host chooses about the game, and the flags that say so.

use cub3d_bot::Skill;
use cub3d_cub::{MapFlags, Options};
use cub3d_protocol::limits::MAX_PLAYERS;
use cub3d_protocol::{Hash, Mode};

const DEFAULT_MAX_PLAYERS: u16 = 64;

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
    pub mode: Mode,
    pub max_players: u16,
    pub bots: u16,
    pub skill: Skill,
    pub seed: u64,
    pub elevators: Elevators,
    /// Empty for none.
    pub password: String,
    /// The key of the player whose own server this is, who may cheat and restart when alone.
    pub owner: Option<Hash>,
    pub watch: bool,
    pub map_options: Options,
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
    /// Reload a map when it, or a file that it uses, is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    map: MapFlags,
}

impl GameFlags {
    pub fn settings(&self) -> Settings {
        Settings {
            mode: self.mode.unwrap_or_default(),
            max_players: self.max_players.unwrap_or(DEFAULT_MAX_PLAYERS),
            bots: self.bots.unwrap_or(0),
            skill: self.skill.unwrap_or_default(),
            seed: self.seed.unwrap_or_else(|| fastrand::u64(..)),
            elevators: self.elevators.unwrap_or_default(),
            password: String::new(),
            owner: None,
            watch: self.watch,
            map_options: self.map.options(),
        }
    }
}
