//! What the server adds to a door's own motion: its sounds, and never crushing anybody.
//!
//! Clients predict from a `Door`'s value, so it is rewritten only when its behaviour changes.
//! Closing by itself is already part of that value.

use crate::World;
use crate::state::Index;
use cub3d_protocol::EventKind;
use cub3d_protocol::level::Kind;
use cub3d_protocol::limits::MAX_REWIND;
use cub3d_sim::{Cell, Door, DoorId, Fixed, ItemId, KeyRing, Tick, Ticks};

impl World {
    pub(crate) fn work_door(&mut self, door: DoorId, state: Door, user: Index) {
        if self.state.doors.state(door) == Door::default() && self.is_secret(door) {
            self.state.progress.secrets.found += 1;
            self.report(user, EventKind::FoundSecret);
        }
        self.change_door(door, state);
    }

    pub(crate) fn is_secret(&self, door: DoorId) -> bool {
        self.level.kind_at(self.grid.door_cell(door)).door().is_some_and(|kind| kind.secret)
    }

    /// A door may have shut on a body while it was dead or absent.
    pub(crate) fn watch_doors_near(&mut self, index: Index) {
        let cells = self.state.things.position(index).cell().around(1);
        self.state.doors.watched.extend(cells.filter_map(|cell| self.grid.door_at(cell)));
    }

    pub(crate) fn run_doors(&mut self) {
        let oldest = self.state.now - MAX_REWIND;
        while self.state.doors.past.pop_front_if(|(when, ..)| *when <= oldest).is_some() {}
        let mut watched = std::mem::take(&mut self.state.doors.watched);
        watched.retain(|door| self.run_door(*door));
        self.state.doors.watched.append(&mut watched);
    }

    /// False once the door needs no more watching.
    fn run_door(&mut self, door: DoorId) -> bool {
        let (state, timing) = (self.state.doors.state(door), self.grid.door_timing(door));
        if state.is_clear(timing, self.state.now + Ticks(1)) {
            return !state.is_clear(timing, Tick(u32::MAX));
        }
        let cell = self.grid.door_cell(door);
        let is_in_the_way = (self.state.things.living_near(cell.centre(), Fixed::ONE))
            .any(|(_, character)| character.body.overlaps(cell) && !character.is_ghost());
        if is_in_the_way {
            self.change_door(door, state.opened(timing, self.state.now));
            return true;
        }
        let is_shut_at = |tick| tick >= state.since && state.gap(timing, tick) == Ticks(0);
        if is_shut_at(self.state.now)
            && std::mem::take(&mut self.state.doors.ajar[usize::from(door.0)])
        {
            self.report(door.0, EventKind::DoorShut(self.level.kind_id_at(cell)));
        }
        // A late input can still step into a door that was open when it was made.
        !(is_shut_at(self.state.now) && is_shut_at(self.state.now - MAX_REWIND))
    }

    fn change_door(&mut self, door: DoorId, state: Door) {
        let before = std::mem::replace(&mut self.state.doors.states[usize::from(door.0)], state);
        self.state.doors.past.push_back((self.state.now, door, before));
        self.state.doors.watched.insert(door);
        if state.opening && !before.is_clear(self.grid.door_timing(door), self.state.now) {
            self.state.doors.ajar[usize::from(door.0)] = true;
            let kind = self.level.kind_id_at(self.grid.door_cell(door));
            self.report(door.0, EventKind::DoorOpening(kind));
        }
    }

    // Keys and the doors that need them.
    //
    // A key belongs to the world and not to whoever found it, so no death, departure or late arrival
    // can leave anybody without it.

    /// Outside a campaign, no part of a map is shut off.
    pub(crate) fn starting_keys(&self) -> KeyRing {
        let doors = self.level.kinds.iter().filter_map(Kind::door);
        let keys = doors.filter_map(|door| door.key).filter(|_| !self.ruleset.is_campaign);
        keys.fold(KeyRing::default(), KeyRing::with)
    }

    pub(crate) fn is_locked(&self, cell: Cell) -> bool {
        self.level.missing_key(cell, self.state.keys).is_some()
    }

    pub(crate) fn grant_key(&mut self, key: ItemId) {
        if !self.state.keys.has(key) {
            self.report_checkpoint();
        }
        self.state.keys = self.state.keys.with(key);
        for player in self.state.players.values().copied().collect::<Vec<_>>() {
            self.report(player, EventKind::Stored(key));
        }
    }
}
