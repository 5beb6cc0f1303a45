//! The players of one screen, who travel together, and outlast a lost connection.

use super::Host;
use super::room::{RoomId, Rooms};
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_protocol::{Hash, PlayerId};
use cub3d_sim::Body;
use cub3d_world::{Carried, World};

pub struct Party {
    pub key: Hash,
    pub room: RoomId,
    pub seats: [Option<Seat>; MAX_SEATS],
    /// While they watch somebody, they have no bodies.
    pub watching: Option<PlayerId>,
}

pub struct Seat {
    pub player: PlayerId,
    /// While it has no body.
    pub carried: Option<Carried>,
    /// Where it stood before its map was edited, or it began to watch.
    pub stood: Option<Body>,
}

impl Party {
    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        self.seats.each_ref().map(|seat| Some(seat.as_ref()?.player)).into_iter().flatten()
    }

    /// The players whose senses they are told of.
    pub fn eyes(&self) -> impl Iterator<Item = PlayerId> + use<> {
        let watching = self.watching;
        self.players().filter(move |_| watching.is_none()).chain(watching)
    }

    pub fn has(&self, player: PlayerId) -> bool {
        self.players().any(|ours| ours == player)
    }

    /// Takes their bodies out of the world. A seat that has none keeps what it came with.
    pub fn step_out(&mut self, rooms: &mut Rooms) {
        for seat in self.seats.iter_mut().flatten() {
            let carried = rooms[self.room].attempt(|world| world.leave(seat.player));
            seat.carried = carried.flatten().or(seat.carried.take());
        }
    }

    pub fn move_to(&mut self, to: RoomId, rooms: &mut Rooms) {
        self.step_out(rooms);
        if rooms[to].blueprint.map.source != rooms[self.room].blueprint.map.source {
            self.seats.iter_mut().flatten().for_each(|seat| seat.stood = None);
        }
        self.room = to;
    }

    /// So that their next bodies stand where these do.
    pub fn mark_places(&mut self, world: &World) {
        for seat in self.seats.iter_mut().flatten() {
            seat.stood = world.seat(seat.player).map(|state| state.body).or(seat.stood);
        }
    }

    /// Their next bodies will start at a spawn, with its kit.
    pub fn start_afresh(&mut self) {
        self.seats.iter_mut().flatten().for_each(|seat| (seat.carried, seat.stood) = (None, None));
    }
}

impl Host {
    /// The absent ones too.
    pub(super) fn parties(&self) -> impl Iterator<Item = &Party> {
        let absent = self.absent.iter().map(|(party, _)| party);
        self.guests.values().map(|guest| &guest.party).chain(absent)
    }

    pub(super) fn parties_mut(&mut self) -> (impl Iterator<Item = &mut Party>, &mut Rooms) {
        let absent = self.absent.iter_mut().map(|(party, _)| party);
        (self.guests.values_mut().map(|guest| &mut guest.party).chain(absent), &mut self.rooms)
    }

    pub(super) fn party_of(&self, player: PlayerId) -> &Party {
        self.parties().find(|party| party.has(player)).expect("every player is in a party")
    }
}
