//! Packets on their way out.

use cub3d_protocol::limits::MAX_NOTICE_CHARS;
use cub3d_protocol::{Packet, ServerMessage, plain_text};
use std::collections::{BTreeSet, VecDeque};

/// One connection. No number is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub(crate) u64);

#[derive(Default)]
pub struct Outbox {
    packets: VecDeque<(PeerId, Packet)>,
    /// The peers that get broadcasts.
    subscribers: BTreeSet<PeerId>,
}

impl Outbox {
    /// Lasts until the peer is sent its last packet.
    pub fn subscribe(&mut self, peer: PeerId) {
        self.subscribers.insert(peer);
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
        let packet = Packet::Reliable(message.encode());
        self.packets.extend(self.subscribers.iter().map(|peer| (*peer, packet.clone())));
    }

    pub fn poll(&mut self) -> Option<(PeerId, Packet)> {
        self.packets.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.packets.is_empty()
    }
}
