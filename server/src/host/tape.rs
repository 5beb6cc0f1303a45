//! What the host hands out to be recorded, if its settings ask for that.

use super::room::{Room, RoomId};
use super::{Host, Origin};
use crate::Blueprint;
use cub3d_protocol::limits::SEND_INTERVAL;
use cub3d_protocol::{Event, Mode};
use cub3d_replay::{Frame, Remark};
use std::sync::{Arc, Weak};

/// Past this many between two frames, as while a world stands still, the rest go unrecorded.
const MAX_REMARKS: usize = 64;

/// One world's recording. It lives as long as that world.
pub struct Take {
    pub(crate) blueprint: Arc<Blueprint>,
    pub(crate) mode: Mode,
}

/// A frame of a world, for an `Archive`.
pub struct Footage {
    pub(crate) take: Arc<Take>,
    pub(crate) frame: Frame,
}

impl Footage {
    pub(crate) fn is_of(&self, take: &Weak<Take>) -> bool {
        Arc::as_ptr(&self.take) == take.as_ptr()
    }
}

/// What has happened in a room since its last frame.
#[derive(Default)]
pub struct Tape {
    take: Option<Arc<Take>>,
    events: Vec<Event>,
    remarks: Vec<Remark>,
}

impl Host {
    pub fn poll_footage(&mut self) -> Option<Footage> {
        self.footage.pop_front()
    }

    /// Call this after each of the room's ticks.
    pub(super) fn record(&mut self, room: RoomId) {
        if self.settings.record.is_none() {
            return;
        }
        let Room { blueprint, world, tape, .. } = &mut self.rooms[room];
        // The server's own bots never stop, and would fill any disk.
        if self.guests.values().all(|guest| guest.origin == Origin::Bot) {
            // One who has lost the connection comes back to the same replay.
            if self.absent.is_empty() {
                *tape = Tape::default();
            }
            return;
        }
        tape.events.extend(world.events());
        if !world.now().0.is_multiple_of(SEND_INTERVAL.0) {
            return;
        }
        let roster = || self.roster.entries();
        let frame = Frame {
            tick: world.now(),
            entities: world.entities().collect(),
            seats: roster()
                .filter_map(|(player, ..)| Some((player, world.seat(player)?)))
                .collect(),
            players: roster().map(|(id, profile, tally)| (id, (profile.clone(), tally))).collect(),
            round: self.referee.round(),
            events: std::mem::take(&mut tape.events),
            remarks: std::mem::take(&mut tape.remarks),
        };
        let first = || Arc::new(Take { blueprint: blueprint.clone(), mode: self.settings.mode });
        self.footage
            .push_back(Footage { take: tape.take.get_or_insert_with(first).clone(), frame });
    }

    pub(super) fn record_remark(&mut self, remark: &Remark) {
        for room in self.rooms.ids() {
            let tape = &mut self.rooms[room].tape;
            if tape.take.is_some() && tape.remarks.len() < MAX_REMARKS {
                tape.remarks.push(remark.clone());
            }
        }
    }
}
