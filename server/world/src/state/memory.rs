//! What a monster remembers from one tick to the next.

use cub3d_protocol::EntityId;
use cub3d_sim::{Angle, Cell, Point, Tick};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    pub awake_until: Tick,
    pub mood: Mood,
    /// The monster's last attacker, and until when.
    pub grudge: Option<(EntityId, Tick)>,
    /// The way that it faced when it last had something to do.
    pub heading: Angle,
    pub has_cried: bool,
    pub last_sidestep: Tick,
    pub route: Navigation,
}

impl Memory {
    pub fn facing(heading: Angle) -> Memory {
        Memory { heading, ..Memory::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    /// `glance` is from the brain's heading.
    Idle {
        glance: Angle,
    },
    Fighting {
        target: EntityId,
        seen_at: Point,
        since: Tick,
    },
    Searching {
        goal: Point,
        until: Tick,
    },
}

impl Default for Mood {
    fn default() -> Mood {
        Mood::Idle { glance: Angle(0) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Navigation {
    /// What the path was found for.
    pub goal: Option<Cell>,
    /// Last step first. It ends as near to the goal as one can get.
    pub path: Vec<Cell>,
    pub next_plan: Tick,
    /// The side that it is stepping to, and until when.
    pub dodge: (i8, Tick),
}
