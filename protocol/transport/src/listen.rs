//! The server's door. It keeps out floods, so that the game sees only finished handshakes.

use crate::address::canonical;
use crate::layer::{Path, Socket};
use crate::link::close;
use crate::meeting::{self, MAX_VISITORS, MeetingPoint, Registration, Tunnels};
use crate::tuning::Peers;
use crate::{Identity, Listing, Outcome, QuicLink, RelayLoad, ServerAddress, socket, tls, tuning};
use cub3d_protocol::limits::{MAX_PLAYERS, household};
use cub3d_protocol::{DisconnectReason, Hash, Route};
use quinn::{Endpoint, Incoming, ServerConfig, Side};
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Weak};
use std::time::Duration;
use tokio::sync::{Semaphore, mpsc, watch};

/// More than there can be players, so that a full server can still say that it is full.
const MAX_CONNECTIONS: usize = MAX_PLAYERS + 256;
/// The most connections from one IPv4 address or IPv6 /64, loopback aside.
const MAX_CONNECTIONS_PER_ADDRESS: usize = 32;
/// With this many handshakes under way, a client must first prove its address.
const HANDSHAKES_BEFORE_VALIDATION: usize = 8;
/// The time from a client's first packet to its first message. Each loss costs seconds.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(20);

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
    listing: watch::Sender<Option<Listing>>,
    join_code: Option<watch::Receiver<Outcome<ServerAddress>>>,
}

/// What the tasks that let connections in have in common.
struct Door {
    arrived: mpsc::Sender<Arrival>,
    tunnels: Option<Arc<Tunnels>>,
    meeting_point: Option<MeetingPoint>,
    /// Visitors have places of their own, so that they never crowd players out.
    visitor_places: Semaphore,
}

impl Listener {
    /// Call this inside a tokio runtime. `[::]` means IPv4 too, or alone where there is no IPv6.
    pub fn bind(
        address: SocketAddr,
        identity: &Identity,
        meeting: Meeting,
    ) -> io::Result<Listener> {
        let Meeting { is_relay, via } = meeting;
        let protocols = if is_relay { &[tls::NAME, meeting::ALPN][..] } else { &[tls::NAME] };
        let mut config = ServerConfig::with_crypto(tls::server(identity, protocols));
        config
            .transport_config(tuning::transport(Side::Server))
            .max_incoming(MAX_CONNECTIONS)
            .incoming_buffer_size(16 << 10)
            .incoming_buffer_size_total(4 << 20);
        let (socket, meeting_point) = match open(address, is_relay) {
            Err(error)
                if address.ip() == Ipv6Addr::UNSPECIFIED
                    && error.kind() != ErrorKind::AddrInUse =>
            {
                open((Ipv4Addr::UNSPECIFIED, address.port()).into(), is_relay)?
            }
            opened => opened?,
        };
        let (socket, tunnels) = match via {
            Some(_) => Tunnels::over(socket).map(|(socket, tunnels)| (socket, Some(tunnels)))?,
            None => (socket, None),
        };
        let endpoint = tuning::endpoint(socket, Peers::Clients(config))?;
        let listing = watch::Sender::new(None);
        let join_code = via.zip(tunnels.clone()).map(|(via, tunnels)| {
            let (outcome, join_code) = watch::channel(None);
            let (endpoint, identity, listing) =
                (endpoint.clone(), identity.clone(), listing.subscribe());
            tokio::spawn(Registration { endpoint, tunnels, identity, via, listing, outcome }.run());
            join_code
        });
        let (arrived, arrivals) = mpsc::channel(MAX_CONNECTIONS);
        let visitor_places = Semaphore::new(MAX_VISITORS);
        let door = Arc::new(Door { arrived, tunnels, meeting_point, visitor_places });
        tokio::spawn(admit(endpoint.clone(), door.clone()));
        Ok(Listener { endpoint, arrivals, door, listing, join_code })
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
        drop(self.listing);
        self.endpoint.close(u32::from(reason.accidental).into(), reason.text.as_bytes());
        _ = tokio::time::timeout(Duration::from_millis(500), self.endpoint.wait_idle()).await;
    }
}

fn open(address: SocketAddr, is_relay: bool) -> io::Result<(Socket, Option<MeetingPoint>)> {
    match is_relay {
        true => MeetingPoint::bind(address).map(|(socket, point)| (socket, Some(point))),
        false => Ok((socket::open(address)?, None)),
    }
}

async fn admit(endpoint: Endpoint, door: Arc<Door>) {
    // Each task holds a token for as long as it counts, so nothing has to be counted back down.
    let handshakes = Arc::new(());
    let mut by_address: HashMap<IpAddr, Weak<()>> = HashMap::new();
    while let Some(incoming) = endpoint.accept().await {
        let Some(origin) = door.origin(incoming.remote_address()) else {
            incoming.ignore();
            continue;
        };
        let address = origin.0.ip();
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
            tokio::spawn(door.clone().serve(incoming, origin, handshakes.clone(), token));
        }
    }
}

impl Door {
    /// The address that a connection counts under. None for a tunnel that has closed.
    fn origin(&self, remote: SocketAddr) -> Option<(SocketAddr, Route)> {
        match Tunnels::is_stand_in(remote) {
            true => Some((self.tunnels.as_ref()?.player_behind(remote)?, Route::Relayed)),
            false => Some((canonical(remote), Route::Direct)),
        }
    }

    async fn serve(
        self: Arc<Self>,
        incoming: Incoming,
        (address, route): (SocketAddr, Route),
        handshake_token: Arc<()>,
        _address_token: Arc<()>,
    ) -> Option<()> {
        let path = Path { remote: incoming.remote_address(), local_ip: incoming.local_ip() };
        let handshake = async {
            let connection = incoming.await.ok()?;
            let stream = connection.accept_bi().await.ok()?;
            Some((tls::peer_fingerprint(&connection)?, connection, stream))
        };
        let (key, connection, stream) =
            tokio::time::timeout(HANDSHAKE_TIMEOUT, handshake).await.ok()??;
        drop(handshake_token);
        if tls::speaks(&connection, meeting::ALPN) {
            // A meeting point must see an address for itself, and not through another's tunnel.
            let point = self.meeting_point.as_ref().filter(|_| route == Route::Direct)?;
            match self.visitor_places.try_acquire() {
                Ok(_place) => point.serve((connection, stream), path, key).await,
                Err(_) => close(&connection, &DisconnectReason::accidental("it is full")),
            }
        } else {
            let link = QuicLink::new(connection.clone(), stream, address, route);
            self.arrived.send(Arrival { link, key }).await.ok()?;
            connection.closed().await;
        }
        Some(())
    }
}
