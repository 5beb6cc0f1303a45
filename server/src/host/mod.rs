//! Connections, seats and worlds, with no socket, clock or disk.
//!
//! A connection waits in the `lobby` until it has asked to join, and is then a `Guest`. Its seats
//! are a `Party`, which outlives a lost connection. Each map in play is a `Room`.

mod allowance;
mod bans;
mod chat;
mod commands;
mod event_queue;
mod feed;
mod guest;
mod input_queue;
mod lobby;
mod mishap;
mod play;
mod post;
mod requests;
mod room;
mod roster;
mod rotation;
mod round;
mod seating;
mod spectating;
mod status;
mod tape;
mod travel;
mod upload;

pub use bans::Ban;
pub use status::{PlayerStatus, Status};
pub use tape::Footage;
pub(crate) use tape::Take;

use crate::{Blueprint, Settings};
use bans::Bans;
use cub3d_protocol::limits::RECONNECT_WINDOW;
use cub3d_protocol::{Goodbye, Hash, Packet, PlayerId, ServerMessage};
use cub3d_sim::Tick;
use cub3d_world::World;
use guest::{Guest, Party};
use lobby::Newcomer;
use post::Post;
use room::Rooms;
use roster::Roster;
use rotation::Rotation;
use round::Referee;
use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;
use travel::Rides;

/// In ticks. Scores are sent in batches, since everyone is told of each.
const TALLY_INTERVAL: u32 = 15;

/// One connection. No number is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Network(SocketAddr),
    /// One of the server's own, which gives up its place to a person.
    Bot,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Origin::Network(address) => address.fmt(f),
            Origin::Bot => f.write_str("inside the server"),
        }
    }
}

pub struct Host {
    settings: Settings,
    now: Tick,
    last_peer: PeerId,
    lobby: BTreeMap<PeerId, Newcomer>,
    guests: BTreeMap<PeerId, Guest>,
    /// Parties that lost their connection, with when, oldest first.
    absent: VecDeque<(Party, Tick)>,
    roster: Roster,
    rooms: Rooms,
    rides: Rides,
    referee: Referee,
    rotation: Rotation,
    bans: Bans,
    paused_by: Option<PeerId>,
    draining: bool,
    refusals: u64,
    footage: VecDeque<Footage>,
    post: Post,
}

impl Host {
    pub fn new(first_map: Blueprint, settings: Settings) -> Host {
        Host {
            rotation: Rotation::starting_at(&first_map.map.source, &settings.rotation),
            rooms: Rooms::new(first_map, &settings),
            referee: Referee::new(&settings),
            settings,
            now: Tick(0),
            last_peer: PeerId(0),
            lobby: BTreeMap::new(),
            guests: BTreeMap::new(),
            absent: VecDeque::new(),
            roster: Roster::default(),
            rides: Rides::default(),
            bans: Bans::default(),
            paused_by: None,
            draining: false,
            refusals: 0,
            footage: VecDeque::new(),
            post: Post::default(),
        }
    }

    /// `key` is the one that the peer has proved.
    pub fn connect(&mut self, key: Hash, origin: Origin) -> PeerId {
        self.last_peer.0 += 1;
        self.lobby.insert(self.last_peer, Newcomer::new(key, origin, self.now));
        self.last_peer
    }

    pub fn receive(&mut self, peer: PeerId, packet: Packet) {
        self.hear(peer);
        let receive = |host: &mut Host| {
            let outcome = match packet {
                Packet::Goodbye(goodbye) => Err(goodbye),
                packet if host.guests.contains_key(&peer) => host.receive_from_guest(peer, packet),
                packet => host.receive_in_lobby(peer, packet),
            };
            outcome.unwrap_or_else(|goodbye| host.dismiss(peer, goodbye));
        };
        match self.guests.get(&peer) {
            Some(guest) => self.guarding(guest.party.room, receive),
            None => receive(self),
        }
    }

