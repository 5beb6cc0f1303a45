//! How much of a map its players have done, for the tally at an exit.

use crate::World;
use cub3d_protocol::Count;
use cub3d_protocol::level::{Controller, Effect, Form, KindId, Level};
use cub3d_sim::{DoorId, Ticks};

/// For all the players together, since the map began or last restarted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    pub played: Ticks,
    /// Enemies killed.
    pub monsters: Count,
    /// The map's own drops that give score.
    pub treasure: Count,
    pub secrets: Count,
}

impl World {
    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub(crate) fn fresh_progress(&self) -> Progress {
        let none_of = |total: usize| Count { found: 0, of: total as u32 };
        let placed = |counts: fn(&Level, KindId) -> bool| {
            none_of(self.placements.iter().filter(|it| counts(&self.level, it.kind)).count())
        };
        let doors = (0..self.grid.door_count()).map(|door| DoorId(door as u16));
        Progress {
            played: Ticks(0),
            monsters: placed(is_enemy),
            treasure: placed(is_treasure),
            secrets: none_of(doors.filter(|door| self.is_secret(*door)).count()),
        }
    }
}

pub fn is_enemy(level: &Level, kind: KindId) -> bool {
    let kind = level.kind(kind);
    kind.targetable && kind.character().is_some_and(|it| it.controller == Controller::Enemy)
}

pub fn is_treasure(level: &Level, kind: KindId) -> bool {
    let Form::Drop(drop) = &level.kind(kind).form else { return false };
    let effect = drop.item.filter(|_| drop.auto_use || drop.auto_pickup);
    matches!(
        effect.map(|item| level.item(item).effect),
        Some(Effect::Collectible { score: 1.., .. })
    )
}
