//! When and where a wave's monsters come in: out of sight, and a walk away from everybody.

use super::muster;
use crate::World;
use crate::difficulty::percent_of;
use crate::sight::is_see_through;
use crate::state::{Character, Driver, Memory, Raider, Thing, Waves};
use crate::walk::Walk;
use cub3d_protocol::level::Placement;
use cub3d_sim::{Angle, Cell, Point, Ticks, cells_along};
use rand::seq::SliceRandom;
use std::cmp::Reverse;

/// The time from one group to the next.
const INTERVAL: Ticks = Ticks::from_millis(2_000);
/// The steps from the nearest player at which monsters arrive, if the map has such places.
const NEAREST: u32 = 10;
const FURTHEST: u32 = 20;
/// A place that nobody sees is as good as one that is this many steps further away.
const COVER_STEPS: u32 = 6;
/// The best of at most this many places are taken.
const MAX_CANDIDATES: usize = 96;
/// The most that are in the world at once, in all and for each cell of the ground near the players.
const MAX_RAIDERS: usize = 64;
const CELLS_FOR_A_RAIDER: usize = 4;

impl World {
    pub(super) fn send_in(&mut self, waves: &mut Waves, players: u32) {
        let now = self.state.now;
        if waves.to_come.is_empty() || !now.0.is_multiple_of(INTERVAL.0) {
            return;
        }
        let ground = self.ground_near_players(FURTHEST);
        let most = ground.count().div_ceil(CELLS_FOR_A_RAIDER).min(MAX_RAIDERS);
        let group = ((waves.number + 2) * (players + 1)).div_ceil(4) as usize;
        let group = group.min(most.saturating_sub(waves.raiders.len()));
        for cell in self.ways_in(&ground).into_iter().take(group) {
            let Some(&kind) = waves.to_come.front() else { break };
            let at = Placement { kind, cell, yaw: Angle::EAST };
            let driver = Driver::Monster(Memory { is_raider: true, ..Memory::default() });
            let mut raider = Character::new(&self.level, at, driver, now);
            raider.health = percent_of(raider.health, muster::health_percent(waves.number));
            if let Some(index) = self.state.things.insert(Thing::Character(raider.into())) {
                waves.to_come.pop_front();
                waves.raiders.push(Raider { index, last_fought: now });
                self.rouse(index);
            }
        }
    }

    /// The cells from which a monster could walk to somebody who stands.
    pub(super) fn ground_near_players(&self, max_steps: u32) -> Walk {
        let standing = self.present_players().filter(|player| player.is_alive());
        let cells = standing.map(|player| player.body.position.cell());
        Walk::new(&self.grid, cells, max_steps, |from, to| self.can_step(from, to))
    }

    /// The best first. In a small room that is the far corner.
    fn ways_in(&mut self, ground: &Walk) -> Vec<Cell> {
        let floor = ground.cells().filter(|(cell, _)| self.is_ground(*cell));
        let mut places: Vec<_> = floor.map(|(cell, steps)| (cell, steps.min(NEAREST))).collect();
        places.shuffle(&mut self.state.random);
        places.sort_by_key(|(_, steps)| Reverse(*steps));
        places.truncate(MAX_CANDIDATES);
        places.sort_by_cached_key(|&(cell, steps)| {
            let cover = if self.is_in_sight(cell.centre()) { 0 } else { COVER_STEPS };
            Reverse((self.is_free(cell), steps + cover))
        });
        places.into_iter().map(|(cell, _)| cell).collect()
    }

    /// Whether any player could see the place by turning, even through glass.
    pub(super) fn is_in_sight(&self, place: Point) -> bool {
        let terrain = self.terrain(self.state.now);
        let hides = |cell| terrain.blocks_sight(cell) && !is_see_through(self.level.kind_at(cell));
        self.present_players().any(|player| !cells_along(player.body.position, place).any(hides))
    }
}
