//! The meeting point's forwarding. It has a thread of its own, so that no packet waits for a tick of
//! the server's own game.

use super::frame::{Frame, Kind, Ticket};
use super::ports::Ports;
use super::{MAX_TUNNELS, MAX_TUNNELS_PER_ADDRESS, MAX_TUNNELS_PER_HOST};
use crate::layer::{self, Filter, MAX_UDP_BYTES, Outlets, Path, Socket, stack};
use crate::{JoinCode, RelayLoad, lock, socket};
use cub3d_protocol::limits::household;
use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

/// What each may have forwarded at once, as time at its rate.
const BURST: Duration = Duration::from_secs(1);
/// A packet costs this on top of its bytes, which bounds the packets as well.
const PACKET_COST_BYTES: usize = 100;
/// A larger packet gets only half of the burst, so that a download is dropped before play is.
const SMALL_PACKET_BYTES: usize = 1_180;

/// Who is charged for a packet. Past a payer's rate, packets are dropped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Payer {
    /// A player's IPv4 address or IPv6 /64.
    Address(IpAddr),
    Host(JoinCode),
    All,
}

impl Payer {
    fn bytes_a_second(self) -> u32 {
        match self {
            Payer::Address(_) => 1_000_000,
            Payer::Host(_) => 4_000_000,
            Payer::All => 16_000_000,
        }
    }
}

/// Both paths are those of a finished handshake, and never change.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub code: JoinCode,
    pub host: Path,
    pub player: Path,
}

/// The tunnels, and what they have spent.
#[derive(Default)]
pub(super) struct Switch {
    tunnels: HashMap<Ticket, Ends>,
    /// The port of each tunnel that leads to a browser.
    ports: HashMap<Ticket, Socket>,
    /// When each payer's rate will have made up for all that it has spent.
    paid_up: HashMap<Payer, Instant>,
    load: RelayLoad,
}

impl Switch {
    pub fn open(&mut self, ends: Ends, now: Instant) -> Result<Ticket, &'static str> {
        let home = |ends: &Ends| household(ends.player.remote.ip());
        let neighbours = self.tunnels.values().filter(|it| home(it) == home(&ends));
        let is_local = ends.player.remote.ip().to_canonical().is_loopback();
        if neighbours.count() >= MAX_TUNNELS_PER_ADDRESS && !is_local {
            return Err("it relays as many players from your address as it can");
        } else if self.tunnels.values().filter(|it| it.code == ends.code).count()
            >= MAX_TUNNELS_PER_HOST
        {
            return Err("it relays as many players to that game as it can");
        } else if self.tunnels.len() >= MAX_TUNNELS {
            return Err("it relays as many players as it can");
        }
        self.paid_up.retain(|_, paid_up| *paid_up > now);
        let ticket = rand::random();
        self.tunnels.insert(ticket, ends);
        self.load.introductions += 1;
        Ok(ticket)
    }

    pub fn open_to_browser(&mut self, ends: Ends, port: &Socket, now: Instant) -> Option<Ticket> {
        let ticket = self.open(ends, now).inspect_err(|_| self.load.refusals += 1).ok()?;
        self.ports.insert(ticket, port.clone());
        Some(ticket)
    }

    pub fn close(&mut self, ticket: Ticket) {
        self.ports.remove(&ticket);
        self.tunnels.remove(&ticket);
    }

    /// Whether a list of games may be sent. It is charged as forwarding is.
    pub fn afford_list(&mut self, reader: IpAddr, bytes: usize, now: Instant) -> bool {
        self.paid_up.retain(|_, paid_up| *paid_up > now);
        self.charge([Payer::Address(household(reader)), Payer::All], bytes, now)
    }

    pub fn load(&self) -> RelayLoad {
        let (tunnels, browsers) = (self.tunnels.len() as u64, self.ports.len() as u64);
        RelayLoad { tunnels, browsers, ..self.load }
    }

    /// Where a frame goes, if anywhere.
    fn route(
        &mut self,
        ticket: Ticket,
        from: SocketAddr,
        bytes: usize,
        now: Instant,
    ) -> Option<Path> {
        let to = self.tunnels.get(&ticket).copied().and_then(|Ends { code, host, player }| {
            let (_, to) =
                [(host, player), (player, host)].into_iter().find(|it| it.0.remote == from)?;
            let payers =
                [Payer::Address(household(player.remote.ip())), Payer::Host(code), Payer::All];
            (bytes <= MAX_UDP_BYTES && self.charge(payers, bytes, now)).then_some(to)
        });
        if to.is_some() {
            self.load.forwarded_packets += 1;
            self.load.forwarded_bytes += bytes as u64;
        } else {
            self.load.dropped_packets += 1;
        }
        to
    }

    /// False, with nobody charged, if any of them is past its rate.
    fn charge<const N: usize>(&mut self, payers: [Payer; N], bytes: usize, now: Instant) -> bool {
        let debts = payers.map(|payer| {
            let cost = Duration::from_secs((bytes + PACKET_COST_BYTES) as u64);
            let start = self.paid_up.get(&payer).map_or(now, |paid_up| now.max(*paid_up));
            (payer, start + cost / payer.bytes_a_second())
        });
        let limit = now + if bytes <= SMALL_PACKET_BYTES { BURST } else { BURST / 2 };
        let is_within = debts.iter().all(|(_, paid_up)| *paid_up <= limit);
        if is_within {
            self.paid_up.extend(debts);
        }
        is_within
    }
}

