//! The server's datagram: what one client may know of a world at one tick.
//!
//! It is coded against a *baseline*, an earlier snapshot that the client has confirmed. What it
//! leaves out is unchanged, so a lost snapshot is never sent again: the next one covers it.

mod changes;
mod codec;
mod events;
mod fields;
mod row;

pub use row::Row;

use crate::Epoch;
use crate::level::Level;
use crate::limits::MAX_SEATS;
use crate::{Entity, EntityId, Event, Figure, Projectile, SeatState};
use cub3d_sim::{Angle, DoorId, Fixed, Grid, Point, Tick, Ticks};

/// A baseline is named by this many low bits of its tick.
const BASELINE_BITS: u32 = 10;
const _: () = assert!(2 * crate::limits::MAX_BASELINE_AGE.0 < 1 << BASELINE_BITS);

/// Other people's positions are sent in 64ths of a cell, and their yaws in 256ths of a turn.
const POSITION_SHIFT: u32 = 10;
const YAW_SHIFT: u32 = 8;

/// Event numbers wrap at this.
pub const EVENT_NUMBERS: u16 = 1 << 10;

/// The level that a client is in.
pub struct Context<'a> {
    pub epoch: Epoch,
    pub level: &'a Level,
    pub grid: &'a Grid,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub tick: Tick,
    /// How many of this epoch's input frames the server is done with.
    pub confirmed: u32,
    /// The fewest frames that were waiting at any tick since the last snapshot.
    pub queued: u32,
    /// Ticks that went by with no frame, which later frames may make up.
    pub owed: Ticks,
    pub seats: [Option<SeatState>; MAX_SEATS],
    /// Sorted by index.
    pub entities: Vec<Sample>,
    pub events: Vec<NumberedEvent>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub id: EntityId,
    pub entity: Entity,
    /// The snapshot's own tick, unless there was no room for every change.
    pub tick: Tick,
}

/// An event is sent again if its snapshot seems lost. Its number tells a client that it has had it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberedEvent {
    pub number: u16,
    pub tick: Tick,
    pub event: Event,
}

impl Sample {
    /// The entity rounded to what the wire carries.
    pub fn new(id: EntityId, mut entity: Entity, tick: Tick) -> Sample {
        let round = |point: &mut Point| {
            for Fixed(length) in [&mut point.x, &mut point.y] {
                *length = *length >> POSITION_SHIFT << POSITION_SHIFT;
            }
        };
        match &mut entity {
            Entity::Door(_) => {}
            Entity::Drop(pickup) => round(&mut pickup.position),
            Entity::Character(Figure { body, .. })
            | Entity::Projectile(Projectile { body, .. }) => {
                round(&mut body.position);
                let nearest = body.yaw + Angle(1 << (YAW_SHIFT - 1));
                body.yaw = Angle(nearest.0 >> YAW_SHIFT << YAW_SHIFT);
            }
        }
        Sample { id, entity, tick }
    }

    pub fn position(&self, grid: &Grid) -> Point {
        match self.entity {
            Entity::Door(_) => grid.door_cell(DoorId(self.id.index)).centre(),
            Entity::Character(figure) => figure.body.position,
            Entity::Drop(pickup) => pickup.position,
            Entity::Projectile(projectile) => projectile.body.position,
        }
    }
}

impl Snapshot {
    pub fn sample(&self, index: u16) -> Option<&Sample> {
        let place = self.entities.binary_search_by_key(&index, |sample| sample.id.index).ok()?;
        Some(&self.entities[place])
    }

    /// The seat whose body this is.
    pub fn seat_of(&self, id: EntityId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.is_some_and(|seat| seat.entity == id))
    }
}
