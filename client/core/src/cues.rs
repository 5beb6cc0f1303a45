//! What to play and flash, each thing once: the server may send an event twice, and some of
//! those that it sends we have already predicted.

use crate::backlog::Backlog;
use crate::download::LoadedLevel;
use cub3d_protocol::limits::MAX_EVENT_AGE;
use cub3d_protocol::snapshot::{EVENT_NUMBERS, Snapshot};
use cub3d_protocol::{Entity, EntityId, Event, EventKind, Figure, Projectile, SeatState};
use cub3d_sim::{Body, DoorId, Point, Tick};

const MAX_WAITING_CUES: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub what: EventKind,
    /// Which of our seats it happened to, if any.
    pub seat: Option<u8>,
    pub position: Point,
}

/// A cue whose source is in sight, so that there may be something to draw.
#[derive(Clone, Copy)]
pub(crate) struct Witnessed {
    pub what: EventKind,
    pub source: EntityId,
    pub body: Body,
    /// What scattered a shot's pellets: exact for our own, and a guess for others'.
    pub seed: Tick,
}

pub(crate) struct Cues {
    pub waiting: Backlog<Cue, MAX_WAITING_CUES>,
    pub witnessed: Backlog<Witnessed, MAX_WAITING_CUES>,
    /// The tick of the last event that bore each number.
    heard: Vec<Option<Tick>>,
    /// Doors that we have heard open before the server has said so.
    opened: Vec<(EntityId, Tick)>,
}

impl Cues {
    pub fn new() -> Cues {
        Cues {
            waiting: Backlog::default(),
            witnessed: Backlog::default(),
            heard: vec![None; EVENT_NUMBERS.into()],
            opened: Vec::new(),
        }
    }

    pub fn predict(&mut self, what: EventKind, seat: u8, state: &SeatState, seed: Tick) {
        self.waiting.push(Cue { what, seat: Some(seat), position: state.body.position });
        self.witnessed.push(Witnessed { what, source: state.entity, body: state.body, seed });
    }

    pub fn predict_opening(&mut self, door: DoorId, tick: Tick, loaded: &LoadedLevel) {
        let cell = loaded.grid.door_cell(door);
        let what = EventKind::DoorOpening(loaded.level.kind_id_at(cell));
        self.waiting.push(Cue { what, seat: None, position: cell.centre() });
        self.opened.push((door.into(), tick));
    }

    pub fn hear(&mut self, snapshot: &Snapshot, loaded: &LoadedLevel, stats: &mut Stats) {
        self.opened.retain(|(_, tick)| snapshot.tick - *tick <= MAX_EVENT_AGE);
        for numbered in &snapshot.events {
            let tick = Some(numbered.tick);
            if std::mem::replace(&mut self.heard[usize::from(numbered.number)], tick) == tick {
                continue;
            }
            let event = numbered.event;
            let seat = event.source.and_then(|id| snapshot.seat_of(id)).map(|seat| seat as u8);
            let predicted = match event.what {
                EventKind::Used(item) if seat.is_some() => {
                    stats.shots += u64::from(loaded.level.item(item).is_weapon());
                    true
                }
                EventKind::Refused(_)
                | EventKind::Reloading(_)
                | EventKind::Bumped(_)
                | EventKind::Teleported(_)
                | EventKind::Locked(_) => seat.is_some(),
                EventKind::DoorOpening(_) => {
                    let ours = self.opened.iter().position(|(door, _)| Some(*door) == event.source);
                    ours.map(|index| self.opened.remove(index)).is_some()
                }
                EventKind::Hit { killed } => {
                    stats.hits += 1;
                    stats.kills += u64::from(killed);
                    false
                }
                _ => false,
            };
            if !predicted || loaded.is_recorded {
                self.waiting.push(Cue { what: event.what, seat, position: event.position });
                if let Some(seen) = witness(event, numbered.tick, snapshot) {
                    self.witnessed.push(seen);
                }
            }
        }
    }
}

fn witness(event: Event, seed: Tick, snapshot: &Snapshot) -> Option<Witnessed> {
    let source = event.source?;
    match snapshot.sample(source.index)?.entity {
        Entity::Character(Figure { body, .. }) | Entity::Projectile(Projectile { body, .. }) => {
            Some(Witnessed { what: event.what, source, body, seed })
        }
        Entity::Drop(drop) => {
            let body = Body { position: drop.position, ..Body::default() };
            Some(Witnessed { what: event.what, source, body, seed })
        }
        Entity::Door(_) => None,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub snapshots: u64,
    /// Snapshots that never came, or came after a newer one.
    pub lost_snapshots: u64,
    /// Snapshots after which a predicted position had to change.
    pub corrections: u64,
    /// Shots, hits and kills are as the server confirmed them.
    pub shots: u64,
    pub hits: u64,
    pub kills: u64,
}
