//! A host's own bots. They are ordinary clients, whose link is a function call.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

use cub3d_bot::{Brain, Skill};
use cub3d_core::{AssetCache, Login, Player, Session};
use cub3d_host::{Host, Origin, PeerId, Settings, spread};
use cub3d_protocol::{Hash, Packet, PlayerId};
use cub3d_sim::TICK;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::BTreeMap;
use std::sync::Arc;

/// How many bots a thread takes at a time.
const GRAIN: usize = 16;

pub struct Bots {
    /// Oldest first, and so in the order of their peers.
    playing: Vec<Bot>,
    /// The host's roster and its revision. A copy for each bot would grow with their square.
    roster: (u64, Arc<BTreeMap<PlayerId, Player>>),
    skill: Skill,
    password: String,
    rng: Pcg32,
}

struct Bot {
    peer: PeerId,
    session: Session,
    brain: Brain,
    inbox: Vec<Packet>,
}

impl Bots {
    pub fn new(settings: &Settings, skill: Skill) -> Bots {
        Bots {
            playing: Vec::new(),
            roster: Default::default(),
            skill,
            password: settings.password.clone(),
            rng: Pcg32::seed_from_u64(settings.seed),
        }
    }

    /// Those that are playing take it up at once.
    pub fn set_skill(&mut self, skill: Skill) {
        if std::mem::replace(&mut self.skill, skill) != skill {
            for Bot { brain, .. } in &mut self.playing {
                *brain = Brain::new(skill, self.rng.random());
            }
        }
    }

    pub fn play(&mut self, host: &mut Host) {
        if host.wants_a_bot() {
            let seed = self.rng.random::<u64>();
            let login = Login { password: self.password.clone(), ..Login::named("Bot") };
            self.playing.push(Bot {
                peer: host.connect(Hash::of(&seed.to_le_bytes()), Origin::Bot),
                session: Session::new(login, AssetCache::levels_only()),
                brain: Brain::new(self.skill, seed),
                inbox: Vec::new(),
            });
        }
        if self.playing.is_empty() {
            return;
        }
        self.follow_roster(host);
        spread(
            host.workers(),
            &mut self.playing,
            GRAIN,
            &|Bot { session, brain, inbox, .. }| {
                session.share_players(&self.roster.1);
                session.focus_on(brain.foe());
                inbox.drain(..).for_each(|packet| session.receive(packet));
                brain.confer(session, 0);
                session.advance(TICK, |game, seat| brain.think(game, seat));
            },
        );
        for Bot { peer, session, .. } in &mut self.playing {
            std::iter::from_fn(|| session.poll_send())
                .for_each(|packet| host.receive(*peer, packet));
        }
    }

    fn follow_roster(&mut self, host: &Host) {
        let (revision, players) = host.roster();
        if revision != self.roster.0 {
            let players =
                players.map(|(id, it, tally)| (id, Player { profile: it.clone(), tally }));
            self.roster = (revision, Arc::new(players.collect()));
        }
    }

    pub fn send(&mut self, peer: PeerId, packet: Packet) {
        match (self.playing.binary_search_by_key(&peer, |bot| bot.peer), packet) {
            (Ok(place), Packet::Disconnect(_)) => _ = self.playing.remove(place),
            (Ok(place), packet) => self.playing[place].inbox.push(packet),
            (Err(_), _) => {}
        }
    }
}
