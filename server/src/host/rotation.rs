//! Changes the map that the whole server plays.

use super::room::RoomId;
use super::{Host, PeerId};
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
        self.to_load.push_back(source.clone());
        self.rotation.awaited = Some((source, asker));
    }

    /// A map that fails to load leaves everyone where they are.
    pub(super) fn finish_map_change(&mut self, outcome: Result<Arc<Blueprint>, String>) {
        let asker = self.rotation.awaited.take().and_then(|(_, asker)| asker);
        match outcome.and_then(|blueprint| self.rooms.try_open(blueprint)) {
            Ok(new) => {
                let blueprint = self.rooms[new].blueprint.clone();
                tracing::info!(map = blueprint.name(), "changed the map");
                self.rooms.first_map = blueprint;
                self.start_over_in(new);
            }
            Err(error) => {
                let text = format!("The map was not changed: {error}");
                tracing::warn!("{text}");
                asker.into_iter().for_each(|asker| self.post.notify(asker, &text));
                if self.referee.is_over() {
                    self.restart_round();
                }
            }
        }
    }

    /// A new round, with everyone in a new world of the first map, and empty-handed.
    pub(super) fn start_over(&mut self) {
        let new = self.rooms.open(self.rooms.first_map.clone());
        self.start_over_in(new);
    }

    fn start_over_in(&mut self, new: RoomId) {
        let old = self.rooms.ids().into_iter().filter(|room| *room != new);
        old.for_each(|room| self.evacuate(room, new));
        self.clear_scores();
    }
}
