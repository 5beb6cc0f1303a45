//! The client's way to a server.

use crate::address::{canonical, local_address_for};
use crate::handshake::{self, first_to_answer};
use crate::link::{Carrier, explain};
use crate::tuning::Peers;
use crate::{Faults, Identity, JoinCode, QuicLink, ServerAddress, meeting, socket, tls, tuning};
use cub3d_protocol::{DisconnectReason, Hash, Packet, Route};
use quinn::{Connection, Endpoint};
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::time::sleep;

const REDIAL_PAUSE: Duration = Duration::from_millis(500);

/// How to tell that the server is the one that was meant. An address with a fingerprint or a
/// code is held to that as well.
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

/// A socket for each kind of address, which all the links that are given a clone of this share.
#[derive(Clone, Default)]
pub struct SharedSocket(Arc<Mutex<[Option<Endpoint>; 2]>>);

impl SharedSocket {
    fn endpoint_for(&self, server: SocketAddr, faults: Faults) -> io::Result<Endpoint> {
        match &mut crate::lock(&self.0)[usize::from(server.is_ipv6())] {
            Some(endpoint) => Ok(endpoint.clone()),
            vacant => Ok(vacant.insert(open(server, faults, Peers::Several)?).clone()),
        }
    }
}

fn open(server: SocketAddr, faults: Faults, peers: Peers) -> io::Result<Endpoint> {
    tuning::endpoint(faults.afflict(socket::open(local_address_for(server))?), peers)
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

    fn route(&self) -> Route {
        self.link.as_ref().map_or(Route::Direct, QuicLink::route)
    }

    fn redial(&mut self) {
        let runtime = self.runtime.clone();
        let _inside = runtime.enter();
        *self = self.dialer.clone().start_after(REDIAL_PAUSE, None);
    }

    fn parting_time(&self) -> Duration {
        let Faults { latency_ms, jitter_ms, .. } = self.dialer.faults;
        Duration::from_millis((latency_ms / 2 + jitter_ms + 30).into())
    }
}

impl Dialer {
    /// Call this inside a tokio runtime. It does not wait.
    pub fn start(self) -> DialedLink {
        self.start_on(None)
    }

    /// A link by a join code has a socket of its own in any case, and so has one that is redialled.
    pub fn start_on(self, socket: Option<SharedSocket>) -> DialedLink {
        self.start_after(Duration::ZERO, socket)
    }

    fn start_after(self, pause: Duration, socket: Option<SharedSocket>) -> DialedLink {
        let (dialer, (answered, answer)) = (self.clone(), oneshot::channel());
        tokio::spawn(async move {
            sleep(pause).await;
            _ = answered.send(dialer.dial_on(socket).await);
        });
        DialedLink { dialer: self, runtime: Handle::current(), answer, link: None }
    }

    pub async fn dial(&self) -> Result<QuicLink, DisconnectReason> {
        self.dial_on(None).await
    }

    async fn dial_on(&self, socket: Option<SharedSocket>) -> Result<QuicLink, DisconnectReason> {
        let Some((code, via)) = self.address.code() else {
            return self.dial_any(&self.address.resolve().await?, socket).await;
        };
        let (connection, route) = meeting::call(&via, code, &self.identity, self.faults).await?;
        let link = self.verify(connection, route).await?;
        tracing::info!("connected {route}");
        Ok(link)
    }

    async fn dial_any(
        &self,
        addresses: &[SocketAddr],
        socket: Option<SharedSocket>,
    ) -> Result<QuicLink, DisconnectReason> {
        let connect = |server| {
            let (Dialer { identity, faults, .. }, socket) = (self.clone(), socket.clone());
            async move {
                let endpoint = match socket {
                    Some(shared) => shared.endpoint_for(server, faults)?,
                    None => open(server, faults, Peers::One)?,
                };
                handshake::connect(&endpoint, server, &identity, tls::NAME).await
            }
        };
        let (connection, _) =
            first_to_answer(&self.address.to_string(), addresses, connect).await?;
        self.verify(connection, Route::Direct).await
    }

    async fn verify(
        &self,
        connection: Connection,
        route: Route,
    ) -> Result<QuicLink, DisconnectReason> {
        let (key, server) = (tls::peer_fingerprint(&connection), connection.remote_address());
        let key = key.ok_or_else(|| DisconnectReason::deliberate("the server showed no key"))?;
        let verdict = self.judge(key, server.ip());
        // Our own words may hold a long path, and are not cut as the other side's are.
        verdict.map_err(|reason| DisconnectReason { text: reason, accidental: false })?;
        let stream = connection.open_bi().await.map_err(explain)?;
        Ok(QuicLink::new(Carrier { connection, session: None }, stream, canonical(server), route))
    }

    fn judge(&self, key: Hash, server: IpAddr) -> Result<(), String> {
        let Dialer { address, trust, .. } = self;
        let expect = |expected: Hash| match key == expected {
            true => Ok(()),
            false => Err(format!("the key of {address} is {key}, and not the expected {expected}")),
        };
        address.fingerprint().map_or(Ok(()), expect)?;
        match trust {
            _ if address.code().is_some_and(|(code, _)| code != JoinCode::of(key)) => {
                Err("the meeting point led to an impostor: its key is not the one in the join code"
                    .into())
            }
            Trust::Only(expected) => expect(*expected),
            // A code vouches for the key by itself, so there is nothing to remember.
            _ if address.code().is_some() => Ok(()),
            Trust::FirstUse(known) if !server.is_loopback() => known(address, key),
            _ => Ok(()),
        }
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

    #[test]
    fn a_code_admits_its_own_key_alone_and_nothing_is_remembered() {
        let trust = Trust::FirstUse(Arc::new(|_, _| Err("asked to remember".into())));
        let address = format!("{}@meet", JoinCode::of(Hash::of(b"meant")));
        for trust in [trust, Trust::Anyone] {
            let judge = |key: &[u8]| dialer(&address, &trust).judge(Hash::of(key), FAR);
            assert_eq!(judge(b"meant"), Ok(()));
            assert!(judge(b"other").unwrap_err().contains("impostor"));
        }
    }

    #[tokio::test]
    async fn the_last_of_a_names_addresses_is_reached_though_the_others_are_silent() {
        let anywhere = SocketAddr::from((Ipv4Addr::LOCALHOST, 0));
        let listener =
            crate::Listener::bind(anywhere, &Identity::throwaway(), Default::default(), None)
                .unwrap();
        let deaf = [(); 3].map(|()| std::net::UdpSocket::bind(anywhere).unwrap());
        let mut addresses = deaf.each_ref().map(|it| it.local_addr().unwrap()).to_vec();
        addresses.push(listener.address().unwrap());
        let link = dialer("home", &Trust::Anyone).dial_any(&addresses, None).await.unwrap();
        assert_eq!(link.address(), addresses[3]);
    }
}
