//! The two ends of a tunnel: punching a hole for a direct game, and framing a relayed one.
//!
//! QUIC knows nothing of this. To it, the far end of a tunnel is a peer at a *stand-in* address.
//! Those are multicast addresses, which no real datagram comes from.

use super::MAX_TUNNELS_PER_HOST;
use super::frame::{Frame, Kind, Ticket};
use crate::address::{canonical, is_private};
use crate::layer::{Filter, MAX_UDP_BYTES, Outlets, Path, Socket, stack};
use crate::lock;
use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::sync::{Semaphore, watch};

/// Each end sends this many punches at most, and answers as many.
const PUNCHES: u32 = 5;
const PUNCH_INTERVAL: Duration = Duration::from_millis(150);
pub(super) const PUNCHING_TIME: Duration = PUNCH_INTERVAL.saturating_mul(PUNCHES);
/// Further players get no punches for now. It bounds what a meeting point can make a host send.
const MAX_PUNCHING: usize = 64;
/// A browser's first packets overtake the news of its tunnel. This many wait for that.
const MAX_EARLY_FRAMES: usize = 16;

/// Who is at the far end of a tunnel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guest {
    /// One of our programs, which punches too.
    Program,
    Browser,
}

pub(crate) struct Tunnels {
    outlets: Outlets,
    is_ipv6: bool,
    open: Mutex<Vec<Entry>>,
    /// Each frame's ticket, sender and packet.
    early: Mutex<VecDeque<(Ticket, SocketAddr, Vec<u8>)>>,
    serial: AtomicU32,
    punching: Arc<Semaphore>,
}

/// Its addresses are canonical.
struct Entry {
    ticket: Ticket,
    relay: SocketAddr,
    /// The far end, as the meeting point saw it.
    peer: SocketAddr,
    guest: Guest,
    stand_in: SocketAddr,
    hole: watch::Sender<Option<SocketAddr>>,
    answers_left: u32,
}

/// Dropping it closes this end.
pub(super) struct Tunnel {
    tunnels: Arc<Tunnels>,
    pub stand_in: SocketAddr,
    hole: watch::Receiver<Option<SocketAddr>>,
}

impl Tunnels {
    pub fn over(socket: Socket) -> io::Result<(Socket, Arc<Tunnels>)> {
        let (is_ipv6, punching) = (socket.local_addr()?.is_ipv6(), Semaphore::new(MAX_PUNCHING));
        let (open, serial, punching) = (Mutex::default(), 0.into(), Arc::new(punching));
        let early = Mutex::default();
        Ok(stack(socket, |outlets| Tunnels { outlets, is_ipv6, open, early, serial, punching }))
    }

    pub fn is_stand_in(address: SocketAddr) -> bool {
        address.ip().to_canonical().is_multicast()
    }

    /// The address that a relayed player counts under.
    pub fn player_behind(&self, stand_in: SocketAddr) -> Option<(SocketAddr, Guest)> {
        let open = lock(&self.open);
        let &Entry { peer, guest, .. } =
            open.iter().find(|it| it.stand_in == canonical(stand_in))?;
        // The meeting point's loopback is not ours, and must not share its privileges.
        let ip = if peer.ip().is_loopback() { Ipv4Addr::UNSPECIFIED.into() } else { peer.ip() };
        Some((SocketAddr::new(ip, peer.port()), guest))
    }

    /// Starts to punch, too. None if too many are open.
    pub(super) fn open(
        self: &Arc<Self>,
        ticket: Ticket,
        relay: SocketAddr,
        peer: SocketAddr,
        guest: Guest,
    ) -> Option<Tunnel> {
        let (relay, peer, mut open) = (canonical(relay), canonical(peer), lock(&self.open));
        if open.len() >= MAX_TUNNELS_PER_HOST {
            return None;
        }
        let [_, a, b, c] = self.serial.fetch_add(1, Relaxed).to_be_bytes();
        let (stand_in, (found, hole)) = (([239, a, b, c], 1).into(), watch::channel(None));
        open.push(Entry {
            ticket,
            relay,
            peer,
            guest,
            stand_in,
            hole: found,
            answers_left: PUNCHES,
        });
        for (.., packet) in
            lock(&self.early).iter().rev().filter(|it| (it.0, it.1) == (ticket, relay))
        {
            self.outlets.deliver(self.as_socket_has(stand_in).into(), packet);
        }
        if guest == Guest::Program
            && may_punch(relay.ip(), peer)
            && let Ok(turn) = self.punching.clone().try_acquire_owned()
        {
            let (tunnels, hole) = (self.clone(), hole.clone());
            tokio::spawn(async move {
                for _ in (0..PUNCHES).take_while(|_| hole.borrow().is_none()) {
                    _ = tunnels.send(peer.into(), Frame { kind: Kind::Punch, ticket, packet: &[] });
                    tokio::time::sleep(PUNCH_INTERVAL).await;
                }
                drop(turn);
            });
        }
        Some(Tunnel { tunnels: self.clone(), stand_in, hole })
    }

    fn send(&self, to: Path, frame: Frame) -> io::Result<()> {
        self.outlets.send(Path { remote: self.as_socket_has(to.remote), ..to }, &frame.encode())
    }

