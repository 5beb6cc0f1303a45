//! Moves parties from world to world. The next map loads before anybody moves.

use super::guest::{Party, Stay};
use super::room::{MAX_ROOMS, RoomId};
use super::upload::Upload;
use super::{Host, PeerId};
use crate::{Blueprint, Elevators};
use cub3d_cub::Source;
use cub3d_protocol::level::KindId;
use cub3d_protocol::{Mode, PlayerId, Progress, ServerMessage};
use cub3d_sim::Ticks;
use std::collections::VecDeque;
use std::sync::Arc;

/// A guest can have a map loaded this often, however fast it presses.
const LOAD_INTERVAL: Ticks = Ticks::from_millis(1_000);

struct Ride {
    rider: PeerId,
    from: RoomId,
    to: Source,
}

/// Rides that wait for their map.
#[derive(Default)]
pub struct Rides {
    waiting: Vec<Ride>,
    to_load: VecDeque<Source>,
}

impl Rides {
    pub fn load(&mut self, source: Source) {
        self.to_load.push_back(source);
    }

    pub fn is_idle(&self) -> bool {
        self.to_load.is_empty()
    }
}

impl Host {
    /// A map that the host needs. Answer with [`Host::loaded`].
    pub fn poll_load(&mut self) -> Option<Source> {
        self.rides.to_load.pop_front()
    }

    /// An error is shown to the riders.
    pub fn loaded(&mut self, source: &Source, outcome: Result<Blueprint, String>) {
        let outcome = outcome.map(Arc::new);
        if self.rotation.awaits(source) {
            return self.finish_map_change(outcome);
        }
        let rides: Vec<Ride> =
            self.rides.waiting.extract_if(.., |ride| ride.to == *source).collect();
        let room = outcome.and_then(|blueprint| match self.rooms.showing(source) {
            Some(room) => Ok(room),
            None if self.rooms.len() < MAX_ROOMS => Ok(self.rooms.open(blueprint)),
            None => Err(format!("the server already has {MAX_ROOMS} maps in play")),
        });
        for Ride { rider, from, .. } in rides {
            if self.guests.get(&rider).is_some_and(|guest| guest.party.room == from) {
                self.arrive(rider, room.clone());
            }
        }
    }

    /// A map has been saved. Its players stay where they stand, and a broken save changes nothing.
    pub fn reload(&mut self, source: &Source, outcome: Result<Blueprint, String>) {
        let (old, outcome) = (self.rooms.showing(source), outcome.map(Arc::new));
        if let (Ok(blueprint), true) = (&outcome, self.rooms.first_map.map.source == *source) {
            self.rooms.first_map = blueprint.clone();
        }
        let Some(old) = old else { return };
        let blueprint = match outcome {
            Ok(blueprint) => blueprint,
            Err(error) => {
                let peers = self.peers_in(old);
                return peers
                    .into_iter()
                    .for_each(|peer| self.post.notify(peer, &format!("Not reloaded: {error}")));
            }
        };
        tracing::info!(map = %source, "reloaded");
        let world = &self.rooms[old].world;
        let parties = self.guests.values_mut().map(|guest| &mut guest.party);
        let parties = parties.chain(self.absent.iter_mut().map(|(party, _)| party));
        for seat in parties
            .filter(|party| party.room == old)
            .flat_map(|party| party.seats.iter_mut().flatten())
        {
            seat.stood = world.seat(seat.player).map(|state| state.body).or(seat.stood);
        }
        let new = self.rooms.open(blueprint);
        self.move_everyone(old, new);
        self.rooms.close(old);
    }

    pub(super) fn ride(&mut self, from: RoomId, player: PlayerId, elevator: KindId) {
        let is_rider = |guest: &super::Guest| guest.party.room == from && guest.party.has(player);
        let Some((&rider, guest)) = self.guests.iter_mut().find(|(_, guest)| is_rider(guest))
        else {
            return;
        };
        if guest.last_load.is_some_and(|last| self.now - last < LOAD_INTERVAL) {
            return;
        }
        let destination = self.rooms[from].blueprint.map.destination(elevator);
        if let Some(room) = destination.as_ref().ok().and_then(|source| self.rooms.showing(source))
        {
            return self.arrive(rider, Ok(room));
        }
        guest.last_load = Some(self.now);
        let to = match destination {
            Ok(to) => to,
            Err(error) => return self.arrive(rider, Err(error)),
        };
        if self.rides.waiting.iter().all(|ride| ride.to != to) {
            self.rides.load(to.clone());
        }
        self.rides.waiting.retain(|ride| ride.rider != rider);
        self.rides.waiting.push(Ride { rider, from, to });
    }

