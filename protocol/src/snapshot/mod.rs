//! What one client may know of a world at one tick, and the datagram that brings it up to date.
//!
//! The datagram has what has changed since the client last confirmed it, so a lost one is never sent
//! again: the next one covers it.

mod changes;
mod codec;
mod events;
mod fields;
mod row;

pub use changes::{Change, Record, Version};
pub use row::Row;

use crate::Epoch;
use crate::level::Level;
use crate::limits::{MAX_SEATS, SEND_INTERVAL};
use crate::{Entity, EntityId, Event, Figure, Projectile, SeatState};
use cub3d_sim::{Angle, DoorId, Fixed, Grid, Point, Tick, Ticks};
use std::mem::discriminant;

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

/// The world as a client has it: all the deltas so far, added up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub tick: Tick,
    /// How many of this epoch's input frames the server is done with.
    pub confirmed: u32,
    /// The fewest frames that were waiting at any tick since the last snapshot.
    pub queued: u32,
    /// Ticks that went by with no frame, which later frames may make up.
    pub owed: Ticks,
    /// What an overloaded server adds to `SEND_INTERVAL`, both ways.
    pub slack: Ticks,
    pub seats: [Option<SeatState>; MAX_SEATS],
    /// Sorted by index.
    pub entities: Vec<Sample>,
    pub events: Vec<NumberedEvent>,
}

/// A `Snapshot` as it is sent, with changes in place of its entities.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Delta {
    pub tick: Tick,
    pub confirmed: u32,
    pub queued: u32,
    pub owed: Ticks,
    pub slack: Ticks,
    pub seats: [Option<SeatState>; MAX_SEATS],
    /// No change was left out, so every other entity is as the client has it.
    pub is_complete: bool,
    /// Sorted by index.
    pub changes: Vec<Change>,
    /// Each has a source only if the client is sure to know it.
    pub events: Vec<NumberedEvent>,
}

/// What a delta's seats are coded against: those of an earlier one, which the client has confirmed.
#[derive(Clone, Debug, Default)]
pub struct Baseline {
    pub tick: Tick,
    confirmed: u32,
    seats: [Option<SeatState>; MAX_SEATS],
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

    /// Whether the two are of one life of one entity.
    pub fn is_same_as(&self, other: &Sample) -> bool {
        self.id == other.id && discriminant(&self.entity) == discriminant(&other.entity)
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

impl Delta {
    pub fn baseline(&self) -> Baseline {
        Baseline { tick: self.tick, confirmed: self.confirmed, seats: self.seats }
    }

    pub fn change(&self, index: u16) -> Option<&Change> {
        Some(&self.changes[self.changes.binary_search_by_key(&index, Change::index).ok()?])
    }
}

impl Snapshot {
    /// `changing` is told of each change first, with what it replaces.
    pub fn apply(&mut self, delta: Delta, mut changing: impl FnMut(Option<&Sample>, &Change)) {
        let Delta { tick, confirmed, queued, owed, slack, seats, is_complete, changes, events } =
            delta;
        let mut entities = std::mem::take(&mut self.entities);
        let mut place = 0;
        for change in changes {
            place += count_before(&entities[place..], change.index());
            let old = entities.get(place).filter(|it| it.id.index == change.index());
            changing(old, &change);
            match (change, old.is_some()) {
                (Change::Sampled { sample, .. }, true) => entities[place] = sample,
                (Change::Sampled { sample, .. }, false) => entities.insert(place, sample),
                (Change::Left(_), true) => _ = entities.remove(place),
                (Change::Left(_), false) => {}
            }
        }
        if is_complete {
            entities.iter_mut().for_each(|sample| sample.tick = tick);
        }
        *self = Snapshot { tick, confirmed, queued, owed, slack, seats, entities, events };
    }

    /// The time from one datagram to the next.
    pub fn interval(&self) -> Ticks {
        Ticks(SEND_INTERVAL.0 + self.slack.0)
    }

    pub fn sample(&self, index: u16) -> Option<&Sample> {
        let place = self.entities.binary_search_by_key(&index, |sample| sample.id.index).ok()?;
        Some(&self.entities[place])
    }

    /// The seat whose body this is.
    pub fn seat_of(&self, id: EntityId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.is_some_and(|seat| seat.entity == id))
    }
}

/// Changes come in order, so reading on is quicker than searching afresh for each.
fn count_before(samples: &[Sample], index: u16) -> usize {
    samples.iter().take_while(|sample| sample.id.index < index).count()
}
