//! Routes packets, ticks and commands between the parts.

mod bots;
mod chat;
mod console;
mod joining;
mod messages;
mod penalties;
mod play;
mod rounds;
mod saving;
mod scores;
mod teams;
mod voting;

use crate::bans::{Ban, BanChange, Bans};
use crate::commands::{ReloadRequest, Ticket};
use crate::connections::{Connections, Origin};
use crate::load::Load;
use crate::maps::{HostedMap, MapName, MapQueue, MapRequest, Purpose};
use crate::moderation::Moderation;
use crate::outbox::{Outbox, PeerId};
use crate::referee::Referee;
use crate::results::{BestScores, RoundResult};
use crate::roster::Roster;
use crate::rotation::Rotation;
use crate::saves::Saves;
use crate::settings::Settings;
use crate::status::{PlayerStatus, Status};
use crate::votes::{Offer, Votes};
use crate::worlds::{Instance, Party, RecordedFrame, Worlds};
use cub3d_cub::Source;
use cub3d_protocol::limits::RECONNECT_WINDOW;
use cub3d_protocol::{Hash, Packet, PlayerId, Profile, Tally};
use cub3d_sim::{TICK, Tick, Ticks};
use cub3d_world::{Workers, World};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// The ticks between batches of scores, which everyone is sent.
const UPKEEP_INTERVAL: u32 = 15;

pub struct Host {
    /// As they are in force, with this round's rules.
    settings: Settings,
    /// As the shell last gave them.
    configured: Settings,
    now: Tick,
    connections: Connections,
    roster: Roster,
    worlds: Worlds,
    maps: MapQueue,
    /// How to ask for the first map again, for another goal.
    first_map_name: MapName,
    rotation: Rotation,
    referee: Referee,
    teams: teams::Teams,
    votes: Votes,
    offer: Offer,
    moderation: Moderation,
    bans: Bans,
    saves: Saves,
    best_scores: BestScores,
    /// What the shell has yet to poll for.
    new_best_scores: Option<BestScores>,
    result: Option<RoundResult>,
    reloads: VecDeque<ReloadRequest>,
    outcomes: VecDeque<(Ticket, Result<String, String>)>,
    outbox: Outbox,
    recorded: VecDeque<RecordedFrame>,
    is_draining: bool,
    refusals: u64,
    load: Load,
    workers: Option<Arc<dyn Workers>>,
}

impl Host {
    /// The map must have been loaded for `Settings::goal_in`.
    pub fn new(first_map: Arc<HostedMap>, configured: Settings) -> Host {
        let rotation = Rotation::new(&first_map.map.source, &configured);
        let settings = configured.clone().with_rules(rotation.rules());
        let mut referee = Referee::default();
        referee.start_round(&settings, 0);
        Host {
            now: Tick(0),
            connections: Connections::default(),
            roster: Roster::new(settings.ruleset.sides),
            maps: MapQueue::default(),
            first_map_name: MapName::Listed(first_map.map.source.clone()),
            worlds: Worlds::new(first_map),
            rotation,
            referee,
            teams: teams::Teams::default(),
            votes: Votes::default(),
            offer: Offer::default(),
            moderation: Moderation::default(),
            bans: Bans::default(),
            saves: Saves::default(),
            best_scores: BestScores::default(),
            new_best_scores: None,
            result: None,
            reloads: VecDeque::new(),
            outcomes: VecDeque::new(),
            outbox: Outbox::default(),
            recorded: VecDeque::new(),
            is_draining: false,
            refusals: 0,
            load: Load::default(),
            workers: None,
            settings,
            configured,
        }
    }

    /// `key` is the one that the peer has proved.
    pub fn connect(&mut self, key: Hash, origin: Origin) -> PeerId {
        self.connections.add(key, origin, self.now)
    }

