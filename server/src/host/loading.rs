//! The host reads no map itself. It asks for them, and is handed them.

use super::Host;
use crate::Blueprint;
use cub3d_cub::Source;
use std::sync::Arc;

impl Host {
    /// A map that the host needs. Answer with [`Host::loaded`].
    pub fn poll_load(&mut self) -> Option<Source> {
        self.to_load.pop_front()
    }

    /// An error is shown to whoever waits for the map.
    pub fn loaded(&mut self, source: &Source, outcome: Result<Blueprint, String>) {
        let outcome = outcome.map(Arc::new);
        match self.rotation.awaits(source) {
            true => self.finish_map_change(outcome),
            false => self.finish_rides(source, outcome),
        }
    }

    /// A map has been saved. Its players stay where they stand, and a broken save changes nothing.
    pub fn reload(&mut self, source: &Source, outcome: Result<Blueprint, String>) {
        let old = self.rooms.showing(source);
        let new = match outcome.and_then(|blueprint| self.rooms.try_open(Arc::new(blueprint))) {
            Ok(new) => new,
            Err(error) => {
                for peer in old.map(|old| self.peers_in(old)).unwrap_or_default() {
                    self.post.notify(peer, &format!("Not reloaded: {error}"));
                }
                return;
            }
        };
        if self.rooms.first_map.map.source == *source {
            self.rooms.first_map = self.rooms[new].blueprint.clone();
        }
        let Some(old) = old else { return self.rooms.close(new) };
        tracing::info!(map = %source, "reloaded");
        let (parties, rooms) = self.parties_mut();
        for party in parties.filter(|party| party.room == old) {
            party.mark_places(&rooms[old].world);
        }
        self.move_everyone(old, new);
        self.rooms.close(old);
    }
}
