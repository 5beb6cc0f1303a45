//! What a host says of itself to its console, its metrics and the LAN.

use crate::connections::Origin;
use cub3d_protocol::{Hash, PlayerId, Profile, Round, Tally};
use std::fmt;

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
    /// What each player is sent. An overloaded server sends fewer.
    pub snapshots_a_second: u32,
    pub is_overloaded: bool,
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

/// The alternate form is for chat, and has no address or key.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Status { name, map, mode, max_players, players, .. } = self;
        write!(f, "{name}: {mode} on {map}, {} of {max_players} players", players.len())?;
        if self.is_overloaded {
            write!(f, "; overloaded, so sending {} snapshots a second", self.snapshots_a_second)?;
        }
        players.iter().try_for_each(|player| writeln!(f).and_then(|()| player.fmt(f)))
    }
}

impl fmt::Display for PlayerStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let PlayerStatus { id, profile: Profile { name, map, .. }, tally, key, origin } = self;
        let Tally { kills, deaths, ping_ms, .. } = tally;
        write!(f, "#{} {name:?} in {map}, {kills} kills, {deaths} deaths, ", id.0)?;
        match (origin, f.alternate()) {
            (Some(Origin::Bot), _) => write!(f, "a bot"),
            (Some(_), true) => write!(f, "{ping_ms} ms"),
            (None, true) => write!(f, "away"),
            (Some(origin), false) => write!(f, "{ping_ms} ms from {origin}, key {key}"),
            (None, false) => write!(f, "away, key {key}"),
        }
    }
}
