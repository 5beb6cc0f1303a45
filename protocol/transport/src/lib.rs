//! QUIC, set up for a game.
//!
//! Both ends get a [`Link`] that is polled without waiting, so that the server's tick and the
//! client's frame stay plain loops. Tasks on the tokio runtime move the bytes.

mod address;
mod congestion;
mod delay;
mod dial;
mod discovery;
mod identity;
mod invitation;
mod known_servers;
mod late_timers;
mod link;
mod listen;
mod manuals;
mod networks;
mod patch;
mod port_forward;
mod program;
mod relay;
pub mod storage;
mod throttle;
mod tls;
mod tuning;

pub use address::{DEFAULT_PORT, ServerAddress, parse_fingerprint, parse_listen_address};
pub use dial::{Dialer, Trust};
pub use discovery::{
    Beacon, DISCOVERY_PORT, Discovery, FoundServer, Listing, MAX_LISTED_CHARS, Question, discover,
};
pub use identity::Identity;
pub use invitation::{Invitation, invitations};
pub use known_servers::KnownServers;
pub use link::{Link, Totals};
pub use listen::{Arrival, Listener};
pub use manuals::parse_flags;
pub use port_forward::PortForward;
pub use program::{
    Frames, Interruption, interruption, logs, output, parse_password, parse_seconds, run_program,
    start_logging,
};
pub use relay::{Faults, Relay, Traffic};
pub use storage::{DataDir, StorageError};
