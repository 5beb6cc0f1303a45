//! A bot with a camera and a HUD.

use super::film::{Set, Shot};
use crate::play::{Pane, scene};
use cub3d_bot::{Brain, Skill};
use cub3d_core::{AssetCache, Client, Login, News, Session};
use cub3d_hud::HudState;
use cub3d_transport::Dialer;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub struct Performer {
    client: Client,
    brain: Brain,
    pane: Pane,
    set: Option<Arc<Set>>,
}

impl Performer {
    pub fn join(dialer: Dialer, name: &str, skill: Skill, seed: u64) -> Performer {
        let client = Client::new(dialer.start(), Login::named(name), AssetCache::in_memory());
        Performer { client, brain: Brain::new(skill, seed), pane: Pane::new(0), set: None }
    }

    pub fn session(&self) -> &Session {
        self.client.session()
    }

    pub fn poll_news(&mut self) -> Option<News> {
        self.client.session_mut().poll_news()
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.brain.read_scoreboard(self.client.session(), 0);
        self.client.advance(elapsed, |game, seat| self.brain.think(game, seat));
        let (session, now) = (self.client.session_mut(), Instant::now());
        let seat = session.game().and_then(|game| game.seat(0));
        self.pane.watch_hands(seat.map(|seat| seat.hands), now);
        for cue in std::iter::from_fn(|| session.poll_cue()).filter(|cue| cue.seat.is_some()) {
            self.pane.feel(cue.what, now);
        }
    }

    /// None between two levels.
    pub fn shot(&mut self) -> Option<Shot> {
        let session = self.client.session();
        let (game, profile) =
            (session.game()?, &session.players().get(&session.player_in(0)?)?.profile);
        self.set.take_if(|set| !Arc::ptr_eq(&set.level, game.level()));
        let set = self.set.get_or_insert_with(|| {
            Arc::new(Set { level: game.level().clone(), files: game.files().to_vec() })
        });
        let hud = HudState {
            colour: Some(profile.colour),
            speed: game.eye(0)?.speed,
            ..self.pane.hud(game.level(), game.seat(0)?, Instant::now())
        };
        let (scene, camera) = (scene::scene(session, game), scene::camera(game, 0)?);
        Some(Shot { set: set.clone(), scene, camera, hud, name: profile.name.clone() })
    }
}
