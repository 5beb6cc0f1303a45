//! Floor that does something: triggers, teleporters, and floor that hurts.

use crate::World;
use crate::state::Index;
use cub3d_protocol::{Event, EventKind};
use cub3d_sim::{Cell, TICKS_PER_SECOND, Tile};

/// Floor hurts this many times in a second.
const STINGS_PER_SECOND: u32 = 4;

impl World {
    /// Whether somebody or something can be put in this cell and left there.
    pub(crate) fn is_ground(&self, cell: Cell) -> bool {
        self.grid.tile(cell) == Tile::Floor && self.level.is_restful(cell)
    }

    pub(crate) fn hurts(&self, cell: Cell) -> bool {
        self.has_damaging_floor && self.level.damage_at(cell, self.terrain(self.state.now)) > 0
    }

    /// Where one who walks into this cell comes to stand.
    #[inline]
    pub(crate) fn landing(&self, cell: Cell) -> Cell {
        self.level.teleport_at(cell, self.terrain(self.state.now)).map_or(cell, |it| it.to)
    }

    /// Sets off the trigger that a player has just stepped on, from the cell `from`.
    pub(crate) fn step_on_trigger(&mut self, player: Index, from: Cell) {
        let trigger_at = |cell| self.wiring.triggers.get(&cell).copied();
        let here = trigger_at(self.state.things.position(player).cell());
        let is_armed = |part: usize| self.state.logic.parts[part].is_on;
        let Some(trigger) = here.filter(|it| is_armed(it.part) && trigger_at(from) != here) else {
            return;
        };
        let is_first = self.state.logic.sprung.insert(trigger.first);
        if is_first && self.wiring.is_secret(trigger) {
            self.find_secret(Some(player));
        }
        let part = &self.wiring.parts[trigger.part];
        if is_first || part.repeats {
            if self.has_sound(part.kinds[0], true) {
                self.report(player, EventKind::Sounded(part.kinds[0]));
            }
            self.act_part(trigger.part, Some(player), self.state.now);
        }
    }

    pub(crate) fn report_teleport(&mut self, traveller: Index, teleporter: Cell) {
        let (kind, position) = (self.level.kind_id_at(teleporter), teleporter.centre());
        self.events.push(Event { what: EventKind::Sounded(kind), source: None, position });
        self.report(traveller, EventKind::Teleported(kind));
        if self.character(traveller).player().is_some() {
            self.rouse_monsters_near(traveller);
        }
    }

    pub(crate) fn run_damaging_floors(&mut self) {
        let (now, interval) = (self.state.now, TICKS_PER_SECOND / STINGS_PER_SECOND);
        if !self.has_damaging_floor || !now.0.is_multiple_of(interval) {
            return;
        }
        // The stings of one second add up to the whole, whatever the rounding.
        let sting = u64::from(now.0 / interval % STINGS_PER_SECOND);
        let share = |damage: u32, stings| u64::from(damage) * stings / u64::from(STINGS_PER_SECOND);
        let bodies = self.state.players.values().chain(&self.state.awake).filter_map(|&index| {
            let it = self.state.things.active(self.state.things.id(index))?;
            let damage = self.level.damage_at(it.body.position.cell(), self.terrain(now));
            let damage = (share(damage, sting + 1) - share(damage, sting)) as u32;
            (damage > 0 && !it.is_protected(now)).then_some((index, damage))
        });
        for (index, damage) in bodies.collect::<Vec<_>>() {
            let floor = self.level.kind_id_at(self.state.things.position(index).cell());
            self.poison(index, floor, damage);
        }
    }
}
