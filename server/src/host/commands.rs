//! What an administrator can have done, from the console or from chat.

use super::{Host, Origin, PeerId};
use cub3d_cub::Source;
use cub3d_protocol::limits::{MAX_CHAT_CHARS, MAX_NOTICE_CHARS, MAX_PLAYERS};
use cub3d_protocol::{Goodbye, Mode, PlayerId, ServerMessage, plain_text};

const HELP: &str = "\
status        the map, the mode and the players, with their numbers and keys
map MAP       start a round on a .cub file, or on a built-in map such as duel
mode MODE     start a round of coop, deathmatch or teams
bots N        play with this many bots
say TEXT      speak to everyone
kick PLAYER   disconnect a player, by name or as #NUMBER
ban PLAYER    the same, and refuse their key from now on; a key will do too
unban PLAYER  lift a ban, by name or key; alone, list the bans
restart       start the round again";

impl Host {
    /// Carries out one line of the console's language. Either answer is plain text for a person.
    pub fn command(&mut self, line: &str) -> Result<String, String> {
        self.obey(&plain_text(line.trim_start_matches('\u{FEFF}'), MAX_NOTICE_CHARS), None)
    }

    pub(super) fn obey(&mut self, line: &str, asker: Option<PeerId>) -> Result<String, String> {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (verb.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Ok(String::new()),
            ("help", _) => Ok(HELP.to_owned()),
            ("status", _) => Ok(self.status().to_string()),
            ("restart", _) => {
                self.restart_round();
                Ok("restarted the round".to_owned())
            }
            ("unban", "") => Ok(self.bans.to_string()),
            ("map" | "mode" | "bots" | "say" | "kick" | "ban", "") => {
                let usage = HELP.lines().find(|usage| usage.starts_with(&verb.to_lowercase()));
                Err(format!("usage: {}", usage.unwrap_or_default()))
            }
            ("map", path) => {
                self.change_map(Source::typed(path, self.settings.map_folder.as_deref()), asker);
                Ok(format!("loading {path}"))
            }
            ("mode", mode) => self.change_mode(mode.parse()?),
            ("bots", count) => self.change_bots(count),
            ("say", text) => {
                self.publish_chat(None, plain_text(text, MAX_CHAT_CHARS));
                Ok(String::new())
            }
            ("kick", who) => self.kick(who),
            ("ban", who) => self.ban(who, asker),
            ("unban", who) => self.bans.lift(who, asker),
            _ => Err(format!("there is no command \"{verb}\"; \"help\" lists them")),
        }
    }

    /// From now on nobody new is let in, and those who play are told why.
    pub fn drain(&mut self) {
        if !std::mem::replace(&mut self.draining, true) {
            self.tell_everyone(&ServerMessage::Notice("The server will shut down soon".into()));
        }
    }

    /// A number is surer than a name, which anybody can take.
    pub(super) fn find_player(&self, who: &str) -> Result<PlayerId, String> {
        let numbered = who.strip_prefix('#').and_then(|number| number.parse().ok()).map(PlayerId);
        let named = self.roster.entries().find(|(_, profile, _)| profile.name == who);
        let found = numbered.filter(|player| self.roster.has(*player)).or(named.map(|it| it.0));
        found.ok_or_else(|| format!("there is no player \"{who}\"; \"status\" lists them"))
    }

    fn kick(&mut self, who: &str) -> Result<String, String> {
        let player = self.find_player(who)?;
        let reply = format!("kicked {}", self.roster.profile(player).name);
        self.expel(|party| party.has(player), Goodbye::deliberate("kicked by an administrator"));
        Ok(reply)
    }

    fn change_mode(&mut self, mode: Mode) -> Result<String, String> {
        self.rooms.rules.mode = mode;
        let new = self.rooms.open(self.rooms.first_map.clone());
        let new = new.inspect_err(|_| self.rooms.rules.mode = self.settings.mode)?;
        self.settings.mode = mode;
        self.roster.regroup(mode);
        self.start_over_in(new);
        Ok(format!("the mode is now {mode}"))
    }

    fn change_bots(&mut self, count: &str) -> Result<String, String> {
        let count = count.parse().ok().filter(|count| usize::from(*count) <= MAX_PLAYERS);
        self.settings.bots = count.ok_or(format!("give a number from 0 to {MAX_PLAYERS}"))?;
        let playing = self.guests.iter().map(|(peer, guest)| (*peer, guest.origin));
        let joining = self.lobby.iter().map(|(peer, newcomer)| (*peer, newcomer.origin));
        let bots = playing.chain(joining).filter(|(_, origin)| *origin == Origin::Bot);
        for (bot, _) in bots.skip(self.settings.bots.into()).collect::<Vec<_>>() {
            self.dismiss(bot, Goodbye::deliberate("no longer wanted"));
        }
        Ok(format!("playing with {} bots", self.settings.bots))
    }
}
