//! Carries packets between the host and its peers: QUIC links, and the server's own bots.

use crate::config::Config;
use crate::metrics::Metrics;
use cub3d_bot::{Brain, Skill};
use cub3d_core::{AssetCache, Login, Session};
use cub3d_host::{Host, Origin, PeerId};
use cub3d_protocol::{Hash, Packet};
use cub3d_sim::{TICK, TICKS_PER_SECOND};
use cub3d_transport::{Arrival, QuicLink, Totals};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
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

/// The server's own bots are ordinary clients, whose link is a function call.
pub struct Bots {
    playing: BTreeMap<PeerId, (Session, Brain)>,
    skill: Skill,
    password: String,
    rng: Pcg32,
}

impl Bots {
    pub fn new(config: &Config) -> Bots {
        Bots {
            playing: BTreeMap::new(),
            skill: config.skill,
            password: config.game.password.clone(),
            rng: Pcg32::seed_from_u64(config.game.seed),
        }
    }

    pub fn play(&mut self, host: &mut Host) {
        if host.wants_a_bot() {
            let seed = self.rng.random::<u64>();
            let login = Login { password: self.password.clone(), ..Login::named("Bot") };
            let bot =
                (Session::new(login, AssetCache::levels_only()), Brain::new(self.skill, seed));
            self.playing.insert(host.connect(Hash::of(&seed.to_le_bytes()), Origin::Bot), bot);
        }
        for (&peer, (session, brain)) in &mut self.playing {
            brain.read_scoreboard(session, 0);
            session.advance(TICK, |game, seat| brain.think(game, seat));
            std::iter::from_fn(|| session.poll_send())
                .for_each(|packet| host.receive(peer, packet));
        }
    }

    pub fn send(&mut self, peer: PeerId, packet: Packet) {
        if let Packet::Disconnect(_) = packet {
            self.playing.remove(&peer);
        } else if let Some((session, _)) = self.playing.get_mut(&peer) {
            session.receive(packet);
        }
    }
}
