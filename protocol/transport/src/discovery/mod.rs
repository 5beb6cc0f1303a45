//! Finding servers on the LAN. A client broadcasts a question over IPv4, and each server answers.
//!
//! Both are JSON, so that other versions can be listed too. Nothing here is signed: an answer
//! only suggests an address, and the server's key is checked on joining as always.

mod beacon;
mod search;

pub use beacon::{Beacon, Question};
pub use search::{Discovery, FoundServer, discover};

use cub3d_protocol::plain_text;
use serde::{Deserialize, Serialize};

/// All the servers on one machine share it.
pub const DISCOVERY_PORT: u16 = 14242;
/// A question is padded to this, and no answer is longer, so a forged sender gains nothing.
const PACKET_BYTES: usize = 1_024;
/// For each text of a listing. Longer ones are cut.
pub const MAX_LISTED_CHARS: usize = 60;

/// What a server says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub name: String,
    pub map: String,
    pub mode: String,
    pub players: u16,
    pub max_players: u16,
    pub has_password: bool,
}

#[derive(Serialize, Deserialize)]
struct Ask {
    /// Random, and repeated in the answer.
    cub3d: u32,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    cub3d: u32,
    /// Random, and the same on each of the server's networks.
    server: u32,
    port: u16,
    protocol: u16,
    listing: Listing,
}

impl Listing {
    fn cleaned(self) -> Listing {
        let clean = |text: &str| plain_text(text, MAX_LISTED_CHARS);
        Listing { name: clean(&self.name), map: clean(&self.map), mode: clean(&self.mode), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_answer_is_no_longer_than_a_question() {
        let (text, most) = ("\u{10FFFF}".repeat(1_000), u16::MAX);
        let (name, map, mode) = (text.clone(), text.clone(), text);
        let listing =
            Listing { name, map, mode, players: most, max_players: most, has_password: false };
        let (cub3d, server, listing) = (u32::MAX, u32::MAX, listing.cleaned());
        let answer = Answer { cub3d, server, port: most, protocol: most, listing };
        assert!(serde_json::to_vec(&answer).unwrap().len() <= PACKET_BYTES);
    }
}
