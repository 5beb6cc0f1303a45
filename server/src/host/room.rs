//! A world for each map that has players.

use super::tape::Tape;
use crate::blueprint::Rules;
use crate::{Blueprint, Settings};
use cub3d_cub::Source;
use cub3d_sim::{Tick, Ticks};
use cub3d_world::World;
use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// At this many, an elevator to another map closes the world that has been empty longest.
const MAX_ROOMS: usize = 64;
/// How long an empty world is kept, as it was left, for somebody who comes back.
const LINGER: Ticks = Ticks::from_millis(30_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomId(u64);

pub struct Room {
    pub blueprint: Arc<Blueprint>,
    pub world: World,
    pub tape: Tape,
    pub has_failed: bool,
    empty_since: Option<Tick>,
}

pub struct Rooms {
    open: BTreeMap<RoomId, Room>,
    last_id: RoomId,
    pub first_map: Arc<Blueprint>,
    /// Its world could not be built when it was last needed, so nobody can join.
    pub is_first_map_broken: bool,
    pub rules: Rules,
}

impl Rooms {
    pub fn new(first_map: Blueprint, &Settings { mode, difficulty, seed, .. }: &Settings) -> Rooms {
        Rooms {
            open: BTreeMap::new(),
            last_id: RoomId(0),
            first_map: Arc::new(first_map),
            is_first_map_broken: false,
            rules: Rules { mode, difficulty, seed },
        }
    }

    pub fn ids(&self) -> Vec<RoomId> {
        self.open.keys().copied().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// Where players start.
    pub fn first(&mut self) -> Result<RoomId, String> {
        let first = self.showing(&self.first_map.map.source);
        let first = first.map_or_else(|| self.open(self.first_map.clone()), Ok);
        self.is_first_map_broken = first.is_err();
        first
    }

    /// The map's own, which is opened if need be.
    pub fn room_for(
        &mut self,
        blueprint: Arc<Blueprint>,
        occupied: &[RoomId],
    ) -> Result<RoomId, String> {
        if let Some(room) = self.showing(&blueprint.map.source) {
            return Ok(room);
        }
        if self.open.len() >= MAX_ROOMS {
            let empty = self.open.iter().filter(|(id, _)| !occupied.contains(id));
            let oldest = empty.min_by_key(|(_, room)| room.empty_since.unwrap_or(Tick(u32::MAX)));
            let (&oldest, _) = oldest.ok_or(format!("players are in {MAX_ROOMS} maps already"))?;
            self.close(oldest);
        }
        self.open(blueprint)
    }

    pub fn showing(&self, source: &Source) -> Option<RoomId> {
        let is_showing = |room: &Room| room.blueprint.map.source == *source && !room.has_failed;
        self.open.iter().find(|(_, room)| is_showing(room)).map(|(id, _)| *id)
    }

    pub fn failed(&self) -> Option<RoomId> {
        self.open.iter().find(|(_, room)| room.has_failed).map(|(id, _)| *id)
    }

    pub fn get_mut(&mut self, id: RoomId) -> Option<&mut Room> {
        self.open.get_mut(&id)
    }

    /// A panic in building the world is an error.
    pub fn open(&mut self, blueprint: Arc<Blueprint>) -> Result<RoomId, String> {
        let world =
            catch_unwind(AssertUnwindSafe(|| blueprint.world(self.rules))).map_err(|_| {
                format!("{} could not start, through a fault in the server", blueprint.name())
            })?;
        self.last_id.0 += 1;
        self.open.insert(
            self.last_id,
            Room { blueprint, world, tape: Tape::default(), has_failed: false, empty_since: None },
        );
        Ok(self.last_id)
    }

    /// Any party that is in it must be evacuated at once.
    pub fn close(&mut self, id: RoomId) {
        self.open.remove(&id);
    }

    pub fn drop_abandoned(&mut self, occupied: &[RoomId], now: Tick) {
        self.open.retain(|id, room| {
            room.empty_since = (!occupied.contains(id)).then(|| room.empty_since.unwrap_or(now));
            room.empty_since.is_none_or(|since| now - since < LINGER)
        });
    }
}

impl Index<RoomId> for Rooms {
    type Output = Room;
    fn index(&self, id: RoomId) -> &Room {
        &self.open[&id]
    }
}

impl IndexMut<RoomId> for Rooms {
    fn index_mut(&mut self, id: RoomId) -> &mut Room {
        self.get_mut(id).expect("a room outlasts the parties in it")
    }
}
