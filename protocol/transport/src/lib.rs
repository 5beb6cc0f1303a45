//! QUIC, set up for a game.
//!
//! Both ends get a [`QuicLink`] that is polled without waiting, so that the server's tick and the
//! client's frame stay plain loops. Tasks on the tokio runtime move the bytes.

mod address;
mod congestion;
mod dial;
mod discovery;
mod faults;
mod handshake;
mod join_code;
mod layer;
mod link;
mod listen;
mod meeting;
mod port_forward;
mod proxy;
mod socket;
mod threads;
mod throttle;
mod tls;
mod tuning;
mod web;

pub use address::{
    DEFAULT_PORT, Invitation, ServerAddress, dialable_addresses, invitations, is_private,
    parse_fingerprint, parse_listen_address, parse_meeting_point,
};
pub use dial::{DialedLink, Dialer, SharedSocket, Trust};
pub use discovery::{
    Beacon, DISCOVERY_PORT, Discovery, FoundServer, Listing, MAX_LISTED_CHARS, Query, discover,
};
pub use faults::Faults;
pub use join_code::JoinCode;
pub use link::{QuicLink, Totals};
pub use listen::{Arrival, Listener, Meeting};
pub use meeting::{BrowserPort, PublicGame, RelayLoad, public_games};
pub use port_forward::PortForward;
pub use proxy::{Proxy, ProxyState, Traffic};
pub use socket::open as open_socket;
pub use threads::{CROWD_CONNECTIONS, GATHERING, Pulse, event_loop};
pub use tls::{Identity, client as tls_client, provider as tls_provider, server as tls_server};
pub use web::{Browsers, Certificates, Fragment, Page, PageUrl, StoredCertificates};

use std::sync::{Mutex, MutexGuard};

/// How something that is kept up in the background stands: none until the first try has ended. An
/// error is in words for a host, and more tries follow.
pub type Outcome<T> = Option<Result<T, String>>;

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("nothing panics while it holds this")
}
