//! Short things that happen. The rules report them, and a client picks the sound or the flash.

use crate::EntityId;
use crate::level::KindId;
use crate::limits::MAX_GRID_SIDE;
use cub3d_sim::{Angle, Fixed, ItemId, Point, Use};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub what: EventKind,
    /// The character, door or projectile that it happened to. A client gets none for one that it cannot
    /// see, and then only a coarse `position`.
    pub source: Option<EntityId>,
    pub position: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// The trigger worked.
    Used(ItemId),
    /// The trigger found too little ammunition.
    Refused(ItemId),
    /// A drop went into the inventory, or gave its ammunition. A key goes to every player.
    Stored(ItemId),
    /// A drop was used on touch.
    Consumed(ItemId),
    Hurt(KindId),
    Died(KindId),
    /// A move was blocked, after one that was not.
    Bumped(KindId),
    /// These two are of every mechanism: it comes on, and it is off again.
    DoorOpening(KindId),
    DoorShut(KindId),
    /// The source came by a teleporter of this kind.
    Teleported(KindId),
    /// The source came out of a spawner of this kind.
    Emerged(KindId),
    /// A trigger of this kind was set off, or a teleporter left.
    Sounded(KindId),
    /// A relay of this kind acted. It is heard everywhere.
    Announced(KindId),
    Reloading(ItemId),
    /// A monster has begun to warn of an attack with this.
    WoundUp(ItemId),
    /// This weapon healed the source, or its shot leapt from the source or to it. The bodies of one
    /// chain are told of in its order.
    Touched(ItemId),
    /// The source tried a door that needs this key. Only the source is told.
    Locked(ItemId),
    /// The source found a secret. Only the source is told.
    FoundSecret,
    /// A footstep, of a kind that has a sound for it.
    Stepped(KindId),
    /// A dead player came back to life.
    Spawned(KindId),
    /// A shot from this weapon ended here.
    Landed(ItemId),
    /// The source's weapon hurt somebody. Only the source is told.
    Hit {
        killed: bool,
    },
    /// The source, a player, was hurt. Only the source is told.
    Struck {
        /// The yaw that would face what did it.
        from: Angle,
    },
}

impl From<Use> for EventKind {
    fn from(used: Use) -> EventKind {
        match used {
            Use::Used(item) => EventKind::Used(item),
            Use::Refused(item) => EventKind::Refused(item),
            Use::Reloading(item) => EventKind::Reloading(item),
        }
    }
}

impl Event {
    /// Whether the event is heard there by anybody but its source.
    pub fn is_heard_at(self, ear: Point) -> bool {
        earshot(self.what).is_some_and(|reach| ear.is_within(reach, self.position))
    }
}

/// How far it carries. A quiet one would otherwise tell of somebody whom nobody could hear.
fn earshot(what: EventKind) -> Option<Fixed> {
    let cells = match what {
        EventKind::Hit { .. }
        | EventKind::Struck { .. }
        | EventKind::Locked(_)
        | EventKind::FoundSecret => return None,
        EventKind::Bumped(_) | EventKind::Refused(_) => 4.0,
        EventKind::Stepped(_) | EventKind::Reloading(_) => 6.0,
        EventKind::Stored(_) | EventKind::Consumed(_) | EventKind::Spawned(_) => 10.0,
        EventKind::Hurt(_)
        | EventKind::Landed(_)
        | EventKind::Touched(_)
        | EventKind::Teleported(_)
        | EventKind::Emerged(_)
        | EventKind::Sounded(_)
        | EventKind::DoorOpening(_)
        | EventKind::DoorShut(_) => 20.0,
        EventKind::Used(_) | EventKind::WoundUp(_) | EventKind::Died(_) => 32.0,
        EventKind::Announced(_) => MAX_GRID_SIDE as f64,
    };
    Some(Fixed::from_cells(cells))
}
