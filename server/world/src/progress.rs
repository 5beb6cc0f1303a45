//! How much of a map its players have done, for the tally at an exit.

use crate::World;
use crate::state::Progress;
use cub3d_protocol::level::{Controller, Form, ItemEffect, KindId, Level};
use cub3d_protocol::{Count, Summary};
use cub3d_sim::{DoorId, Ticks};

impl World {
    pub fn progress(&self) -> Progress {
        self.state.progress
    }

    /// What a rider is shown on leaving. None outside a campaign, or with nothing to count.
    pub fn summary(&self) -> Option<Summary> {
        let Progress { played, monsters, treasure, secrets } = self.state.progress;
        let map = self.level.title.as_ref().unwrap_or(&self.level.name).clone();
        (self.ruleset.is_campaign && monsters.of + treasure.of + secrets.of > 0).then(|| Summary {
            map,
            seconds: played.seconds() as u32,
            monsters,
            treasure,
            secrets,
        })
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
        Some(ItemEffect::Collectible { score: 1.., .. })
    )
}
