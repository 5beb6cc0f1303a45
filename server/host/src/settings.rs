//! What the person who hosts chooses about the game.

use cub3d_cub::Source;
use cub3d_protocol::Hash;
use cub3d_world::{Difficulty, Ruleset};

/// Whom an elevator takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Elevators {
    /// The players who share the rider's screen.
    #[default]
    Rider,
    /// All who are in the rider's map.
    Everyone,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub name: String,
    /// Shown to each player who joins, a notice for each line.
    pub greeting: String,
    pub ruleset: Ruleset,
    pub difficulty: Difficulty,
    /// Overrides the ruleset's limit; 0 is no limit.
    pub frag_limit: Option<u32>,
    /// Overrides the ruleset's limit; 0 is no limit.
    pub time_limit_minutes: Option<f64>,
    /// The maps that rounds go through, in their canonical spelling. With none, the map stays.
    pub rotation: Vec<Source>,
    /// The keys that may give commands in chat.
    pub admins: Vec<Hash>,
    /// Whether to hand out frames for replays.
    pub records: bool,
    pub max_players: u16,
    pub bots: u16,
    pub seed: u64,
    pub elevators: Elevators,
    /// Empty for none.
    pub password: String,
    /// The key of the player whose own server this is, who may cheat and restart when alone.
    pub owner: Option<Hash>,
}
