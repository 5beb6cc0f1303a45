//! A crowd with no sockets. Bots play once, and what they sent is fed to other hosts, which do the
//! same work with no clients to wait for. The benchmark and the test of threads share this.

use cub3d_bot::{Brain, Skill};
use cub3d_core::{AssetCache, Login, Session};
use cub3d_cub::Source;
use cub3d_host::{Host, Origin, PeerId, spread};
use cub3d_protocol::{Hash, Packet};
use cub3d_server::{Config, Crew, MapReader};
use cub3d_sim::TICK;
use std::net::Ipv4Addr;
use std::num::NonZeroUsize;

/// Packets with their peers, in order.
pub type Packets = Vec<(PeerId, Packet)>;

/// A host that bots have connected to.
pub struct Crowd {
    pub host: Host,
    peers: Vec<PeerId>,
    reader: MapReader,
}

impl Crowd {
    pub fn new(map: &Source, config: &Config, bots: usize, threads: usize) -> Crowd {
        let mut reader = MapReader::new(config);
        let first = reader.load_first(map, &config.settings()).unwrap();
        let mut host = Host::new(first, config.settings());
        host.set_workers(NonZeroUsize::new(threads).and_then(Crew::start));
        let origin = Origin::Network((Ipv4Addr::LOCALHOST, 0).into());
        let peers = (0..bots).map(|bot| host.connect(Hash::of(&bot.to_le_bytes()), origin));
        Crowd { peers: peers.collect(), host, reader }
    }

    /// Gives the host these packets and a tick, and returns what it sends.
    pub fn tick(&mut self, received: Packets) -> Packets {
        received.into_iter().for_each(|(peer, packet)| self.host.receive(peer, packet));
        while let Some(request) = self.host.poll_map_request() {
            let map = self.reader.answer(&request);
            self.host.map_loaded(request, map);
        }
        self.host.tick();
        std::iter::from_fn(|| self.host.poll_send()).collect()
    }

    /// Has the bots play, and returns what they sent before each tick. `brief` may tell each brain
    /// what to do, given its number, and `watch` is shown what the host sends in each tick.
    pub fn record(
        &mut self,
        ticks: u32,
        brief: impl Fn(usize, &mut Brain),
        mut watch: impl FnMut(&Packets),
    ) -> Vec<Packets> {
        let bots = self.peers.iter().enumerate().map(|(number, peer)| {
            let mut brain = Brain::new(Skill::Normal, number as u64);
            brief(number, &mut brain);
            (*peer, Session::new(Login::named("Bot"), AssetCache::levels_only()), brain, Vec::new())
        });
        let (mut bots, mut recording): (Vec<_>, _) = (bots.collect(), Vec::new());
        for _ in 0..ticks {
            spread(self.host.workers(), &mut bots, 16, &|(_, session, brain, inbox)| {
                session.focus_on(brain.foe());
                inbox.drain(..).for_each(|packet| session.receive(packet));
                brain.confer(session, 0);
                session.advance(TICK, |game, seat| brain.think(game, seat));
            });
            let said = bots.iter_mut().flat_map(|(peer, session, ..)| {
                std::iter::from_fn(|| Some((*peer, session.poll_send()?)))
            });
            recording.push(Packets::from_iter(said));
            let sent = self.tick(recording[recording.len() - 1].clone());
            watch(&sent);
            for (peer, packet) in sent {
                assert!(!matches!(packet, Packet::Disconnect(_)), "a bot was dropped: {packet:?}");
                bots[self.peers.binary_search(&peer).unwrap()].3.push(packet);
            }
        }
        recording
    }
}

/// What a tick's packets come to on the wire, with the headers of IPv4, UDP and QUIC: one set for
/// each datagram, and one for all of a peer's messages.
pub fn wire_bytes<'a>(packets: impl IntoIterator<Item = &'a (PeerId, Packet)>) -> usize {
    const HEADER_BYTES: usize = 60;
    let mut streams = std::collections::BTreeSet::new();
    let sizes = packets.into_iter().map(|(peer, packet)| match packet {
        Packet::Datagram(bytes) => HEADER_BYTES + bytes.len(),
        Packet::Reliable(bytes) => {
            usize::from(streams.insert(peer)) * HEADER_BYTES + 2 + bytes.len()
        }
        Packet::Disconnect(_) => 0,
    });
    sizes.sum()
}
