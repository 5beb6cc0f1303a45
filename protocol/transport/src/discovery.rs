//! Finding servers on the LAN. A client broadcasts a question over IPv4, and each server answers.
//!
//! Both are JSON, so that other versions can be listed too. Nothing here is signed: an answer
//! only suggests an address, and the server's key is checked on joining as always.

use crate::address::Lan;
use cub3d_protocol::{Hello, plain_text};
use serde::{Deserialize, Serialize};
use socket2::{Domain, Socket, Type};
use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tokio::sync::mpsc;

/// All the servers on one machine share it.
pub const DISCOVERY_PORT: u16 = 14242;
/// A question is padded to this, and no answer is longer, so a forged sender gains nothing.
const PACKET_BYTES: usize = 1_024;
/// The longest text in a listing. Longer ones are cut.
pub const MAX_LISTED_CHARS: usize = 60;

/// What a server says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub name: String,
    pub map: String,
    pub mode: String,
    pub players: u16,
    pub max_players: u16,
    pub has_password: bool,
}

#[derive(Serialize, Deserialize)]
struct Ask {
    /// Random, and repeated in the answer.
    cub3d: u32,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    cub3d: u32,
    /// Random, and the same on each of the server's networks.
    server: u32,
    port: u16,
    protocol: u16,
    listing: Listing,
}

impl Listing {
    pub(crate) fn cleaned(self) -> Listing {
        let clean = |text: &str| plain_text(text, MAX_LISTED_CHARS);
        Listing { name: clean(&self.name), map: clean(&self.map), mode: clean(&self.mode), ..self }
    }
}

/// A client asks once a second, and asks again if it is passed over.
const MAX_ANSWERS_A_SECOND: usize = 100;

/// The server's side: it answers its neighbours, and nobody else.
pub struct Beacon {
    questions: mpsc::Receiver<Query>,
    /// Answers leave from the address that players can dial.
    mouth: Option<UdpSocket>,
    id: u32,
    port: u16,
}

pub struct Query {
    asker: SocketAddr,
    token: u32,
}

impl Beacon {
    /// Answers searches for the server on `listen`. Call this inside a tokio runtime.
    /// A beacon opens no port for a server on loopback, or on one IPv6 address.
    pub fn start(listen: SocketAddr) -> Beacon {
        let (asked, questions) = mpsc::channel(MAX_ANSWERS_A_SECOND);
        let own_address = match listen.ip().to_canonical() {
            IpAddr::V4(ip) => Some(ip).filter(|ip| !ip.is_loopback()),
            IpAddr::V6(ip) => ip.is_unspecified().then_some(Ipv4Addr::UNSPECIFIED),
        };
        let mouth = own_address.and_then(|own_address| {
            let (ear, mouth) = open(own_address)
                .inspect_err(|error| {
                    tracing::warn!("not listed on the LAN: UDP port {DISCOVERY_PORT}: {error}")
                })
                .ok()?;
            tokio::spawn(hear(ear, own_address, asked));
            Some(mouth)
        });
        Beacon { questions, mouth, id: rand::random(), port: listen.port() }
    }

    /// The next query, or none if there never will be one.
    pub async fn query(&mut self) -> Option<Query> {
        self.questions.recv().await
    }

    pub fn answer(&self, Query { asker, token }: Query, listing: Listing) {
        let (protocol, listing) = (Hello::ours().protocol, listing.cleaned());
        let answer = Answer { cub3d: token, server: self.id, port: self.port, protocol, listing };
        if let (Some(mouth), Ok(bytes)) = (&self.mouth, serde_json::to_vec(&answer)) {
            _ = mouth.send_to(&bytes, asker);
        }
    }
}

fn open(own_address: Ipv4Addr) -> io::Result<(tokio::net::UdpSocket, UdpSocket)> {
    let ear = Socket::new(Domain::IPV4, Type::DGRAM, None)?;
    ear.set_reuse_address(true)?;
    #[cfg(target_os = "macos")]
    ear.set_reuse_port(true)?;
    ear.set_nonblocking(true)?;
    // Only a socket on every interface hears broadcasts.
    ear.bind(&SocketAddr::from((Ipv4Addr::UNSPECIFIED, DISCOVERY_PORT)).into())?;
    let mouth = UdpSocket::bind((own_address, 0))?;
    mouth.set_nonblocking(true)?;
    Ok((tokio::net::UdpSocket::from_std(ear.into())?, mouth))
}

