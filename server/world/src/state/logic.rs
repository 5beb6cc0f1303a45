//! How a map's signals, triggers and spawners stand. Its mechanisms are among the doors.

use cub3d_protocol::EntityId;
use cub3d_protocol::level::{Job, Wiring};
use cub3d_sim::{Cell, DoorId, Tick};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Logic {
    /// In the order of `Wiring::parts`.
    pub parts: Vec<PartState>,
    /// The first cell of each trigger that has been set off.
    pub sprung: BTreeSet<Cell>,
    /// The doors that were told to shut, and will as soon as nobody is in the way.
    pub shutting: BTreeSet<DoorId>,
    /// In the order of the parts, and then of their cells.
    pub broods: Vec<Brood>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartState {
    /// Whether a trigger is armed, or a spawner runs.
    pub is_on: bool,
    /// In the order of `Part::hears`.
    pub ears: Vec<Ear>,
    /// Until then it shows no message and makes no announcement.
    pub quiet_until: Tick,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ear {
    /// The signals so far toward the next order.
    pub heard: u32,
    pub has_ordered: bool,
    /// When each order that waits is due.
    pub due: VecDeque<Tick>,
}

/// One cell of a spawner.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brood {
    pub part: usize,
    /// Its place in `Spawner::places`.
    pub place: usize,
    /// How many are still to come.
    pub left: u32,
    pub next: Tick,
    /// What it has brought that is still in the world, dead or alive, oldest first.
    pub members: Vec<EntityId>,
}

impl Logic {
    /// With everything off.
    pub fn new(wiring: &Wiring) -> Logic {
        let mut logic = Logic::default();
        for (part, it) in wiring.parts.iter().enumerate() {
            let ears = vec![Ear::default(); it.hears.len()];
            logic.parts.push(PartState { ears, ..PartState::default() });
            if let Job::Spawner(spawner) = &it.job {
                let brood = |place| Brood { part, place, ..Brood::default() };
                logic.broods.extend((0..spawner.places.len()).map(brood));
            }
        }
        logic
    }

    /// The brood of each thing that a spawner has brought.
    pub fn origins(&self) -> BTreeMap<EntityId, &Brood> {
        self.broods.iter().flat_map(|it| it.members.iter().map(move |id| (*id, it))).collect()
    }

    pub fn has_spawned(&self, id: EntityId) -> bool {
        self.broods.iter().any(|brood| brood.members.contains(&id))
    }
}
