//! What players decide among themselves.

use crate::limits::MAX_LEVEL_TEXT_CHARS;
use crate::{PlayerId, plain_text};
use serde::{Deserialize, Serialize};

/// What a vote is about. Maps and modes go by the names that the `Agenda` gives them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    Map(String),
    Mode(String),
    Restart,
    Kick(PlayerId),
}

impl Motion {
    pub(crate) fn make_plain(&mut self) {
        if let Motion::Map(name) | Motion::Mode(name) = self {
            *name = plain_text(name, MAX_LEVEL_TEXT_CHARS);
        }
    }
}

/// The motions that the host allows. A list is empty where that vote is switched off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Agenda {
    pub maps: Vec<String>,
    /// Each mode's name and title.
    pub modes: Vec<(String, String)>,
    pub restart: bool,
    pub kick: bool,
}

/// An open vote, as one connection is told of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vote {
    pub caller: PlayerId,
    pub motion: Motion,
    pub yes: u16,
    pub no: u16,
    /// This many for it carry it.
    pub needed: u16,
    pub seconds_left: u16,
    /// The connection has a ballot that it has yet to cast.
    pub is_awaited: bool,
}

/// A map that the result screen offers for the next round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NextMap {
    pub name: String,
    /// The title of the mode that it would be played in.
    pub mode: String,
    pub votes: u16,
}