    pub fn receive(&mut self, peer: PeerId, packet: Packet) {
        let received = self.connections.receive((peer, packet), self.now, &mut self.outbox);
        if let Err(reason) = received.and_then(|it| it.map_or(Ok(()), |it| self.route(peer, it))) {
            self.disconnect(peer, reason);
        }
        self.announce_arrivals();
    }

    /// The peer is alive, though it has sent nothing for the game.
    pub fn hear(&mut self, peer: PeerId) {
        self.connections.hear(peer, self.now);
    }

    /// Sets the scoreboard's ping. Call it now and then.
    pub fn set_round_trip(&mut self, peer: PeerId, round_trip: Duration) {
        self.players(peer).for_each(|player| self.roster.set_ping(player, round_trip));
    }

    /// The share of the last `LOAD_INTERVAL` for which the shell's busiest thread was at work.
    pub fn report_load(&mut self, load: f64) {
        self.load.report(load);
    }

    /// Lends threads for the ticks to come. The game and the packets are the same with any, or none.
    pub fn set_workers(&mut self, workers: Option<Arc<dyn Workers>>) {
        self.workers = workers;
    }

    pub fn workers(&self) -> Option<&dyn Workers> {
        self.workers.as_deref()
    }

    /// What every player is told of the others, and a number that grows when that changes. The
    /// server's own bots are sent none of it, since they can share one copy.
    pub fn roster(&self) -> (u64, impl Iterator<Item = (PlayerId, &Profile, Tally)>) {
        (self.roster.revision(), self.roster.players())
    }

    pub fn tick(&mut self) {
        self.now.0 += 1;
        if self.connections.is_empty() {
            self.load.clear();
        }
        self.bans.date += TICK;
        self.connections.lobby().into_iter().for_each(|peer| self.tend_newcomer(peer));
        while let Some((since, peer)) = self.worlds.longest_absent()
            && self.now - since > RECONNECT_WINDOW
        {
            self.disband(peer);
        }
        let is_alone = |peer| self.connections.people().eq([peer]);
        let has_a_snapshot = |peer| self.worlds.party(peer).is_some_and(Party::has_a_snapshot);
        if !self.referee.tend_pause(is_alone, has_a_snapshot, &mut self.outbox) {
            self.play();
            self.run_clock();
        }
        self.end_failed_worlds();
        if self.now.0.is_multiple_of(UPKEEP_INTERVAL) {
            self.tend_bots();
            self.tend_teams();
            self.tend_vote();
            self.publish_scores(self.now.0.is_multiple_of(2 * UPKEEP_INTERVAL));
            self.offer.publish(&mut self.outbox);
            self.tend_spectators();
            self.worlds.close_abandoned(self.now, |map| self.saves.campaign.is_waited_in(map));
            if self.saves.campaign.is_save_due {
                self.autosave();
            }
        }
        self.announce_arrivals();
        self.connections.send_files(self.now, &mut self.outbox);
    }

    pub fn poll_send(&mut self) -> Option<(PeerId, Packet)> {
        self.outbox.poll()
    }

    pub fn poll_recorded_frame(&mut self) -> Option<RecordedFrame> {
        self.recorded.pop_front()
    }

    pub fn poll_map_request(&mut self) -> Option<MapRequest> {
        self.maps.poll()
    }

    /// A map that fails to load leaves everyone where they are.
    pub fn map_loaded(&mut self, request: MapRequest, map: Result<Arc<HostedMap>, String>) {
        let loaded = (request.name.clone(), request.goal());
        match request.purpose {
            Purpose::NewRound { change, asker } => self.change_map(loaded, map, *change, asker),
            Purpose::Ride { rider, from } => self.finish_ride(rider, &from, loaded, map),
        }
        self.announce_arrivals();
    }

