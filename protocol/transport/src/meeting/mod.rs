//! Joining by code: how a player reaches a host that has no open port.
//!
//! A *meeting point* is a server with a public address. A host stays registered there, on a QUIC
//! connection from its game's own port. A player who names the host's code is introduced: each side
//! is told the address that the meeting point saw the other at, and both punch there. If no punch
//! gets through, the game's own QUIC goes through a *tunnel*, which the meeting point relays unread.
//! A browser can do none of that, so it is always relayed, from a port that is its host's alone.
//!
//! | Side | Talks in | Moves packets in |
//! | --- | --- | --- |
//! | Meeting point | `point` | `relay`, `ports` |
//! | Host | `registration` | `tunnels` |
//! | Player | `visit` | `tunnels` |

mod frame;
mod message;
mod point;
mod ports;
mod registration;
mod relay;
#[cfg(test)]
mod tests;
mod tunnels;
mod visit;

pub(crate) use point::MeetingPoint;
pub use point::RelayLoad;
pub use registration::BrowserPort;
pub(crate) use registration::Registration;
pub(crate) use tunnels::{Guest, Tunnels};
pub(crate) use visit::call;
pub use visit::{PublicGame, public_games};

/// The application protocol of a connection to a meeting point.
pub(crate) const ALPN: &str = "cub3d-meet";

// A meeting point refuses whoever comes past these.

const MAX_HOSTS: usize = 256;
const MAX_HOSTS_PER_ADDRESS: usize = 8;
/// A player has a tunnel from the introduction until they leave it or connect directly.
const MAX_TUNNELS: usize = 1_024;
const MAX_TUNNELS_PER_HOST: usize = 128;
/// Loopback aside, as for connections.
const MAX_TUNNELS_PER_ADDRESS: usize = 32;
/// Hosts, players and those who read the list. Each also counts against its address's connections.
pub(crate) const MAX_VISITORS: usize = MAX_HOSTS + MAX_TUNNELS + 256;
