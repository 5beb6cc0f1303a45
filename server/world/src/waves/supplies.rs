//! What is laid out around the players in a break, so that a bare map can be held too.

use crate::World;
use crate::state::{Drop, Provenance, Thing, Waves};
use cub3d_protocol::level::{Placement, WaveKit};
use cub3d_sim::Angle;
use rand::seq::SliceRandom;
use std::iter::repeat_n;

/// The furthest that supplies lie from a player, in steps.
const REACH: u32 = 5;
/// No more is laid out for more players than this.
const MAX_SHARES: u32 = 32;
/// The first wave before which the better gun is laid out.
const BETTER_GUN_WAVE: u32 = 3;

impl World {
    /// Takes away what is left of the last supplies, and brings the map's own drops back at once.
    pub(super) fn resupply(&mut self, waves: &mut Waves, kit: WaveKit, players: u32) {
        for index in waves.supplies.drain(..) {
            let thing = self.state.things.get(index);
            if matches!(thing, Some(Thing::Drop(it)) if it.origin == Provenance::Supplies) {
                self.state.things.remove(index);
            }
        }
        self.state.supply.returning.iter_mut().for_each(|(due, _)| *due = self.state.now);

        let ground = self.ground_near_players(REACH);
        let floor = ground.cells().filter(|(cell, _)| self.is_ground(*cell));
        let mut places: Vec<_> = floor.collect();
        places.shuffle(&mut self.state.random);
        // What lay underfoot would be taken unseen.
        places.sort_by_key(|(_, steps)| *steps == 0);

        let ([ammo, health, armor, gun, better_gun], shares) =
            (kit.supplies, players.min(MAX_SHARES));
        let gun = if waves.number < BETTER_GUN_WAVE { gun } else { better_gun };
        let counts = [
            (gun, shares.div_ceil(2)),
            (ammo, shares * (1 + waves.number.div_ceil(2)).min(4)),
            (health, shares * 2),
            (armor, shares),
        ];
        let kinds = counts.into_iter().flat_map(|(kind, count)| repeat_n(kind, count as usize));
        for (kind, &(cell, _)) in kinds.zip(places.iter().cycle()) {
            let placed = Drop::placed(&self.level, Placement { kind, cell, yaw: Angle::EAST });
            let drop = Thing::Drop(Drop { origin: Provenance::Supplies, ..placed });
            waves.supplies.extend(self.state.things.insert(drop));
        }
    }
}
