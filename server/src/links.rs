//! Carries packets between the host and its peers on QUIC links.

use crate::metrics::Metrics;
use cub3d_host::{Host, Origin, PeerId};
use cub3d_protocol::{Hash, Packet};
use cub3d_sim::TICKS_PER_SECOND;
use cub3d_transport::{Arrival, QuicLink, Totals};
use std::collections::BTreeMap;

/// What is left waits for the next tick, so one peer's flood cannot hold up the others.
const MAX_PACKETS_A_TICK: usize = 16;
/// The ticks between two checks of whether a silent link is alive.
const ROLL_CALL_INTERVAL: u32 = 15;

struct MeteredLink {
    link: QuicLink,
    packets_heard: u64,
    quiet_ticks: u32,
    /// Each link is metered once a second, at a tick of its own.
    ticks_to_reading: u32,
    last_reading: Totals,
}

pub struct Links {
    links: BTreeMap<PeerId, MeteredLink>,
    metrics: Metrics,
    owner: Option<Hash>,
}

impl MeteredLink {
    fn count_traffic(&mut self, metrics: &Metrics) {
        let reading = self.link.totals();
        metrics.count_traffic(std::mem::replace(&mut self.last_reading, reading), reading);
    }
}

impl Links {
    pub fn new(metrics: Metrics, owner: Option<Hash>) -> Links {
        Links { links: BTreeMap::new(), metrics, owner }
    }

    pub fn connect(&mut self, Arrival { link, key }: Arrival, host: &mut Host) {
        let who = if link.is_browser() { "a browser " } else { "" };
        tracing::info!(address = %link.address(), %key, "{who}connected {}", link.route());
        // Loopback alone proves nothing: a tunnel's players come from there too.
        if self.owner == Some(key) && link.address().ip().is_loopback() {
            link.stop_pacing();
        }
        let peer = host.connect(key, Origin::Network(link.address()));
        let (packets_heard, last_reading) = (link.packets_heard(), Totals::default());
        let (quiet_ticks, ticks_to_reading) = (0, TICKS_PER_SECOND);
        let link = MeteredLink { link, packets_heard, quiet_ticks, ticks_to_reading, last_reading };
        self.links.insert(peer, link);
    }

    pub fn count(&self) -> usize {
        self.links.len()
    }

    pub fn browsers(&self) -> usize {
        self.links.values().filter(|it| it.link.is_browser()).count()
    }

    pub fn deliver(&mut self, host: &mut Host) {
        self.links.retain(|&peer, peer_link| {
            peer_link.quiet_ticks += 1;
            for packet in std::iter::from_fn(|| peer_link.link.poll()).take(MAX_PACKETS_A_TICK) {
                let is_last = matches!(packet, Packet::Disconnect(_));
                host.receive(peer, packet);
                peer_link.quiet_ticks = 0;
                if is_last {
                    peer_link.count_traffic(&self.metrics);
                    return false;
                }
            }
            if peer_link.quiet_ticks % ROLL_CALL_INTERVAL == ROLL_CALL_INTERVAL - 1 {
                let heard = peer_link.link.packets_heard();
                if std::mem::replace(&mut peer_link.packets_heard, heard) != heard {
                    host.hear(peer);
                }
            }
            peer_link.ticks_to_reading -= 1;
            if peer_link.ticks_to_reading == 0 {
                peer_link.ticks_to_reading = TICKS_PER_SECOND;
                peer_link.count_traffic(&self.metrics);
                self.metrics.count_round_trip(peer_link.link.round_trip());
                host.set_round_trip(peer, peer_link.link.round_trip());
            }
            true
        });
    }

    /// Returns the packet if it is for somebody else.
    pub fn send(&mut self, peer: PeerId, packet: Packet) -> Option<Packet> {
        let Some(peer_link) = self.links.get_mut(&peer) else { return Some(packet) };
        let is_last = matches!(packet, Packet::Disconnect(_));
        peer_link.link.send(packet);
        if is_last {
            peer_link.count_traffic(&self.metrics);
            self.links.remove(&peer);
        }
        None
    }
}
