//! Asks the home router, by UPnP, to pass the game's port on to this machine.

use crate::address::{Lan, is_private};
use cub3d_protocol::limits::MAX_NOTICE_CHARS;
use cub3d_protocol::plain_text;
use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddPortError, Gateway, SearchOptions};
use std::fmt::Display;
use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

const SEARCH_TIME: Duration = Duration::from_secs(3);
/// After a crash, the port closes by itself within this time.
const LEASE_SECONDS: u32 = 3_600;
/// The time between renewals, and so how soon a router that has restarted forwards the port again.
const RENEWAL_INTERVAL: Duration = Duration::from_secs(600);

/// Dropping it closes the port again.
pub struct PortForward {
    public_address: SocketAddr,
    renewing: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl PortForward {
    /// Forwards the port of `listen`. This waits for the router, a few seconds if there
    /// is none. An error says what to do instead.
    pub fn open(listen: SocketAddr) -> Result<PortForward, String> {
        let port = listen.port();
        if !listen.ip().is_unspecified() && (listen.ip().is_loopback() || listen.is_ipv6()) {
            return Err(format!("a router cannot forward to {listen}; listen on every interface"));
        }
        // A router's words end up in the log.
        let failed = move |what: &str, cause: &dyn Display| {
            let cause = plain_text(&cause.to_string(), MAX_NOTICE_CHARS);
            format!("{what} ({cause}); forward UDP port {port} in the router's own settings")
        };
        let mut options = SearchOptions::default();
        options.timeout = Some(SEARCH_TIME);
        let router =
            igd_next::search_gateway(options).map_err(|e| failed("no router answers UPnP", &e))?;
        let public =
            router.get_external_ip().map_err(|e| failed("the router names no address", &e))?;
        if is_private(public) || public.is_unspecified() {
            return Err(format!(
                "the router's own address, {public}, is not public: there is another router \
                 beyond it, perhaps the provider's, so forwarding a port here would not help"
            ));
        }
        let refused = move |error| failed("the router does not forward the port", &error);
        lease(&router, listen).map_err(refused)?;
        let (keep, kept) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            while kept.recv_timeout(RENEWAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                _ = lease(&router, listen).map_err(|error| tracing::warn!("{}", refused(error)));
            }
            _ = router.remove_port(UDP, port);
        });
        Ok(PortForward { public_address: (public, port).into(), renewing: Some((keep, thread)) })
    }

    pub fn public_address(&self) -> SocketAddr {
        self.public_address
    }
}

impl Drop for PortForward {
    fn drop(&mut self) {
        if let Some((keep, thread)) = self.renewing.take() {
            drop(keep);
            _ = thread.join();
        }
    }
}

fn lease(router: &Gateway, mut local: SocketAddr) -> Result<(), AddPortError> {
    if local.ip().is_unspecified()
        && let IpAddr::V4(router) = router.addr.ip()
        && let Some(lan) = Lan::all().iter().find(|lan| lan.has(router))
    {
        local = (lan.own_address, local.port()).into();
    }
    let ask = |seconds| router.add_port(UDP, local.port(), local, seconds, "cub3d");
    match ask(LEASE_SECONDS) {
        Err(AddPortError::OnlyPermanentLeasesSupported) => ask(0),
        outcome => outcome,
    }
}