async fn hear(ear: tokio::net::UdpSocket, own_address: Ipv4Addr, asked: mpsc::Sender<Query>) {
    let mut packet = [0; PACKET_BYTES];
    let (mut lans, mut budget, mut renewal) = (Vec::new(), 0, Instant::now());
    while !asked.is_closed() {
        let Ok((PACKET_BYTES, SocketAddr::V4(asker))) = ear.recv_from(&mut packet).await else {
            continue;
        };
        if Instant::now() >= renewal {
            lans = Lan::all();
            lans.retain(|lan| own_address.is_unspecified() || lan.own_address == own_address);
            (budget, renewal) = (MAX_ANSWERS_A_SECOND, Instant::now() + Duration::from_secs(1));
        }
        if budget > 0
            && lans.iter().any(|lan| lan.has(*asker.ip()))
            && let Ok(Ask { cub3d: token }) = serde_json::from_slice(&packet)
        {
            budget -= 1;
            _ = asked.try_send(Query { asker: asker.into(), token });
        }
    }
}

const ASKING_INTERVAL: Duration = Duration::from_secs(1);
/// A server that has missed three questions is gone.
const MEMORY: Duration = Duration::from_millis(3_500);
/// Further servers are not listed.
const MAX_SERVERS: usize = 256;

/// The client's side. It has a thread, so that a ping does not include the wait for a frame.
#[derive(Clone, Debug)]
pub struct FoundServer {
    pub address: SocketAddr,
    pub listing: Listing,
    pub ping: Duration,
    /// Whether it speaks this program's protocol.
    pub is_compatible: bool,
    heard: Instant,
}

/// A search that goes on until it is dropped.
pub struct Discovery(Arc<Found>);

#[derive(Default)]
struct Found(Mutex<BTreeMap<u32, FoundServer>>);

/// Starts to broadcast on every network that this machine is on.
pub fn discover() -> io::Result<Discovery> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.set_broadcast(true)?;
    let found = Arc::new(Found::default());
    let wanted = Arc::downgrade(&found);
    std::thread::Builder::new().name("discovery".into()).spawn(move || {
        while let Some(found) = wanted.upgrade() {
            found.ask_round(&socket);
        }
    })?;
    Ok(Discovery(found))
}

impl Discovery {
    /// The servers that have answered lately, by name. This never waits for the network.
    pub fn servers(&self) -> Vec<FoundServer> {
        let mut servers: Vec<_> = self.0.servers().values().cloned().collect();
        servers.sort_by(|a, b| (&a.listing.name, a.address).cmp(&(&b.listing.name, b.address)));
        servers
    }
}

impl Found {
    fn servers(&self) -> MutexGuard<'_, BTreeMap<u32, FoundServer>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ask_round(&self, socket: &UdpSocket) {
        self.servers().retain(|_, server| server.heard.elapsed() < MEMORY);
        let (token, lans) = (rand::random(), Lan::all());
        let mut packet = serde_json::to_vec(&Ask { cub3d: token }).expect("a number is JSON");
        packet.resize(PACKET_BYTES, b' ');
        let asked = Instant::now();
        for lan in lans {
            _ = socket.send_to(&packet, (lan.broadcast_address(), DISCOVERY_PORT));
        }
        while let Some(left) = ASKING_INTERVAL.checked_sub(asked.elapsed())
            && socket.set_read_timeout(Some(left)).is_ok()
        {
            if let Ok((length, sender)) = socket.recv_from(&mut packet)
                && let Ok(answer) = serde_json::from_slice::<Answer>(&packet[..length])
                && answer.cub3d == token
            {
                self.note(answer, sender, asked.elapsed());
            }
        }
    }

    fn note(&self, answer: Answer, sender: SocketAddr, ping: Duration) {
        let address = SocketAddr::new(sender.ip(), answer.port);
        let mut servers = self.servers();
        // A server on several of our networks keeps the address that was heard first.
        let has_room = servers.len() < MAX_SERVERS;
        if servers.get(&answer.server).map_or(has_room, |known| known.address == address) {
            let (listing, heard) = (answer.listing.cleaned(), Instant::now());
            let is_compatible = answer.protocol == Hello::ours().protocol;
            let server = FoundServer { address, listing, ping, is_compatible, heard };
            servers.insert(answer.server, server);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_answer_is_no_longer_than_a_question() {
        let (text, most) = ("\u{10FFFF}".repeat(1_000), u16::MAX);
        let (name, map, mode) = (text.clone(), text.clone(), text);
        let listing =
            Listing { name, map, mode, players: most, max_players: most, has_password: false };
        let (cub3d, server, listing) = (u32::MAX, u32::MAX, listing.cleaned());
        let answer = Answer { cub3d, server, port: most, protocol: most, listing };
        assert!(serde_json::to_vec(&answer).unwrap().len() <= PACKET_BYTES);
    }
}
