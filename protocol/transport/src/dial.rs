//! The client's way to a server.

use crate::address::{is_private, local_address_for};
use crate::link::explain;
use crate::{Faults, Identity, Proxy, QuicLink, ServerAddress, tls, tuning};
use cub3d_protocol::{DisconnectReason, Hash, Packet};
use quinn::{ClientConfig, Connection, ConnectionError, Side, TransportErrorCode};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

/// An address that has not answered by then is given up.
const PATIENCE: Duration = Duration::from_secs(10);
/// A handshake that loses a few packets backs off for longer than a fresh one takes, so this many
/// are started, evenly through that time.
const HANDSHAKES: u32 = 4;
/// Each of a name's addresses has this long before the next is tried as well.
const HEAD_START: Duration = Duration::from_millis(250);
const REDIAL_PAUSE: Duration = Duration::from_millis(500);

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
#[derive(Clone)]
pub enum Trust {
    /// The server's fingerprint is known already.
    Only(Hash),
    /// Loopback is never remembered, since many servers come and go there.
    FirstUse(Arc<RememberKey>),
    /// Any key will do for a client that has nothing to lose, such as a bot.
    Anyone,
}

/// Remembers a server's key, or says why it cannot be that server's.
pub type RememberKey = dyn Fn(&ServerAddress, Hash) -> Result<(), String> + Send + Sync;

#[derive(Clone)]
pub struct Dialer {
    pub address: ServerAddress,
    pub identity: Identity,
    pub trust: Trust,
    pub faults: Faults,
}

/// A client's link, which can be dialled again.
pub struct DialedLink {
    dialer: Dialer,
    runtime: Handle,
    answer: oneshot::Receiver<Result<QuicLink, DisconnectReason>>,
    link: Option<QuicLink>,
}

impl cub3d_protocol::Link for DialedLink {
    fn poll(&mut self) -> Option<Packet> {
        if self.link.is_none() {
            match self.answer.try_recv().ok()? {
                Ok(link) => self.link = Some(link),
                Err(reason) => return Some(Packet::Disconnect(reason)),
            }
        }
        self.link.as_mut()?.poll()
    }

    fn send(&mut self, packet: Packet) {
        if let Some(link) = &self.link {
            link.send(packet);
        }
    }

    fn round_trip(&self) -> Option<Duration> {
        self.link.as_ref().map(QuicLink::round_trip)
    }

    fn redial(&mut self) {
        let runtime = self.runtime.clone();
        let _inside = runtime.enter();
        *self = self.dialer.clone().start_after(REDIAL_PAUSE);
    }

    fn parting_time(&self) -> Duration {
        let Faults { latency_ms, jitter_ms, .. } = self.dialer.faults;
        Duration::from_millis((latency_ms / 2 + jitter_ms + 30).into())
    }
}

impl Dialer {
    /// Call this inside a tokio runtime. It does not wait.
    pub fn start(self) -> DialedLink {
        self.start_after(Duration::ZERO)
    }

    fn start_after(self, pause: Duration) -> DialedLink {
        let (dialer, (answered, answer)) = (self.clone(), oneshot::channel());
        tokio::spawn(async move {
            sleep(pause).await;
            _ = answered.send(dialer.dial().await);
        });
        DialedLink { dialer: self, runtime: Handle::current(), answer, link: None }
    }

    pub async fn dial(&self) -> Result<QuicLink, DisconnectReason> {
        self.dial_any(&self.address.resolve().await?).await
    }

    /// The first address to answer is the one.
    async fn dial_any(&self, addresses: &[SocketAddr]) -> Result<QuicLink, DisconnectReason> {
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
                DisconnectReason::accidental(format!("cannot reach {}: {cause}", self.address))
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
        let proxy = (self.faults != Faults::default()).then(|| Proxy::start(server, self.faults));
        let proxy = proxy.transpose().map_err(|error| unusable(&error))?;
        let next_hop = proxy.as_ref().map_or(server, Proxy::address);
        let endpoint =
            tuning::endpoint(local_address_for(next_hop), None).map_err(|e| unusable(&e))?;
        let mut config = ClientConfig::new(tls::client(&self.identity));
        config.transport_config(tuning::transport(Side::Client));
        let connecting =
            endpoint.connect_with(config, next_hop, tls::NAME).map_err(|e| unusable(&e))?;
        tokio::spawn(async move {
            endpoint.wait_idle().await;
            drop(proxy);
        });
        connecting.await.map_err(|error| match error {
            ConnectionError::TimedOut => Failure::Silence,
            ConnectionError::ConnectionClosed(close)
                if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                Failure::Refusal("it has too many connections, in all or from your address".into())
            }
            error => Failure::Refusal(explain(error).text),
        })
    }

    async fn verify(
        &self,
        connection: Connection,
        server: SocketAddr,
    ) -> Result<QuicLink, DisconnectReason> {
        let key = tls::peer_fingerprint(&connection);
        let key = key.ok_or_else(|| DisconnectReason::deliberate("the server showed no key"))?;
        let verdict = self.judge(key, server.ip());
        // Our own words may hold a long path, and are not cut as the other side's are.
        verdict.map_err(|reason| DisconnectReason { text: reason, accidental: false })?;
        let (send, receive) = connection.open_bi().await.map_err(explain)?;
        Ok(QuicLink::new(connection, send, receive))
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
            Trust::FirstUse(known) if !server.is_loopback() => known(address, key),
            _ => Ok(()),
        }
    }

    fn silence(&self, server: IpAddr) -> DisconnectReason {
        let causes = if server.is_loopback() {
            "check the port, that a server runs on this machine, and that no firewall blocks it"
        } else if is_private(server) {
            "that is a private address, which works only on the host's own network. There, check \
             that the server is running, and that its firewall lets that UDP port in"
        } else {
            "check the address and the port, that the server is running, that its firewall lets \
             that UDP port in, and that its router forwards it"
        };
        DisconnectReason::accidental(format!("no answer from {}: {causes}", self.address))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::net::Ipv4Addr;

    const FAR: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 7));

    fn dialer(address: &str, trust: &Trust) -> Dialer {
        let (address, trust) = (address.parse().unwrap(), trust.clone());
        Dialer { address, identity: Identity::throwaway(), trust, faults: Faults::default() }
    }

    #[test]
    fn loopback_is_never_remembered_and_an_invitation_is_checked_before_any_key_is() {
        let trust = Trust::FirstUse(Arc::new(|_, _| Err("asked to remember".into())));
        let (meant, other) = (Hash::of(b"meant"), Hash::of(b"other"));
        assert_eq!(dialer("localhost", &trust).judge(other, Ipv4Addr::LOCALHOST.into()), Ok(()));
        let invited = dialer(&format!("home#{meant}"), &trust);
        assert!(invited.judge(other, FAR).unwrap_err().contains("not the expected"));
        assert_eq!(invited.judge(meant, FAR).unwrap_err(), "asked to remember");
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
            let reason = dialer(server, &Trust::Anyone).silence(server.parse().unwrap()).text;
            assert!(reason.contains(cause), "{reason}");
        }
    }
}
