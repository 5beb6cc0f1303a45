//! QUIC, set up for a game.
//!
//! Both ends get a [`QuicLink`] that is polled without waiting, so that the server's tick and the
//! client's frame stay plain loops. Tasks on the tokio runtime move the bytes.

mod address;
mod congestion;
mod dial;
mod discovery;
mod link;
mod listen;
mod port_forward;
mod proxy;
mod socket;
mod throttle;
mod tls;
mod tuning;

pub use address::{
    DEFAULT_PORT, Invitation, ServerAddress, invitations, parse_fingerprint, parse_listen_address,
};
pub use dial::{DialedLink, Dialer, Trust};
pub use discovery::{
    Beacon, DISCOVERY_PORT, Discovery, FoundServer, Listing, MAX_LISTED_CHARS, Query, discover,
};
pub use link::{QuicLink, Totals};
pub use listen::{Arrival, Listener};
pub use port_forward::PortForward;
pub use proxy::{Faults, Proxy, ProxyState, Traffic};
pub use tls::Identity;
