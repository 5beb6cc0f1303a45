//! The server's door. It keeps out floods, so that the game sees only finished handshakes.

use crate::{Identity, QuicLink, tls, tuning};
use cub3d_protocol::Hash;
use cub3d_protocol::limits::{MAX_PLAYERS, household};
use quinn::{Endpoint, Incoming, ServerConfig, Side};
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Weak};
use std::time::Duration;
use tokio::sync::mpsc;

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

pub struct Listener {
    endpoint: Endpoint,
    arrivals: mpsc::Receiver<Arrival>,
}

impl Listener {
    /// Call this inside a tokio runtime. `[::]` means IPv4 too, or alone where there is no IPv6.
    pub fn bind(address: SocketAddr, identity: &Identity) -> io::Result<Listener> {
        let mut config = ServerConfig::with_crypto(tls::server(identity));
        config
            .transport_config(tuning::transport(Side::Server))
            .max_incoming(MAX_CONNECTIONS)
            .incoming_buffer_size(16 << 10)
            .incoming_buffer_size_total(4 << 20);
        let endpoint = match tuning::endpoint(address, Some(config.clone())) {
            Err(error)
                if address.ip() == Ipv6Addr::UNSPECIFIED
                    && error.kind() != ErrorKind::AddrInUse =>
            {
                tuning::endpoint((Ipv4Addr::UNSPECIFIED, address.port()).into(), Some(config))?
            }
            endpoint => endpoint?,
        };
        let (arrived, arrivals) = mpsc::channel(MAX_CONNECTIONS);
        tokio::spawn(admit(endpoint.clone(), arrived));
        Ok(Listener { endpoint, arrivals })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.endpoint.local_addr()
    }

    pub async fn accept(&mut self) -> Option<Arrival> {
        self.arrivals.recv().await
    }

    /// Disconnects everyone, and gives that a moment to leave.
    pub async fn close(self, reason: &cub3d_protocol::DisconnectReason) {
        self.endpoint.close(u32::from(reason.accidental).into(), reason.text.as_bytes());
        _ = tokio::time::timeout(Duration::from_millis(500), self.endpoint.wait_idle()).await;
    }
}

async fn admit(endpoint: Endpoint, arrived: mpsc::Sender<Arrival>) {
    // Each task holds a token for as long as it counts, so nothing has to be counted back down.
    let handshakes = Arc::new(());
    let mut by_address: HashMap<IpAddr, Weak<()>> = HashMap::new();
    while let Some(incoming) = endpoint.accept().await {
        let address = incoming.remote_address().ip().to_canonical();
        let token = by_address.get(&household(address)).and_then(Weak::upgrade).unwrap_or_default();
        let crowded =
            !address.is_loopback() && Arc::strong_count(&token) > MAX_CONNECTIONS_PER_ADDRESS;
        let busy = Arc::strong_count(&handshakes) > HANDSHAKES_BEFORE_VALIDATION;
        if busy && !incoming.remote_address_validated() {
            _ = incoming.retry();
        } else if crowded || endpoint.open_connections() >= MAX_CONNECTIONS {
            incoming.refuse();
        } else {
            by_address.retain(|_, token| token.strong_count() > 0);
            by_address.insert(household(address), Arc::downgrade(&token));
            tokio::spawn(serve(incoming, arrived.clone(), handshakes.clone(), token));
        }
    }
}

async fn serve(
    incoming: Incoming,
    arrived: mpsc::Sender<Arrival>,
    handshake_token: Arc<()>,
    _address_token: Arc<()>,
) -> Option<()> {
    let handshake = async {
        let connection = incoming.await.ok()?;
        let stream = connection.accept_bi().await.ok()?;
        Some((tls::peer_fingerprint(&connection)?, connection, stream))
    };
    let (key, connection, (send, receive)) =
        tokio::time::timeout(HANDSHAKE_TIMEOUT, handshake).await.ok()??;
    drop(handshake_token);
    let link = QuicLink::new(connection.clone(), send, receive);
    arrived.send(Arrival { link, key }).await.ok()?;
    connection.closed().await;
    Some(())
}
