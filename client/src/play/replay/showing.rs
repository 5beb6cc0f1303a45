//! A replay, with what the HUD remembers of its last few seconds.

use crate::play::{Bulletins, Pane};
use cub3d_core::{Cue, Playback, ReplayError};
use cub3d_hud::HudState;
use cub3d_protocol::PlayerId;
use std::time::{Duration, Instant};

pub struct Showing {
    playback: Playback,
    pane: Pane,
    pub bulletins: Bulletins,
    /// The HUD's clock, which keeps the replay's pace.
    now: Instant,
}

impl Showing {
    pub fn new(playback: Playback) -> Showing {
        Showing {
            playback,
            pane: Pane::new(0),
            bulletins: Bulletins::default(),
            now: Instant::now(),
        }
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Returns what there is to hear.
    pub fn advance(&mut self, elapsed: Duration) -> Result<Vec<Cue>, ReplayError> {
        self.playback.advance(elapsed)?;
        self.now += elapsed;
        self.bulletins.age(elapsed);
        let session = self.playback.session_mut();
        std::iter::from_fn(|| session.poll_news()).for_each(|news| self.bulletins.hear(news));
        let hands = session.game().and_then(|game| game.seat(0)).map(|player| player.hands);
        self.pane.watch_hands(hands, self.now);
        let cues: Vec<_> = std::iter::from_fn(|| session.poll_cue()).collect();
        for cue in cues.iter().filter(|cue| cue.seat.is_some()) {
            self.pane.feel(cue.what, self.now);
        }
        Ok(cues)
    }

    /// The news and the flashes belong to the moment that is left.
    pub fn seek(&mut self, position: Duration) -> Result<(), ReplayError> {
        (self.pane, self.bulletins) = (Pane::new(0), Bulletins::default());
        self.playback.seek(position)
    }

    pub fn follow(&mut self, player: PlayerId) -> Result<(), ReplayError> {
        self.pane = Pane::new(0);
        self.playback.follow(player)
    }

    /// None while nobody has a body.
    pub fn hud<'a>(&self) -> Option<HudState<'a>> {
        let game = self.playback.session().game()?;
        Some(self.pane.hud(game.level(), game.seat(0)?, self.now))
    }
}
