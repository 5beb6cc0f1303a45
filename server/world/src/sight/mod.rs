//! What a client may be told of: what its players could see by turning, or are about to.
//!
//! Both margins spread only where a body could go, so they never reach into a sealed room.

mod area;
mod cache;
mod cells;
mod sweep;

pub use cache::Sight;

use crate::World;
use crate::blocks::bit;
use crate::things::Class;
use cub3d_protocol::{Entity, EntityId, PlayerId};
use cub3d_sim::Fixed;

/// A client needs the doors this near to predict its moves, in sight or not.
const DOOR_REACH: Fixed = Fixed::from_cells(4.5);

impl World {
    /// Replaces `out`, in order of index. The players themselves and their team-mates are in it.
    pub fn perceive(&mut self, players: &[PlayerId], out: &mut Vec<(EntityId, Entity)>) {
        let mut found = Vec::new();
        for player in players {
            let Some(&index) = self.players.get(player) else { continue };
            let viewer = self.things.character(index);
            let position = viewer.body.position;
            found.push(index);
            if viewer.team().is_some() {
                let everyone = self.players.values().copied();
                found.extend(
                    everyone.filter(|it| self.things.character(*it).is_team_mate_of(viewer)),
                );
            }
            found.extend(self.things.near_of(Class::Door, position, DOOR_REACH));
            let cells = self.sight.view_from(position.cell(), &self.grid, &self.doors, self.now);
            for &(block, word) in cells {
                let markers = self.things.in_block(block).iter();
                found.extend(
                    markers.filter(|it| word & bit(it.position.cell()) != 0).map(|it| it.index),
                );
            }
        }
        found.sort_unstable();
        found.dedup();
        out.clear();
        out.extend(found.into_iter().filter_map(|index| self.describe(index)));
    }
}
