//! Packets on their way out.

use super::PeerId;
use cub3d_protocol::limits::MAX_NOTICE_CHARS;
use cub3d_protocol::{Packet, ServerMessage, plain_text};
use std::collections::VecDeque;

#[derive(Default)]
pub struct Post(VecDeque<(PeerId, Packet)>);

impl Post {
    pub fn send(&mut self, peer: PeerId, packet: Packet) {
        self.0.push_back((peer, packet));
    }

    pub fn tell(&mut self, peer: PeerId, message: &ServerMessage) {
        self.send(peer, Packet::Reliable(message.encode()));
    }

    pub fn tell_each(&mut self, peers: impl Iterator<Item = PeerId>, message: &ServerMessage) {
        let bytes = message.encode();
        self.0.extend(peers.map(|peer| (peer, Packet::Reliable(bytes.clone()))));
    }

    pub fn notify(&mut self, peer: PeerId, text: &str) {
        self.tell(peer, &ServerMessage::Notice(plain_text(text, MAX_NOTICE_CHARS)));
    }

    pub fn poll(&mut self) -> Option<(PeerId, Packet)> {
        self.0.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
