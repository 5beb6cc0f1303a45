//! Who sends and hears which signal, and where the triggers and spawners are. It stays on the
//! server, so a client learns of an ambush when it springs.

use super::{KindId, Placement};
use cub3d_sim::{Cell, Order, Ticks};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wiring {
    pub parts: Vec<Part>,
    pub triggers: BTreeMap<Cell, Trigger>,
}

/// One of the map's definitions that has a part in its logic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// As the map writes it.
    pub name: String,
    /// A door that is turned both ways has two. There is at least one.
    pub kinds: Vec<KindId>,
    pub job: Job,
    /// The signal that it sends when it acts, and what it shows then.
    pub sends: Option<String>,
    pub message: Option<String>,
    pub hears: Vec<Hearing>,
    pub starts_on: bool,
    /// A player can set it off again and again.
    pub repeats: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// A door, a mechanism, a drop or a character, of which its kinds say all.
    Plain,
    Trigger {
        is_secret: bool,
    },
    Spawner(Spawner),
    /// It is nowhere, and acts when it hears.
    Relay,
}

/// What a part does about one signal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hearing {
    pub signal: String,
    pub order: Order,
    pub delay: Ticks,
    /// The signals that each order takes: at least one.
    pub count: u32,
    pub once: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spawner {
    /// What each of its cells brings in.
    pub places: Vec<Placement>,
    /// How many each brings after it is started. With none, there is no end.
    pub count: Option<u32>,
    /// How many more for each further player in a campaign.
    pub per_player: u32,
    pub interval: Ticks,
    /// How many of each cell's may be in the world at once.
    pub limit: usize,
}

/// Cells of one symbol that touch are one trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trigger {
    /// Its place in `Wiring::parts`.
    pub part: usize,
    /// The first of its cells, in reading order.
    pub first: Cell,
}

impl Wiring {
    /// The kind's place in `parts`.
    pub fn part_of(&self, kind: KindId) -> Option<usize> {
        self.parts.iter().position(|part| part.kinds.contains(&kind))
    }

    /// Each part that hears the signal, and the place of that among its hearings.
    pub fn listeners(&self, signal: &str) -> impl Iterator<Item = (usize, usize, &Hearing)> {
        let all = self.parts.iter().enumerate().flat_map(|(part, it)| {
            it.hears.iter().enumerate().map(move |(ear, hearing)| (part, ear, hearing))
        });
        all.filter(move |(.., hearing)| hearing.signal == signal)
    }

    pub fn is_secret(&self, trigger: Trigger) -> bool {
        self.parts[trigger.part].job == Job::Trigger { is_secret: true }
    }
}
