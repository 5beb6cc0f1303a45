//! What crosses a link, whether that is QUIC, a queue in memory or a simulation.

use crate::limits::MAX_NOTICE_CHARS;
use crate::{Malformed, plain_text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    /// Arrives once, in order.
    Reliable(Vec<u8>),
    /// May be lost, repeated or overtaken.
    Datagram(Vec<u8>),
    /// Ends the link. It may overtake what was sent before it.
    Goodbye(Goodbye),
}

/// Why a link ended, in words for a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Goodbye {
    pub reason: String,
    /// Nobody chose this, so the client may try again and the server keeps its bodies.
    pub accidental: bool,
}

impl Goodbye {
    pub fn deliberate(reason: impl ToString) -> Goodbye {
        Goodbye { reason: plain_text(&reason.to_string(), MAX_NOTICE_CHARS), accidental: false }
    }

    pub fn accidental(reason: impl ToString) -> Goodbye {
        Goodbye { accidental: true, ..Goodbye::deliberate(reason) }
    }
}

impl From<Malformed> for Goodbye {
    fn from(fault: Malformed) -> Goodbye {
        Goodbye::deliberate(fault)
    }
}
