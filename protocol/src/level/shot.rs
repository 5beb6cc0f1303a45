//! What leaves a weapon, and what a thing that explodes does.

use super::{Sound, Sprite};
use cub3d_sim::{Fixed, Pattern};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub pattern: Pattern,
    /// How far a projectile flies in a tick. With none, the shot lands at once.
    pub speed: Option<Fixed>,
    pub projectile: Sprite,
    /// Plays once where it lands.
    pub impact: Sprite,
    pub impact_sound: Sound,
    /// Stays on a wall for a while.
    pub mark: Sprite,
}

/// A character with one of these explodes when it dies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    /// At the centre. It falls evenly to nothing at `radius`.
    pub damage: u32,
    pub radius: Fixed,
    pub sprite: Sprite,
}
