//! What a host chooses about the game.

use crate::GameFlags;
use cub3d_bot::Skill;
use cub3d_cub::{Options, Source};
use cub3d_protocol::{Hash, Mode};
use cub3d_sim::{TICKS_PER_SECOND, Ticks};
use cub3d_world::Difficulty;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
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
    /// Where the `map` command looks, after the working directory.
    pub map_folder: Option<PathBuf>,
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
    /// Whether to reload a map when it is saved.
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
