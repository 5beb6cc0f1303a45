//! An instance for each map that has players, and the travel of parties between them.

mod budget;
mod checkpoint;
mod events;
mod inputs;
mod instance;
mod known;
mod priority;
mod recorder;
mod scene;
mod tick;
mod viewer;

pub use budget::HEADER_BYTES;
pub use instance::{Instance, Party};
pub use recorder::{RecordedFrame, Recording};
pub use tick::{TickPlan, TickReport};
pub use viewer::Conditions;

use crate::maps::HostedMap;
use crate::outbox::PeerId;
use crate::settings::Settings;
use cub3d_cub::Source;
use cub3d_protocol::{Hash, PlayerId};
use cub3d_sim::{Tick, Ticks};
use std::sync::Arc;

/// At this many instances, an elevator to another map closes the one that has been empty longest.
pub const MAX_INSTANCES: usize = 64;
/// How long an empty world is kept, as it was left, for somebody who comes back.
const LINGER: Ticks = Ticks::from_millis(30_000);

pub struct Worlds {
    /// Oldest first.
    instances: Vec<Instance>,
    /// Where players start.
    first_map: Arc<HostedMap>,
    /// The first map's world could not be built when it was last needed, so nobody can join.
    is_first_map_broken: bool,
    /// The parties that have entered an instance, and have yet to be offered its level.
    arrivals: Vec<PeerId>,
}

impl Worlds {
    pub fn new(first_map: Arc<HostedMap>) -> Worlds {
        Worlds { instances: vec![], first_map, is_first_map_broken: false, arrivals: vec![] }
    }

    pub fn first_map(&self) -> &Arc<HostedMap> {
        &self.first_map
    }

    pub fn is_healthy(&self) -> bool {
        !self.is_first_map_broken
    }

    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    pub fn instances_mut(&mut self) -> &mut [Instance] {
        &mut self.instances
    }

    pub fn showing(&self, source: &Source) -> Option<&Instance> {
        Some(&self.instances[self.place_showing(source)?])
    }

    /// The instance that holds the peer's party, which must exist.
    pub fn of(&mut self, peer: PeerId) -> &mut Instance {
        let mut instances = self.instances.iter_mut();
        instances.find(|it| it.parties.contains_key(&peer)).expect("the peer has joined")
    }

    pub fn party(&self, peer: PeerId) -> Option<&Party> {
        self.instances.iter().find_map(|instance| instance.parties.get(&peer))
    }

    /// The absent ones too.
    pub fn parties(&self) -> impl Iterator<Item = (PeerId, &Party)> {
        self.instances.iter().flat_map(Instance::parties)
    }

    pub fn party_of(&self, player: PlayerId) -> Option<(PeerId, &Party)> {
        self.parties().find(|(_, party)| party.has(player))
    }

    /// The party that has been absent longest, and since when.
    pub fn longest_absent(&self) -> Option<(Tick, PeerId)> {
        self.parties().filter_map(|(peer, party)| Some((party.absent_since?, peer))).min()
    }

    /// The absent party that this key had last, or else the one with the player that it `resumes`.
    pub fn former_party(&self, key: Hash, resumes: Option<PlayerId>) -> Option<PeerId> {
        let theirs = self.parties().filter(|(_, party)| {
            party.key() == key && resumes.map_or(party.is_absent(), |player| party.has(player))
        });
        theirs.max_by_key(|(_, party)| party.absent_since).map(|(peer, _)| peer)
    }

    pub fn take_arrivals(&mut self) -> Vec<PeerId> {
        std::mem::take(&mut self.arrivals)
    }

    /// Puts a new party in the first map.
    pub fn admit(&mut self, peer: PeerId, key: Hash, settings: &Settings) -> Result<(), String> {
        let first = self.open_first(settings)?;
        self.enter(first, peer, Party::new(key));
        Ok(())
    }

    /// Hands an absent party to its new connection.
    pub fn resume(&mut self, former: PeerId, peer: PeerId) {
        let parties = &mut self.of(former).parties;
        let mut party = parties.remove(&former).expect("the instance was found by this peer");
        party.absent_since = None;
        parties.insert(peer, party);
        self.arrivals.push(peer);
    }

    pub fn remove(&mut self, peer: PeerId) -> Party {
        self.of(peer).take_party(peer)
    }

    /// Moves parties, with what they carry, to the map's instance, which is opened if need be.
    pub fn travel(
        &mut self,
        peers: &[PeerId],
        map: Arc<HostedMap>,
        settings: &Settings,
    ) -> Result<(), String> {
        let to = self.open(map, settings)?;
        for &peer in peers {
            let is_elsewhere = !self.instances[to].parties.contains_key(&peer);
            let mut party = self.remove(peer);
            if is_elsewhere {
                party.arrive();
            }
            self.enter(to, peer, party);
        }
        Ok(())
    }

