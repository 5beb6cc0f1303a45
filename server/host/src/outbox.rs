//! Packets on their way out.

use crate::connections::Origin;
use crate::worlds::HEADER_BYTES;
use cub3d_protocol::limits::MAX_NOTICE_CHARS;
use cub3d_protocol::{Packet, ServerMessage, plain_text};
use std::collections::{BTreeMap, VecDeque};

/// One connection. No number is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub(crate) u64);

#[derive(Default)]
pub struct Outbox {
    packets: VecDeque<(PeerId, Packet)>,
    /// The peers that get broadcasts.
    subscribers: BTreeMap<PeerId, Origin>,
    broadcast_bytes: u64,
    /// Whether this tick's broadcasts have been charged for their packet.
    has_broadcast: bool,
}

impl Outbox {
    /// Lasts until the peer is sent its last packet.
    pub fn subscribe(&mut self, peer: PeerId, origin: Origin) {
        self.subscribers.insert(peer, origin);
    }

    pub fn send(&mut self, peer: PeerId, packet: Packet) {
        if let Packet::Disconnect(_) = packet {
            self.subscribers.remove(&peer);
        }
        self.packets.push_back((peer, packet));
    }

    pub fn tell(&mut self, peer: PeerId, message: &ServerMessage) {
        self.send(peer, Packet::Reliable(message.encode()));
    }

    pub fn notify(&mut self, peer: PeerId, text: &str) {
        self.tell(peer, &ServerMessage::Notice(plain_text(text, MAX_NOTICE_CHARS)));
    }

    /// A line of the answer to a command in chat.
    pub fn reply(&mut self, peer: PeerId, line: &str) {
        self.tell(peer, &ServerMessage::Reply(plain_text(line, MAX_NOTICE_CHARS)));
    }

    pub fn notify_all(&mut self, text: &str) {
        self.broadcast(&ServerMessage::Notice(plain_text(text, MAX_NOTICE_CHARS)));
    }

    pub fn broadcast(&mut self, message: &ServerMessage) {
        use ServerMessage::{Kills, Left, Profile, Tallies};
        let bytes = message.encode();
        let is_first = !std::mem::replace(&mut self.has_broadcast, true);
        // A message follows its length.
        self.broadcast_bytes += bytes.len() as u64 + 2 + u64::from(is_first) * HEADER_BYTES as u64;
        // The server's own bots share one roster.
        let is_for_bots = !matches!(message, Kills(_) | Left(_) | Profile(..) | Tallies(_));
        let peers = self.subscribers.iter().filter(|(_, it)| is_for_bots || **it != Origin::Bot);
        self.packets.extend(peers.map(|(peer, _)| (*peer, Packet::Reliable(bytes.clone()))));
    }

    /// Call this once a tick. It gives all that everybody has ever been sent, with the headers.
    pub fn meter_broadcasts(&mut self) -> u64 {
        self.has_broadcast = false;
        self.broadcast_bytes
    }

    pub fn poll(&mut self) -> Option<(PeerId, Packet)> {
        self.packets.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.packets.is_empty()
    }
}
