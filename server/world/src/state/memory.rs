//! What a monster has in mind.

use cub3d_protocol::EntityId;
use cub3d_sim::{Angle, Cell, Point, Tick, is_default};
use serde::{Deserialize, Serialize};

/// What a monster remembers from one tick to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    pub awake_until: Tick,
    pub mood: Mood,
    /// It is one of a wave, and always knows where the nearest player is.
    pub is_raider: bool,
    /// The monster's last attacker, and until when.
    pub grudge: Option<(EntityId, Tick)>,
    /// The way that it faced when it last had something to do.
    pub heading: Angle,
    pub has_cried: bool,
    pub last_sidestep: Tick,
    pub route: Navigation,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deed: Option<(Deed, Tick)>,
    /// It circles to its left, and not to its right.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goes_left: bool,
    /// No hit makes it flinch before then.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steady_until: Tick,
    /// What it keeps up between thoughts, in a crowd.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stride: Stride,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stride {
    pub forward: i8,
    pub strafe: i8,
    pub sprint: bool,
}

/// What a monster is bound to go on with, until a given tick. Each number is a weapon's slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    WindingUp(u8),
    Charging(u8),
    Reeling,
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
