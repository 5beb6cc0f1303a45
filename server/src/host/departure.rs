//! How a connection ends, and what becomes of its party.

use super::guest::Guest;
use super::party::Party;
use super::{Host, PeerId};
use cub3d_protocol::limits::RECONNECT_WINDOW;
use cub3d_protocol::{Goodbye, Packet};

impl Host {
    /// After an accident, the party waits for its connection to come back.
    pub(super) fn dismiss(&mut self, peer: PeerId, goodbye: Goodbye) {
        if let Some(newcomer) = self.lobby.remove(&peer) {
            return self.turn_away(peer, newcomer.origin, goodbye);
        }
        let Some(Guest { party, .. }) = self.guests.remove(&peer) else { return };
        for player in party.players() {
            let name = &self.roster.profile(player).name;
            tracing::info!(player = name, reason = goodbye.reason, "left");
            self.rooms[party.room].attempt(|world| world.set_absent(player, true));
        }
        match goodbye.accidental {
            true => self.absent.push_back((party, self.now)),
            false => self.disband(party),
        }
        self.post.send(peer, Packet::Goodbye(goodbye));
    }

    /// Those that are absent too, so that they have no body to come back to.
    pub(super) fn expel(&mut self, is_unwanted: impl Fn(&Party) -> bool, goodbye: Goodbye) {
        let unwanted = self.guests.iter().filter(|(_, guest)| is_unwanted(&guest.party));
        for peer in unwanted.map(|(peer, _)| *peer).collect::<Vec<_>>() {
            self.dismiss(peer, goodbye.clone());
        }
        while let Some(index) = self.absent.iter().position(|(party, _)| is_unwanted(party)) {
            self.absent.remove(index).into_iter().for_each(|(party, _)| self.disband(party));
        }
    }

    pub(super) fn give_up_on_absent(&mut self) {
        while let Some((party, _)) =
            self.absent.pop_front_if(|(_, lost)| self.now - *lost > RECONNECT_WINDOW)
        {
            self.disband(party);
        }
    }
}
