//! Watching instead of playing. A spectator has no body, and is told what one player perceives.

use super::{Host, PeerId};
use cub3d_protocol::{Mode, PlayerId};
use cub3d_sim::Ticks;

/// Outside co-op, a player must have gone unhurt for this long to start watching.
const CALM: Ticks = Ticks::from_millis(5_000);

impl Host {
    pub(super) fn watch(&mut self, peer: PeerId, followed: PlayerId) -> Result<(), &'static str> {
        if !self.can_be_watched(peer, followed) {
            return Err(match self.settings.mode {
                Mode::Teams => "You can watch only a team-mate who is playing",
                _ => "That player cannot be watched now",
            });
        }
        let party = &mut self.guests.get_mut(&peer).expect("the peer is a guest").party;
        // Among rivals, it must be no way out of a fight, to a safe spawn or to a new life.
        if self.settings.mode != Mode::Coop {
            let world = &self.rooms[party.room].world;
            if party.players().any(|player| world.is_dead_or_hurt_within(CALM, player)) {
                return Err("You cannot watch while you are dead, or have just been hurt");
            }
            party.mark_places(world);
        }
        party.step_out(&mut self.rooms);
        self.set_watching(peer, Some(followed));
        self.keep_up(peer, followed);
        Ok(())
    }

    pub(super) fn stop_watching(&mut self, peer: PeerId) {
        self.set_watching(peer, None);
        if let Err(goodbye) = self.enter_world(peer) {
            self.dismiss(peer, goodbye);
        }
    }

    /// Spectators follow their player through elevators, and move on from one who has left.
    pub(super) fn tend_spectators(&mut self) {
        let spectators =
            self.guests.iter().filter_map(|(peer, guest)| Some((*peer, guest.party.watching?)));
        for (peer, followed) in spectators.collect::<Vec<_>>() {
            let others = self.roster.entries().map(|(player, ..)| player);
            let next =
                [followed].into_iter().chain(others).find(|it| self.can_be_watched(peer, *it));
            match next {
                Some(next) if next == followed => self.keep_up(peer, followed),
                Some(next) => self.set_watching(peer, Some(next)),
                None => self.stop_watching(peer),
            }
        }
    }

    fn can_be_watched(&self, spectator: PeerId, player: PlayerId) -> bool {
        let plays = self.guests.iter().any(|(peer, guest)| {
            *peer != spectator && guest.party.has(player) && guest.party.watching.is_none()
        });
        // Every seat sees the screen, so all must be on that player's side.
        let mut seats = self.guests[&spectator].party.players();
        plays
            && (self.settings.mode != Mode::Teams
                || seats.all(|seat| self.roster.are_team_mates(seat, player)))
    }

    fn keep_up(&mut self, peer: PeerId, followed: PlayerId) {
        let room = self.party_of(followed).room;
        if self.guests[&peer].party.room != room {
            self.move_guest(peer, room);
        }
    }

    fn set_watching(&mut self, peer: PeerId, followed: Option<PlayerId>) {
        let party = &mut self.guest(peer).party;
        party.watching = followed;
        for player in party.players() {
            self.roster.describe(player, |profile| profile.watching = followed);
            self.publish_profile(player);
        }
    }
}
