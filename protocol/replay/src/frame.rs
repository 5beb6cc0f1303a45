//! One moment of a world, and how it is stored: as its difference from the moment before.

use cub3d_protocol::snapshot::{Context, Row};
use cub3d_protocol::{
    Entity, EntityId, Event, Kill, Malformed, PlayerId, Profile, Round, SeatState, Tally,
};
use cub3d_sim::Tick;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub tick: Tick,
    /// Every entity, in order of index.
    pub entities: Vec<(EntityId, Entity)>,
    /// The seats of the players who have a body in this world.
    pub seats: BTreeMap<PlayerId, SeatState>,
    /// Everyone on the server.
    pub players: BTreeMap<PlayerId, (Profile, Tally)>,
    pub round: Round,
    /// Events and remarks are those since the frame before.
    pub events: Vec<Event>,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remark {
    Chat {
        from: Option<PlayerId>,
        text: String,
    },
    Kill(Kill),
    /// A line of the map's, for one player or for all.
    MapMessage {
        to: Option<PlayerId>,
        text: String,
    },
}

/// Changes to a table. A `None` removes its entry.
type Edits<K, V> = BTreeMap<K, Option<V>>;

/// A key frame is the difference from nothing.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Difference {
    tick: u32,
    entities: Edits<u16, Row>,
    seats: Edits<PlayerId, Row>,
    players: Edits<PlayerId, (Profile, Tally)>,
    round: Option<Round>,
    events: Vec<Row>,
    remarks: Vec<Remark>,
}

/// What lasts from one frame to the next, in the form that it is stored in.
#[derive(Default)]
pub struct Tables {
    entities: BTreeMap<u16, Row>,
    seats: BTreeMap<PlayerId, Row>,
    players: BTreeMap<PlayerId, (Profile, Tally)>,
    round: Round,
}

impl Tables {
    pub fn move_to(&mut self, frame: Frame) -> Difference {
        let entities = frame.entities.iter().map(|&(id, it)| (id.index, Row::of_entity(id, it)));
        let seats = frame.seats.iter().map(|(player, seat)| (*player, Row::of_seat(seat)));
        let round = std::mem::replace(&mut self.round, frame.round);
        Difference {
            tick: frame.tick.0,
            entities: replace(&mut self.entities, entities.collect()),
            seats: replace(&mut self.seats, seats.collect()),
            players: replace(&mut self.players, frame.players),
            round: (round != frame.round).then_some(frame.round),
            events: frame.events.into_iter().map(Row::of_event).collect(),
            remarks: frame.remarks,
        }
    }

    pub fn apply(&mut self, change: Difference, context: &Context) -> Result<Frame, Malformed> {
        edit(&mut self.entities, change.entities);
        edit(&mut self.seats, change.seats);
        edit(&mut self.players, change.players);
        self.round = change.round.unwrap_or(self.round);
        let entities = self.entities.iter().map(|(index, row)| row.entity(*index, context));
        let seats = self.seats.iter().map(|(player, row)| Ok((*player, row.seat(context)?)));
        Ok(Frame {
            tick: Tick(change.tick),
            entities: entities.collect::<Result<_, _>>()?,
            seats: seats.collect::<Result<_, _>>()?,
            players: self.players.clone(),
            round: self.round,
            events: change.events.iter().map(|row| row.event(context)).collect::<Result<_, _>>()?,
            remarks: change.remarks,
        })
    }
}

fn replace<K: Copy + Ord, V: Clone + PartialEq>(
    table: &mut BTreeMap<K, V>,
    new: BTreeMap<K, V>,
) -> Edits<K, V> {
    let gone = table.keys().filter(|key| !new.contains_key(key)).map(|key| (*key, None));
    let changed = new.iter().filter(|(key, value)| table.get(key) != Some(value));
    let edits = gone.chain(changed.map(|(key, value)| (*key, Some(value.clone())))).collect();
    *table = new;
    edits
}

fn edit<K: Ord, V>(table: &mut BTreeMap<K, V>, edits: Edits<K, V>) {
    for (key, value) in edits {
        match value {
            Some(value) => table.insert(key, value),
            None => table.remove(&key),
        };
    }
}
