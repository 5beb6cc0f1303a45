//! How an enemy behaves: what it does in a fight and before one, and whom it fights.

use cub3d_sim::Fixed;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Temper {
    pub tactic: Tactic,
    pub stance: Stance,
    /// Within this it sees all that is before it, and not only what it looks straight at.
    pub sight: Fixed,
    /// It calls those whom it can see within this, on seeing a player.
    pub call_radius: Fixed,
    /// Two of different species can hurt each other, and then fight.
    pub species: Option<String>,
    /// A hit of this much makes it reel.
    pub flinch_damage: Option<u32>,
    /// The equal parts of a boss's health. Any other enemy has none.
    pub phases: u8,
    /// What each further player in a campaign adds to its health, in percent.
    pub health_per_player: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tactic {
    /// Comes near, and stands to attack.
    #[default]
    Hunt,
    /// Keeps moving between attacks.
    Skirmish,
    /// Circles to the side of one who faces it.
    Flank,
    /// Runs in a straight line, and attacks what it meets.
    Charge,
    /// Holds its post, and keeps its distance.
    Snipe,
    /// Turns its weapon on the wounded of its own side.
    Mend,
    /// Zigzags in, and darts away.
    Swarm,
}

/// What an enemy does until it notices somebody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    Guard,
    Patrol,
    /// It heeds no noise and no call, and sees all round.
    Ambush,
}

impl Temper {
    pub fn is_boss(&self) -> bool {
        self.phases > 0
    }

    /// How many of its phases are over. The last ends only with its death.
    pub fn phases_over(&self, health: u32, max_health: u32) -> u8 {
        let lost = u64::from(max_health.saturating_sub(health));
        (lost * u64::from(self.phases) / u64::from(max_health)) as u8
    }

    pub fn is_rival_of(&self, other: &Temper) -> bool {
        self.species.is_some() && other.species.is_some() && self.species != other.species
    }
}
