//! The host reads no map itself. It asks for them, for a round or an elevator, and is handed them.

use crate::outbox::PeerId;
use cub3d_cub::{Exit, Map, Source};
use cub3d_protocol::Hash;
use cub3d_protocol::level::Level;
use cub3d_sim::{Tick, Ticks};
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// After a ride has failed, the rider waits this long, however fast they press.
const RETRY_INTERVAL: Ticks = Ticks::from_millis(1_000);

/// A map made ready for hosting. Making one is slow, so it is done off the tick.
pub struct HostedMap {
    pub map: Map,
    pub(crate) level: Arc<Level>,
    pub(crate) encoded_level: Arc<[u8]>,
    pub(crate) level_hash: Hash,
}

impl HostedMap {
    /// The map's source must be in its canonical spelling, by which its world is found.
    pub fn new(map: Map) -> Arc<HostedMap> {
        let encoded_level: Arc<[u8]> = map.level.encode().into();
        let (level, level_hash) = (Arc::new(map.level.clone()), Hash::of(&encoded_level));
        Arc::new(HostedMap { map, level, encoded_level, level_hash })
    }

    pub fn name(&self) -> &str {
        &self.level.name
    }
}

/// How a map is asked for.
#[derive(Clone, Debug)]
pub enum MapName {
    /// A name as it was typed after the `map` command.
    Typed(String),
    Listed(Source),
    /// Where an elevator leads. A map that is in play need not be read again.
    Exit(Exit),
}

/// Give it back to `Host::map_loaded`, with the map.
#[derive(Clone, Debug)]
pub struct MapRequest {
    pub name: MapName,
    pub(crate) purpose: Purpose,
}

#[derive(Clone, Debug)]
pub(crate) enum Purpose {
    NewRound { asker: Option<PeerId> },
    Ride { rider: PeerId, from: Source },
}

pub struct MapQueue {
    requests: VecDeque<MapRequest>,
    /// When each rider may ask again. While a map loads, that is never.
    riders: BTreeMap<PeerId, Tick>,
    rotation: Vec<Source>,
    next_in_rotation: usize,
}

impl MapQueue {
    pub fn new(first: &Source, rotation: Vec<Source>) -> MapQueue {
        let next_in_rotation = rotation.iter().position(|it| it == first).map_or(0, |it| it + 1);
        MapQueue { requests: VecDeque::new(), riders: BTreeMap::new(), rotation, next_in_rotation }
    }

    pub fn advance_rotation(&mut self) -> Option<Source> {
        let place = self.next_in_rotation.checked_rem(self.rotation.len())?;
        self.next_in_rotation = place + 1;
        Some(self.rotation[place].clone())
    }

    pub fn request_round(&mut self, name: MapName, asker: Option<PeerId>) {
        self.requests.push_back(MapRequest { name, purpose: Purpose::NewRound { asker } });
    }

    pub fn request_ride(&mut self, rider: PeerId, from: Source, exit: Exit, now: Tick) {
        self.riders.retain(|_, until| now < *until);
        if let Entry::Vacant(free) = self.riders.entry(rider) {
            free.insert(Tick(u32::MAX));
            let purpose = Purpose::Ride { rider, from };
            self.requests.push_back(MapRequest { name: MapName::Exit(exit), purpose });
        }
    }

    pub fn finish_ride(&mut self, rider: PeerId, has_failed: bool, now: Tick) {
        self.riders.insert(rider, if has_failed { now + RETRY_INTERVAL } else { now });
    }

    pub fn poll(&mut self) -> Option<MapRequest> {
        self.requests.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }
}