    fn arrive(&mut self, rider: PeerId, room: Result<RoomId, String>) {
        let guest = self.guest(rider);
        let from = guest.party.room;
        guest.last_load.take_if(|_| room.is_ok());
        match (room, self.settings.elevators) {
            (Ok(to), Elevators::Rider) => {
                self.tell_progress(from, vec![rider]);
                self.move_guest(rider, to);
            }
            (Ok(to), Elevators::Everyone) => {
                self.tell_progress(from, self.peers_in(from));
                self.move_everyone(from, to);
            }
            (Err(error), _) => {
                self.post.notify(rider, &format!("The elevator is out of order: {error}"))
            }
        }
    }

    /// Of a co-op level that has anything to count.
    fn tell_progress(&mut self, room: RoomId, peers: Vec<PeerId>) {
        let world = &self.rooms[room].world;
        let (level, done) = (world.level(), world.progress());
        let counts = [done.monsters, done.treasure, done.secrets];
        if self.settings.mode == Mode::Coop && counts.iter().any(|count| count.of > 0) {
            let [monsters, treasure, secrets] = counts;
            let map = level.title.as_ref().unwrap_or(&level.name).clone();
            let seconds = done.played.seconds() as u32;
            let progress = Progress { map, seconds, monsters, treasure, secrets };
            self.post.tell_each(peers.into_iter(), &ServerMessage::Exit(progress));
        }
    }

    /// Ends a world without asking it anything. Its players arrive in the next with nothing.
    pub(super) fn evacuate(&mut self, from: RoomId, to: RoomId) {
        let peers = self.peers_in(from);
        let parties = self.guests.values_mut().map(|guest| &mut guest.party);
        let parties = parties.chain(self.absent.iter_mut().map(|(party, _)| party));
        let mut moved = Vec::new();
        for party in parties.filter(|party| party.room == from) {
            party.room = to;
            party.seats.iter_mut().flatten().for_each(|it| (it.carried, it.stood) = (None, None));
            moved.extend(party.players());
        }
        self.rooms.close(from);
        self.rides.waiting.retain(|ride| ride.from != from);
        self.publish_whereabouts(moved.into_iter(), to);
        peers.into_iter().for_each(|peer| self.offer_level(peer));
    }

    fn move_everyone(&mut self, from: RoomId, to: RoomId) {
        self.peers_in(from).into_iter().for_each(|peer| self.move_guest(peer, to));
        let mut absent = std::mem::take(&mut self.absent);
        for (party, _) in absent.iter_mut().filter(|(party, _)| party.room == from) {
            party.move_to(to, &mut self.rooms);
            self.publish_whereabouts(party.players(), to);
        }
        self.absent = absent;
    }

    pub(super) fn move_guest(&mut self, peer: PeerId, to: RoomId) {
        let party = &mut self.guests.get_mut(&peer).expect("the peer is a guest").party;
        party.move_to(to, &mut self.rooms);
        let players = party.players();
        self.publish_whereabouts(players, to);
        self.offer_level(peer);
    }

    pub(super) fn offer_level(&mut self, peer: PeerId) {
        let guest = self.guest(peer);
        (guest.epoch, guest.stay) = (guest.epoch.next(), Stay::Arriving(Upload::default()));
        let (epoch, room) = (guest.epoch, guest.party.room);
        let offer = self.rooms[room].blueprint.offer(epoch, self.settings.mode);
        self.post.tell(peer, &ServerMessage::Level(offer));
    }

    fn publish_whereabouts(&mut self, players: impl Iterator<Item = PlayerId>, room: RoomId) {
        for player in players {
            let map = self.rooms[room].blueprint.name();
            self.roster.describe(player, |profile| map.clone_into(&mut profile.map));
            self.publish_profile(player);
        }
    }

    pub(super) fn peers_in(&self, room: RoomId) -> Vec<PeerId> {
        self.guests
            .iter()
            .filter(|(_, guest)| guest.party.room == room)
            .map(|(peer, _)| *peer)
            .collect()
    }
}

impl Party {
    fn move_to(&mut self, to: RoomId, rooms: &mut super::Rooms) {
        self.step_out(rooms);
        self.room = to;
    }

    pub(super) fn step_out(&mut self, rooms: &mut super::Rooms) {
        let world = &mut rooms[self.room].world;
        for seat in self.seats.iter_mut().flatten() {
            // One that is still downloading has no body, and carries what it came with.
            seat.carried = world.leave(seat.player).or(seat.carried.take());
        }
    }
}