pub(super) struct Forwarder {
    switch: Mutex<Switch>,
    outlets: Outlets,
}

impl Forwarder {
    pub fn switch(&self) -> MutexGuard<'_, Switch> {
        lock(&self.switch)
    }

    /// Passes a frame on to its tunnel's other end. A browser gets the bare packet.
    pub fn forward(&self, from: Path, frame: Frame) -> Option<()> {
        let (Frame { ticket, packet, .. }, mut switch) = (frame, self.switch());
        let to = switch.route(ticket, from.remote, frame.length(), Instant::now())?;
        let port =
            switch.ports.get(&ticket).filter(|_| to != switch.tunnels[&ticket].host).cloned();
        drop(switch);
        match port {
            Some(port) => layer::send(&port, to, packet).ok(),
            None => self.outlets.send(to, &Frame { kind: Kind::FromRelay, ..frame }.encode()).ok(),
        }
    }
}

impl Filter for Forwarder {
    fn inbound(&self, from: Path, bytes: &[u8]) {
        match Frame::decode(bytes) {
            Some(frame @ Frame { kind: Kind::ToRelay, .. }) => _ = self.forward(from, frame),
            _ => self.outlets.deliver(from, bytes),
        }
    }

    fn outbound(&self, to: Path, bytes: &[u8]) -> io::Result<()> {
        self.outlets.send(to, bytes)
    }
}

/// Dropping it ends the thread.
pub(super) struct Relay {
    forwarder: Arc<Forwarder>,
    pub ports: Ports,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Relay {
    /// Also returns the socket, which gets all that is not for forwarding.
    pub fn bind(address: SocketAddr) -> io::Result<(Socket, Relay)> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (handle, (keep, kept)) = (runtime.handle().clone(), oneshot::channel());
        let thread = std::thread::Builder::new().name("relay".into());
        let thread = thread.spawn(move || _ = runtime.block_on(kept))?;
        let _inside = handle.enter();
        let forwarder = |outlets| Forwarder { switch: Mutex::default(), outlets };
        let (socket, forwarder) = stack(socket::open(address)?, forwarder);
        let ports = Ports::after(socket.local_addr()?, handle.clone(), forwarder.clone());
        Ok((socket, Relay { forwarder, ports, running: Some((keep, thread)) }))
    }

