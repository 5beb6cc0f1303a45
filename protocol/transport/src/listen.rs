//! The server's door. It keeps out floods, so that the game sees only finished handshakes.

use crate::address::canonical;
use crate::layer::{Path, Socket};
use crate::link::{Carrier, close};
use crate::lock;
use crate::meeting::{self, BrowserPort, Guest, MAX_VISITORS, MeetingPoint, Registration, Tunnels};
use crate::threads::Lanes;
use crate::tuning::Peers;
use crate::web::{self, Browsers, Page, Session, demand_proof};
use crate::{Identity, Listing, Outcome, QuicLink, RelayLoad, ServerAddress, socket, tls, tuning};
use cub3d_protocol::limits::{MAX_PLAYERS, household};
use cub3d_protocol::{DisconnectReason, Hash, Route};
use quinn::crypto::rustls::QuicServerConfig;
use quinn::{Connecting, Connection, Endpoint, Incoming, ServerConfig, Side, TransportConfig};
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;
use tokio::sync::{Semaphore, mpsc, watch};
use tokio::time::{Instant, timeout, timeout_at};

/// More than there can be players, so that a full server can still say that it is full.
const MAX_CONNECTIONS: usize = MAX_PLAYERS + 256;
/// The most connections from one IPv4 address or IPv6 /64, loopback aside.
const MAX_CONNECTIONS_PER_ADDRESS: usize = 32;
/// With this many handshakes under way, a client must first prove its address.
const HANDSHAKES_BEFORE_VALIDATION: usize = 8;
/// The time from a client's first packet to its first message. Each loss costs seconds.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(20);
/// How long a server that stops waits for its goodbyes to leave: first browsers', then the others'.
const PARTING_TIME: Duration = Duration::from_millis(500);

pub struct Arrival {
    pub link: QuicLink,
    /// The fingerprint of the key that the client proved.
    pub key: Hash,
}

/// What a server has to do with meeting points.
#[derive(Clone, Debug, Default)]
pub struct Meeting {
    /// Whether it is one.
    pub is_relay: bool,
    /// The one that it registers at.
    pub via: Option<ServerAddress>,
}

pub struct Listener {
    endpoint: Endpoint,
    arrivals: mpsc::Receiver<Arrival>,
    door: Arc<Door>,
    lanes: Arc<Mutex<Lanes>>,
    listing: watch::Sender<Option<Listing>>,
    join_code: Option<watch::Receiver<Outcome<ServerAddress>>>,
    browser_port: Option<watch::Receiver<Outcome<BrowserPort>>>,
}

/// What the tasks that let connections in have in common.
struct Door {
    arrived: mpsc::Sender<Arrival>,
    tunnels: Option<Arc<Tunnels>>,
    meeting_point: Option<MeetingPoint>,
    /// Visitors have places of their own, so that they never crowd players out.
    visitor_places: Semaphore,
    fingerprint: Hash,
    /// With the settings for those that come through a meeting point.
    browsers: Option<(Browsers, Arc<ServerConfig>)>,
    /// Set when the server stops. Each browser's session holds a receiver.
    farewell: watch::Sender<Option<DisconnectReason>>,
}

/// Where a connection comes from.
#[derive(Clone, Copy)]
struct Origin {
    /// The address that it counts under.
    address: SocketAddr,
    /// None if it is direct.
    tunnel: Option<Guest>,
}

