//! The changing things in a world, and its players, as a client is told of them.

use crate::level::{KindId, Power, Rgb};
use cub3d_sim::{Body, Door, DoorId, Drift, Hands, ItemId, KeyRing, Point};
use serde::{Deserialize, Serialize};

/// One seat's identity on a server, kept through deaths, elevators and reconnection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u16);

/// A world's doors take its first indices, in `DoorId` order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct EntityId {
    pub index: u16,
    /// Changes when the index is reused or its holder respawns, so that a client never blends
    /// one life into the next.
    pub generation: u8,
}

impl From<DoorId> for EntityId {
    fn from(door: DoorId) -> EntityId {
        EntityId { index: door.0, generation: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entity {
    /// A door, or any other mechanism.
    Door(Door),
    Character(Figure),
    Drop(Pickup),
    Projectile(Projectile),
}

/// What can be seen of a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub kind: KindId,
    pub body: Body,
    pub activity: Activity,
    pub player: Option<PlayerId>,
    /// The character has just spawned, and cannot be hurt yet.
    pub protected: bool,
    pub power: Option<Power>,
    /// What is left of a boss's health, in 255ths. It is 0 for any other.
    pub boss_health: u8,
}

/// Which of its poses a character shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Still,
    Walking,
    Using(ItemId),
    /// It is about to use this.
    WindingUp(ItemId),
    Hit,
    Dead,
}

/// A shot on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Projectile {
    pub weapon: ItemId,
    pub body: Body,
    /// The shot is spent, and no longer to be drawn.
    pub landed: bool,
}

/// A drop. It has a kind, an item or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pickup {
    pub position: Point,
    /// The map's kind of drop. An item that a character let go of has none.
    pub kind: Option<KindId>,
    pub item: Option<ItemId>,
}

/// A seat's own state, sent exactly so that prediction can be exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatState {
    pub entity: EntityId,
    pub kind: KindId,
    pub body: Body,
    pub drift: Drift,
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
    /// With the seconds that are left of it.
    pub power: Option<(Power, u8)>,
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
    #[serde(default)]
    pub is_bot: bool,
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
