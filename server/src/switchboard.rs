//! Carries packets between the host and its QUIC links.

use crate::{Host, Origin, PeerId};
use cub3d_protocol::Packet;
use cub3d_transport::{Arrival, Link};
use std::collections::BTreeMap;

/// What is left waits for the next tick, so one peer's flood cannot hold up the others.
const MAX_PACKETS_A_TICK: usize = 16;
/// In ticks: how often a link that has said nothing is asked whether it is alive.
const ROLL_CALL_INTERVAL: u32 = 15;

struct Line {
    link: Link,
    packets_heard: u64,
    quiet_ticks: u32,
}

#[derive(Default)]
pub struct Switchboard {
    lines: BTreeMap<PeerId, Line>,
}

impl Switchboard {
    pub fn connect(&mut self, Arrival { link, key }: Arrival, host: &mut Host) {
        let peer = host.connect(key, Origin::Network(link.address()));
        self.lines.insert(peer, Line { packets_heard: link.packets_heard(), link, quiet_ticks: 0 });
    }

    pub fn deliver(&mut self, host: &mut Host) {
        self.lines.retain(|&peer, line| {
            line.quiet_ticks += 1;
            for packet in std::iter::from_fn(|| line.link.poll()).take(MAX_PACKETS_A_TICK) {
                let is_last = matches!(packet, Packet::Goodbye(_));
                host.receive(peer, packet);
                line.quiet_ticks = 0;
                if is_last {
                    return false;
                }
            }
            if line.quiet_ticks % ROLL_CALL_INTERVAL == ROLL_CALL_INTERVAL - 1 {
                let heard = line.link.packets_heard();
                if std::mem::replace(&mut line.packets_heard, heard) != heard {
                    host.hear(peer);
                }
            }
            true
        });
    }

    /// Returns the packet if it is for somebody else.
    pub fn send(&mut self, peer: PeerId, packet: Packet) -> Option<Packet> {
        let Some(line) = self.lines.get(&peer) else { return Some(packet) };
        let is_last = matches!(packet, Packet::Goodbye(_));
        line.link.send(packet);
        if is_last {
            self.lines.remove(&peer);
        }
        None
    }
}
