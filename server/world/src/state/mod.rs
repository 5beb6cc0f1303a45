//! All of a world that changes, as one plain value that can be cloned, compared and serialised.

mod carried;
mod character;
mod contest;
mod logic;
mod memory;
mod things;

use cub3d_protocol::{Count, Hash, PlayerId};
use cub3d_sim::{Cell, Door, DoorId, KeyRing, Point, Tick, Ticks, is_default};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub use carried::Carried;
pub use character::{Character, Driver, HIT_DELAY, MAX_ARMOR, PlayerState, traits};
pub use contest::{Banner, Contest, Phase, Raider, Waves, Whereabouts};
pub use logic::{Brood, Ear, Logic};
pub use memory::{Deed, Memory, Mood, Navigation, Stride};
pub use things::{Blame, Class, Drop, Flight, Index, Provenance, Thing, Things};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(crate) now: Tick,
    pub(crate) random: Pcg32,
    pub(crate) things: Things,
    pub(crate) players: BTreeMap<PlayerId, Index>,
    /// The monsters that think.
    pub(crate) awake: BTreeSet<Index>,
    /// Projectiles, oldest first.
    pub(crate) flying: Vec<Index>,
    pub(crate) doors: Doors,
    pub(crate) keys: KeyRing,
    pub(crate) supply: Supply,
    pub(crate) blasts: Blasts,
    pub(crate) progress: Progress,
    /// The cells of the checkpoints that have been passed.
    pub(crate) checkpoints: BTreeSet<Cell>,
    pub(crate) contest: Contest,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) logic: Logic,
}

impl State {
    pub fn awake_count(&self) -> usize {
        self.awake.len()
    }

    /// The hash is the same on every platform.
    pub fn hash(&self) -> Hash {
        Hash::of_value(self)
    }
}

/// What all the players have done, since the map began or last restarted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub played: Ticks,
    /// Enemies killed.
    pub monsters: Count,
    /// The map's own drops that give score.
    pub treasure: Count,
    pub secrets: Count,
}

/// Fuses and wrecks, each soonest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blasts {
    pub fuses: VecDeque<(Tick, Point, Blame)>,
    /// Props that will come back.
    pub wrecks: VecDeque<(Tick, Index)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Supply {
    /// Soonest first.
    pub returning: VecDeque<(Tick, Drop)>,
    /// What players have left lying, oldest first.
    pub litter: VecDeque<Index>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Doors {
    pub states: Vec<Door>,
    /// Each change of the last `MAX_REWIND`: when it was made, and what it replaced.
    pub past: VecDeque<(Tick, DoorId, Door)>,
    /// The doors that may yet close on somebody. A tick visits no others.
    pub watched: BTreeSet<DoorId>,
    /// The doors that have opened, and have not been heard to shut.
    pub ajar: Vec<bool>,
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

    pub fn state(&self, door: DoorId) -> Door {
        self.states[usize::from(door.0)]
    }

    /// The door as it was at the end of a recent tick.
    pub fn state_at(&self, door: DoorId, tick: Tick) -> Door {
        let next_change = self.past.iter().find(|(when, which, _)| *when > tick && *which == door);
        next_change.map_or(self.state(door), |(_, _, before)| *before)
    }

    /// Leaves a door at rest, with no sound and no past.
    pub fn set(&mut self, id: DoorId, door: Door) {
        (self.states[usize::from(id.0)], self.ajar[usize::from(id.0)]) = (door, door.opening);
        self.watched.insert(id);
    }

    /// Whether it is anything but fully shut.
    pub fn is_ajar(&self, door: DoorId) -> bool {
        self.ajar[usize::from(door.0)]
    }
}