    fn as_socket_has(&self, address: SocketAddr) -> SocketAddr {
        match address {
            SocketAddr::V4(it) if self.is_ipv6 => (it.ip().to_ipv6_mapped(), it.port()).into(),
            _ => address,
        }
    }
}

/// A meeting point cannot have seen a peer at any other address, or else we could not reach it.
fn may_punch(relay: IpAddr, peer: SocketAddr) -> bool {
    let ip = peer.ip();
    let is_one_machine = !(ip.is_multicast() || ip.is_unspecified() || ip == Ipv4Addr::BROADCAST);
    is_one_machine
        && peer.port() != 0
        && ip.is_ipv4() == relay.is_ipv4()
        && ip.is_loopback() == relay.is_loopback()
        && (!is_private(ip) || is_private(relay))
}

impl Filter for Tunnels {
    fn inbound(&self, from: Path, bytes: &[u8]) {
        let Some(Frame { kind, ticket, packet }) = Frame::decode(bytes) else {
            if !Tunnels::is_stand_in(from.remote) {
                self.outlets.deliver(from, bytes);
            }
            return;
        };
        let (sender, mut open) = (canonical(from.remote), lock(&self.open));
        let Some(entry) = open.iter_mut().find(|it| it.ticket == ticket) else {
            let mut early = lock(&self.early);
            if kind == Kind::FromRelay && bytes.len() <= MAX_UDP_BYTES {
                early.truncate(MAX_EARLY_FRAMES - 1);
                early.push_front((ticket, sender, packet.to_vec()));
            }
            return;
        };
        match kind {
            Kind::FromRelay if sender == entry.relay => {
                self.outlets.deliver(self.as_socket_has(entry.stand_in).into(), packet);
            }
            // Any port will do: a symmetric router gives us another than it gave the meeting point.
            Kind::Punch | Kind::PunchAck if sender.ip() == entry.peer.ip() => {
                entry.hole.send_replace(Some(sender));
                if kind == Kind::Punch && entry.answers_left > 0 {
                    entry.answers_left -= 1;
                    _ = self.send(from, Frame { kind: Kind::PunchAck, ticket, packet: &[] });
                }
            }
            _ => {}
        }
    }

    fn outbound(&self, to: Path, packet: &[u8]) -> io::Result<()> {
        if !Tunnels::is_stand_in(to.remote) {
            return self.outlets.send(to, packet);
        }
        match lock(&self.open).iter().find(|it| it.stand_in == canonical(to.remote)) {
            Some(&Entry { ticket, relay, .. }) => {
                self.send(relay.into(), Frame { kind: Kind::ToRelay, ticket, packet })
            }
            None => Ok(()),
        }
    }
}

impl Tunnel {
    /// The far end's own address, once a punch from there has got through.
    pub async fn hole(&mut self) -> Option<SocketAddr> {
        *self.hole.wait_for(Option::is_some).await.ok()?
    }
}

impl Drop for Tunnel {
    fn drop(&mut self) {
        lock(&self.tunnels.open).retain(|it| it.stand_in != self.stand_in);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_meeting_point_cannot_aim_punches_at_our_own_machine_or_network() {
        let may =
            |relay: &str, peer: &str| may_punch(relay.parse().unwrap(), peer.parse().unwrap());
        for peer in
            ["127.0.0.1:7", "192.168.1.1:7", "0.0.0.0:7", "255.255.255.255:7", "224.0.0.1:7"]
        {
            assert!(!may("192.0.2.1", peer), "{peer}");
        }
        assert!(!may("192.0.2.1", "198.51.100.1:0") && !may("192.0.2.1", "[2001:db8::1]:7"));
        assert!(may("192.0.2.1", "198.51.100.1:7") && may("2001:db8::2", "[2001:db8::1]:7"));
        assert!(may("127.0.0.1", "127.0.0.1:7") && may("10.0.0.1", "10.0.0.2:7"));
    }

    #[tokio::test]
    async fn a_relayed_player_counts_under_their_own_address_and_never_as_loopback() {
        let socket = crate::socket::open((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let (_socket, tunnels) = Tunnels::over(socket).unwrap();
        // None of these is punched, since each is loopback only if the meeting point is not.
        for (relay, seen, counted) in [
            ("127.0.0.1:1", "[::ffff:198.51.100.1]:7", "198.51.100.1:7"),
            ("192.0.2.1:1", "127.0.0.1:7", "0.0.0.0:7"),
            ("192.0.2.1:1", "[::ffff:127.0.0.1]:7", "0.0.0.0:7"),
            ("192.0.2.1:1", "[::1]:7", "0.0.0.0:7"),
        ] {
            let (relay, seen) = (relay.parse().unwrap(), seen.parse().unwrap());
            let tunnel = tunnels.open(1, relay, seen, Guest::Program).unwrap();
            let stand_in = tunnel.stand_in;
            assert_eq!(tunnels.player_behind(stand_in).unwrap().0.to_string(), counted);
            drop(tunnel);
            assert_eq!(tunnels.player_behind(stand_in), None);
        }
    }
}
