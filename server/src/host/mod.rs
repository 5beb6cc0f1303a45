//! Connections, seats and worlds, with no socket or clock.
//!
//! A connection waits in the `lobby` until it has asked to join, and is then a `Guest`. Its seats
//! are a `Party`, which outlives a lost connection. Each map in play is a `Room`.

mod allowance;
mod bans;
mod chat;
mod commands;
mod departure;
mod elevators;
mod event_queue;
mod feed;
mod guest;
mod input_queue;
mod loading;
mod lobby;
mod names;
mod panic_guard;
mod party;
mod passwords;
mod pause;
mod peer;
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

pub use bans::{Ban, BanChange};
pub use loading::MapRequest;
pub use peer::{Origin, PeerId};
pub use status::{PlayerStatus, Status};
pub use tape::Footage;
pub(crate) use tape::Take;

use crate::{Blueprint, Settings};
use bans::Bans;
use cub3d_protocol::{Hash, Packet, PlayerId, ServerMessage};
use cub3d_sim::Tick;
use cub3d_world::World;
use elevators::Ride;
use guest::Guest;
use lobby::Newcomer;
use party::Party;
use passwords::Guesses;
use pause::Pause;
use post::Post;
use room::{RoomId, Rooms};
use roster::Roster;
use rotation::Rotation;
use round::Referee;
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

/// In ticks. Scores are sent in batches, since everyone is told of each.
const UPKEEP_INTERVAL: u32 = 15;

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
    /// Those that wait for their map.
    rides: Vec<Ride>,
    to_load: VecDeque<MapRequest>,
    referee: Referee,
    rotation: Rotation,
    bans: Bans,
    guesses: Guesses,
    pause: Pause,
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
            rides: Vec::new(),
            to_load: VecDeque::new(),
            bans: Bans::default(),
            guesses: Guesses::default(),
            pause: Pause::default(),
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
    pub(crate) fn set_round_trip(&mut self, peer: PeerId, round_trip: Duration) {
        for player in self.guests.get(&peer).into_iter().flat_map(|guest| guest.party.players()) {
            self.roster.set_ping(player, round_trip);
        }
    }

    /// The peer is alive, though it has sent nothing for the game.
    pub(crate) fn hear(&mut self, peer: PeerId) {
        if let Some(guest) = self.guests.get_mut(&peer) {
            guest.last_heard = self.now;
        }
    }

    pub fn tick(&mut self) {
        self.now.0 += 1;
        self.tend_lobby();
        self.give_up_on_absent();
        self.tend_pause();
        if !self.pause.is_on {
            for room in self.rooms.ids() {
                self.guarding(room, |host| host.play(room));
            }
            self.run_clock();
        }
        self.end_failed_worlds();
        self.upload();
        if self.now.0.is_multiple_of(UPKEEP_INTERVAL) {
            self.publish_scores();
            self.tend_spectators();
            self.rooms.drop_abandoned(&self.occupied_rooms(), self.now);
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
            && self.to_load.is_empty()
            && self.now >= self.guesses.busy_until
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

    fn occupied_rooms(&self) -> Vec<RoomId> {
        self.parties().map(|party| party.room).collect()
    }

    fn is_owner(&self, peer: PeerId) -> bool {
        self.guests.get(&peer).is_some_and(|guest| self.settings.owner == Some(guest.party.key))
    }

    fn tell_everyone(&mut self, message: &ServerMessage) {
        self.post.tell_each(self.guests.keys().copied(), message);
    }
}
