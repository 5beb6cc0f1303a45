//! A map made ready for hosting. The slow part of that is done here, off the tick.

use cub3d_cub::Map;
use cub3d_protocol::level::Level;
use cub3d_protocol::{Epoch, Hash, LevelOffer, Mode};
use cub3d_world::{Difficulty, Setup, World};
use std::sync::Arc;

/// What a world takes from the host's settings.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub mode: Mode,
    pub difficulty: Difficulty,
    pub seed: u64,
}

pub struct Blueprint {
    pub(crate) map: Map,
    level: Arc<Level>,
    pub(crate) encoded_level: Arc<[u8]>,
    hash: Hash,
    /// It goes without its art because it lies in a shared folder.
    pub(crate) lacks_a_folder: bool,
}

impl Blueprint {
    pub fn new(mut map: Map) -> Blueprint {
        map.source = map.source.canonical();
        let encoded_level: Arc<[u8]> = map.level.encode().into();
        Blueprint {
            level: Arc::new(map.level.clone()),
            hash: Hash::of(&encoded_level),
            encoded_level,
            lacks_a_folder: false,
            map,
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.level.name
    }

    pub(crate) fn world(&self, Rules { mode, difficulty, seed }: Rules) -> World {
        let Map { spawns, placements, .. } = &self.map;
        let (spawns, placements) = (spawns.clone(), placements.clone());
        World::new(Setup { level: self.level.clone(), spawns, placements, mode, difficulty, seed })
    }

    pub(crate) fn offer(&self, epoch: Epoch, mode: Mode) -> LevelOffer {
        let size = self.encoded_level.len() as u32;
        LevelOffer { epoch, name: self.name().to_owned(), mode, hash: self.hash, size }
    }
}
