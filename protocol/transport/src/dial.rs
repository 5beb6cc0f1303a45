//! The client's way to a server.

use crate::link::explain;
use crate::networks::is_private;
use crate::tuning::{self, HANDSHAKE_TIMEOUT};
use crate::{Faults, Identity, KnownServers, Link, Relay, ServerAddress, tls};
use cub3d_protocol::{Goodbye, Hash};
use quinn::{ClientConfig, Connection, ConnectionError, Side, TransportErrorCode};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// How to tell that the server is the one that was meant. An address with a fingerprint is
/// held to that as well.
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
        let mut failure = Goodbye::accidental(format!("{} has no address", self.address));
        for address in self.address.resolve().await?.into_iter().take(2) {
            match self.connect_persistently(address).await {
                Ok(connection) => return self.verify(connection, address).await,
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    /// A handshake that loses a few packets backs off for longer than a fresh one takes.
    async fn connect_persistently(&self, server: SocketAddr) -> Result<Connection, Goodbye> {
        let second_try = async {
            tokio::time::sleep(HANDSHAKE_TIMEOUT / 2).await;
            self.connect(server).await
        };
        tokio::select! {
            first = self.connect(server) => first,
            second = second_try => second,
        }
    }

    async fn connect(&self, server: SocketAddr) -> Result<Connection, Goodbye> {
        let failed = |cause: &dyn std::fmt::Display| {
            Goodbye::accidental(format!("cannot reach {}: {cause}", self.address))
        };
        let relay = (self.faults != Faults::default()).then(|| Relay::start(server, self.faults));
        let relay = relay.transpose().map_err(|error| failed(&error))?;
        let next_hop = relay.as_ref().map_or(server, Relay::address);
        let endpoint =
            tuning::endpoint(local_address_for(next_hop), None).map_err(|e| failed(&e))?;
        let mut config = ClientConfig::new(tls::client(&self.identity));
        config.transport_config(tuning::transport(Side::Client));
        let connecting =
            endpoint.connect_with(config, next_hop, tls::NAME).map_err(|e| failed(&e))?;
        let connection = match tokio::time::timeout(HANDSHAKE_TIMEOUT, connecting).await {
            Err(_) => return Err(self.silence(server.ip())),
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
        let verdict = self.judge(key, server.ip());
        // Our own words may hold a long path, and are not cut as the other side's are.
        verdict.map_err(|reason| Goodbye { reason, accidental: false })?;
        let stream = connection.open_bi().await.map_err(explain)?;
        Ok(Link::new(connection, stream))
    }

    fn judge(&self, key: Hash, server: IpAddr) -> Result<(), String> {
        let Dialer { address, trust, .. } = self;
        let expect = |expected: Hash| match key == expected {
            true => Ok(()),
            false => Err(format!("the key of {address} is {key}, and not the expected {expected}")),
        };
        address.fingerprint().map_or(Ok(()), expect)?;
        match trust {
            Trust::Only(expected) => expect(*expected),
            Trust::FirstUse(known) if !server.is_loopback() => known.admit(address, key),
            _ => Ok(()),
        }
    }

    fn silence(&self, server: IpAddr) -> Goodbye {
        let causes = if server.is_loopback() {
            "check the port, that a server runs on this machine, and that no firewall blocks it"
        } else if is_private(server) {
            "that is a private address, which works only on the host's own network. There, check \
             that the server is running, and that its firewall lets that UDP port in"
        } else {
            "check the address and the port, that the server is running, that its firewall lets \
             that UDP port in, and that its router forwards it"
        };
        Goodbye::accidental(format!("no answer from {}: {causes}", self.address))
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

#[cfg(test)]
mod tests {
    use super::*;

    const FAR: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 7));

    fn dialer(address: &str, trust: &Trust) -> Dialer {
        let (address, trust) = (address.parse().unwrap(), trust.clone());
        Dialer { address, identity: Identity::throwaway(), trust, faults: Faults::default() }
    }

    #[test]
    fn loopback_is_never_remembered() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("known.toml");
        let dialer = dialer("localhost", &Trust::FirstUse(KnownServers::at(path.clone())));
        for key in [b"one", b"two"] {
            assert_eq!(dialer.judge(Hash::of(key), Ipv4Addr::LOCALHOST.into()), Ok(()));
        }
        assert!(!path.exists());
    }

    #[test]
    fn an_invitation_replaces_the_remembered_key_with_its_own_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let trust = Trust::FirstUse(KnownServers::at(folder.path().join("known.toml")));
        let (old, new) = (Hash::of(b"old"), Hash::of(b"new"));
        let (plain, invited) = (dialer("home", &trust), dialer(&format!("home#{new}"), &trust));
        assert_eq!(plain.judge(old, FAR), Ok(()));
        assert!(plain.judge(new, FAR).unwrap_err().contains("has changed"));
        assert!(invited.judge(old, FAR).unwrap_err().contains("not the expected"));
        assert_eq!(invited.judge(new, FAR), Ok(()));
        assert_eq!(plain.judge(new, FAR), Ok(()));
        assert!(plain.judge(old, FAR).is_err());
    }

    #[test]
    fn an_invitation_binds_a_client_that_trusts_anyone() {
        let invited = dialer(&format!("home#{}", Hash::of(b"meant")), &Trust::Anyone);
        assert!(invited.judge(Hash::of(b"other"), Ipv4Addr::LOCALHOST.into()).is_err());
    }

    #[test]
    fn silence_is_explained_by_the_kind_of_address() {
        for (server, cause) in [
            ("127.0.0.1", "on this machine"),
            ("192.168.1.9", "private address"),
            ("fd12:3456:789a:bcde:f012:3456:789a:bcde", "lets that UDP port in"),
            ("192.0.2.7", "router forwards it"),
        ] {
            let reason = dialer(server, &Trust::Anyone).silence(server.parse().unwrap()).reason;
            assert!(reason.contains(cause), "{reason}");
        }
    }
}
