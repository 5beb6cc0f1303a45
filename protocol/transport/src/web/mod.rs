//! Browsers. They reach the game's own UDP port by WebTransport, which is QUIC with HTTP/3 on top.
//!
//! A page can neither check our lasting key nor show one of its own in TLS. So it is told the
//! hashes of short-lived `certificates`, and once it has a `session` it gives a `proof` of its key.
//! From there on it is a player like any other.

mod certificates;
mod page;
mod proof;
mod session;

pub use certificates::{Certificates, Fragment, StoredCertificates};
pub use page::{Page, PageUrl};
pub(crate) use proof::demand_proof;
pub(crate) use session::Session;

use tokio::sync::watch;

pub(crate) const ALPN: &str = "h3";

/// What a server needs to offer a link.
#[derive(Clone)]
pub struct Browsers {
    pub certificates: watch::Receiver<Certificates>,
    /// With none, there is a link only if the server's meeting point has a page.
    pub page: Option<Page>,
    /// Whether a link leads to the game's own port. Others lead to the meeting point's.
    pub is_direct: bool,
}
