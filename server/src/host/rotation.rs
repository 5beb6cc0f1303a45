//! Changes the map that the whole server plays.

use super::room::RoomId;
use super::{Host, MapRequest, PeerId};
use crate::Blueprint;
use cub3d_cub::Source;
use std::sync::Arc;

pub struct Rotation {
    /// A place in the host's list of maps.
    next: usize,
    /// A map that is being loaded, and the administrator who asked for it.
    awaited: Option<(Source, Option<PeerId>)>,
}

impl Rotation {
    pub fn starting_at(first: &Source, maps: &[Source]) -> Rotation {
        let place = maps.iter().position(|map| map.canonical() == *first);
        Rotation { next: place.map_or(0, |place| place + 1), awaited: None }
    }

    pub fn advance(&mut self, maps: &[Source]) -> Option<Source> {
        let place = self.next.checked_rem(maps.len())?;
        self.next = place + 1;
        Some(maps[place].canonical())
    }

    pub fn awaits(&self, source: &Source) -> bool {
        self.awaited.as_ref().is_some_and(|(awaited, _)| awaited == source)
    }
}

impl Host {
    pub(super) fn change_map(&mut self, source: Source, asker: Option<PeerId>) {
        self.to_load.push_back(MapRequest { source: source.clone(), project: None });
        self.rotation.awaited = Some((source, asker));
    }

    /// A map that fails to load leaves everyone where they are.
    pub(super) fn finish_map_change(&mut self, outcome: Result<Arc<Blueprint>, String>) {
        let asker = self.rotation.awaited.take().and_then(|(_, asker)| asker);
        match outcome.and_then(|blueprint| self.rooms.open(blueprint)) {
            Ok(new) => {
                let blueprint = self.rooms[new].blueprint.clone();
                tracing::info!(map = blueprint.name(), "changed the map");
                (self.rooms.first_map, self.rooms.is_first_map_broken) = (blueprint, false);
                self.start_over_in(new);
            }
            Err(error) => {
                tracing::warn!("The map was not changed: {error}");
                asker
                    .into_iter()
                    .for_each(|it| self.tell_failure(it, "The map was not changed", &error));
                if self.referee.is_over() {
                    self.restart_round();
                }
            }
        }
    }

    /// A new round, with everyone in this new world, and empty-handed.
    pub(super) fn start_over_in(&mut self, new: RoomId) {
        let old = self.rooms.ids().into_iter().filter(|room| *room != new);
        old.for_each(|room| self.evacuate(room, new));
        self.clear_scores();
    }
}
