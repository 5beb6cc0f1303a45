//! Gathers one world's frames for a replay.

use crate::maps::HostedMap;
use crate::roster::Roster;
use cub3d_protocol::limits::SEND_INTERVAL;
use cub3d_protocol::{Event, Mode, Round};
use cub3d_replay::{Frame, Remark};
use cub3d_world::World;
use std::sync::Arc;

/// Past this many between two frames, as while a world stands still, the rest go unrecorded.
const MAX_REMARKS: usize = 64;

/// What the frames of one replay share. It is dropped when the replay is complete.
pub struct Recording {
    pub map: Arc<HostedMap>,
    pub mode: Mode,
}

pub struct RecordedFrame {
    pub recording: Arc<Recording>,
    pub frame: Frame,
}

pub struct Recorder {
    recording: Arc<Recording>,
    /// Events and remarks are those since the last frame.
    events: Vec<Event>,
    remarks: Vec<Remark>,
}

impl Recorder {
    pub fn new(recording: Recording) -> Recorder {
        Recorder { recording: Arc::new(recording), events: Vec::new(), remarks: Vec::new() }
    }

    /// Call this after each of the world's ticks.
    pub fn record(
        &mut self,
        world: &World,
        roster: &Roster,
        round: Round,
    ) -> Option<RecordedFrame> {
        self.events.extend(world.events());
        world.now().0.is_multiple_of(SEND_INTERVAL.0).then(|| {
            let seats = roster.players().filter_map(|(id, ..)| Some((id, world.seat(id)?)));
            let players = roster.players().map(|(id, it, tally)| (id, (it.clone(), tally)));
            let frame = Frame {
                tick: world.now(),
                entities: world.entities().collect(),
                seats: seats.collect(),
                players: players.collect(),
                round,
                events: std::mem::take(&mut self.events),
                remarks: std::mem::take(&mut self.remarks),
            };
            RecordedFrame { recording: self.recording.clone(), frame }
        })
    }

    pub fn remark(&mut self, remark: &Remark) {
        if self.remarks.len() < MAX_REMARKS {
            self.remarks.push(remark.clone());
        }
    }
}
