//! A real host and a real client, so that a fuzzer starts deep inside their conversation.

use cub3d_core::{AssetCache, Login, Session};
use cub3d_cub::{Map, Options, Source};
use cub3d_host::{Host, HostedMap, Origin, PeerId, Settings};
use cub3d_protocol::{Hash, Packet};
use cub3d_sim::{Input, TICK};
use std::sync::LazyLock;

pub static MAP: LazyLock<Map> = LazyLock::new(|| {
    let text = "INCLUDE assets/kit/kit.cub\n\n11111111\n1E0d0e$1\n1E010001\n11111111".into();
    cub3d_cub::load(&Source::Text { name: "fuzz.cub".into(), text }, &Options::default())
        .map
        .unwrap()
});

/// Which way a fuzzer's packets go.
#[derive(Clone, Copy, PartialEq)]
pub enum Victim {
    Server,
    Client,
}

pub struct Pair {
    host: Host,
    peer: PeerId,
    session: Session,
}

impl Pair {
    /// Each step's first byte says what it does: send the rest as a message or as a datagram, or
    /// let a tick pass, with the rest XORed into the honest packets.
    pub fn abuse(victim: Victim, steps: Vec<&[u8]>) {
        let settings = Settings { max_players: 64, ..Settings::default() };
        let mut host = Host::new(HostedMap::new(MAP.clone()), settings);
        let peer = host.connect(Hash::of(b"fuzzer"), Origin::Network(([127, 0, 0, 1], 1).into()));
        let mut pair = Pair {
            host,
            peer,
            session: Session::new(Login::named("Eve"), AssetCache::levels_only()),
        };
        for (action, bytes) in steps.into_iter().filter_map(<[u8]>::split_first) {
            match action % 4 {
                0 => pair.deliver(victim, Packet::Reliable(bytes.to_vec())),
                1 => pair.deliver(victim, Packet::Datagram(bytes.to_vec())),
                2 => pair.tick(victim, bytes),
                _ => (0..8).for_each(|_| pair.tick(victim, &[])),
            }
        }
    }

    fn tick(&mut self, victim: Victim, damage: &[u8]) {
        self.session.advance(TICK, |_, _| Input {
            forward: Input::FULL,
            trigger: true,
            action: true,
            ..Input::default()
        });
        let up = std::iter::from_fn(|| self.session.poll_send()).map(|it| (Victim::Server, it));
        let mut packets: Vec<_> = up.collect();
        self.host.tick();
        packets
            .extend(std::iter::from_fn(|| self.host.poll_send()).map(|it| (Victim::Client, it.1)));
        for (to, mut packet) in packets {
            if let (Packet::Reliable(bytes) | Packet::Datagram(bytes), true) =
                (&mut packet, to == victim)
            {
                bytes.iter_mut().zip(damage).for_each(|(byte, damage)| *byte ^= damage);
            }
            self.deliver(to, packet);
        }
        if let Some(game) = self.session.game() {
            std::hint::black_box((
                game.interpolated_entities().count(),
                game.openings().count(),
                game.eye(0),
                game.usable(0),
            ));
        }
    }

    fn deliver(&mut self, to: Victim, packet: Packet) {
        match to {
            Victim::Server => self.host.receive(self.peer, packet),
            Victim::Client => self.session.receive(packet),
        }
    }
}
