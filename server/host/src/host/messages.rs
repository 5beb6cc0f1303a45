//! Routes what clients send.

use super::Host;
use super::chat::Audience;
use crate::connections::Received;
use crate::outbox::PeerId;
use cub3d_protocol::{Cheat, ClientMessage, DisconnectReason, Malformed, Request};

impl Host {
    pub(super) fn route(
        &mut self,
        peer: PeerId,
        received: Received,
    ) -> Result<(), DisconnectReason> {
        match received {
            Received::Password(given) => {
                let Some((key, origin)) = self.identify(peer) else { return Ok(()) };
                self.check_welcome(key, origin)?;
                self.moderation.check_password(
                    &given,
                    &self.settings.password,
                    origin,
                    self.now,
                )?;
            }
            Received::Inputs(inputs) => self.worlds.of(peer).receive_inputs(peer, inputs),
            Received::Ready(epoch) => {
                let Some(origin) = self.connections.origin(peer) else { return Ok(()) };
                let is_owner = self.is_owner(peer);
                self.worlds.of(peer).start_viewing(peer, epoch, origin, is_owner);
                self.worlds.of(peer).spawn(peer, &self.roster);
            }
            Received::Message(ClientMessage::AddSeat(info)) => self.add_seat(peer, &info),
            // The last seat stays: to leave is to disconnect.
            Received::Message(ClientMessage::RemoveSeat(seat)) => {
                if self.players(peer).count() > 1 {
                    self.remove_seat(peer, seat);
                }
            }
            Received::Message(ClientMessage::Restyle(info)) => self.restyle(peer, &info),
            Received::Message(ClientMessage::Say { seat, text }) => {
                self.hear_chat(peer, seat, text, Audience::Everyone)
            }
            Received::Message(ClientMessage::SayToTeam { seat, text }) => {
                self.hear_chat(peer, seat, text, Audience::Team)
            }
            Received::Message(ClientMessage::CallVote { seat, motion }) => {
                if let Some(player) = self.player_in(peer, seat)
                    && let Err(why) =
                        self.check_pace(peer).and_then(|()| self.call_vote(peer, player, motion))
                {
                    self.outbox.notify(peer, &why);
                }
            }
            Received::Message(ClientMessage::Request(request)) => {
                self.grant(peer, request).unwrap_or_else(|why| self.outbox.notify(peer, why));
            }
            Received::Message(_) => return Err(Malformed("it comes out of turn").into()),
        }
        Ok(())
    }

    /// An error is the reason for a refusal.
    fn grant(&mut self, peer: PeerId, request: Request) -> Result<(), &'static str> {
        let is_alone = self.connections.people().eq([peer]);
        match request {
            Request::Restart | Request::Cheat { .. } if !(is_alone && self.is_owner(peer)) => {
                return Err("That is for a player alone on their own server");
            }
            Request::Restart if !self.settings.ruleset.is_campaign => self.restart_round(),
            Request::Restart => {
                let map = self.worlds.of(peer).map().map.source.clone();
                self.restart_level(&map);
            }
            Request::Cheat { seat, cheat } => {
                let player = self.player_in(peer, seat);
                let is_on = self.worlds.of(peer).with_world(|world| world.cheat(player?, cheat));
                let name = match cheat {
                    Cheat::Invincible => "Invincibility",
                    Cheat::Ghost => "Passing through walls",
                };
                if let Some(is_on) = is_on.flatten() {
                    self.outbox
                        .notify(peer, &format!("{name} is {}", if is_on { "on" } else { "off" }));
                }
            }
            Request::Pause(wanted) if is_alone => {
                self.referee.set_pause_asker(wanted.then_some(peer))
            }
            Request::Pause(_) => {}
            Request::Vote(answer) => self.cast_ballot(peer, answer)?,
            Request::ChooseNextMap(place) => self.offer.choose(peer, place.into()),
            Request::JoinTeam { seat, team } => {
                if let Some(player) = self.player_in(peer, seat) {
                    self.ask_for_team(peer, player, team)?;
                }
            }
            Request::Mark { seat, at } => self.mark(peer, seat, at),
            Request::PlayAsBot => self.play_as_bot(peer),
            Request::KeepWeapon(keeps) => self.worlds.of(peer).set_keeps_weapon(peer, keeps),
            Request::Watch(followed) => self.watch(peer, followed)?,
            Request::Play => self.set_watching(peer, None),
            Request::GoToFirstMap => self.return_to_first_map(peer)?,
            Request::GoToPlayer(_) if !self.settings.ruleset.is_campaign => {
                return Err("Going to a friend is for co-op games");
            }
            Request::GoToPlayer(friend) => self.go_to_player(peer, friend)?,
        }
        Ok(())
    }
}
