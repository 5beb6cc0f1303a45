//! Sending signals, and doing what they order.
//!
//! Sending only notes when an order is due. Each tick then carries out at most one order for each
//! thing that a part hears, so a loop of signals goes round once a tick and can stall nothing.

use crate::state::{Index, Logic};
use crate::{Outcome, World};
use cub3d_protocol::level::{Job, KindId};
use cub3d_protocol::limits::MAX_DELAYED_ORDERS;
use cub3d_protocol::{Event, EventKind};
use cub3d_sim::{Door, DoorId, Order, Point, Tick, Ticks};

/// A part shows its message, or makes its announcement, no more often than this.
const QUIET: Ticks = Ticks::from_millis(500);

impl World {
    /// Sets everything as the map starts it. The doors must all be shut.
    pub(crate) fn start_logic(&mut self) {
        self.state.logic = Logic::new(&self.wiring);
        for part in 0..self.wiring.parts.len() {
            if self.wiring.parts[part].starts_on {
                self.turn(part, true);
            }
        }
        for &id in &self.mechanisms {
            let kind = self.level.kind_at(self.grid.door_cell(id));
            if kind.mechanism().is_some_and(|it| it.starts_on) {
                let (since, from) = (self.state.now, self.grid.door_timing(id).travel);
                self.state.doors.set(id, Door { since, from, opening: true, way: 0 });
            }
        }
    }

    /// A thing of this kind has been worked, opened, taken or wiped out at `tick`.
    pub(crate) fn signal_from(&mut self, kind: KindId, user: Option<Index>, tick: Tick) {
        if let Some(part) = self.wiring.part_of(kind) {
            self.act_part(part, user, tick);
        }
    }

    /// Sends the part's signal and shows its message.
    pub(crate) fn act_part(&mut self, part: usize, user: Option<Index>, tick: Tick) {
        let (it, now) = (&self.wiring.parts[part], self.state.now);
        for (listener, ear, hearing) in it.sends.iter().flat_map(|it| self.wiring.listeners(it)) {
            let ear = &mut self.state.logic.parts[listener].ears[ear];
            ear.heard += 1;
            if ear.heard >= hearing.count {
                if !(hearing.once && ear.has_ordered) && ear.due.len() < MAX_DELAYED_ORDERS {
                    ear.due.push_back(tick + hearing.delay);
                }
                (ear.heard, ear.has_ordered) = (0, true);
            }
        }
        if now < self.state.logic.parts[part].quiet_until {
            return;
        }
        self.state.logic.parts[part].quiet_until = now + QUIET;
        if it.message.is_some() {
            // What anybody can set off again is for its user, and the rest is news for all.
            let user = user.filter(|_| it.repeats).map(|user| self.character(user).player_id());
            if user != Some(None) {
                self.outcomes.push(Outcome::Message { to: user.flatten(), part });
            }
        }
        if it.job == Job::Relay && self.has_sound(it.kinds[0], true) {
            let what = EventKind::Announced(it.kinds[0]);
            self.events.push(Event { what, source: None, position: Point::default() });
        }
    }

    /// Call this for each character that dies.
    pub(crate) fn signal_if_last(&mut self, kind: KindId) {
        let Some(part) = self.wiring.part_of(kind) else { return };
        let (kinds, things) = (&self.wiring.parts[part].kinds, &self.state.things);
        let mut living = things.indices().filter_map(|index| things.active(things.id(index)));
        if !living.any(|it| kinds.contains(&it.kind)) && !self.will_spawn_any_of(kinds) {
            self.act_part(part, None, self.state.now);
        }
    }

    pub(crate) fn run_signals(&mut self) {
        let (now, mut orders) = (self.state.now, Vec::new());
        for (part, state) in self.state.logic.parts.iter_mut().enumerate() {
            for (ear, hearing) in state.ears.iter_mut().zip(&self.wiring.parts[part].hears) {
                let due = ear.due.pop_front_if(|due| *due <= now);
                orders.extend(due.map(|due| (part, hearing.order, due)));
            }
        }
        orders.into_iter().for_each(|(part, order, due)| self.obey(part, order, due));
    }

    /// `tick` is when the order was due, which is what a client that gave it has predicted.
    fn obey(&mut self, part: usize, order: Order, tick: Tick) {
        let kinds = &self.wiring.parts[part].kinds;
        let is_its = |id: &DoorId| kinds.contains(&self.level.kind_id_at(self.grid.door_cell(*id)));
        let mut has_opened = false;
        for door in self.mechanisms.iter().copied().filter(is_its).collect::<Vec<_>>() {
            has_opened |= self.order_door(door, order, tick);
        }
        let is_on = order.turns_on(self.state.logic.parts[part].is_on);
        self.turn(part, is_on);
        let acts = match self.wiring.parts[part].job {
            Job::Plain => has_opened,
            Job::Trigger { .. } => false,
            Job::Spawner(_) | Job::Relay => is_on,
        };
        if acts {
            self.act_part(part, None, self.state.now);
        }
    }

    fn turn(&mut self, part: usize, is_on: bool) {
        self.state.logic.parts[part].is_on = is_on;
        self.turn_spawner(part, is_on);
    }

    /// A mechanism that is silent is worth no event.
    pub(crate) fn has_sound(&self, kind: KindId, on: bool) -> bool {
        let kind = self.level.kind(kind);
        kind.door().is_some() || !kind.sound_of_turning(on).files.is_empty()
    }
}
