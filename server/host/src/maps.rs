//! The host reads no map itself. It asks for them, for a round or an elevator, and is handed them.

use crate::commands::Asker;
use crate::outbox::PeerId;
use crate::rotation::Change;
use cub3d_assets::builtin;
use cub3d_cub::{Exit, Map, Source};
use cub3d_protocol::level::Level;
use cub3d_protocol::{Goal, Hash};
use cub3d_sim::{Tick, Ticks};
use cub3d_world::Ruleset;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// After a ride has failed, the rider waits this long, however fast they press.
const RETRY_INTERVAL: Ticks = Ticks::from_millis(1_000);

/// The built-in arenas, each with the goal that it is made for. A goal's first is its default.
const ARENAS: [(&str, Goal); 6] = [
    ("maps/foundry.cub", Goal::Kills),
    ("maps/duel.cub", Goal::Kills),
    ("maps/concourse.cub", Goal::Kills),
    ("maps/bastions.cub", Goal::Captures),
    ("maps/canal.cub", Goal::Captures),
    ("maps/holdout.cub", Goal::Waves),
];

/// Where a mode is played when no map is named: the hub for a campaign, or else an arena.
pub fn default_map(ruleset: &Ruleset) -> Source {
    arenas(ruleset.goal).find(|_| !ruleset.is_campaign).unwrap_or_else(Source::hub)
}

/// Those that are made for this goal come first.
pub fn arenas(goal: Goal) -> impl Iterator<Item = Source> {
    let mut arenas = ARENAS;
    arenas.sort_by_key(|(_, its_goal)| *its_goal != goal);
    arenas.into_iter().map(|(path, _)| Source::Builtin(path.into()))
}

pub fn built_in() -> impl Iterator<Item = Source> {
    builtin::maps().map(|path| Source::Builtin(path.into()))
}

/// A map made ready for hosting. Making one is slow, so it is done off the tick.
pub struct HostedMap {
    pub map: Map,
    pub(crate) level: Arc<Level>,
    pub(crate) encoded_level: Arc<[u8]>,
    pub(crate) level_hash: Hash,
    /// By which a saved game knows that the map has changed.
    pub(crate) layout: Hash,
}

impl HostedMap {
    /// The map's source must be in its canonical spelling, by which its world is found.
    pub fn new(map: Map) -> Arc<HostedMap> {
        let encoded_level: Arc<[u8]> = map.level.encode().into();
        let (level, level_hash) = (Arc::new(map.level.clone()), Hash::of(&encoded_level));
        let layout = cub3d_world::layout(&level, &map.placements, &map.wiring);
        Arc::new(HostedMap { map, level, encoded_level, level_hash, layout })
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
    goal: Goal,
    pub(crate) purpose: Purpose,
}

impl MapRequest {
    /// What the map is to be loaded for.
    pub fn goal(&self) -> Goal {
        self.goal
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Purpose {
    NewRound { change: Box<Change>, asker: Asker },
    Ride { rider: PeerId, from: Source },
}

#[derive(Default)]
pub struct MapQueue {
    requests: VecDeque<MapRequest>,
    /// When each rider may ask again. While a map loads, that is never.
    riders: BTreeMap<PeerId, Tick>,
    /// The maps that have been asked for as a round's, and have yet to come.
    rounds_awaited: usize,
}

impl MapQueue {
    pub fn request_round(&mut self, name: MapName, goal: Goal, change: Change, asker: Asker) {
        self.rounds_awaited += 1;
        let purpose = Purpose::NewRound { change: change.into(), asker };
        self.requests.push_back(MapRequest { name, goal, purpose });
    }

    pub fn finish_round(&mut self) {
        self.rounds_awaited = self.rounds_awaited.saturating_sub(1);
    }

    pub fn awaits_a_round(&self) -> bool {
        self.rounds_awaited > 0
    }

    pub fn request_ride(&mut self, rider: PeerId, from: Source, exit: Exit, goal: Goal, now: Tick) {
        self.riders.retain(|_, until| now < *until);
        if let Entry::Vacant(free) = self.riders.entry(rider) {
            free.insert(Tick(u32::MAX));
            let purpose = Purpose::Ride { rider, from };
            self.requests.push_back(MapRequest { name: MapName::Exit(exit), goal, purpose });
        }
    }

    /// Whether to say so: a rider who holds the key is told once a second.
    pub fn refuse_ride(&mut self, rider: PeerId, now: Tick) -> bool {
        self.riders.retain(|_, until| now < *until);
        let is_news = !self.riders.contains_key(&rider);
        self.riders.entry(rider).or_insert(now + RETRY_INTERVAL);
        is_news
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
