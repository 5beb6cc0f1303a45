//! A bug in one world's rules ends that world, and no other.
//!
//! A panic only marks its room, so whatever was under way can finish. The tick then ends it.

use super::Host;
use super::room::{Room, RoomId};
use cub3d_protocol::Goodbye;
use cub3d_world::World;
use std::panic::{AssertUnwindSafe, catch_unwind};

impl Room {
    /// None if the world has failed, now or before.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> Option<T> {
        if self.has_failed {
            return None;
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| work(&mut self.world))).ok();
        self.has_failed = outcome.is_none();
        outcome
    }
}

impl Host {
    /// For work that needs more than the room's world.
    pub(super) fn guarding(&mut self, id: RoomId, work: impl FnOnce(&mut Host)) {
        if catch_unwind(AssertUnwindSafe(|| work(self))).is_err()
            && let Some(room) = self.rooms.get_mut(id)
        {
            room.has_failed = true;
        }
    }

    /// Their players start afresh in the first map.
    pub(super) fn end_failed_worlds(&mut self) {
        while let Some(room) = self.rooms.failed() {
            let name = self.rooms[room].blueprint.name().to_owned();
            tracing::error!("the world of {name} has failed; its players go to the first map");
            for peer in self.peers_in(room) {
                self.post.notify(peer, &format!("{name} has ended, through a fault in the server"));
            }
            match self.rooms.first() {
                Ok(refuge) => self.evacuate(room, refuge),
                Err(fault) => {
                    self.expel(|party| party.room == room, Goodbye::accidental(fault));
                    self.rooms.close(room);
                }
            }
        }
    }
}
