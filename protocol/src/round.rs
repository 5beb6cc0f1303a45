//! How a round stands, and how a level went.

use crate::PlayerId;
use serde::{Deserialize, Serialize};

/// One round spans all of a server's maps. In co-op it has no end, unless the host gives it one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// The kills that win it, for a player or for a team.
    pub frag_limit: Option<u32>,
    /// Until it ends, or once it has a winner, until the next begins.
    pub seconds_left: Option<u32>,
    /// Counted in `Mode::Teams` only.
    pub team_kills: [u32; 2],
    /// Set while the result is shown, and no trigger works.
    pub winner: Option<Winner>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Winner {
    Player(PlayerId),
    Team(u8),
    /// A draw, or a co-op game whose time is up.
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kill {
    pub killer: Option<PlayerId>,
    /// What the map calls the monster or the prop that did it, where no other player did.
    pub culprit: Option<String>,
    pub victim: PlayerId,
}

/// What had been done in a level when somebody left it by an elevator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Its title, or else its file's name.
    pub map: String,
    pub seconds: u32,
    pub monsters: Count,
    pub treasure: Count,
    pub secrets: Count,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub found: u32,
    pub of: u32,
}
