//! A bot that plays in a player's place.

use crate::app::{App, AppContext, Graphics, Screen, SeatView};
use crate::seat_hud::SeatHud;
use crate::shell::{AppEvent, AppRequest};
use cub3d_bot::Brain;
use cub3d_core::{Client, News, Phase, Session};
use cub3d_render::Canvas;
use std::time::Duration;

pub struct Demo {
    client: Client,
    brain: Brain,
    hud: SeatHud,
    news: Vec<News>,
}

impl Demo {
    pub fn new(client: Client, brain: Brain) -> Demo {
        Demo { client, brain, hud: SeatHud::new(0), news: Vec::new() }
    }

    fn view(&self, cx: &AppContext) -> Option<SeatView> {
        let session = self.client.session();
        cx.seat_view(session, session.player_in(0)?, session.game()?.eye(0)?, &self.hud)
    }
}

impl App<Demo> {
    /// None between two levels.
    pub fn view(&self) -> Option<SeatView> {
        self.parts().0.view(self.parts().1)
    }

    pub fn session(&self) -> &Session {
        self.parts().0.client.session()
    }

    /// What happened in the last frame.
    pub fn news(&self) -> &[News] {
        &self.parts().0.news
    }
}

impl Screen for Demo {
    fn handle(&mut self, _: AppEvent, _: &mut AppContext) {}

    fn advance(&mut self, elapsed: Duration, cx: &mut AppContext) {
        self.brain.confer(self.client.session_mut(), 0);
        self.client.advance(elapsed, |game, seat| self.brain.think(game, seat));
        let session = self.client.session_mut();
        self.news = std::iter::from_fn(|| session.poll_news()).collect();
        let cues: Vec<_> = std::iter::from_fn(|| session.poll_cue()).collect();
        self.hud.advance(elapsed, session.game(), &cues);
        match (session.phase(), cx.follow_level(Some(session))) {
            (Phase::Ended(reason), _) => cx.shell.request(AppRequest::Fail(reason.to_string())),
            (_, Err(error)) => cx.shell.request(AppRequest::Fail(error.to_string())),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, graphics: &mut Graphics, cx: &AppContext) {
        self.view(cx).inspect(|view| view.draw(canvas, graphics));
    }
}