impl Listener {
    /// Call this inside a tokio runtime. `[::]` means IPv4 too, or alone where there is no IPv6.
    pub fn bind(
        address: SocketAddr,
        identity: &Identity,
        meeting: Meeting,
        browsers: Option<Browsers>,
    ) -> io::Result<Listener> {
        let Meeting { is_relay, via } = meeting;
        let protocols = if is_relay { &[tls::NAME, meeting::ALPN][..] } else { &[tls::NAME] };
        let direct = browsers.as_ref().filter(|it| it.is_direct).map(|it| it.certificates.clone());
        let transport = Arc::new(match browsers {
            Some(_) => tuning::transport_with_browsers(),
            None => tuning::transport(Side::Server),
        });
        let config = server_config(tls::server(identity, protocols, direct), &transport);
        let page = browsers.as_ref().and_then(|it| it.page.clone());
        let open = |address| open(address, is_relay, page.clone());
        let (socket, meeting_point) = match open(address) {
            Err(error)
                if address.ip() == Ipv6Addr::UNSPECIFIED
                    && error.kind() != ErrorKind::AddrInUse =>
            {
                open((Ipv4Addr::UNSPECIFIED, address.port()).into())?
            }
            opened => opened?,
        };
        let (socket, tunnels) = match via {
            Some(_) => Tunnels::over(socket).map(|(socket, tunnels)| (socket, Some(tunnels)))?,
            None => (socket, None),
        };
        let endpoint = tuning::endpoint(socket, Peers::Clients(config))?;
        let listing = watch::Sender::new(None);
        let (outcome, port_outcome) = (watch::Sender::new(None), watch::Sender::new(None));
        let join_code = via.is_some().then(|| outcome.subscribe());
        let browser_port = (via.is_some() && browsers.is_some()).then(|| port_outcome.subscribe());
        if let Some((via, tunnels)) = via.zip(tunnels.clone()) {
            let registration = Registration {
                endpoint: endpoint.clone(),
                tunnels,
                identity: identity.clone(),
                via,
                listing: listing.subscribe(),
                browsers: browsers.clone(),
                outcome,
                port_outcome,
            };
            tokio::spawn(registration.run());
        }
        let (arrived, arrivals) = mpsc::channel(MAX_CONNECTIONS);
        let door = Arc::new(Door {
            arrived,
            tunnels,
            meeting_point,
            visitor_places: Semaphore::new(MAX_VISITORS),
            fingerprint: identity.fingerprint(),
            browsers: browsers.map(|browsers| {
                let tls = tls::server_for_browsers(browsers.certificates.clone());
                (browsers, Arc::new(server_config(tls, &transport)))
            }),
            farewell: watch::Sender::new(None),
        });
        let lanes = Arc::<Mutex<Lanes>>::default();
        tokio::spawn(admit(endpoint.clone(), door.clone(), lanes.clone()));
        Ok(Listener { endpoint, arrivals, door, lanes, listing, join_code, browser_port })
    }

    /// Lets a crowd's connections run on up to this many further threads.
    pub fn allow_threads(&self, further: usize) {
        lock(&self.lanes).most = further;
    }

    /// The share of the time since the last call for which the busiest of those was at work.
    pub fn take_load(&self) -> f64 {
        lock(&self.lanes).take_highest_load()
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.endpoint.local_addr()
    }

    pub async fn accept(&mut self) -> Option<Arrival> {
        self.arrivals.recv().await
    }

    /// How the registration stands. None if there is no meeting point to register at.
    pub fn join_code(&self) -> Option<watch::Receiver<Outcome<ServerAddress>>> {
        self.join_code.clone()
    }

    /// How the meeting point's port for browsers stands. None unless one is asked for.
    pub fn browser_port(&self) -> Option<watch::Receiver<Outcome<BrowserPort>>> {
        self.browser_port.clone()
    }

    /// Has the meeting point list the game. Until this is called, it is told nothing of it.
    pub fn publish(&self, listing: Listing) {
        self.listing.send_if_modified(|told| told.replace(listing) != *told);
    }

    /// None unless this is a meeting point.
    pub fn relay_load(&self) -> Option<RelayLoad> {
        self.door.meeting_point.as_ref().map(MeetingPoint::load)
    }

    /// Disconnects everyone, and gives that a moment to leave.
    pub async fn close(self, reason: &DisconnectReason) {
        self.door.farewell.send_replace(Some(reason.clone()));
        _ = timeout(PARTING_TIME, self.door.farewell.closed()).await;
        drop(self.listing);
        self.endpoint.close(u32::from(reason.accidental).into(), reason.text.as_bytes());
        _ = timeout(PARTING_TIME, self.endpoint.wait_idle()).await;
    }
}

fn server_config(tls: Arc<QuicServerConfig>, transport: &Arc<TransportConfig>) -> ServerConfig {
    let mut config = ServerConfig::with_crypto(tls);
    config
        .transport_config(transport.clone())
        .max_incoming(MAX_CONNECTIONS)
        .incoming_buffer_size(16 << 10)
        .incoming_buffer_size_total(4 << 20);
    config
}

fn open(
    address: SocketAddr,
    is_relay: bool,
    page: Option<Page>,
) -> io::Result<(Socket, Option<MeetingPoint>)> {
    match is_relay {
        true => MeetingPoint::bind(address, page).map(|(socket, point)| (socket, Some(point))),
        false => Ok((socket::open(address)?, None)),
    }
}

