//! A host's stay at its meeting point, which it takes up again whenever that ends.

use super::frame::Ticket;
use super::message::{Ask, PortWish, Tell, channel, out_of_turn};
use super::tunnels::{Guest, Tunnel, Tunnels};
use super::{ALPN, visit};
use crate::handshake::{self, Failure, first_to_answer};
use crate::link::explain;
use crate::{Browsers, Identity, JoinCode, Listing, Outcome, Page, PageUrl, ServerAddress};
use cub3d_protocol::{DisconnectReason, Hello};
use quinn::{Connection, Endpoint};
use std::collections::HashMap;
use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;

/// The pause before another try: after a stay, and after a try that failed.
const SHORT_PAUSE: Duration = Duration::from_secs(1);
const LONG_PAUSE: Duration = Duration::from_secs(3);

/// What a link needs to lead through the meeting point.
#[derive(Clone, Debug)]
pub struct BrowserPort {
    /// Where the page dials.
    pub address: ServerAddress,
    pub page: PageUrl,
}

pub(crate) struct Registration {
    /// The game's own, so that the meeting point sees the address that players must punch at.
    pub endpoint: Endpoint,
    pub tunnels: Arc<Tunnels>,
    pub identity: Identity,
    pub via: ServerAddress,
    /// None keeps the game off the list.
    pub listing: watch::Receiver<Option<Listing>>,
    /// None asks for no port for them.
    pub browsers: Option<Browsers>,
    /// The address with the code, while the host is registered.
    pub outcome: watch::Sender<Outcome<ServerAddress>>,
    pub port_outcome: watch::Sender<Outcome<BrowserPort>>,
}

impl Registration {
    pub async fn run(mut self) {
        loop {
            // These stay open through the pause, for the goodbyes of a server that is stopping.
            let mut tunnels = HashMap::new();
            let Err(reason) = self.stay(&mut tunnels).await;
            if self.listing.has_changed().is_err() {
                return tokio::time::sleep(SHORT_PAUSE).await;
            }
            let failed = Some(Err(reason.text.clone()));
            self.port_outcome.send_replace(Some(Err(reason.text.clone())));
            let before = self.outcome.send_replace(failed.clone());
            if before != failed {
                tracing::warn!("no join code for now: {reason}");
            }
            let was_registered = matches!(before, Some(Ok(_)));
            tokio::time::sleep(if was_registered { SHORT_PAUSE } else { LONG_PAUSE }).await;
        }
    }

    async fn stay(
        &mut self,
        tunnels: &mut HashMap<Ticket, Tunnel>,
    ) -> Result<Infallible, DisconnectReason> {
        let (endpoint, identity) = (self.endpoint.clone(), self.identity.clone());
        let connect = move |relay| connect(endpoint.clone(), identity.clone(), relay);
        let (name, addresses) = (visit::name(&self.via), self.via.resolve().await?);
        let (connection, _) = first_to_answer(&name, &addresses, connect).await?;
        visit::check_key(&self.via, &connection)?;
        let Err(reason) = self.talk(&connection, tunnels).await;
        Err(visit::blame(&self.via, reason))
    }

    async fn talk(
        &mut self,
        connection: &Connection,
        tunnels: &mut HashMap<Ticket, Tunnel>,
    ) -> Result<Infallible, DisconnectReason> {
        let stream = connection.open_bi().await.map_err(explain)?;
        let ((mut writer, mut reader), relay) =
            (channel(connection, stream), connection.remote_address());
        let (browsers, own_page) = match &self.browsers {
            None => (PortWish::No, None),
            Some(Browsers { page: Some(Page::At(url)), .. }) => (PortWish::Yes, Some(url.clone())),
            Some(_) => (PortWish::WithYourPage, None),
        };
        let tell = async {
            loop {
                let listing = self.listing.borrow_and_update().clone().map(Listing::cleaned);
                let protocol = Hello::ours().protocol;
                writer.write(&Ask::Register { protocol, listing, browsers }).await?;
                self.listing.changed().await.map_err(DisconnectReason::deliberate)?;
            }
        };
        let listen = async {
            let Tell::Registered = reader.read().await? else { return Err(out_of_turn()) };
            tracing::info!(via = %self.via, "registered");
            let code = JoinCode::of(self.identity.fingerprint());
            self.outcome.send_replace(Some(Ok(self.via.with_code(code))));
            let open = |ticket, address, guest| {
                self.tunnels.open(ticket, relay, address, guest).map(|tunnel| (ticket, tunnel))
            };
            loop {
                match reader.read().await? {
                    Tell::Meet { ticket, address } => {
                        tunnels.extend(open(ticket, address, Guest::Program));
                    }
                    Tell::Browser { ticket, address } if self.browsers.is_some() => {
                        tunnels.extend(open(ticket, address, Guest::Browser));
                    }
                    Tell::Port { port, page } => {
                        let page = own_page.clone().map(Page::At).or(page);
                        self.port_outcome.send_replace(Some(browser_port(&self.via, port, page)));
                    }
                    Tell::Gone { ticket } => _ = tunnels.remove(&ticket),
                    _ => return Err(out_of_turn()),
                }
            }
        };
        tokio::select!(ended = tell => ended, ended = listen => ended)
    }
}

fn browser_port(
    via: &ServerAddress,
    port: Option<u16>,
    page: Option<Page>,
) -> Result<BrowserPort, String> {
    let no_page = || format!("{} serves no page; name one with --web-url", visit::name(via));
    let page = page.and_then(|page| page.url(via).ok()).ok_or_else(no_page)?;
    let port = port.ok_or_else(|| format!("{} has no port left for browsers", visit::name(via)))?;
    Ok(BrowserPort { address: via.with_port(port), page })
}

async fn connect(
    endpoint: Endpoint,
    identity: Identity,
    relay: SocketAddr,
) -> Result<Connection, Failure> {
    if endpoint.local_addr()?.ip().is_loopback() && !relay.ip().is_loopback() {
        return Err(Failure::Unusable("the game listens on this machine only".into()));
    }
    handshake::connect(&endpoint, relay, &identity, ALPN).await
}
