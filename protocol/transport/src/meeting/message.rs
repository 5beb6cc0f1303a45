//! What is said to a meeting point, and by it, on one stream. It is JSON, so that one meeting point
//! serves every version of the game.

use super::frame::Ticket;
use crate::congestion::write_burst;
use crate::link::{explain, framed};
use crate::{JoinCode, Listing, Page};
use cub3d_protocol::DisconnectReason;
use quinn::{Connection, RecvStream, SendStream};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::net::SocketAddr;
use tokio::io::AsyncReadExt;

/// A peer that sends a longer one is disconnected.
const MAX_MESSAGE_BYTES: usize = 2_048;

/// A visitor's first message says what it has come for. None of them names an address.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ask {
    /// Sent again when the listing changes. The code is that of the key that the handshake proved.
    Register {
        protocol: u16,
        listing: Option<Listing>,
        /// Only the first message's counts.
        #[serde(default)]
        browsers: PortWish,
    },
    Join {
        code: JoinCode,
    },
    List,
}

/// Whether a host wants a port for browsers.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PortWish {
    #[default]
    No,
    /// If the meeting point has a page to link to.
    WithYourPage,
    Yes,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Tell {
    Registered,
    /// To both ends of a new tunnel, each with the other's address.
    Meet {
        ticket: Ticket,
        address: SocketAddr,
    },
    /// To a host that wished for a port, after `Registered`. The page is the meeting point's own.
    Port {
        port: Option<u16>,
        page: Option<Page>,
    },
    /// To a host, for a new tunnel from that port.
    Browser {
        ticket: Ticket,
        address: SocketAddr,
    },
    /// To a host, when a tunnel has closed.
    Gone {
        ticket: Ticket,
    },
    /// `ping_ms` is between the host and the meeting point.
    Game {
        code: JoinCode,
        protocol: u16,
        listing: Listing,
        ping_ms: u16,
    },
    EndOfList,
}

pub(super) struct Writer(Connection, SendStream);
pub(super) struct Reader(Connection, RecvStream);

pub(super) fn channel(
    connection: &Connection,
    (send, receive): (SendStream, RecvStream),
) -> (Writer, Reader) {
    (Writer(connection.clone(), send), Reader(connection.clone(), receive))
}

pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    let json = serde_json::to_vec(message).expect("text and numbers are JSON");
    framed(&json).expect("a listing's text is cut")
}

pub(super) fn out_of_turn() -> DisconnectReason {
    DisconnectReason::accidental("a message came out of turn")
}

impl Writer {
    pub async fn write(&mut self, message: &impl Serialize) -> Result<(), DisconnectReason> {
        self.write_encoded(&encode(message)).await
    }

    pub async fn write_encoded(&mut self, mut bytes: &[u8]) -> Result<(), DisconnectReason> {
        let Writer(connection, stream) = self;
        while !bytes.is_empty() {
            let written = write_burst(connection, stream, bytes, false).await;
            bytes = &bytes[written.ok_or_else(|| ending(connection))?..];
        }
        Ok(())
    }
}

impl Reader {
    pub async fn read<T: DeserializeOwned>(&mut self) -> Result<T, DisconnectReason> {
        let Reader(connection, stream) = self;
        let mut buffer = [0; MAX_MESSAGE_BYTES];
        let length = stream.read_u16().await.map_err(|_| ending(connection))?;
        let too_long = || DisconnectReason::accidental(format!("a message has {length} bytes"));
        let json = buffer.get_mut(..length.into()).ok_or_else(too_long)?;
        stream.read_exact(json).await.map_err(|_| ending(connection))?;
        serde_json::from_slice(json)
            .map_err(|error| DisconnectReason::accidental(format!("malformed message: {error}")))
    }
}

fn ending(connection: &Connection) -> DisconnectReason {
    let stream_closed = || DisconnectReason::accidental("the stream was closed");
    connection.close_reason().map_or_else(stream_closed, explain)
}
