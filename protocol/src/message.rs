//! What must arrive: joining, levels, files, scores. All of it follows a `Hello`.

use crate::level::{FileId, Rgb};
use crate::limits::*;
use crate::wire::{self, require};
use crate::{
    Agenda, Cheat, Hash, Kill, Malformed, Mode, Motion, NextMap, PlayerId, Profile, Round, Summary,
    Tally, Vote, Winner, plain_text,
};
use cub3d_sim::Point;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// Counts a connection's levels, so that nothing meant for one lands in the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Epoch(pub u8);

impl Epoch {
    pub fn next(self) -> Epoch {
        Epoch(self.0.wrapping_add(1))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UserInfo {
    pub seat: u8,
    pub name: String,
    /// The server picks a colour for a player who gives none.
    pub colour: Option<Rgb>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// Once, first.
    Join {
        password: String,
        seats: Vec<UserInfo>,
        /// One of the players that this client had on a connection that it has lost.
        resumes: Option<PlayerId>,
    },
    AddSeat(UserInfo),
    RemoveSeat(u8),
    /// Each file may be asked for once in an epoch.
    Fetch {
        epoch: Epoch,
        wanted: Wanted,
    },
    /// A chunk has been dealt with, so another may be sent.
    ChunkTaken,
    /// The level and its files are here: put the seats in its world.
    Ready(Epoch),
    Request(Request),
    /// A new name or colour for a seat that is taken.
    Restyle(UserInfo),
    Say {
        seat: u8,
        text: String,
    },
    SayToTeam {
        seat: u8,
        text: String,
    },
    CallVote {
        seat: u8,
        motion: Motion,
    },
}

/// Files go by their place in the level, so there is no way to ask for anything else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    Level,
    Files(Vec<FileId>),
}

/// The server may decline these with a notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    Restart,
    GoToFirstMap,
    GoToPlayer(PlayerId),
    Cheat {
        seat: u8,
        cheat: Cheat,
    },
    /// Granted only to the one person on a server, and declined in silence.
    Pause(bool),
    /// Every seat leaves the world, to see what this player sees.
    Watch(PlayerId),
    /// The end of watching.
    Play,
    /// For the open vote, or against it.
    Vote(bool),
    /// A place among the `NextMaps`.
    ChooseNextMap(u8),
    JoinTeam {
        seat: u8,
        team: u8,
    },
    /// Points the seat's team-mates at a place.
    Mark {
        seat: u8,
        at: Point,
    },
    /// No person drives these seats, so other bots do not wait for them.
    PlayAsBot,
    /// Whether these seats hold on to what is in hand when they find a new weapon.
    KeepWeapon(bool),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelOffer {
    pub epoch: Epoch,
    pub name: String,
    pub mode: Mode,
    /// The hash of the encoded `Level`.
    pub hash: Hash,
    pub size: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerMessage {
    Seated {
        seat: u8,
        player: PlayerId,
    },
    SeatRefused {
        seat: u8,
        reason: String,
    },
    /// The seats have left any world that they were in, and enter this one when ready.
    Level(LevelOffer),
    /// The next bytes of what was fetched, in the order asked. Small files share a chunk.
    Chunk(Vec<u8>),
    /// A player has joined, or changed.
    Profile(PlayerId, Profile),
    /// The tallies that have changed.
    Tallies(Vec<(PlayerId, Tally)>),
    Left(PlayerId),
    Notice(String),
    /// A line from a player, or else from the server's console.
    Chat {
        from: Option<PlayerId>,
        text: String,
    },
    Kills(Vec<Kill>),
    Round(Round),
    /// Comes just before the level that an elevator leads to.
    Exit(Summary),
    /// While the game is paused there are no snapshots, and a client sends no inputs.
    Paused(bool),
    TeamChat {
        from: PlayerId,
        text: String,
    },
    /// A line of the answer to a command that was given in chat.
    Reply(String),
    /// A team-mate in the same world points at a place.
    Marker {
        from: PlayerId,
        at: Point,
    },
    Agenda(Agenda),
    /// None once the vote is over. A notice gives its outcome.
    Vote(Option<Vote>),
    /// Offered while a round's result is shown, and otherwise empty. The first wins a tie.
    NextMaps(Vec<NextMap>),
    /// A line that the map shows when something in it acts.
    MapMessage(String),
}

impl ClientMessage {
    pub fn encode(&self) -> Vec<u8> {
        wire::encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<ClientMessage, Malformed> {
        const MEMORY: usize = 8 * MAX_CLIENT_MESSAGE_BYTES;
        let mut message = wire::decode::<_, MEMORY>(bytes, MAX_CLIENT_MESSAGE_BYTES)?;
        match &mut message {
            ClientMessage::Join { seats, .. } => {
                require(
                    (1..=MAX_SEATS).contains(&seats.len()),
                    "it asks for too many seats or none",
                )?;
                seats.iter_mut().try_for_each(UserInfo::check)?;
            }
            ClientMessage::AddSeat(info) | ClientMessage::Restyle(info) => info.check()?,
            ClientMessage::Say { seat, text } | ClientMessage::SayToTeam { seat, text } => {
                *text = plain_text(text, MAX_CHAT_CHARS);
                check_seat(*seat)?;
            }
            ClientMessage::CallVote { seat, motion } => {
                motion.make_plain();
                check_seat(*seat)?;
            }
            ClientMessage::Request(Request::JoinTeam { seat, team }) => {
                check_seat(*seat).and(check_team(*team))?
            }
            ClientMessage::RemoveSeat(seat)
            | ClientMessage::Request(Request::Cheat { seat, .. } | Request::Mark { seat, .. }) => {
                check_seat(*seat)?
            }
            _ => {}
        }
        Ok(message)
    }
}

impl UserInfo {
    fn check(&mut self) -> Result<(), Malformed> {
        self.name = plain_text(&self.name, MAX_NAME_CHARS);
        check_seat(self.seat)
    }
}

impl ServerMessage {
    pub fn encode(&self) -> Vec<u8> {
        wire::encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<ServerMessage, Malformed> {
        const MEMORY: usize = 8 * MAX_SERVER_MESSAGE_BYTES;
        let mut message = wire::decode::<_, MEMORY>(bytes, MAX_SERVER_MESSAGE_BYTES)?;
        let clean = |text: &mut String, max_chars| *text = plain_text(text, max_chars);
        match &mut message {
            ServerMessage::Seated { seat, .. } => check_seat(*seat)?,
            ServerMessage::SeatRefused { seat, reason } => {
                clean(reason, MAX_NOTICE_CHARS);
                check_seat(*seat)?;
            }
            ServerMessage::Level(offer) => {
                offer.mode.make_plain();
                clean(&mut offer.name, MAX_LEVEL_TEXT_CHARS);
                require(offer.size as usize <= MAX_LEVEL_BYTES, "the level is too large")?;
            }
            ServerMessage::Profile(player, profile) => {
                clean(&mut profile.name, MAX_NAME_CHARS);
                clean(&mut profile.map, MAX_LEVEL_TEXT_CHARS);
                profile.team.map_or(Ok(()), check_team)?;
                require(usize::from(player.0) < MAX_PLAYERS, "there is no such player")?;
            }
            ServerMessage::Notice(text) | ServerMessage::Reply(text) => {
                clean(text, MAX_NOTICE_CHARS)
            }
            ServerMessage::Chat { text, .. } | ServerMessage::TeamChat { text, .. } => {
                clean(text, MAX_CHAT_CHARS)
            }
            ServerMessage::Kills(kills) => {
                let names = kills.iter_mut().flat_map(|it| [&mut it.culprit, &mut it.weapon]);
                names.flatten().for_each(|name| clean(name, MAX_NAME_CHARS));
            }
            ServerMessage::Agenda(Agenda { maps, modes, .. }) => {
                let modes = modes.iter_mut().flat_map(|(name, title)| [name, title]);
                maps.iter_mut().chain(modes).for_each(|name| clean(name, MAX_LEVEL_TEXT_CHARS));
            }
            ServerMessage::Vote(Some(vote)) => vote.motion.make_plain(),
            ServerMessage::NextMaps(maps) => {
                require(maps.len() <= MAX_NEXT_MAPS, "it offers too many maps")?;
                let names = maps.iter_mut().flat_map(|it| [&mut it.name, &mut it.mode]);
                names.for_each(|name| clean(name, MAX_LEVEL_TEXT_CHARS));
            }
            ServerMessage::MapMessage(text) => clean(text, MAX_LEVEL_TEXT_CHARS),
            ServerMessage::Exit(progress) => clean(&mut progress.map, MAX_LEVEL_TEXT_CHARS),
            ServerMessage::Round(Round { winner: Some(Winner::Team(team)), .. }) => {
                check_team(*team)?
            }
            _ => {}
        }
        Ok(message)
    }
}

fn check_team(team: u8) -> Result<(), Malformed> {
    require(team < 2, "there is no such team")
}

fn check_seat(seat: u8) -> Result<(), Malformed> {
    require(usize::from(seat) < MAX_SEATS, "there is no such seat")
}

const MAGIC: &[u8] = b"cub3d";
const MAX_RELEASE_CHARS: usize = 32;

/// The first message each way. Its layout never changes, so any two versions can tell each other
/// which one to update.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hello {
    /// Goes up with every change to the bytes that follow, or to the rules that are predicted.
    pub protocol: u16,
    /// The program's version, for people to read.
    pub release: String,
}

impl Hello {
    pub fn ours() -> Hello {
        Hello { protocol: 2, release: env!("CARGO_PKG_VERSION").to_owned() }
    }

    pub fn encode(&self) -> Vec<u8> {
        [MAGIC, &self.protocol.to_be_bytes(), self.release.as_bytes()].concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<Hello, Malformed> {
        let parts = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
        let (protocol, release) = parts.ok_or(Malformed("it is not a cub3d greeting"))?;
        let release = plain_text(&String::from_utf8_lossy(release), MAX_RELEASE_CHARS);
        Ok(Hello { protocol: u16::from_be_bytes(*protocol), release })
    }

    /// What to tell the player if the two cannot play together.
    pub fn mismatch(client: &Hello, server: &Hello) -> Option<String> {
        let remedy = match client.protocol.cmp(&server.protocol) {
            Ordering::Equal => return None,
            Ordering::Less => "update your game",
            Ordering::Greater => "ask the host to update the server",
        };
        Some(format!(
            "version mismatch: the server is cub3d {} (protocol {}) and your game is {} \
             (protocol {}); {remedy}",
            server.release, server.protocol, client.release, client.protocol
        ))
    }
}