    pub fn switch(&self) -> MutexGuard<'_, Switch> {
        self.forwarder.switch()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        if let Some((keep, thread)) = self.running.take() {
            drop(keep);
            _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_protocol::Hash;

    /// With its cost, a thousandth of what an address may have in a second.
    const PLAY: usize = 900;

    fn ends(host: u8, player: u8) -> Ends {
        let path = |ip: [u8; 4]| SocketAddr::from((ip, 7)).into();
        let code = JoinCode::of(Hash::of(&[host]));
        Ends { code, host: path([192, 0, 2, host]), player: path([198, 51, 100, player]) }
    }

    /// How many packets get through a new tunnel in one instant.
    fn flood(switch: &mut Switch, ends: Ends, bytes: usize, now: Instant) -> usize {
        let ticket = switch.open(ends, now).unwrap();
        (0..2_000).filter_map(|_| switch.route(ticket, ends.host.remote, bytes, now)).count()
    }

    #[test]
    fn a_tunnel_joins_its_two_ends_and_nobody_else() {
        let (mut switch, now, ends) = (Switch::default(), Instant::now(), ends(1, 1));
        let Ends { host, player, .. } = ends;
        let ticket = switch.open(ends, now).unwrap();
        assert_eq!(switch.route(ticket, host.remote, 50, now), Some(player));
        assert_eq!(switch.route(ticket, player.remote, 70, now), Some(host));
        assert_eq!(switch.route(ticket, (player.remote.ip(), 8).into(), 50, now), None);
        assert_eq!(switch.route(ticket ^ 1, player.remote, 50, now), None);
        assert_eq!(switch.route(ticket, player.remote, MAX_UDP_BYTES + 1, now), None);
        switch.close(ticket);
        assert_eq!(switch.route(ticket, player.remote, 50, now), None);
        let RelayLoad { forwarded_packets, forwarded_bytes, dropped_packets, .. } = switch.load();
        assert_eq!((forwarded_packets, forwarded_bytes, dropped_packets), (2, 120, 4));
    }

    #[test]
    fn there_is_a_rate_for_each_address_for_each_host_and_in_all() {
        let (switch, now) = (&mut Switch::default(), Instant::now());
        assert_eq!([1, 2].map(|host| flood(switch, ends(host, 1), PLAY, now)), [1_000, 0]);
        let same_host = [2, 3, 4, 5].map(|player| flood(switch, ends(1, player), PLAY, now));
        assert_eq!(same_host, [1_000, 1_000, 1_000, 0]);
        let others: usize = (10..30).map(|it| flood(switch, ends(it, it), PLAY, now)).sum();
        assert_eq!(others, 12_000);
        assert_eq!(flood(switch, ends(1, 1), PLAY, now + BURST / 10), 100);
    }

    #[test]
    fn a_download_leaves_room_for_play() {
        let (switch, now) = (&mut Switch::default(), Instant::now());
        assert_eq!(flood(switch, ends(1, 1), 1_200, now), 384);
        assert!(!switch.afford_list(ends(1, 1).player.remote.ip(), 5_000, now));
        assert_eq!(flood(switch, ends(1, 1), PLAY, now), 500);
    }

    #[test]
    fn tunnels_are_counted_for_each_address_for_each_host_and_in_all() {
        let (mut switch, now) = (Switch::default(), Instant::now());
        let from_one = (0..200).flat_map(|host| switch.open(ends(host, 1), now));
        assert_eq!(from_one.count(), MAX_TUNNELS_PER_ADDRESS);
        let local = Ends { player: SocketAddr::from(([127, 0, 0, 1], 7)).into(), ..ends(1, 1) };
        assert!((0..100).all(|_| switch.open(local, now).is_ok()));
        let (mut switch, now) = (Switch::default(), Instant::now());
        let mut fill = |host| (0..200).flat_map(|it| switch.open(ends(host, it), now)).count();
        assert_eq!(fill(0), MAX_TUNNELS_PER_HOST);
        assert_eq!((1..20).map(fill).sum::<usize>(), MAX_TUNNELS - MAX_TUNNELS_PER_HOST);
    }
}
