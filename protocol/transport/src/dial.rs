//! The client's way to a server.

use crate::link::explain;
use crate::networks::is_private;
use crate::{Faults, Identity, KnownServers, Link, Relay, ServerAddress, tls, tuning};
use cub3d_protocol::{Goodbye, Hash};
use quinn::{ClientConfig, Connection, ConnectionError, Side, TransportErrorCode};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

/// An address that has not answered by then is given up.
const PATIENCE: Duration = Duration::from_secs(10);
/// A handshake that loses a few packets backs off for longer than a fresh one takes, so this many
/// are started, evenly through that time.
const HANDSHAKES: u32 = 4;
/// Each of a name's addresses has this long before the next is tried as well.
const HEAD_START: Duration = Duration::from_millis(250);

/// Why an address gave no connection, from what tells a player least to what tells most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Failure {
    /// This machine cannot send there, as when it has no IPv6.
    Unusable(String),
    Silence,
    Refusal(String),
}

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
        self.dial_any(&self.address.resolve().await?).await
    }

    /// The first address to answer is the one.
    async fn dial_any(&self, addresses: &[SocketAddr]) -> Result<Link, Goodbye> {
        let mut tries = JoinSet::new();
        for (nth, &server) in (0..).zip(addresses) {
            let dialer = self.clone();
            tries.spawn(async move {
                sleep(HEAD_START * nth).await;
                (dialer.connect_persistently(server).await, server)
            });
        }
        let mut failures = Vec::new();
        while let Some(Ok((outcome, server))) = tries.join_next().await {
            match outcome {
                Ok(connection) => return self.verify(connection, server).await,
                Err(failure) => failures.push(failure),
            }
        }
        let failure = failures.into_iter().max();
        Err(match failure.unwrap_or(Failure::Unusable("it has no address".into())) {
            Failure::Silence => self.silence(addresses[0].ip()),
            Failure::Unusable(cause) | Failure::Refusal(cause) => {
                Goodbye::accidental(format!("cannot reach {}: {cause}", self.address))
            }
        })
    }

    async fn connect_persistently(&self, server: SocketAddr) -> Result<Connection, Failure> {
        let mut handshakes = JoinSet::new();
        for nth in 0..HANDSHAKES {
            let dialer = self.clone();
            handshakes.spawn(async move {
                sleep(PATIENCE * nth / HANDSHAKES).await;
                dialer.connect(server).await
            });
        }
        match timeout(PATIENCE, handshakes.join_next()).await {
            Ok(Some(Ok(outcome))) => outcome,
            _ => Err(Failure::Silence),
        }
    }

    async fn connect(&self, server: SocketAddr) -> Result<Connection, Failure> {
        let unusable = |cause: &dyn std::fmt::Display| Failure::Unusable(cause.to_string());
        let relay = (self.faults != Faults::default()).then(|| Relay::start(server, self.faults));
        let relay = relay.transpose().map_err(|error| unusable(&error))?;
        let next_hop = relay.as_ref().map_or(server, Relay::address);
        let endpoint =
            tuning::endpoint(local_address_for(next_hop), None).map_err(|e| unusable(&e))?;
        let mut config = ClientConfig::new(tls::client(&self.identity));
        config.transport_config(tuning::transport(Side::Client));
        let connecting =
            endpoint.connect_with(config, next_hop, tls::NAME).map_err(|e| unusable(&e))?;
        tokio::spawn(async move {
            endpoint.wait_idle().await;
            drop(relay);
        });
        connecting.await.map_err(|error| match error {
            ConnectionError::TimedOut => Failure::Silence,
            ConnectionError::ConnectionClosed(close)
                if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                Failure::Refusal("it has too many connections, in all or from your address".into())
            }
            error => Failure::Refusal(explain(error).reason),
        })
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

    #[tokio::test]
    async fn the_last_of_a_names_addresses_is_reached_though_the_others_are_silent() {
        let anywhere = SocketAddr::from((Ipv4Addr::LOCALHOST, 0));
        let listener = crate::Listener::bind(anywhere, &Identity::throwaway()).unwrap();
        let deaf = [(); 3].map(|()| std::net::UdpSocket::bind(anywhere).unwrap());
        let mut addresses = deaf.each_ref().map(|it| it.local_addr().unwrap()).to_vec();
        addresses.push(listener.address().unwrap());
        let link = dialer("home", &Trust::Anyone).dial_any(&addresses).await.unwrap();
        assert_eq!(link.address(), addresses[3]);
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
