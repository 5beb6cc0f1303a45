//! Carries packets between the host and its QUIC links.

use super::meters::Meters;
use crate::{Host, Origin, PeerId};
use cub3d_protocol::Packet;
use cub3d_sim::TICKS_PER_SECOND;
use cub3d_transport::{Arrival, Link, Totals};
use std::collections::BTreeMap;

/// What is left waits for the next tick, so one peer's flood cannot hold up the others.
const MAX_PACKETS_A_TICK: usize = 16;
/// In ticks: how often a link that has said nothing is asked whether it is alive.
const ROLL_CALL_INTERVAL: u32 = 15;

struct Line {
    link: Link,
    packets_heard: u64,
    quiet_ticks: u32,
    /// Each line is metered once a second, at a tick of its own.
    ticks_to_reading: u32,
    last_reading: Totals,
}

pub struct Switchboard {
    lines: BTreeMap<PeerId, Line>,
    meters: Meters,
}

impl Line {
    fn new(link: Link) -> Line {
        let (packets_heard, last_reading) = (link.packets_heard(), Totals::default());
        Line {
            link,
            packets_heard,
            quiet_ticks: 0,
            ticks_to_reading: TICKS_PER_SECOND,
            last_reading,
        }
    }

    fn count_traffic(&mut self, meters: &Meters) {
        let reading = self.link.totals();
        meters.count_traffic(std::mem::replace(&mut self.last_reading, reading), reading);
    }
}

impl Switchboard {
    pub fn new(meters: Meters) -> Switchboard {
        Switchboard { lines: BTreeMap::new(), meters }
    }

    pub fn connect(&mut self, Arrival { link, key }: Arrival, host: &mut Host) {
        tracing::info!(address = %link.address(), %key, "connected");
        let peer = host.connect(key, Origin::Network(link.address()));
        self.lines.insert(peer, Line::new(link));
    }

    pub fn deliver(&mut self, host: &mut Host) {
        self.lines.retain(|&peer, line| {
            line.quiet_ticks += 1;
            for packet in std::iter::from_fn(|| line.link.poll()).take(MAX_PACKETS_A_TICK) {
                let is_last = matches!(packet, Packet::Goodbye(_));
                host.receive(peer, packet);
                line.quiet_ticks = 0;
                if is_last {
                    line.count_traffic(&self.meters);
                    return false;
                }
            }
            if line.quiet_ticks % ROLL_CALL_INTERVAL == ROLL_CALL_INTERVAL - 1 {
                let heard = line.link.packets_heard();
                if std::mem::replace(&mut line.packets_heard, heard) != heard {
                    host.hear(peer);
                }
            }
            line.ticks_to_reading -= 1;
            if line.ticks_to_reading == 0 {
                line.ticks_to_reading = TICKS_PER_SECOND;
                line.count_traffic(&self.meters);
                self.meters.count_round_trip(line.link.round_trip());
                host.set_round_trip(peer, line.link.round_trip());
            }
            true
        });
    }

    /// Returns the packet if it is for somebody else.
    pub fn send(&mut self, peer: PeerId, packet: Packet) -> Option<Packet> {
        let Some(line) = self.lines.get_mut(&peer) else { return Some(packet) };
        let is_last = matches!(packet, Packet::Goodbye(_));
        line.link.send(packet);
        if is_last {
            line.count_traffic(&self.meters);
            self.lines.remove(&peer);
        }
        None
    }
}
