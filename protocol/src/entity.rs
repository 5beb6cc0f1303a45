//! The changing things in a world, as a client is told of them.

use crate::level::KindId;
use cub3d_sim::{Body, Door, DoorId, ItemId, Point};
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
}

/// Which of its poses a character shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Still,
    Walking,
    Using(ItemId),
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
