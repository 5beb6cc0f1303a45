//! The language of the console, which administrators also speak in chat, and the status that a host
//! gives to its console, its metrics and the LAN.

use crate::connections::Origin;
use cub3d_protocol::limits::{MAX_CHAT_CHARS, MAX_PLAYERS};
use cub3d_protocol::{Hash, PlayerId, Profile, Round, Tally, plain_text};
use cub3d_world::Ruleset;
use std::fmt;

pub const HELP: &str = "\
status        the map, the mode and the players, with their numbers and keys
map MAP       start a round on a .cub file, or on a built-in map such as duel
mode MODE     start a round in another mode, such as deathmatch
bots N        play with this many bots
say TEXT      speak to everyone
kick PLAYER   disconnect a player, by name or as #NUMBER
ban PLAYER    the same, and refuse their key from now on; a key will do too
unban PLAYER  lift a ban, by name or key; alone, list the bans
restart       start the round again";

pub enum ConsoleCommand<'a> {
    Nothing,
    Help,
    Status,
    Restart,
    ListBans,
    Map(&'a str),
    Mode(Ruleset),
    Bots(u16),
    Say(String),
    Kick(&'a str),
    Ban(&'a str),
    Unban(&'a str),
}

/// An error is for the person who typed the line.
pub fn parse(line: &str) -> Result<ConsoleCommand<'_>, String> {
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    Ok(match (verb.to_lowercase().as_str(), rest.trim()) {
        ("", _) => ConsoleCommand::Nothing,
        ("help", _) => ConsoleCommand::Help,
        ("status", _) => ConsoleCommand::Status,
        ("restart", _) => ConsoleCommand::Restart,
        ("unban", "") => ConsoleCommand::ListBans,
        (verb @ ("map" | "mode" | "bots" | "say" | "kick" | "ban"), "") => {
            let usage = HELP.lines().find(|usage| usage.starts_with(verb));
            return Err(format!("usage: {}", usage.unwrap_or_default()));
        }
        ("map", name) => ConsoleCommand::Map(name),
        ("mode", name) => ConsoleCommand::Mode(name.parse()?),
        ("bots", count) => {
            let count = count.parse().ok().filter(|count| usize::from(*count) <= MAX_PLAYERS);
            ConsoleCommand::Bots(count.ok_or(format!("give a number from 0 to {MAX_PLAYERS}"))?)
        }
        ("say", text) => ConsoleCommand::Say(plain_text(text, MAX_CHAT_CHARS)),
        ("kick", who) => ConsoleCommand::Kick(who),
        ("ban", who) => ConsoleCommand::Ban(who),
        ("unban", who) => ConsoleCommand::Unban(who),
        _ => return Err(format!("there is no command \"{verb}\"; \"help\" lists them")),
    })
}

#[derive(Clone, Debug)]
pub struct Status {
    pub name: String,
    /// The file name of the map that players start in.
    pub map: String,
    pub mode: &'static str,
    pub round: Round,
    pub max_players: u16,
    pub has_password: bool,
    pub players: Vec<PlayerStatus>,
    /// The file name of each world's map.
    pub worlds: Vec<String>,
    /// Connections that were turned away after their handshake, since the start.
    pub refusals: u64,
    /// False while a fault in the server keeps everybody out.
    pub is_healthy: bool,
}

#[derive(Clone, Debug)]
pub struct PlayerStatus {
    pub id: PlayerId,
    pub profile: Profile,
    pub tally: Tally,
    pub key: Hash,
    /// A player whom the server is waiting for has no origin.
    pub origin: Option<Origin>,
}

impl Status {
    /// The players who are not bots, with those who may yet come back.
    pub fn people(&self) -> usize {
        self.players.iter().filter(|player| player.origin != Some(Origin::Bot)).count()
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Status { name, map, mode, max_players, players, .. } = self;
        write!(f, "{name}: {mode} on {map}, {} of {max_players} players", players.len())?;
        for PlayerStatus { id, profile, tally, key, origin } in players {
            let Tally { kills, deaths, ping_ms, .. } = tally;
            let Profile { name, map, .. } = profile;
            write!(f, "\n#{} {name:?} in {map}, {kills} kills, {deaths} deaths, ", id.0)?;
            match origin {
                Some(Origin::Bot) => write!(f, "a bot")?,
                Some(origin) => write!(f, "{ping_ms} ms from {origin}, key {key}")?,
                None => write!(f, "away, key {key}")?,
            }
        }
        Ok(())
    }
}
