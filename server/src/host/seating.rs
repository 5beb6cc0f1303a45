//! Seats coming and going, and their bodies with them.

use super::guest::Stay;
use super::party::{Party, Seat};
use super::room::RoomId;
use super::{Host, Origin, PeerId};
use cub3d_protocol::{Goodbye, PlayerId, SeatWish, ServerMessage};

impl Host {
    /// A party that has come back keeps the seats that it still asks for.
    pub(super) fn seat_party(&mut self, peer: PeerId, wishes: &[SeatWish]) {
        let party = &mut self.guest(peer).party;
        let (room, mut unwanted) = (party.room, Vec::new());
        for (number, seat) in (0..).zip(&mut party.seats) {
            unwanted.extend(seat.take_if(|_| wishes.iter().all(|wish| wish.seat != number)));
        }
        unwanted.into_iter().for_each(|seat| self.unseat(seat.player, room));
        for wish in wishes {
            let guest = self.guest(peer);
            let (Some(Seat { player, .. }), origin) =
                (&guest.party.seats[usize::from(wish.seat)], guest.origin)
            else {
                self.add_seat(peer, wish);
                continue;
            };
            let player = *player;
            self.roster.restyle(player, wish, self.settings.mode);
            tracing::info!(player = self.roster.profile(player).name, %origin, "came back");
            self.post.tell(peer, &ServerMessage::Seated { seat: wish.seat, player });
            self.publish_profile(player);
        }
    }

    pub(super) fn add_seat(&mut self, peer: PeerId, wish: &SeatWish) {
        let (seat, guest) = (wish.seat, self.guest(peer));
        let (origin, room) = (guest.origin, guest.party.room);
        let watching = guest.party.watching;
        if guest.party.seats[usize::from(seat)].is_some() {
            return;
        }
        if !self.make_vacancy(origin) {
            let reason = "the server is full".to_owned();
            return self.post.tell(peer, &ServerMessage::SeatRefused { seat, reason });
        }
        let player = self.roster.add(wish, self.settings.mode, self.rooms[room].blueprint.name());
        self.roster.describe(player, |profile| profile.watching = watching);
        tracing::info!(player = self.roster.profile(player).name, %origin, "joined");
        self.guest(peer).party.seats[usize::from(seat)] =
            Some(Seat { player, carried: None, stood: None });
        self.post.tell(peer, &ServerMessage::Seated { seat, player });
        self.publish_profile(player);
    }

    pub(super) fn restyle(&mut self, peer: PeerId, wish: &SeatWish) {
        if let Some(Seat { player, .. }) = self.guest(peer).party.seats[usize::from(wish.seat)] {
            self.roster.restyle(player, wish, self.settings.mode);
            self.publish_profile(player);
        }
    }

    /// The last seat stays: to leave is to say goodbye.
    pub(super) fn remove_seat(&mut self, peer: PeerId, seat: u8) {
        let party = &mut self.guest(peer).party;
        let (room, has_others) = (party.room, party.players().count() > 1);
        if let Some(seat) = party.seats[usize::from(seat)].take_if(|_| has_others) {
            self.unseat(seat.player, room);
        }
    }

    /// A person takes a bot's place, or else that of whoever has been absent longest. Otherwise
    /// one client could fill the server by connecting and vanishing.
    pub(super) fn make_vacancy(&mut self, origin: Origin) -> bool {
        if !self.has_vacancy() && origin != Origin::Bot {
            let bot = self.guests.iter().rfind(|(_, guest)| guest.origin == Origin::Bot);
            if let Some((&bot, _)) = bot {
                self.dismiss(bot, Goodbye::deliberate("made room for a player"));
            } else if let Some((party, _)) = self.absent.pop_front() {
                self.disband(party);
            }
        }
        self.has_vacancy()
    }

    /// Gives each seat a body, if the guest has its level and wants to play.
    pub(super) fn enter_world(&mut self, peer: PeerId) -> Result<(), Goodbye> {
        let guest = self.guests.get_mut(&peer).expect("the peer is a guest");
        let (Stay::Playing(_), None) = (&guest.stay, guest.party.watching) else { return Ok(()) };
        let entered = self.rooms[guest.party.room].attempt(|world| {
            for Seat { player, carried, stood } in guest.party.seats.iter_mut().flatten() {
                let team = self.roster.profile(*player).team;
                if world.seat(*player).is_some() {
                    world.set_absent(*player, false);
                } else if !world.join(*player, team, carried.take().as_ref()) {
                    return Err(Goodbye::deliberate("the map has no room for another player"));
                } else if let Some(body) = stood.take() {
                    world.place(*player, body);
                }
            }
            Ok(())
        });
        entered.unwrap_or(Ok(()))
    }

    pub(super) fn disband(&mut self, party: Party) {
        party.players().for_each(|player| self.unseat(player, party.room));
    }

    fn unseat(&mut self, player: PlayerId, room: RoomId) {
        self.rooms[room].attempt(|world| world.leave(player));
        self.roster.remove(player);
        self.tell_everyone(&ServerMessage::Left(player));
    }

    pub(super) fn publish_profile(&mut self, player: PlayerId) {
        self.tell_everyone(&ServerMessage::Profile(player, self.roster.profile(player).clone()));
    }
}
