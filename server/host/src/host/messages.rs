//! Routes what clients send, and the console's commands.

use super::Host;
use crate::commands::{self, ConsoleCommand, HELP};
use crate::connections::Received;
use crate::maps::MapName;
use crate::outbox::PeerId;
use crate::settings::Settings;
use cub3d_protocol::{
    Cheat, ClientMessage, DisconnectReason, Malformed, PlayerId, Request, ServerMessage,
};
use cub3d_replay::Remark;
use cub3d_world::World;

/// Each line of a reply is a message, and the whole list of bans would overflow the asker's link.
const MAX_REPLY_LINES: usize = 100;

impl Host {
    pub(super) fn route(
        &mut self,
        peer: PeerId,
        received: Received,
    ) -> Result<(), DisconnectReason> {
        match received {
            Received::Password(given) => {
                let Some((key, origin)) = self.identify(peer) else { return Ok(()) };
                self.moderation.check_key(key)?;
                self.moderation.check_password(
                    &given,
                    &self.settings.password,
                    origin,
                    self.now,
                )?;
            }
            Received::Inputs(inputs) => self.worlds.of(peer).receive_inputs(peer, inputs),
            Received::Ready(epoch) => {
                self.worlds.of(peer).start_viewing(peer, epoch);
                self.worlds.of(peer).spawn(peer, &self.roster);
            }
            Received::Message(ClientMessage::AddSeat(info)) => self.add_seat(peer, &info),
            // The last seat stays: to leave is to disconnect.
            Received::Message(ClientMessage::RemoveSeat(seat)) => {
                if self.players(peer).count() > 1 {
                    self.remove_seat(peer, seat);
                }
            }
            Received::Message(ClientMessage::Restyle(info)) => {
                if let Some(player) = self.player_in(peer, info.seat) {
                    self.roster.restyle(player, &info, &mut self.outbox);
                }
            }
            Received::Message(ClientMessage::Say { seat, text }) => {
                self.hear_chat(peer, seat, text)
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
            Request::Restart => _ = self.worlds.of(peer).with_world(World::restart),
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
            Request::Vote(_)
            | Request::ChooseNextMap(_)
            | Request::JoinTeam { .. }
            | Request::Mark { .. }
            | Request::PlayAsBot
            | Request::KeepWeapon(_) => {}
            Request::Watch(followed) => self.watch(peer, followed)?,
            Request::Play => self.set_watching(peer, None),
            Request::GoToFirstMap => self.go_to(peer, self.worlds.first_map().clone())?,
            Request::GoToPlayer(_) if !self.settings.ruleset.is_campaign => {
                return Err("Going to a friend is for co-op games");
            }
            Request::GoToPlayer(friend) => self.go_to_player(peer, friend)?,
        }
        Ok(())
    }

    /// A line that starts with a slash is a command.
    fn hear_chat(&mut self, peer: PeerId, seat: u8, text: String) {
        let Some(player) = self.player_in(peer, seat) else { return };
        if !self.connections.may_chat(peer, self.now) {
            return self.outbox.notify(peer, "That was not sent: one line a second, please");
        }
        let is_admin =
            self.connections.key(peer).is_some_and(|it| self.settings.admins.contains(&it));
        let name = &self.roster.profile(player).name;
        match text.strip_prefix('/') {
            Some(line) if is_admin || self.is_owner(peer) => {
                tracing::info!(player = name, line, "gave a command");
                let (Ok(reply) | Err(reply)) = self.obey(line, Some(peer));
                reply.lines().take(MAX_REPLY_LINES).for_each(|line| self.outbox.notify(peer, line));
                if let left_out @ 1.. = reply.lines().skip(MAX_REPLY_LINES).count() {
                    self.outbox
                        .notify(peer, &format!("and {left_out} more; the console shows them all"));
                }
            }
            Some(_) => self.outbox.notify(peer, "Commands are for the server's administrators"),
            None if text.is_empty() => {}
            None => {
                tracing::info!(player = name, text, "said");
                self.say(Some(player), text);
            }
        }
    }

    /// Chat with no speaker is the console's.
    fn say(&mut self, from: Option<PlayerId>, text: String) {
        self.record_remark(&Remark::Chat { from, text: text.clone() });
        self.outbox.broadcast(&ServerMessage::Chat { from, text });
    }

    pub(super) fn obey(&mut self, line: &str, asker: Option<PeerId>) -> Result<String, String> {
        Ok(match commands::parse(line)? {
            ConsoleCommand::Nothing => String::new(),
            ConsoleCommand::Help => HELP.to_owned(),
            ConsoleCommand::Status => self.status().to_string(),
            ConsoleCommand::ListBans => self.moderation.list_bans(),
            ConsoleCommand::Unban(who) => self.moderation.unban(who, asker)?,
            ConsoleCommand::Ban(who) => self.ban(who, asker)?,
            ConsoleCommand::Restart => {
                self.restart_round();
                "restarted the round".to_owned()
            }
            ConsoleCommand::Map(name) => {
                self.maps.request_round(MapName::Typed(name.to_owned()), asker);
                format!("loading {name}")
            }
            ConsoleCommand::Mode(ruleset) => {
                let settings = Settings { ruleset, ..self.settings.clone() };
                self.worlds.start_over(self.worlds.first_map().clone(), &settings)?;
                self.settings = settings;
                self.roster.regroup(ruleset.sides);
                self.clear_scores();
                format!("the mode is now {}", ruleset.name)
            }
            ConsoleCommand::Bots(count) => {
                self.settings.bots = count;
                for bot in self.connections.bots().skip(count.into()).collect::<Vec<_>>() {
                    self.disconnect(bot, DisconnectReason::deliberate("no longer wanted"));
                }
                format!("playing with {count} bots")
            }
            ConsoleCommand::Say(text) => {
                self.say(None, text);
                String::new()
            }
            ConsoleCommand::Kick(who) => {
                let player = self.roster.find(who)?;
                let reply = format!("kicked {}", self.roster.profile(player).name);
                self.expel(
                    |party| party.has(player),
                    DisconnectReason::deliberate("kicked by an administrator"),
                );
                reply
            }
        })
    }

    fn ban(&mut self, who: &str, asker: Option<PeerId>) -> Result<String, String> {
        let party = self.roster.find(who).map(|player| self.worlds.party_of(player));
        let key = match (who.parse(), party) {
            (Ok(key), _) => key,
            (_, Ok(Some((_, party)))) => party.key(),
            (_, unknown) => {
                self.moderation.find_ban(who)?.ok_or(unknown.err().unwrap_or_default())?.key
            }
        };
        let theirs = self.worlds.parties().filter(|(_, party)| party.key() == key);
        let player = theirs.flat_map(|(_, party)| party.players()).next();
        let reply = self.moderation.ban(
            key,
            player.map(|it| self.roster.profile(it).name.clone()),
            asker,
        )?;
        self.moderation
            .check_key(key)
            .unwrap_or_else(|it| self.expel(|party| party.key() == key, it));
        Ok(reply)
    }
}