    /// For the scoreboard. Call it now and then.
    pub fn set_round_trip(&mut self, peer: PeerId, round_trip: Duration) {
        for player in self.guests.get(&peer).into_iter().flat_map(|guest| guest.party.players()) {
            self.roster.set_ping(player, round_trip);
        }
    }

    /// The peer is alive, though it has sent nothing for the game.
    pub fn hear(&mut self, peer: PeerId) {
        if let Some(guest) = self.guests.get_mut(&peer) {
            guest.last_heard = self.now;
        }
    }

    pub fn tick(&mut self) {
        self.now.0 += 1;
        self.tend_lobby();
        let now = self.now;
        while let Some((party, _)) =
            self.absent.pop_front_if(|(_, lost)| now - *lost > RECONNECT_WINDOW)
        {
            self.disband(party);
        }
        if !self.stays_paused() {
            for room in self.rooms.ids() {
                self.guarding(room, |host| host.play(room));
            }
            self.run_clock();
        }
        self.upload();
        if now.0.is_multiple_of(TALLY_INTERVAL) {
            self.publish_scores();
            self.tend_spectators();
            let occupied: Vec<_> = self.parties().map(|party| party.room).collect();
            self.rooms.drop_abandoned(&occupied, now);
        }
    }

    pub fn poll_send(&mut self) -> Option<(PeerId, Packet)> {
        self.post.poll()
    }

    /// Whether a tick would do nothing.
    pub fn is_idle(&self) -> bool {
        self.lobby.is_empty()
            && self.roster.len() == 0
            && self.rooms.is_empty()
            && self.post.is_empty()
            && self.rides.is_idle()
            && self.bots_wanted() == 0
    }

    pub(crate) fn bots_wanted(&self) -> usize {
        if self.draining { 0 } else { self.settings.bots.into() }
    }

    /// Whether one more could join without taking anybody's place.
    pub fn has_vacancy(&self) -> bool {
        self.roster.len() < self.settings.max_players.into()
    }

    /// The world that the player's body is in.
    pub fn world_of(&mut self, player: PlayerId) -> Option<&mut World> {
        let room = self.parties().find(|party| party.has(player))?.room;
        Some(&mut self.rooms[room].world).filter(|world| world.seat(player).is_some())
    }

    fn dismiss(&mut self, peer: PeerId, goodbye: Goodbye) {
        if let Some(newcomer) = self.lobby.remove(&peer) {
            return self.turn_away(peer, newcomer.origin, goodbye);
        } else if let Some(Guest { party, .. }) = self.guests.remove(&peer) {
            for player in party.players() {
                tracing::info!(
                    player = self.roster.profile(player).name,
                    reason = goodbye.reason,
                    "left"
                );
                self.rooms[party.room].world.set_absent(player, true);
            }
            match goodbye.accidental {
                true => self.absent.push_back((party, self.now)),
                false => self.disband(party),
            }
        } else {
            return;
        }
        self.post.send(peer, Packet::Goodbye(goodbye));
    }

    fn parties(&self) -> impl Iterator<Item = &Party> {
        self.guests
            .values()
            .map(|guest| &guest.party)
            .chain(self.absent.iter().map(|(party, _)| party))
    }

    fn party_of(&self, player: PlayerId) -> &Party {
        self.parties().find(|party| party.has(player)).expect("every player is in a party")
    }

    /// Those that are absent too, so that they have no body to come back to.
    fn expel(&mut self, is_unwanted: impl Fn(&Party) -> bool, goodbye: Goodbye) {
        let unwanted = self.guests.iter().filter(|(_, guest)| is_unwanted(&guest.party));
        for peer in unwanted.map(|(peer, _)| *peer).collect::<Vec<_>>() {
            self.dismiss(peer, goodbye.clone());
        }
        while let Some(index) = self.absent.iter().position(|(party, _)| is_unwanted(party)) {
            self.absent.remove(index).into_iter().for_each(|(party, _)| self.disband(party));
        }
    }

    fn tell_everyone(&mut self, message: &ServerMessage) {
        self.post.tell_each(self.guests.keys().copied(), message);
    }
}