    /// A map has been saved. A broken save changes nothing.
    pub fn map_edited(&mut self, source: &Source, map: Result<Arc<HostedMap>, String>) {
        match map.and_then(|map| self.worlds.reload(map, &self.settings)) {
            Ok(()) => self.saves.campaign.move_on(source, source),
            Err(cause) => {
                for peer in self.worlds.showing(source).map(Instance::peers).unwrap_or_default() {
                    self.tell_failure(peer, "Not reloaded", &cause);
                }
            }
        }
        self.announce_arrivals();
    }

    /// The time since 1970, by which bans end. An idle host has no ticks to count, so call this
    /// whenever it wakes.
    pub fn set_date(&mut self, date: Duration) {
        self.bans.date = date;
    }

    /// The stored list, which another server may have changed.
    pub fn set_bans(&mut self, stored: Vec<Ban>) {
        self.bans.set(stored);
    }

    pub fn poll_ban_change(&mut self) -> Option<BanChange> {
        self.bans.poll_change()
    }

    /// `stored` is the whole list as it now is, or none if the change could not be stored.
    pub fn ban_stored(&mut self, change: BanChange, stored: Option<Vec<Ban>>) {
        if let (Some(asker), None) = (change.asker, &stored) {
            self.outbox.notify(asker, "That could not be saved; try again");
        }
        self.bans.settle(change, stored);
    }

    /// From now on nobody new is let in, and those who play are told why.
    pub fn drain(&mut self) {
        if !std::mem::replace(&mut self.is_draining, true) {
            self.outbox.notify_all("The server will shut down soon");
        }
    }

    /// Whether a tick would do nothing.
    pub fn is_idle(&self) -> bool {
        let is_only_kept = |it: &Instance| {
            it.parties().next().is_none() && self.saves.campaign.is_waited_in(&it.map().map.source)
        };
        self.connections.is_empty()
            && self.worlds.instances().iter().all(is_only_kept)
            && self.saves.is_idle()
            && self.outbox.is_empty()
            && self.maps.is_empty()
            && self.reloads.is_empty()
            && self.moderation.is_idle(self.now)
            && !self.wants_a_bot()
    }

    /// Runs `work` on the world that the player's party is in.
    pub fn with_world_of<T>(
        &mut self,
        player: PlayerId,
        work: impl FnOnce(&mut World) -> T,
    ) -> Option<T> {
        let (peer, _) = self.worlds.party_of(player)?;
        self.worlds.of(peer).with_world(work)
    }

    pub fn status(&self) -> Status {
        let players = self.worlds.parties().flat_map(|(peer, party)| {
            party.players().map(move |id| PlayerStatus {
                id,
                profile: self.roster.profile(id).clone(),
                tally: self.roster.tally(id),
                key: party.key(),
                origin: self.connections.origin(peer),
            })
        });
        Status {
            name: self.settings.name.clone(),
            map: self.worlds.first_map().name().to_owned(),
            mode: self.settings.ruleset.name,
            round: self.referee.round(),
            max_players: self.settings.max_players,
            has_password: !self.settings.password.is_empty(),
            players: players.collect(),
            worlds: self.worlds.instances().iter().map(|it| it.map().name().to_owned()).collect(),
            refusals: self.refusals,
            is_healthy: self.worlds.is_healthy(),
            snapshots_a_second: self.load.snapshots_a_second(),
            is_overloaded: self.load.slack() > Ticks(0),
        }
    }

    fn identify(&self, peer: PeerId) -> Option<(Hash, Origin)> {
        self.connections.key(peer).zip(self.connections.origin(peer))
    }

    fn is_owner(&self, peer: PeerId) -> bool {
        self.settings.owner.is_some_and(|owner| self.connections.key(peer) == Some(owner))
    }

    fn players(&self, peer: PeerId) -> impl Iterator<Item = PlayerId> + use<> {
        self.worlds.party(peer).map(Party::players).into_iter().flatten()
    }

    fn player_in(&self, peer: PeerId, seat: u8) -> Option<PlayerId> {
        self.worlds.party(peer)?.seated()[usize::from(seat)]
    }
}
