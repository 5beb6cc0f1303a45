//! What the server adds to a door's own motion: its sounds, and never crushing anybody.
//!
//! Clients predict from a `Door`'s value, so it is rewritten only when its behaviour changes.
//! Closing by itself is already part of that value.

use crate::World;
use crate::things::Index;
use cub3d_protocol::Happening;
use cub3d_protocol::limits::MAX_REWIND;
use cub3d_sim::{Door, DoorId, Fixed, Tick, Ticks};
use std::collections::{BTreeSet, VecDeque};

pub struct Doors {
    states: Vec<Door>,
    /// Each change of the last `MAX_REWIND`: when it was made, and what it replaced.
    past: VecDeque<(Tick, DoorId, Door)>,
    /// Those that may yet close on somebody. A tick visits no others.
    watched: BTreeSet<DoorId>,
    /// Those that have opened, and have not been heard to shut.
    ajar: Vec<bool>,
}

impl Doors {
    pub fn new(count: usize) -> Doors {
        Doors {
            states: vec![Door::default(); count],
            past: VecDeque::new(),
            watched: BTreeSet::new(),
            ajar: vec![false; count],
        }
    }

    pub fn states(&self) -> &[Door] {
        &self.states
    }

    pub fn state(&self, door: DoorId) -> Door {
        self.states[usize::from(door.0)]
    }

    /// As it was at the end of a recent tick.
    pub fn state_at(&self, door: DoorId, tick: Tick) -> Door {
        let next_change = self.past.iter().find(|(when, which, _)| *when > tick && *which == door);
        next_change.map_or(self.state(door), |(_, _, before)| *before)
    }

    /// Whether it is anything but fully shut.
    pub fn is_ajar(&self, door: DoorId) -> bool {
        self.ajar[usize::from(door.0)]
    }
}

impl World {
    pub(crate) fn toggle_door(&mut self, door: DoorId, user: Index, tick: Tick) {
        let (state, timing) = (self.doors.state(door), self.grid.door_timing(door));
        if state.is_usable(timing) {
            if state == Door::default() && self.is_secret(door) {
                self.progress.secrets.found += 1;
                self.report(user, Happening::FoundSecret);
            }
            self.change_door(door, state.toggled(timing, tick));
        }
    }

    pub(crate) fn is_secret(&self, door: DoorId) -> bool {
        self.level.kind_at(self.grid.door_cell(door)).door().is_some_and(|kind| kind.secret)
    }

    /// A door may have shut on a body while it was dead or absent.
    pub(crate) fn watch_doors_near(&mut self, index: Index) {
        let cells = self.things.position(index).cell().around(1);
        self.doors.watched.extend(cells.filter_map(|cell| self.grid.door_at(cell)));
    }

    pub(crate) fn run_doors(&mut self) {
        let oldest = self.now - MAX_REWIND;
        while self.doors.past.pop_front_if(|(when, ..)| *when <= oldest).is_some() {}
        let mut watched = std::mem::take(&mut self.doors.watched);
        watched.retain(|door| self.run_door(*door));
        self.doors.watched.append(&mut watched);
    }

    /// False once the door needs no more watching.
    fn run_door(&mut self, door: DoorId) -> bool {
        let (state, timing) = (self.doors.state(door), self.grid.door_timing(door));
        if state.is_clear(timing, self.now + Ticks(1)) {
            return !state.is_clear(timing, Tick(u32::MAX));
        }
        let cell = self.grid.door_cell(door);
        let is_in_the_way = (self.things.living_near(cell.centre(), Fixed::ONE))
            .any(|(_, character)| character.body.overlaps(cell) && !character.is_ghost());
        if is_in_the_way {
            self.change_door(door, state.opened(timing, self.now));
            return true;
        }
        let is_shut_at = |tick| tick >= state.since && state.gap(timing, tick) == Ticks(0);
        if is_shut_at(self.now) && std::mem::take(&mut self.doors.ajar[usize::from(door.0)]) {
            self.report(door.0, Happening::DoorShut(self.level.kind_id_at(cell)));
        }
        // A late input can still step into a door that was open when it was made.
        !(is_shut_at(self.now) && is_shut_at(self.now - MAX_REWIND))
    }

    fn change_door(&mut self, door: DoorId, state: Door) {
        let before = std::mem::replace(&mut self.doors.states[usize::from(door.0)], state);
        self.doors.past.push_back((self.now, door, before));
        self.doors.watched.insert(door);
        if state.opening && !before.is_clear(self.grid.door_timing(door), self.now) {
            self.doors.ajar[usize::from(door.0)] = true;
            let kind = self.level.kind_id_at(self.grid.door_cell(door));
            self.report(door.0, Happening::DoorOpening(kind));
        }
    }
}
