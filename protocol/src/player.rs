//! Players: what everyone knows of them, and what only they know.

use crate::level::{KindId, Rgb};
use crate::{EntityId, PlayerId};
use cub3d_sim::{Body, Hands, KeyRing};
use serde::{Deserialize, Serialize};

/// A seat's own state, sent exactly so that prediction can be exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatState {
    pub entity: EntityId,
    pub kind: KindId,
    pub body: Body,
    pub hands: Hands,
    /// The same for every player in a world.
    pub keys: KeyRing,
    /// The dead have none.
    pub health: u32,
    pub armor: u32,
    pub score: u32,
    /// Dead, and the trigger would respawn.
    pub can_respawn: bool,
    /// The action key would revive a team-mate.
    pub can_revive: bool,
    /// The cheat that passes through everything is on.
    pub ghost: bool,
    /// A cheat has been used on this map.
    pub cheated: bool,
}

impl SeatState {
    pub fn is_dead(&self) -> bool {
        self.health == 0
    }
}

/// What the scoreboard shows of a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub colour: Rgb,
    /// Players on one team are team-mates. In a deathmatch nobody has one.
    pub team: Option<u8>,
    /// The file name of the map that the player is in.
    pub map: String,
    /// A spectator has no body, and sees what this player sees.
    pub watching: Option<PlayerId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub kills: u32,
    pub deaths: u32,
    pub score: u32,
    pub ping_ms: u16,
}

/// Cheats are for a player alone on their own server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cheat {
    /// Toggles invincibility and refills health.
    Invincible,
    /// Toggles passing through everything.
    Ghost,
}