async fn admit(endpoint: Endpoint, door: Arc<Door>, lanes: Arc<Mutex<Lanes>>) {
    // Each task holds a token for as long as it counts, so nothing has to be counted back down.
    let handshakes = Arc::new(());
    let mut by_address: HashMap<IpAddr, Weak<()>> = HashMap::new();
    while let Some(incoming) = endpoint.accept().await {
        let Some(origin) = door.origin(incoming.remote_address()) else {
            incoming.ignore();
            continue;
        };
        let address = origin.address.ip();
        let token = by_address.get(&household(address)).and_then(Weak::upgrade).unwrap_or_default();
        let crowded =
            !address.is_loopback() && Arc::strong_count(&token) > MAX_CONNECTIONS_PER_ADDRESS;
        let busy = Arc::strong_count(&handshakes) > HANDSHAKES_BEFORE_VALIDATION;
        let visitors = MAX_VISITORS - door.visitor_places.available_permits();
        // A handshake's answer is longer than its first packet, and a retry is shorter. So a meeting
        // point, whose address is widely known, is of no use for flooding somebody else.
        if (busy || door.meeting_point.is_some()) && !incoming.remote_address_validated() {
            _ = incoming.retry();
        } else if crowded || endpoint.open_connections() >= MAX_CONNECTIONS + visitors {
            incoming.refuse();
        } else {
            by_address.retain(|_, token| token.strong_count() > 0);
            by_address.insert(household(address), Arc::downgrade(&token));
            lock(&lanes).spawn(door.clone().serve(incoming, origin, handshakes.clone(), token));
        }
    }
}

/// A browser asks for nothing until it has our HTTP/3 settings. It gets its connection before the
/// handshake has ended, so that they go out a round trip sooner.
async fn establish(mut connecting: Connecting) -> Option<Connection> {
    let hello = connecting.handshake_data().await.ok()?;
    match tls::settled_on(hello, web::ALPN) {
        true => connecting.into_0rtt().ok().map(|(connection, _)| connection),
        false => connecting.await.ok(),
    }
}

impl Origin {
    fn route(self) -> Route {
        if self.tunnel.is_some() { Route::Relayed } else { Route::Direct }
    }
}

impl Door {
    /// None for a tunnel that has closed.
    fn origin(&self, remote: SocketAddr) -> Option<Origin> {
        if !Tunnels::is_stand_in(remote) {
            return Some(Origin { address: canonical(remote), tunnel: None });
        }
        let (address, guest) = self.tunnels.as_ref()?.player_behind(remote)?;
        Some(Origin { address, tunnel: Some(guest) })
    }

    async fn serve(
        self: Arc<Self>,
        incoming: Incoming,
        origin: Origin,
        handshake_token: Arc<()>,
        _address_token: Arc<()>,
    ) -> Option<()> {
        let path = Path { remote: incoming.remote_address(), local_ip: incoming.local_ip() };
        let deadline = Instant::now() + HANDSHAKE_TIMEOUT;
        let connecting = match origin.tunnel {
            Some(Guest::Browser) => incoming.accept_with(self.browsers.as_ref()?.1.clone()),
            _ => incoming.accept(),
        };
        let connection = timeout_at(deadline, establish(connecting.ok()?)).await.ok()??;
        let arrival = if tls::speaks(&connection, web::ALPN) {
            self.receive_browser(&connection, origin, deadline).await?
        } else {
            let key = tls::peer_fingerprint(&connection)?;
            let stream = timeout_at(deadline, connection.accept_bi()).await.ok()?.ok()?;
            if tls::speaks(&connection, meeting::ALPN) {
                drop(handshake_token);
                // A meeting point must see an address for itself, and not through another's tunnel.
                let point = self.meeting_point.as_ref().filter(|_| origin.tunnel.is_none())?;
                match self.visitor_places.try_acquire() {
                    Ok(_place) => point.serve((connection, stream), path, key).await,
                    Err(_) => close(&connection, &DisconnectReason::accidental("it is full")),
                }
                return Some(());
            }
            let carrier = Carrier { connection: connection.clone(), session: None };
            Arrival { link: QuicLink::new(carrier, stream, origin.address, origin.route()), key }
        };
        drop(handshake_token);
        self.arrived.send(arrival).await.ok()?;
        connection.closed().await;
        Some(())
    }

    async fn receive_browser(
        &self,
        connection: &Connection,
        origin: Origin,
        deadline: Instant,
    ) -> Option<Arrival> {
        let certificates = self.browsers.as_ref()?.0.certificates.borrow().clone();
        let session = Session::accept(connection.clone(), self.farewell.subscribe());
        let (session, mut stream) = timeout_at(deadline, session).await.ok()??;
        let is_relayed = origin.tunnel.is_some();
        let proof = demand_proof(&mut stream, &certificates, self.fingerprint, is_relayed);
        let too_slow = |_| Err(DisconnectReason::accidental("the page took too long to join"));
        match timeout_at(deadline, proof).await.unwrap_or_else(too_slow) {
            Ok(key) => {
                let carrier = Carrier { connection: connection.clone(), session: Some(session) };
                let link = QuicLink::new(carrier, stream, origin.address, origin.route());
                Some(Arrival { link, key })
            }
            Err(reason) => {
                tracing::info!(origin = %origin.address, reason = reason.text, "turned a browser away");
                session.close(&reason);
                connection.closed().await;
                None
            }
        }
    }
}
