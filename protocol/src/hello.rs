//! The first message each way. Its layout never changes, so any two versions can tell each
//! other which one to update.

use crate::{Malformed, plain_text};
use std::cmp::Ordering;

const MAGIC: &[u8] = b"cub3d";
const MAX_RELEASE_CHARS: usize = 32;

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
