//! What each side of a connection is sent. A real host and a real client are talking, so that a
//! fuzzer starts deep inside their conversation.

use crate::{Target, joined, pieces};
use cub3d_core::{AssetCache, Login, Session};
use cub3d_host::{Host, HostedMap, Origin, PeerId, Settings};
use cub3d_protocol::{Hash, Packet};
use cub3d_sim::{Input, TICK};
use std::sync::{Arc, LazyLock};

pub const SERVER: Target = Target { name: "server", check: |it| abuse(Side::Server, it), seeds };
pub const CLIENT: Target = Target { name: "client", check: |it| abuse(Side::Client, it), seeds };

/// It has something of every sort, close to the player.
pub static MAP: LazyLock<Arc<HostedMap>> = LazyLock::new(|| {
    HostedMap::new(cub3d_cub::load_text(include_str!("../everything.cub")).expect("it is valid"))
});

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Server,
    Client,
}

/// Each piece's first byte says what it does: send the rest as a message or as a datagram, let a
/// tick pass with the rest XORed into the honest packets, or let several pass.
fn abuse(victim: Side, input: &[u8]) -> bool {
    let mut pair = Pair::new(MAP.clone(), |_| {});
    for (action, bytes) in pieces(input).filter_map(<[u8]>::split_first).take(64) {
        match action % 4 {
            0 => pair.deliver(victim, Packet::Reliable(bytes.to_vec())),
            1 => pair.deliver(victim, Packet::Datagram(bytes.to_vec())),
            2 => pair.tick(victim, bytes),
            _ => pair.play(8),
        }
    }
    pair.session.game().is_some()
}

fn seeds() -> Vec<Vec<u8>> {
    vec![joined([&[3][..], &[3], &[3], &[2, 0, 0, 0, 0, 0, 0, 0, 0], &[2, 0, 0, 0, 0], &[3]])]
}

pub struct Pair {
    pub host: Host,
    pub session: Session,
    peer: PeerId,
}

impl Pair {
    /// The client owns the server, so that it may ask for anything.
    pub fn new(map: Arc<HostedMap>, adjust: impl FnOnce(&mut Settings)) -> Pair {
        let key = Hash::of(b"fuzzer");
        let mut settings = Settings { max_players: 64, owner: Some(key), ..Settings::default() };
        adjust(&mut settings);
        let mut host = Host::new(map, settings);
        let peer = host.connect(key, Origin::Network(([127, 0, 0, 1], 1).into()));
        Pair { host, peer, session: Session::new(Login::named("Eve"), AssetCache::levels_only()) }
    }

    /// The player walks on, firing and using whatever is ahead.
    pub fn play(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(Side::Server, &[]));
    }

    fn tick(&mut self, victim: Side, damage: &[u8]) {
        let input = Input { forward: Input::FULL, trigger: true, action: true, ..Input::default() };
        self.session.advance(TICK, |_, _| input);
        while let Some(packet) = self.session.poll_send() {
            self.deliver(Side::Server, flip(packet, damage, victim == Side::Server));
        }
        self.host.tick();
        while let Some((_, packet)) = self.host.poll_send() {
            self.deliver(Side::Client, flip(packet, damage, victim == Side::Client));
        }
        if let Some(game) = self.session.game() {
            let (entities, openings) = (game.interpolated_entities(), game.openings());
            std::hint::black_box((entities.count(), openings.count(), game.eye(0), game.usable(0)));
        }
    }

    fn deliver(&mut self, to: Side, packet: Packet) {
        match to {
            Side::Server => self.host.receive(self.peer, packet),
            Side::Client => self.session.receive(packet),
        }
    }
}

fn flip(mut packet: Packet, damage: &[u8], is_due: bool) -> Packet {
    if let (Packet::Reliable(bytes) | Packet::Datagram(bytes), true) = (&mut packet, is_due) {
        bytes.iter_mut().zip(damage).for_each(|(byte, damage)| *byte ^= damage);
    }
    packet
}
