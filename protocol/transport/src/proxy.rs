//! A bad link that a test can change and meter: a loopback port that passes one client's UDP packets
//! to a server and back, late or not at all.

use crate::address::local_address_for;
use crate::faults::{Faults, MAX_HELD_PACKETS};
use crate::lock;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use tokio::net::UdpSocket;
use tokio::task::JoinHandle;
use tokio::time::Instant;

const IPV4_AND_UDP_HEADER_BYTES: u64 = 28;

/// Bytes offered to a proxy, with their IP and UDP headers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub up: u64,
    pub down: u64,
}

/// How long a packet of so many bytes waits, or None if there is no room for it.
type Queue = Box<dyn FnMut(u64) -> Option<Duration> + Send>;

#[derive(Default)]
pub struct ProxyState {
    /// The server's packets pass through this first. Several proxies may share one.
    pub queue: Option<Queue>,
    pub faults: Faults,
    pub traffic: Traffic,
    /// Moves the proxy to another port toward the server, as a home router may.
    pub change_address: bool,
}

/// Stops when dropped.
pub struct Proxy {
    address: SocketAddr,
    state: Arc<Mutex<ProxyState>>,
    task: JoinHandle<io::Result<()>>,
}

impl Proxy {
    /// Call this inside a tokio runtime.
    pub fn start(server: SocketAddr, faults: Faults) -> io::Result<Proxy> {
        let near = bind((Ipv4Addr::LOCALHOST, 0).into())?;
        let state = Arc::new(Mutex::new(ProxyState { faults, ..ProxyState::default() }));
        let address = near.local_addr()?;
        Ok(Proxy { address, task: tokio::spawn(forward(near, server, state.clone())), state })
    }

    /// What the client should dial.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn state(&self) -> MutexGuard<'_, ProxyState> {
        lock(&self.state)
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.task.abort();
    }
}

fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = std::net::UdpSocket::bind(address)?;
    socket.set_nonblocking(true)?;
    // A download comes in bursts. The system may grant less.
    _ = socket2::SockRef::from(&socket).set_recv_buffer_size(4 << 20);
    UdpSocket::from_std(socket)
}

async fn forward(
    near: UdpSocket,
    server: SocketAddr,
    state: Arc<Mutex<ProxyState>>,
) -> io::Result<()> {
    let mut far = bind(local_address_for(server))?;
    let (mut upward, mut downward) = ([0; 2_048], [0; 2_048]);
    let (mut client, mut rng, mut serial) = (None, Pcg32::seed_from_u64(rand::random()), 0_u64);
    let mut held: BTreeMap<(Instant, u64), (SocketAddr, Vec<u8>)> = BTreeMap::new();
    loop {
        let due = held.first_key_value().map(|((due, _), _)| *due);
        let (to, packet) = tokio::select! {
            Ok((length, from)) = near.recv_from(&mut upward) => {
                client = Some(from);
                (server, &upward[..length])
            }
            Ok(length) = far.recv(&mut downward) => match client {
                Some(client) => (client, &downward[..length]),
                None => continue,
            },
            () = tokio::time::sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                if let Some((_, (to, packet))) = held.pop_first() {
                    _ = if to == server { &far } else { &near }.send_to(&packet, to).await;
                }
                continue;
            }
            else => continue,
        };
        let mut state = lock(&state);
        if std::mem::take(&mut state.change_address) {
            far = bind(local_address_for(server))?;
        }
        let Traffic { up, down } = &mut state.traffic;
        let bytes = packet.len() as u64 + IPV4_AND_UDP_HEADER_BYTES;
        *if to == server { up } else { down } += bytes;
        let queue = state.queue.as_mut().filter(|_| to != server);
        let Some(wait) = queue.map_or(Some(Duration::ZERO), |queue| queue(bytes)) else { continue };
        for delay in state.faults.delays(&mut rng) {
            if held.len() < MAX_HELD_PACKETS {
                serial += 1;
                held.insert((Instant::now() + wait + delay, serial), (to, packet.to_vec()));
            }
        }
    }
}
