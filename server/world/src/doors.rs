//! What the server adds to the motion of a door or a mechanism: its sounds and its signal, and never
//! crushing anybody.
//!
//! Clients predict from a `Door`'s value, so it is rewritten only when its behaviour changes.
//! Closing by itself is already part of that value.

use crate::World;
use crate::state::Index;
use cub3d_protocol::EventKind;
use cub3d_protocol::level::Kind;
use cub3d_protocol::limits::MAX_REWIND;
use cub3d_sim::{Cell, Door, DoorId, Fixed, ItemId, KeyRing, Order, Tick, Ticks};

impl World {
    pub(crate) fn work_door(&mut self, door: DoorId, state: Door, user: Index) {
        // A switch sends its signal whichever way it is thrown.
        let cell = self.grid.door_cell(door);
        let signals = !self.state.doors.is_ajar(door) || self.grid.gate_at(cell).is_none();
        self.move_door(door, state, Some(user));
        if signals {
            self.signal_from(self.level.kind_id_at(cell), Some(user), state.since);
        }
    }

    /// Whether that has opened it from shut.
    pub(crate) fn order_door(&mut self, door: DoorId, order: Order, tick: Tick) -> bool {
        let (before, timing) = (self.state.doors.state(door), self.grid.door_timing(door));
        let Some(state) = before.obeying(order, timing, tick) else {
            if order == Order::On {
                self.state.logic.shutting.remove(&door);
            }
            return false;
        };
        if state.opening || !self.is_anybody_in(door) {
            self.move_door(door, state, None);
        }
        if !state.opening {
            self.state.logic.shutting.insert(door);
            self.state.doors.watched.insert(door);
        }
        state.opening && !before.is_clear(timing, state.since)
    }

    fn move_door(&mut self, door: DoorId, state: Door, user: Option<Index>) {
        if self.state.doors.state(door) == Door::default() && self.is_secret(door) {
            self.find_secret(user);
        }
        self.state.logic.shutting.remove(&door);
        self.change_door(door, state);
    }

    /// With no finder, everybody is told.
    pub(crate) fn find_secret(&mut self, finder: Option<Index>) {
        self.state.progress.secrets.found += 1;
        let everybody = || self.state.players.values().copied().collect();
        for player in finder.map_or_else(everybody, |finder| vec![finder]) {
            self.report(player, EventKind::FoundSecret);
        }
    }

    pub(crate) fn is_secret(&self, door: DoorId) -> bool {
        self.level.kind_at(self.grid.door_cell(door)).is_secret()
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
        if self.grid.shift(door).is_some_and(|shift| shift.slide > 0) {
            self.clear_way_for(door);
            return state.opening && self.state.now <= state.since + timing.travel;
        }
        if state.is_clear(timing, self.state.now + Ticks(1)) {
            let is_shutting = self.state.logic.shutting.contains(&door);
            if is_shutting && !self.is_anybody_in(door) {
                self.change_door(door, state.toggled(timing, self.state.now));
            }
            return is_shutting || !state.is_clear(timing, Tick(u32::MAX));
        }
        if self.is_anybody_in(door) {
            self.change_door(door, state.opened(timing, self.state.now));
            return true;
        }
        let is_shut_at = |tick| tick >= state.since && state.gap(timing, tick) == Ticks(0);
        if is_shut_at(self.state.now)
            && std::mem::take(&mut self.state.doors.ajar[usize::from(door.0)])
        {
            self.state.logic.shutting.remove(&door);
            self.report_turning(door, false);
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
            self.report_turning(door, true);
        }
    }

    fn report_turning(&mut self, door: DoorId, on: bool) {
        let kind = self.level.kind_id_at(self.grid.door_cell(door));
        if self.has_sound(kind, on) {
            let what = if on { EventKind::DoorOpening } else { EventKind::DoorShut };
            self.report(door.0, what(kind));
        }
    }

    /// Whether it is a door or a wall, and would shut on a living body.
    fn is_anybody_in(&self, door: DoorId) -> bool {
        let cell = self.grid.door_cell(door);
        let mut near = self.state.things.living_near(cell.centre(), Fixed::ONE);
        self.grid.gate_at(cell).is_some()
            && near.any(|(_, character)| character.body.overlaps(cell) && !character.is_ghost())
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
