//! The servers that a player can choose, and the connection that a shell makes to one.

use crate::settings::Within;
use cub3d_bot::Skill;
use cub3d_core::Client;
use cub3d_protocol::Mode;
use std::time::Duration;

/// The error is in words for a player.
pub type Connected = Result<Box<ServerConnection>, String>;

/// Play is the same whether or not the server is inside this program.
pub struct ServerConnection {
    pub client: Client,
    pub kind: ServerKind,
    pub target: JoinTarget,
    /// Our own server, which runs until this is dropped.
    pub server: Option<Box<dyn Send>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerKind {
    /// Ours, closed to others, and starting in the hub.
    Home,
    /// Any other of ours that is closed to others.
    Private,
    /// Ours, and open to friends.
    Hosted,
    Remote,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Host(GameSetup),
    Join(JoinTarget),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct JoinTarget {
    /// The shell parses the address. A `#` and the server's key may follow it.
    pub address: String,
    pub password: String,
}

impl JoinTarget {
    pub fn is_code(&self) -> bool {
        self.address.contains('@')
    }

    /// The address without the key.
    pub fn name(&self) -> &str {
        self.address.split('#').next().unwrap_or_default()
    }
}

/// What the shell can host.
pub struct Catalog {
    pub modes: Vec<Mode>,
    /// Each map's file name, and a few words about it. The hub is first.
    pub maps: Vec<(String, Option<&'static str>)>,
    /// For each mode, the place of the map that is suggested for it.
    pub usual_maps: Vec<usize>,
    pub difficulties: Vec<String>,
}

/// A game to host. The map, the mode and the difficulty are places in the `Catalog`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameSetup {
    /// A saved game to go on with. It decides the map, the mode, the difficulty and the bots.
    pub save: Option<String>,
    pub map: usize,
    pub mode: usize,
    pub difficulty: usize,
    pub bots: Within<0, 31>,
    pub skill: Skill,
    /// 0 is no limit.
    pub frag_limit: u32,
    /// Whether friends can join.
    pub is_open: bool,
    pub password: String,
    /// The shell parses it. Empty is none.
    pub meeting_point: String,
    /// Whether the meeting point lists the game.
    pub is_public: bool,
    /// Whether the router is asked to forward the port.
    pub opens_port: bool,
    /// Whether browsers can join, by a link.
    pub offers_link: bool,
    /// Whether replays are kept.
    pub records: bool,
}

impl GameSetup {
    /// Whether the two differ only in what is played, so that one server will do for both.
    pub fn lets_in_as(&self, other: &GameSetup) -> bool {
        fn server(it: &GameSetup) -> impl PartialEq {
            let switches = [it.is_open, it.is_public, it.opens_port, it.offers_link, it.records];
            (switches, &it.password, it.meeting_point.trim())
        }
        server(self) == server(other)
    }
}

/// Who can join the game that we host, and how.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Audience {
    /// One line.
    pub who: String,
    pub steps: Vec<Step>,
    /// The join code, while it works.
    pub code: Option<String>,
    /// For browsers, the one that reaches furthest first.
    pub links: Vec<Invite>,
    pub invites: Vec<Invite>,
}

/// Something that lets friends in from elsewhere, and how it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub name: &'static str,
    pub state: &'static str,
    pub detail: String,
}

/// An address or a link at which friends reach the game that we host.
#[derive(Clone, Debug, PartialEq)]
pub struct Invite {
    pub address: String,
    /// Who can use the address.
    pub label: String,
    /// What a friend pastes.
    pub text: String,
}

/// A game on the local network, or on a meeting point's list.
#[derive(Clone, Default)]
pub struct ListedGame {
    /// At a meeting point, the join code.
    pub address: String,
    pub name: String,
    pub map: String,
    pub mode: String,
    pub players: u16,
    pub max_players: u16,
    pub has_password: bool,
    pub ping: Duration,
    pub is_compatible: bool,
}
