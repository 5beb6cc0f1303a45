//! A bug in one world's rules ends that world, and no other.

use super::Host;
use super::room::RoomId;
use std::panic::{AssertUnwindSafe, catch_unwind};

impl Host {
    /// If `work` panics, the room's players start afresh in the first map.
    pub(super) fn guarding(&mut self, room: RoomId, work: impl FnOnce(&mut Host)) {
        // Whatever a panic leaves half done is in the world, which is never touched again.
        if catch_unwind(AssertUnwindSafe(|| work(self))).is_ok() {
            return;
        }
        let name = self.rooms[room].blueprint.name().to_owned();
        tracing::error!(
            "the world of {name} has failed, and its players are sent to the first map"
        );
        for peer in self.peers_in(room) {
            self.post.notify(peer, &format!("{name} has ended, through a fault in the server"));
        }
        let refuge = self.rooms.showing(&self.rooms.first_map.map.source).filter(|it| *it != room);
        let refuge = refuge.unwrap_or_else(|| self.rooms.open(self.rooms.first_map.clone()));
        self.evacuate(room, refuge);
    }
}
