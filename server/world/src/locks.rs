//! Keys and the doors that need them.
//!
//! A key belongs to the world and not to whoever found it, so no death, departure or late arrival
//! can leave anybody without it.

use crate::World;
use cub3d_protocol::level::Kind;
use cub3d_protocol::{Happening, Mode};
use cub3d_sim::{Cell, ItemId, KeyRing};

impl World {
    /// Outside co-op, no part of a map is shut off.
    pub(crate) fn starting_keys(&self) -> KeyRing {
        let doors = self.level.kinds.iter().filter_map(Kind::door);
        let keys = doors.filter_map(|door| door.key).filter(|_| self.mode != Mode::Coop);
        keys.fold(KeyRing::default(), KeyRing::with)
    }

    pub(crate) fn is_locked(&self, cell: Cell) -> bool {
        self.level.missing_key(cell, self.keys).is_some()
    }

    pub(crate) fn grant_key(&mut self, key: ItemId) {
        self.keys = self.keys.with(key);
        for player in self.players.values().copied().collect::<Vec<_>>() {
            self.report(player, Happening::Stored(key));
        }
    }
}
