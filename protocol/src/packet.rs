//! What crosses a link, whether that is QUIC, a queue in memory or a simulation.

use crate::limits::MAX_NOTICE_CHARS;
use crate::{Malformed, plain_text};
use std::fmt;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    /// Arrives once, in order.
    Reliable(Vec<u8>),
    /// May be lost, repeated or overtaken.
    Datagram(Vec<u8>),
    /// Ends the link. It may overtake what was sent before it.
    Disconnect(DisconnectReason),
}

/// A client's end of its connection. No call waits.
pub trait Link: Send {
    /// The last packet is always a disconnect, also when dialling fails.
    fn poll(&mut self) -> Option<Packet>;
    /// A packet is lost unless the link is up.
    fn send(&mut self, packet: Packet);
    /// The round-trip time, once the link is up. It is zero if the link cannot tell.
    fn round_trip(&self) -> Option<Duration>;
    /// Which way the packets go, once the link is up.
    fn route(&self) -> Route {
        Route::Direct
    }
    /// Gives the connection up, and after a pause makes a new one.
    fn redial(&mut self);
    /// How long a program must keep running for its last packet to leave.
    fn parting_time(&self) -> Duration;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Direct,
    /// By way of a meeting point, which cannot read the packets.
    Relayed,
}

/// It is written to follow "connected".
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Route::Direct => "directly",
            Route::Relayed => "through the relay",
        })
    }
}

/// Why a link ended, in words for a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct DisconnectReason {
    pub text: String,
    /// Nobody chose this, so the client may try again and the server keeps its bodies.
    pub accidental: bool,
}

impl DisconnectReason {
    pub fn deliberate(reason: impl ToString) -> DisconnectReason {
        DisconnectReason {
            text: plain_text(&reason.to_string(), MAX_NOTICE_CHARS),
            accidental: false,
        }
    }

    pub fn accidental(reason: impl ToString) -> DisconnectReason {
        DisconnectReason { accidental: true, ..DisconnectReason::deliberate(reason) }
    }
}

impl From<Malformed> for DisconnectReason {
    fn from(fault: Malformed) -> DisconnectReason {
        DisconnectReason::deliberate(fault)
    }
}
