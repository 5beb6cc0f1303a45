//! A host's own bots. They are ordinary clients, whose link is a function call.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

use cub3d_bot::{Brain, Skill};
use cub3d_core::{AssetCache, Login, Session};
use cub3d_host::{Host, Origin, PeerId, Settings};
use cub3d_protocol::{Hash, Packet};
use cub3d_sim::TICK;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::BTreeMap;

pub struct Bots {
    playing: BTreeMap<PeerId, (Session, Brain)>,
    skill: Skill,
    password: String,
    rng: Pcg32,
}

impl Bots {
    pub fn new(settings: &Settings, skill: Skill) -> Bots {
        Bots {
            playing: BTreeMap::new(),
            skill,
            password: settings.password.clone(),
            rng: Pcg32::seed_from_u64(settings.seed),
        }
    }

    /// Those that are playing take it up at once.
    pub fn set_skill(&mut self, skill: Skill) {
        if std::mem::replace(&mut self.skill, skill) != skill {
            for (_, brain) in self.playing.values_mut() {
                *brain = Brain::new(skill, self.rng.random());
            }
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
            brain.confer(session, 0);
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
