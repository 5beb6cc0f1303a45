//! How the flags or the waves stand.

use super::Index;
use cub3d_protocol::level::KindId;
use cub3d_protocol::{EntityId, PlayerId};
use cub3d_sim::{Cell, Tick};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contest {
    #[default]
    None,
    Flags {
        /// Each team's own.
        flags: [Banner; 2],
        /// The last capture, or else the start.
        since: Tick,
    },
    Waves(Waves),
}

/// A flag in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Banner {
    pub kind: KindId,
    pub base: Cell,
    /// Where it is. For one that is carried, the last floor that its carrier stood on.
    pub cell: Cell,
    pub whereabouts: Whereabouts,
    /// What clients draw, unless it is carried.
    pub drop: Option<Index>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whereabouts {
    Home,
    /// For as long as that life lasts.
    Carried(PlayerId, EntityId),
    Dropped {
        until: Tick,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waves {
    /// From 1. In a break, it is that of the wave to come.
    pub number: u32,
    pub phase: Phase,
    pub score: u32,
    pub to_come: VecDeque<KindId>,
    /// The living.
    pub raiders: Vec<Raider>,
    /// When each is cleared away, soonest first.
    pub corpses: VecDeque<(Tick, Index)>,
    /// What was laid out in the last break. Those that have been taken may be something else by now.
    pub supplies: Vec<Index>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Nobody has come yet.
    #[default]
    Waiting,
    Break {
        until: Tick,
    },
    /// `since` is the wave's start, or its last kill.
    Fight {
        since: Tick,
    },
    Overrun,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Raider {
    pub index: Index,
    /// When it arrived, or last had a player in sight.
    pub last_fought: Tick,
}
