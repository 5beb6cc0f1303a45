//! Routes what players say and point at, and the commands that they type in chat.

use super::Host;
use crate::commands::{self, Answer, Asker, COMMANDS};
use crate::outbox::PeerId;
use crate::roster::TEAM_NAMES;
use crate::settings::VoteKind;
use crate::worlds::Party;
use cub3d_protocol::{PlayerId, ServerMessage, Sides};
use cub3d_replay::Remark;
use cub3d_sim::Point;

/// Each line of a reply is a message, and the whole list of bans would overflow the asker's link.
const MAX_REPLY_LINES: usize = 100;

const VOTE_HELP: [(VoteKind, &str); 4] = [
    (VoteKind::Map, "/vote map NAME: play another map; /vote map lists them"),
    (VoteKind::Mode, "/vote mode NAME: play another mode; /vote mode lists them"),
    (VoteKind::Restart, "/vote restart: start the round again"),
    (VoteKind::Kick, "/vote kick NAME: put a player out for a while"),
];
/// A player's own game carries out the last of these.
const PLAYER_HELP: [&str; 4] = [
    "/yes, /no: answer a vote",
    "/team [blue or red]: change sides",
    "/t TEXT: speak to your team",
    "/ignore NAME, /unignore NAME: hide a player's chat from yourself, or show it again",
];

#[derive(Clone, Copy)]
pub enum Audience {
    Everyone,
    Team,
}

impl Host {
    /// A line that starts with a slash is a command.
    pub(super) fn hear_chat(&mut self, peer: PeerId, seat: u8, text: String, to: Audience) {
        let Some(player) = self.player_in(peer, seat) else { return };
        let heard = self.check_pace(peer).and_then(|()| match text.strip_prefix('/') {
            Some(line) => {
                let (Ok(reply) | Err(reply)) = self.obey_player(peer, player, line.trim_start());
                self.reply(peer, &reply);
                Ok(())
            }
            None => self.speak(peer, player, text, to),
        });
        heard.unwrap_or_else(|why| self.outbox.notify(peer, &why));
    }

    pub(super) fn check_pace(&mut self, peer: PeerId) -> Result<(), String> {
        let is_within = self.connections.may_chat(peer, self.now);
        is_within.then_some(()).ok_or("That was not sent: one line a second, please".into())
    }

    fn speak(
        &mut self,
        peer: PeerId,
        from: PlayerId,
        text: String,
        to: Audience,
    ) -> Result<(), String> {
        self.check_voice(peer)?;
        let player = &self.roster.profile(from).name;
        match to {
            _ if text.is_empty() => {}
            Audience::Everyone => {
                tracing::info!(player, text, "said");
                self.say(Some(from), text);
            }
            Audience::Team if self.settings.ruleset.sides == Sides::Alone => {
                return Err("That was not sent: there are no teams in this mode".into());
            }
            // Replays leave it out, since both teams may watch them.
            Audience::Team => {
                tracing::info!(player, text, "said to their team");
                let message = ServerMessage::TeamChat { from, text };
                let team = self.side_of(from, self.worlds.parties());
                team.into_iter().for_each(|peer| self.outbox.tell(peer, &message));
            }
        }
        Ok(())
    }

    /// Chat with no speaker is the console's.
    pub(super) fn say(&mut self, from: Option<PlayerId>, text: String) {
        self.record_remark(&Remark::Chat { from, text: text.clone() });
        self.outbox.broadcast(&ServerMessage::Chat { from, text });
    }

    /// A marker that comes too soon, or lies off the map, is dropped in silence.
    pub(super) fn mark(&mut self, peer: PeerId, seat: u8, at: Point) {
        let Some(from) = self.player_in(peer, seat) else { return };
        let instance = self.worlds.of(peer);
        let is_on_the_map = instance.with_world(|world| world.grid().index(at.cell()).is_some());
        let map = instance.map().clone();
        if is_on_the_map == Some(true)
            && self.connections.may_mark(peer, self.now)
            && self.check_voice(peer).is_ok()
            && let Some(instance) = self.worlds.showing(&map.map.source)
        {
            let team = self.side_of(from, instance.parties());
            team.into_iter()
                .for_each(|it| self.outbox.tell(it, &ServerMessage::Marker { from, at }));
        }
    }

    /// Those of the connections that have the player, or a team-mate, in a seat.
    fn side_of<'a>(
        &self,
        player: PlayerId,
        among: impl Iterator<Item = (PeerId, &'a Party)>,
    ) -> Vec<PeerId> {
        let is_ours = |other| other == player || self.roster.are_team_mates(player, other);
        let ours = among.filter(|(_, party)| !party.is_absent() && party.players().any(is_ours));
        ours.map(|(peer, _)| peer).collect()
    }

    /// Either answer is for the player to read.
    fn obey_player(
        &mut self,
        peer: PeerId,
        player: PlayerId,
        line: &str,
    ) -> Result<String, String> {
        let is_admin = self.connections.key(peer).is_some_and(|key| self.settings.is_admin(key));
        let (verb, rest) = commands::split(line);
        match verb.as_str() {
            "" | "help" => return Ok(self.help_in_chat(is_admin)),
            "vote" => return self.obey_vote(peer, player, rest),
            "yes" | "no" => self.cast_ballot(peer, verb == "yes")?,
            "t" => self.speak(peer, player, rest.to_owned(), Audience::Team)?,
            "team" => {
                let other = usize::from(self.roster.profile(player).team == Some(0));
                let named = TEAM_NAMES.iter().position(|name| name.eq_ignore_ascii_case(rest));
                let team = named.or(rest.is_empty().then_some(other));
                let team = team.ok_or("The teams are blue and red; /t TEXT speaks to yours")?;
                self.ask_for_team(peer, player, team as u8)?;
            }
            _ if commands::usage(&verb).is_none() => {
                return Err(format!("There is no command /{verb}; /help lists them"));
            }
            _ if is_admin => {
                let (Answer::Done(reply) | Answer::Begun(reply)) =
                    self.obey(line, Asker::Chat(peer))?;
                return Ok(reply);
            }
            "mute" => return Err("To hide a player's chat from yourself: /ignore NAME".into()),
            _ => return Err(format!("/{verb} is for the server's administrators; see /help")),
        }
        Ok(String::new())
    }

    pub(super) fn vote_help(&self) -> impl Iterator<Item = &'static str> {
        VOTE_HELP.into_iter().filter(|(kind, _)| self.settings.allows(*kind)).map(|it| it.1)
    }

    fn help_in_chat(&self, is_admin: bool) -> String {
        let everyones = self.vote_help().chain(PLAYER_HELP).map(str::to_owned);
        let admins = COMMANDS.iter().filter(|_| is_admin);
        let admins = admins.map(|(usage, purpose)| format!("/{usage}: {purpose}"));
        everyones.chain(admins).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn reply(&mut self, peer: PeerId, reply: &str) {
        reply.lines().take(MAX_REPLY_LINES).for_each(|line| self.outbox.reply(peer, line));
        if let left_out @ 1.. = reply.lines().skip(MAX_REPLY_LINES).count() {
            self.outbox.reply(peer, &format!("and {left_out} more; the console shows them all"));
        }
    }
}
