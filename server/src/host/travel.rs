//! Moves parties from world to world.

use super::guest::Stay;
use super::party::Party;
use super::room::{RoomId, Rooms};
use super::upload::Upload;
use super::{Host, PeerId};
use cub3d_protocol::{PlayerId, ServerMessage};

const NEEDS_A_FOLDER: &str = "This map's art is left out, since it lies among your other files and \
    others can join. Give the map and its art a folder of their own.";

impl Host {
    pub(super) fn move_guest(&mut self, peer: PeerId, to: RoomId) {
        let party = &mut self.guests.get_mut(&peer).expect("the peer is a guest").party;
        party.move_to(to, &mut self.rooms);
        let players = party.players();
        self.publish_whereabouts(players, to);
        self.offer_level(peer);
    }

    pub(super) fn move_everyone(&mut self, from: RoomId, to: RoomId) {
        self.reassign(from, to, |party, rooms| party.move_to(to, rooms));
    }

    /// Ends a world without asking it anything. Its players arrive in the next with nothing.
    pub(super) fn evacuate(&mut self, from: RoomId, to: RoomId) {
        self.rooms.close(from);
        self.reassign(from, to, |party, _| party.start_afresh());
    }

    fn reassign(&mut self, from: RoomId, to: RoomId, prepare: impl Fn(&mut Party, &mut Rooms)) {
        let (peers, mut moved) = (self.peers_in(from), Vec::new());
        let (parties, rooms) = self.parties_mut();
        for party in parties.filter(|party| party.room == from) {
            prepare(party, rooms);
            party.room = to;
            moved.extend(party.players());
        }
        self.publish_whereabouts(moved.into_iter(), to);
        peers.into_iter().for_each(|peer| self.offer_level(peer));
    }

    pub(super) fn offer_level(&mut self, peer: PeerId) {
        let guest = self.guest(peer);
        (guest.epoch, guest.stay) = (guest.epoch.next(), Stay::Arriving(Upload::default()));
        let (epoch, room) = (guest.epoch, guest.party.room);
        let offer = self.rooms[room].blueprint.offer(epoch, self.settings.mode);
        self.post.tell(peer, &ServerMessage::Level(offer));
        if self.rooms[room].blueprint.lacks_a_folder && self.is_owner(peer) {
            self.post.notify(peer, NEEDS_A_FOLDER);
        }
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
