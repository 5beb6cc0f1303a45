//! The server's own bots: ordinary clients, whose link is a function call.

use crate::{Host, Origin, PeerId, Settings};
use cub3d_bot::{Brain, Skill};
use cub3d_core::{Library, Login, Session};
use cub3d_protocol::{Hash, Packet};
use cub3d_sim::TICK;
use std::collections::BTreeMap;

pub struct Bots {
    playing: BTreeMap<PeerId, (Session, Brain)>,
    skill: Skill,
    password: String,
    rng: fastrand::Rng,
}

impl Bots {
    pub fn new(settings: &Settings) -> Bots {
        Bots {
            playing: BTreeMap::new(),
            skill: settings.skill,
            password: settings.password.clone(),
            rng: fastrand::Rng::with_seed(settings.seed),
        }
    }

    pub fn play(&mut self, host: &mut Host) {
        if self.playing.len() < host.bots_wanted() && host.has_vacancy() {
            let seed = self.rng.u64(..);
            let login = Login { password: self.password.clone(), ..Login::named("Bot") };
            let bot = (Session::new(login, Library::levels_only()), Brain::new(self.skill, seed));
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
        if let Packet::Goodbye(_) = packet {
            self.playing.remove(&peer);
        } else if let Some((session, _)) = self.playing.get_mut(&peer) {
            session.receive(packet);
        }
    }
}
