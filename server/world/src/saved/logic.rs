//! What a saved game holds of a map's signals, triggers and spawners. Times are from the save.

use crate::World;
use crate::state::Ear;
use cub3d_protocol::level::{Job, Level, Teleport, Wiring};
use cub3d_protocol::limits::MAX_DELAYED_ORDERS;
use cub3d_sim::{Cell, Ticks};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedLogic {
    parts: Vec<SavedPart>,
    /// The first cell of each trigger that has been set off.
    sprung: Vec<Cell>,
    /// The doors that wait to shut.
    shutting: Vec<Cell>,
    spawners: Vec<SavedSpawner>,
    /// How many enemies they have added to the tally.
    monsters_spawned: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedPart {
    name: String,
    is_on: bool,
    ears: Vec<SavedEar>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedEar {
    heard: u8,
    has_ordered: bool,
    due_in: Vec<Ticks>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedSpawner {
    cell: Cell,
    left: u32,
    next_in: Ticks,
}

impl World {
    pub(super) fn save_logic(&self) -> SavedLogic {
        let (logic, now) = (&self.state.logic, self.state.now);
        let ear = |it: &Ear| SavedEar {
            heard: it.heard as u8,
            has_ordered: it.has_ordered,
            due_in: it.due.iter().map(|due| *due - now).collect(),
        };
        let parts = logic.parts.iter().zip(&self.wiring.parts).map(|(state, part)| SavedPart {
            name: part.name.clone(),
            is_on: state.is_on,
            ears: state.ears.iter().map(ear).collect(),
        });
        let spawners = logic.broods.iter().map(|it| SavedSpawner {
            cell: self.spawner_of(it).1.cell,
            left: it.left,
            next_in: it.next - now,
        });
        SavedLogic {
            parts: parts.collect(),
            sprung: logic.sprung.iter().copied().collect(),
            shutting: logic.shutting.iter().map(|door| self.grid.door_cell(*door)).collect(),
            spawners: spawners.collect(),
            monsters_spawned: self.state.progress.monsters.of - self.fresh_progress().monsters.of,
        }
    }

    /// Whether this level has all that the save tells of.
    pub(super) fn fits(&self, saved: &SavedLogic) -> bool {
        saved.parts.iter().all(|it| self.part_called(&it.name).is_some())
            && saved.spawners.iter().all(|it| self.brood_at(it.cell).is_some())
    }

    pub(super) fn load_logic(&mut self, saved: &SavedLogic) {
        let now = self.state.now;
        for SavedPart { name, is_on, ears } in &saved.parts {
            let Some(part) = self.part_called(name) else { continue };
            let state = &mut self.state.logic.parts[part];
            state.is_on = *is_on;
            for (ear, saved) in state.ears.iter_mut().zip(ears) {
                let due = saved.due_in.iter().take(MAX_DELAYED_ORDERS).map(|wait| now + *wait);
                let (heard, has_ordered) = (saved.heard.into(), saved.has_ordered);
                *ear = Ear { heard, has_ordered, due: due.collect() };
            }
        }
        for &SavedSpawner { cell, left, next_in } in &saved.spawners {
            let Some(brood) = self.brood_at(cell) else { continue };
            let brood = &mut self.state.logic.broods[brood];
            (brood.left, brood.next) = (left, now + next_in);
        }
        self.state.logic.sprung.extend(&saved.sprung);
        self.state
            .logic
            .shutting
            .extend(saved.shutting.iter().filter_map(|it| self.grid.door_at(*it)));
        self.state.progress.monsters.of += saved.monsters_spawned.min(u32::MAX / 2);
    }

    /// The place among the broods of the spawner in this cell.
    pub(super) fn brood_at(&self, cell: Cell) -> Option<usize> {
        self.state.logic.broods.iter().position(|it| self.spawner_of(it).1.cell == cell)
    }

    fn part_called(&self, name: &str) -> Option<usize> {
        self.wiring.parts.iter().position(|part| part.name == name)
    }
}

/// What the logic adds to a map's fingerprint: nothing, if it has none.
pub fn layout(level: &Level, wiring: &Wiring) -> String {
    let place = |cell: Cell| format!("{},{} ", cell.x, cell.y);
    let mut text = String::new();
    for part in &wiring.parts {
        text += &format!("{}>{} ", part.name, part.sends.as_deref().unwrap_or_default());
        text.extend(part.hears.iter().map(|it| format!("<{}*{} ", it.signal, it.count)));
        if let Job::Spawner(spawner) = &part.job {
            text.extend(spawner.places.iter().map(|it| place(it.cell)));
        }
    }
    text.extend(wiring.triggers.keys().copied().map(place));
    text.extend(level.teleports.iter().map(|Teleport { from, to, .. }| place(*from) + &place(*to)));
    text
}
