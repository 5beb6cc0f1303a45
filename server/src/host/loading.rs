//! The host reads no map itself. It asks for them, and is handed them.

use super::{Host, PeerId};
use crate::Blueprint;
use cub3d_cub::{Project, Source};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct MapRequest {
    pub source: Source,
    /// That of the elevator that leads there. With none, the map starts its own.
    pub project: Option<Project>,
}

impl Host {
    /// A cause quotes the map's text and the host's paths, so only the owner is told it.
    pub(super) fn tell_failure(&mut self, peer: PeerId, what: &str, cause: &str) {
        let cause = if self.is_owner(peer) { cause } else { "the map cannot be played" };
        self.post.notify(peer, &format!("{what}: {cause}"));
    }

    /// A map that the host needs. Answer with [`Host::loaded`].
    pub fn poll_load(&mut self) -> Option<MapRequest> {
        self.to_load.pop_front()
    }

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
        let new = match outcome.and_then(|blueprint| self.rooms.open(Arc::new(blueprint))) {
            Ok(new) => new,
            Err(error) => {
                for peer in old.map(|old| self.peers_in(old)).unwrap_or_default() {
                    self.tell_failure(peer, "Not reloaded", &error);
                }
                return;
            }
        };
        if self.rooms.first_map.map.source == *source {
            self.rooms.first_map = self.rooms[new].blueprint.clone();
            self.rooms.is_first_map_broken = false;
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
