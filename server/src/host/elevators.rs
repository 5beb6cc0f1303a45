//! Elevator rides. The next map loads before anybody moves.

use super::guest::Guest;
use super::room::RoomId;
use super::{Host, MapRequest, PeerId};
use crate::{Blueprint, Elevators};
use cub3d_cub::Source;
use cub3d_protocol::level::KindId;
use cub3d_protocol::{Mode, PlayerId, Progress, ServerMessage};
use cub3d_sim::Ticks;
use std::sync::Arc;

/// A guest can have a map loaded this often, however fast it presses.
const LOAD_INTERVAL: Ticks = Ticks::from_millis(1_000);

pub struct Ride {
    rider: PeerId,
    from: RoomId,
    to: Source,
}

impl Host {
    pub(super) fn ride(&mut self, from: RoomId, player: PlayerId, elevator: KindId) {
        let is_rider = |guest: &Guest| guest.party.room == from && guest.party.has(player);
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
            Err(error) => {
                tracing::warn!("an elevator is out of order: {error}");
                return self.arrive(rider, Err(error));
            }
        };
        if self.rides.iter().all(|ride| ride.to != to) {
            let project = Some(self.rooms[from].blueprint.map.project.clone());
            self.to_load.push_back(MapRequest { source: to.clone(), project });
        }
        self.rides.retain(|ride| ride.rider != rider);
        self.rides.push(Ride { rider, from, to });
    }

    /// For those who have waited for this map, and are still where they pressed.
    pub(super) fn finish_rides(
        &mut self,
        source: &Source,
        outcome: Result<Arc<Blueprint>, String>,
    ) {
        let rides: Vec<Ride> = self.rides.extract_if(.., |ride| ride.to == *source).collect();
        for Ride { rider, from, .. } in rides {
            if self.guests.get(&rider).is_some_and(|guest| guest.party.room == from) {
                let occupied = self.occupied_rooms();
                let room = outcome.clone().and_then(|it| self.rooms.room_for(it, &occupied));
                self.arrive(rider, room);
            }
        }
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
            (Err(error), _) => self.tell_failure(rider, "The elevator is out of order", &error),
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
}
