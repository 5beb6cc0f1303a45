//! One running world, with the parties in it and their snapshot encoders.
//!
//! A panic in the world's rules is caught here, and only marks the instance as failed.

use super::recorder::{RecordedFrame, Recorder, Recording};
use super::scene::Scene;
use super::viewer::Viewer;
use crate::connections::Origin;
use crate::maps::HostedMap;
use crate::outbox::PeerId;
use crate::roster::Roster;
use crate::saves::Belongings;
use crate::settings::Settings;
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_protocol::{Epoch, Hash, Inputs, PlayerId, Round};
use cub3d_replay::Remark;
use cub3d_sim::{Body, Tick};
use cub3d_world::{Carried, SavedWorld, Setup, World};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

pub struct Instance {
    map: Arc<HostedMap>,
    pub(super) world: World,
    /// The world at its last save. With none, that is its start.
    pub(super) checkpoint: Option<SavedWorld>,
    pub(super) has_failed: bool,
    pub(super) scene: Scene,
    /// The parties, by their newest connection.
    pub(super) parties: BTreeMap<PeerId, Party>,
    pub(super) empty_since: Option<Tick>,
    recorder: Option<Recorder>,
}

/// The players of one screen, who travel together and outlast a lost connection.
pub struct Party {
    key: Hash,
    pub(super) seats: [Option<Seat>; MAX_SEATS],
    /// While they watch somebody, they have no bodies.
    watching: Option<PlayerId>,
    /// No person drives them.
    is_bot: bool,
    keeps_weapon: bool,
    /// When the connection was lost.
    pub(super) absent_since: Option<Tick>,
    /// There is no viewer until the client has the level, so a download cannot delay snapshots.
    pub(super) viewer: Option<Box<Viewer>>,
}

pub(super) struct Seat {
    pub player: PlayerId,
    /// What the player holds while they have no body.
    pub carried: Option<Carried>,
    /// Where the player stood before the map was edited, they began to watch, or it was saved.
    pub stood: Option<Body>,
    /// The next body is a saved one, and gets nothing of the map's kit.
    pub resumes: bool,
    /// What the player came into this map with.
    pub brought: Option<Carried>,
    pub checkpoint: Option<Belongings>,
}

impl Seat {
    fn new(player: PlayerId, carried: Option<Carried>) -> Seat {
        let brought = carried.clone();
        Seat { player, carried, stood: None, resumes: false, brought, checkpoint: None }
    }
}

impl Party {
    pub fn new(key: Hash) -> Party {
        let (seats, watching, is_bot, keeps_weapon, absent_since, viewer) = Default::default();
        Party { key, seats, watching, is_bot, keeps_weapon, absent_since, viewer }
    }

    pub fn key(&self) -> Hash {
        self.key
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        self.seated().into_iter().flatten()
    }

    /// The player in each seat.
    pub fn seated(&self) -> [Option<PlayerId>; MAX_SEATS] {
        self.seats.each_ref().map(|seat| Some(seat.as_ref()?.player))
    }

    pub fn has(&self, player: PlayerId) -> bool {
        self.seated().contains(&Some(player))
    }

    pub fn watching(&self) -> Option<PlayerId> {
        self.watching
    }

    pub fn is_absent(&self) -> bool {
        self.absent_since.is_some()
    }

    pub fn is_bot(&self) -> bool {
        self.is_bot
    }

    /// They are connected, and are not spectators.
    pub fn is_playing(&self) -> bool {
        !self.is_absent() && self.watching.is_none()
    }

    pub fn has_a_snapshot(&self) -> bool {
        self.viewer.as_ref().is_some_and(|viewer| viewer.has_acked())
    }

    /// The party's next bodies start at another map's spawn, with what they carry.
    pub(super) fn arrive(&mut self) {
        for seat in self.seats.iter_mut().flatten() {
            *seat = Seat::new(seat.player, seat.carried.take());
        }
    }

    /// The party's next bodies start at a spawn, with its kit.
    pub(super) fn start_afresh(&mut self) {
        self.seats.iter_mut().flatten().for_each(|seat| *seat = Seat::new(seat.player, None));
    }
}

impl Instance {
    pub(super) fn open(map: Arc<HostedMap>, settings: &Settings) -> Result<Instance, String> {
        let setup = Setup {
            level: map.level.clone(),
            spawns: map.map.spawns.clone(),
            placements: map.map.placements.clone(),
            wiring: map.map.wiring.clone(),
            ruleset: settings.ruleset,
            difficulty: settings.difficulty,
            seed: settings.seed,
        };
        let world = guarded(&mut false, || World::new(setup));
        let world = world
            .ok_or(format!("{} could not start, through a fault in the server", map.name()))?;
        let (checkpoint, has_failed, scene, parties, empty_since, recorder) = Default::default();
        Ok(Instance { map, world, checkpoint, has_failed, scene, parties, empty_since, recorder })
    }

