//! The client's side. It has a thread, so that a ping does not include the wait for a frame.

use super::{Answer, Ask, DISCOVERY_PORT, Listing, PACKET_BYTES};
use crate::networks::Lan;
use cub3d_protocol::Hello;
use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const ASKING_INTERVAL: Duration = Duration::from_secs(1);
/// A server that has missed three questions is gone.
const MEMORY: Duration = Duration::from_millis(3_500);
/// Further servers are not listed.
const MAX_SERVERS: usize = 256;

#[derive(Clone, Debug)]
#[non_exhaustive]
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
    /// Those that have answered lately, by name. It never waits for the network.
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
