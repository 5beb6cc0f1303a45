//! The language of the console, which administrators also speak in chat.

use crate::bans::{MAX_REASON_CHARS, Penalty};
use crate::outbox::PeerId;
use cub3d_protocol::limits::{MAX_CHAT_CHARS, MAX_PLAYERS};
use cub3d_protocol::plain_text;
use cub3d_world::Ruleset;
use std::time::Duration;

/// The rest of a longer line is dropped.
pub const MAX_COMMAND_CHARS: usize = 1_024;
const MAX_BAN_YEARS: u64 = 10;

/// How each command is typed, and what it does.
pub const COMMANDS: [(&str, &str); 14] = [
    ("status [PLAYER]", "the map, the mode and the players; or one player's address and key"),
    ("map MAP", "start a round on a .cub file, a zip, a folder, or a built-in map such as duel"),
    ("nextmap", "skip to the next map of the rotation"),
    ("mode MODE", "start a round in another mode, such as deathmatch"),
    ("restart", "start the round again"),
    ("save", "save the campaign now"),
    ("bots N", "play with this many bots"),
    ("say TEXT", "speak to everyone"),
    ("kick PLAYER", "disconnect a player, by name or as #NUMBER"),
    ("ban WHO [TIME] [REASON]", "keep out a player, key, address or range, for a time such as 2h"),
    ("unban [WHO]", "lift a ban; alone, list the bans"),
    ("mute WHO [TIME] [REASON]", "as ban, but they may play, and not speak"),
    ("unmute [WHO]", "lift a mute; alone, list the mutes"),
    ("reload", "read the config file again"),
];

/// The shell's number for a command whose outcome it waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(pub u64);

/// Who is told how something went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asker {
    /// The server itself, or a console that does not wait.
    Nobody,
    Console(Ticket),
    Chat(PeerId),
    /// The owner, who is told only of a failure.
    Menu(PeerId),
    Voters,
}

/// Give it back to `Host::reloaded`, with the settings.
#[derive(Clone, Copy, Debug)]
pub struct ReloadRequest(pub(crate) Asker);

pub enum Answer {
    Done(String),
    /// The asker is told the outcome later.
    Begun(String),
}

pub enum ConsoleCommand<'a> {
    Nothing,
    Help,
    Status,
    StatusOf(&'a str),
    Restart,
    Save,
    Map(&'a str),
    NextMap,
    Mode(Ruleset),
    Bots(u16),
    Say(String),
    Kick(&'a str),
    /// A name may have spaces, so only the host can tell where the terms begin.
    Impose(Penalty, &'a str),
    Lift(Penalty, &'a str),
    List(Penalty),
    Reload,
}

impl Asker {
    pub fn peer(self) -> Option<PeerId> {
        if let Asker::Chat(peer) = self { Some(peer) } else { None }
    }
}

impl ConsoleCommand<'_> {
    pub fn only_looks(&self) -> bool {
        use ConsoleCommand::*;
        matches!(self, Nothing | Help | Status | StatusOf(_) | List(_))
    }
}

pub fn help() -> String {
    COMMANDS.map(|(usage, purpose)| format!("{usage:26}{purpose}")).join("\n")
}

/// The first word, in lower case, and the rest.
pub fn split(line: &str) -> (String, &str) {
    let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
    (verb.to_lowercase(), rest.trim())
}

pub fn usage(verb: &str) -> Option<String> {
    let found = COMMANDS.iter().find(|(usage, _)| split(usage).0 == verb);
    found.map(|(usage, purpose)| format!("usage: {usage}: {purpose}"))
}

/// An error is for the person who typed the line.
pub fn parse(line: &str) -> Result<ConsoleCommand<'_>, String> {
    let (verb, rest) = split(line);
    let penalty = if verb.ends_with("mute") { Penalty::Mute } else { Penalty::Ban };
    Ok(match (verb.as_str(), rest) {
        ("", _) => ConsoleCommand::Nothing,
        ("help", _) => ConsoleCommand::Help,
        ("status", "") => ConsoleCommand::Status,
        ("status", who) => ConsoleCommand::StatusOf(who),
        ("restart", _) => ConsoleCommand::Restart,
        ("save", "") => ConsoleCommand::Save,
        ("nextmap", "") => ConsoleCommand::NextMap,
        ("reload", "") => ConsoleCommand::Reload,
        ("unban" | "unmute", "") => ConsoleCommand::List(penalty),
        ("map" | "mode" | "bots" | "say" | "kick" | "ban" | "mute", "")
        | ("nextmap" | "reload" | "save", _) => return Err(usage(&verb).unwrap_or_default()),
        ("map", name) => ConsoleCommand::Map(name),
        ("mode", name) => ConsoleCommand::Mode(name.to_lowercase().parse()?),
        ("bots", count) => {
            let count = count.parse().ok().filter(|count| usize::from(*count) <= MAX_PLAYERS);
            ConsoleCommand::Bots(count.ok_or(format!("give a number from 0 to {MAX_PLAYERS}"))?)
        }
        ("say", text) => ConsoleCommand::Say(plain_text(text, MAX_CHAT_CHARS)),
        ("kick", who) => ConsoleCommand::Kick(who),
        ("ban" | "mute", words) => ConsoleCommand::Impose(penalty, words),
        ("unban" | "unmute", who) => ConsoleCommand::Lift(penalty, who),
        _ => return Err(format!("there is no command \"{verb}\"; \"help\" lists them")),
    })
}

/// The length and the reason of a ban. A number is never taken for the start of a reason, or a
/// slip would ban for good.
pub fn parse_terms(text: &str) -> Result<(Option<Duration>, String), String> {
    let (first, rest) = split(text);
    if !first.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return Ok((None, plain_text(text, MAX_REASON_CHARS)));
    }
    let allowed = Duration::from_secs(1)..=Duration::from_secs(MAX_BAN_YEARS * 366 * 86_400);
    match humantime::parse_duration(&first) {
        Ok(length) if allowed.contains(&length) => {
            Ok((Some(length), plain_text(rest, MAX_REASON_CHARS)))
        }
        _ => Err(format!(
            "\"{first}\" is not a time from 1s to {MAX_BAN_YEARS}y, such as 30m, 2h or 7d"
        )),
    }
}