    pub fn map(&self) -> &Arc<HostedMap> {
        &self.map
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn peers(&self) -> Vec<PeerId> {
        self.parties.keys().copied().collect()
    }

    pub fn parties(&self) -> impl Iterator<Item = (PeerId, &Party)> {
        self.parties.iter().map(|(peer, party)| (*peer, party))
    }

    /// The panic guard. It gives none if the world's rules have panicked, now or before.
    pub fn with_world<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> Option<T> {
        guarded(&mut self.has_failed, || work(&mut self.world))
    }

    fn with_party(&mut self, peer: PeerId, work: impl FnOnce(&mut Party, &mut World)) {
        if let Some(party) = self.parties.get_mut(&peer) {
            guarded(&mut self.has_failed, || work(party, &mut self.world));
        }
    }

    fn party(&mut self, peer: PeerId) -> &mut Party {
        self.parties.get_mut(&peer).expect("the instance was found by this peer")
    }

    pub fn add_seat(&mut self, peer: PeerId, seat: u8, player: PlayerId) {
        self.party(peer).seats[usize::from(seat)] = Some(Seat::new(player, None));
    }

    pub fn remove_seat(&mut self, peer: PeerId, seat: u8) -> Option<PlayerId> {
        let player = self.party(peer).seats[usize::from(seat)].take()?.player;
        self.with_world(|world| world.leave(player));
        Some(player)
    }

    pub fn start_viewing(&mut self, peer: PeerId, epoch: Epoch, origin: Origin, is_owner: bool) {
        let viewer = Viewer::new(epoch, origin, is_owner, self.world.now());
        self.party(peer).viewer = Some(Box::new(viewer));
    }

    pub fn receive_inputs(&mut self, peer: PeerId, inputs: Inputs) {
        self.party(peer).viewer.as_mut().into_iter().for_each(|viewer| viewer.receive(&inputs));
    }

    /// Gives each seat a body, if the party has the level and is not watching.
    pub fn spawn(&mut self, peer: PeerId, roster: &Roster) {
        self.with_party(peer, |party, world| {
            let is_playing = party.viewer.is_some() && party.watching.is_none();
            for Seat { player, carried, stood, resumes, .. } in
                party.seats.iter_mut().flatten().filter(|_| is_playing)
            {
                let (carried, resumes) = (carried.take(), std::mem::take(resumes));
                if !world.join(*player, roster.profile(*player).team, carried.as_ref()) {
                    world.set_absent(*player, false);
                } else if let Some(body) = stood.take() {
                    world.place(*player, body);
                    carried.iter().filter(|_| resumes).for_each(|it| world.resume(*player, it));
                }
                world.set_bot(*player, party.is_bot);
                world.set_keeps_weapon(*player, party.keeps_weapon);
            }
        });
    }

    /// The bodies stay, out of play, until the party comes back.
    pub fn lose_connection(&mut self, peer: PeerId, now: Tick) {
        let party = self.party(peer);
        (party.absent_since, party.viewer) = (Some(now), None);
        self.with_party(peer, |party, world| {
            party.players().for_each(|it| world.set_absent(it, true))
        });
    }

    pub fn set_watching(&mut self, peer: PeerId, followed: Option<PlayerId>) {
        self.party(peer).watching = followed;
    }

    pub fn set_bot(&mut self, peer: PeerId) {
        self.party(peer).is_bot = true;
        self.with_party(peer, |party, world| {
            party.players().for_each(|it| world.set_bot(it, true))
        });
    }

    pub fn set_keeps_weapon(&mut self, peer: PeerId, keeps_weapon: bool) {
        self.party(peer).keeps_weapon = keeps_weapon;
        self.with_party(peer, |party, world| {
            party.players().for_each(|it| world.set_keeps_weapon(it, keeps_weapon))
        });
    }

    /// Has the party's next bodies stand where its present ones do.
    pub fn mark_places(&mut self, peer: PeerId) {
        self.with_party(peer, |party, world| {
            for seat in party.seats.iter_mut().flatten() {
                seat.stood = world.seat(seat.player).map(|state| state.body).or(seat.stood);
            }
        });
    }

    /// A seat that has no body keeps what it came with.
    pub fn despawn(&mut self, peer: PeerId) {
        self.with_party(peer, |party, world| {
            for seat in party.seats.iter_mut().flatten() {
                seat.carried = world.leave(seat.player).or(seat.carried.take());
            }
        });
    }

    pub(super) fn take_party(&mut self, peer: PeerId) -> Party {
        self.despawn(peer);
        let party = self.parties.remove(&peer).expect("the instance was found by this peer");
        Party { viewer: None, ..party }
    }

    /// Spectators and those between maps have no body to be reset, so their seats are.
    pub fn restart_round(&mut self) {
        self.with_world(World::restart);
        self.parties.values_mut().for_each(Party::start_afresh);
    }

    /// Call this after each tick. The first call starts a replay.
    pub fn record(&mut self, roster: &Roster, round: Round) -> Option<RecordedFrame> {
        let recording = || Recording { map: self.map.clone(), mode: self.world.ruleset().mode() };
        let recorder = self.recorder.get_or_insert_with(|| Recorder::new(recording()));
        recorder.record(&self.world, roster, round)
    }

    pub fn record_remark(&mut self, remark: &Remark) {
        self.recorder.iter_mut().for_each(|recorder| recorder.remark(remark));
    }

    pub fn end_replay(&mut self) {
        self.recorder = None;
    }
}

pub(super) fn guarded<T>(has_failed: &mut bool, rules: impl FnOnce() -> T) -> Option<T> {
    let outcome = (!*has_failed).then(|| catch_unwind(AssertUnwindSafe(rules)).ok()).flatten();
    *has_failed = outcome.is_none();
    outcome
}
