//! What a player may ask for besides playing, and when the answer is no.

use super::{Host, Origin, PeerId};
use cub3d_protocol::{Mode, Request};

impl Host {
    pub(super) fn consider(&mut self, peer: PeerId, request: Request) {
        if let Err(reason) = self.grant(peer, request) {
            self.post.notify(peer, reason);
        }
    }

    fn grant(&mut self, peer: PeerId, request: Request) -> Result<(), &'static str> {
        let room = self.guests[&peer].party.room;
        let destination = match request {
            Request::Restart => {
                self.require_own_server(peer)?;
                self.rooms[room].world.restart();
                return Ok(());
            }
            Request::Cheat { seat, cheat } => {
                self.require_own_server(peer)?;
                if let Some(seat) = &self.guests[&peer].party.seats[usize::from(seat)] {
                    self.rooms[room].world.cheat(seat.player, cheat);
                }
                return Ok(());
            }
            Request::GoToFirstMap => self.rooms.first(),
            Request::GoToPlayer(_) if self.settings.mode != Mode::Coop => {
                return Err("Going to a friend is for co-op games");
            }
            Request::GoToPlayer(friend) => {
                self.parties().find(|party| party.has(friend)).ok_or("That player has left")?.room
            }
        };
        if destination == room {
            return Err("You are in that map already");
        }
        self.move_guest(peer, destination);
        Ok(())
    }

    fn require_own_server(&self, peer: PeerId) -> Result<(), &'static str> {
        let is_owner = self.settings.owner == Some(self.guests[&peer].party.key);
        let is_alone =
            self.guests.iter().all(|(other, guest)| *other == peer || guest.origin == Origin::Bot);
        (is_owner && is_alone).then_some(()).ok_or("That is for a player alone on their own server")
    }
}
