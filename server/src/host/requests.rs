//! What a player may ask for besides playing, and when the answer is no.

use super::{Host, Origin, PeerId};
use cub3d_protocol::{Cheat, Mode, Request};
use cub3d_world::World;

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
                self.rooms[room].attempt(World::restart);
                return Ok(());
            }
            Request::Cheat { seat, cheat } => {
                self.require_own_server(peer)?;
                if let Some(seat) = &self.guests[&peer].party.seats[usize::from(seat)]
                    && let Some(is_on) = self.rooms[room].world.cheat(seat.player, cheat)
                {
                    let name = match cheat {
                        Cheat::Invincible => "Invincibility",
                        Cheat::Ghost => "Passing through walls",
                    };
                    self.post
                        .notify(peer, &format!("{name} is {}", if is_on { "on" } else { "off" }));
                }
                return Ok(());
            }
            Request::Pause(wanted) => {
                self.ask_for_pause(peer, wanted);
                return Ok(());
            }
            Request::Watch(followed) => return self.watch(peer, followed),
            Request::Play => {
                self.stop_watching(peer);
                return Ok(());
            }
            Request::GoToFirstMap => {
                self.rooms.first().or(Err("The first map cannot be played"))?
            }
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
        let allowed = self.is_owner(peer) && self.is_alone(peer);
        allowed.then_some(()).ok_or("That is for a player alone on their own server")
    }

    pub(super) fn is_alone(&self, peer: PeerId) -> bool {
        self.guests.iter().all(|(other, guest)| *other == peer || guest.origin == Origin::Bot)
    }
}