    /// Moves everyone, empty-handed, to a new world of this map, where players start from now on.
    pub fn start_over(&mut self, map: Arc<HostedMap>, settings: &Settings) -> Result<(), String> {
        let new = Instance::open(map.clone(), settings)?;
        (self.first_map, self.is_first_map_broken) = (map, false);
        for old in std::mem::replace(&mut self.instances, vec![new]) {
            self.evacuate(old, 0);
        }
        Ok(())
    }

    /// Moves everyone, with what they carry, to this map, where players start from now on.
    pub fn move_on(&mut self, map: Arc<HostedMap>, settings: &Settings) -> Result<(), String> {
        let everyone: Vec<_> = self.parties().map(|(peer, _)| peer).collect();
        self.travel(&everyone, map.clone(), settings)?;
        (self.first_map, self.is_first_map_broken) = (map, false);
        Ok(())
    }

    /// Replaces the world of a map that has been edited. Its players stay where they stand.
    pub fn reload(&mut self, map: Arc<HostedMap>, settings: &Settings) -> Result<(), String> {
        let new = Instance::open(map.clone(), settings)?;
        if self.first_map.map.source == map.map.source {
            (self.first_map, self.is_first_map_broken) = (map.clone(), false);
        }
        let Some(place) = self.place_showing(&map.map.source) else { return Ok(()) };
        tracing::info!(map = %map.map.source, "reloaded");
        let mut old = std::mem::replace(&mut self.instances[place], new);
        for peer in old.peers() {
            old.mark_places(peer);
            let mut party = old.take_party(peer);
            party.seats.iter_mut().flatten().for_each(|seat| seat.checkpoint = None);
            self.enter(place, peer, party);
        }
        Ok(())
    }

    /// Moves the players of each failed world to the first map. It fails if that cannot start.
    pub fn end_failed(&mut self, settings: &Settings) -> Result<(), String> {
        self.instances.retain(|it| !it.has_failed() || !it.parties.is_empty());
        while let Some(place) = self.instances.iter().position(Instance::has_failed) {
            let failed = self.instances.remove(place);
            match self.open_first(settings) {
                Ok(first) => self.evacuate(failed, first),
                Err(fault) => {
                    self.instances.push(failed);
                    return Err(fault);
                }
            }
        }
        Ok(())
    }

    pub fn instance_for(
        &mut self,
        map: Arc<HostedMap>,
        settings: &Settings,
    ) -> Result<&mut Instance, String> {
        self.open(map, settings).map(|place| &mut self.instances[place])
    }

    pub fn close_abandoned(&mut self, now: Tick, is_kept: impl Fn(&Source) -> bool) {
        self.instances.retain_mut(|it| {
            it.empty_since = it.parties.is_empty().then(|| it.empty_since.unwrap_or(now));
            it.empty_since.is_none_or(|since| now - since < LINGER) || is_kept(&it.map().map.source)
        });
    }

    fn place_showing(&self, source: &Source) -> Option<usize> {
        self.instances.iter().position(|it| it.map().map.source == *source && !it.has_failed())
    }

    fn open_first(&mut self, settings: &Settings) -> Result<usize, String> {
        let first = self.open(self.first_map.clone(), settings);
        self.is_first_map_broken = first.is_err();
        first
    }

    /// Returns the place of the map's instance. The first map always has room.
    fn open(&mut self, map: Arc<HostedMap>, settings: &Settings) -> Result<usize, String> {
        if let Some(place) = self.place_showing(&map.map.source) {
            return Ok(place);
        }
        if self.instances.len() >= MAX_INSTANCES && map.map.source != self.first_map.map.source {
            let empty = self.instances.iter().enumerate().filter(|(_, it)| it.parties.is_empty());
            let oldest = empty.min_by_key(|(_, it)| it.empty_since.unwrap_or(Tick(u32::MAX)));
            let (place, _) =
                oldest.ok_or(format!("players are in {MAX_INSTANCES} maps already"))?;
            self.instances.remove(place);
        }
        self.instances.push(Instance::open(map, settings)?);
        Ok(self.instances.len() - 1)
    }

    fn evacuate(&mut self, mut from: Instance, to: usize) {
        for peer in from.peers() {
            let mut party = from.take_party(peer);
            party.start_afresh();
            self.enter(to, peer, party);
        }
    }

    fn enter(&mut self, place: usize, peer: PeerId, party: Party) {
        self.instances[place].parties.insert(peer, party);
        if !self.arrivals.contains(&peer) {
            self.arrivals.push(peer);
        }
    }
}
