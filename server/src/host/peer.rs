//! Who is at the other end of a connection.

use std::fmt;
use std::net::SocketAddr;

/// One connection. No number is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub(super) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    Network(SocketAddr),
    /// One of the server's own, which gives up its place to a person.
    Bot,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Origin::Network(address) => address.fmt(f),
            Origin::Bot => f.write_str("inside the server"),
        }
    }
}
