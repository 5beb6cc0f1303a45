//! The client's way to a server.

use crate::link::explain;
use crate::tuning::{self, HANDSHAKE_TIMEOUT};
use crate::{Faults, Identity, KnownServers, Link, Relay, ServerAddress, tls};
use cub3d_protocol::{Goodbye, Hash};
use quinn::{ClientConfig, Connection, ConnectionError, Side, TransportErrorCode};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// How to tell that the server is the one that was meant.
#[derive(Clone, Debug)]
pub enum Trust {
    /// Its fingerprint is known already.
    Only(Hash),
    /// Loopback is never remembered, since many servers come and go there.
    FirstUse(KnownServers),
    /// For a client that has nothing to lose, such as a bot.
    Anyone,
}

#[derive(Clone)]
pub struct Dialer {
    pub address: ServerAddress,
    pub identity: Identity,
    pub trust: Trust,
    pub faults: Faults,
}

impl Dialer {
    pub async fn dial(&self) -> Result<Link, Goodbye> {
        let mut failure = self.silence();
        for address in self.address.resolve().await?.into_iter().take(2) {
            match self.connect(address).await {
                Ok(connection) => return self.verify(connection, address).await,
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    async fn connect(&self, server: SocketAddr) -> Result<Connection, Goodbye> {
        let failed = |cause: &dyn std::fmt::Display| {
            Goodbye::accidental(format!("cannot reach {}: {cause}", self.address))
        };
        let relay = (self.faults != Faults::default()).then(|| Relay::start(server, self.faults));
        let relay = relay.transpose().map_err(|error| failed(&error))?;
        let server = relay.as_ref().map_or(server, Relay::address);
        let endpoint = tuning::endpoint(local_address_for(server), None).map_err(|e| failed(&e))?;
        let mut config = ClientConfig::new(tls::client(&self.identity));
        config.transport_config(tuning::transport(Side::Client));
        let connecting =
            endpoint.connect_with(config, server, tls::NAME).map_err(|e| failed(&e))?;
        let connection = match tokio::time::timeout(HANDSHAKE_TIMEOUT, connecting).await {
            Err(_) => return Err(self.silence()),
            Ok(Err(ConnectionError::ConnectionClosed(close)))
                if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                return Err(failed(&"it has too many connections, in all or from your address"));
            }
            Ok(connection) => connection.map_err(|error| failed(&error))?,
        };
        tokio::spawn(async move {
            endpoint.wait_idle().await;
            drop(relay);
        });
        Ok(connection)
    }

    async fn verify(&self, connection: Connection, server: SocketAddr) -> Result<Link, Goodbye> {
        let key = tls::peer_fingerprint(&connection);
        let key = key.ok_or_else(|| Goodbye::deliberate("the server showed no key"))?;
        let verdict = match &self.trust {
            Trust::Only(expected) if key != *expected => Err(format!(
                "the key of {} is {key}, and not the expected {expected}",
                self.address
            )),
            Trust::FirstUse(known) if !server.ip().is_loopback() => known.admit(&self.address, key),
            _ => Ok(()),
        };
        // Our own words may hold a long path, and are not cut as the other side's are.
        verdict.map_err(|reason| Goodbye { reason, accidental: false })?;
        let stream = connection.open_bi().await.map_err(explain)?;
        Ok(Link::new(connection, stream))
    }

    fn silence(&self) -> Goodbye {
        Goodbye::accidental(format!(
            "no answer from {}: check the address and the port, that the server is running, and \
             that its firewall or router lets that UDP port in",
            self.address
        ))
    }
}

/// A game that stays on this machine opens no port to the network.
pub(crate) fn local_address_for(server: SocketAddr) -> SocketAddr {
    let address: IpAddr = match server.ip() {
        IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    (address, 0).into()
}
