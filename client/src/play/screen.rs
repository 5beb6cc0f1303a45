//! What the window shows: each seat's view of the game, or why there is none.

use super::view::View;
use super::{App, scene, scores};
use crate::input::Action;
use crate::menu::Venue;
use crate::words;
use cub3d_core::{Game, Phase};
use cub3d_hud::Hud;
use cub3d_render::{Art, Canvas, Rect, Renderer, split_screen};
use std::num::NonZeroUsize;

const MOST_THREADS: usize = 4;

pub struct Screen {
    pub renderer: Renderer,
    pub hud: Hud,
}

impl Screen {
    pub fn new() -> std::io::Result<Screen> {
        // The other half is left for the server, the sound and the window system.
        let threads = (std::thread::available_parallelism()?.get() / 2).min(MOST_THREADS);
        let threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
        Ok(Screen { renderer: Renderer::with_threads(threads)?, hud: Hud::default() })
    }

    pub fn draw(&mut self, canvas: &mut Canvas, app: &mut App) {
        self.draw_game(canvas, app);
        app.menu.draw(&mut self.hud, canvas, app.gestures.pad.map(|pad| pad.style));
    }

    fn draw_game(&mut self, canvas: &mut Canvas, app: &App) {
        let session = app.connection.client.session();
        let mut say = |title: &str, text: &str, progress| {
            self.hud.draw_message(canvas, title, text, progress)
        };
        match (&app.failure, session.phase()) {
            (Some((reason, until)), _) => {
                let seconds = (*until - app.now).as_secs() + 1;
                let text =
                    format!("{}\n\nClosing in {seconds} s, or press Esc", words::sentence(reason));
                say("Disconnected", &text, None);
            }
            (_, Phase::Joining | Phase::Ended(_)) if app.connection.venue != Venue::Visited => {
                say("cub3d", "", None)
            }
            (_, Phase::Joining | Phase::Ended(_)) => {
                say("Connecting", &app.connection.address.to_string(), None)
            }
            (_, Phase::Reconnecting(cause)) => {
                let text = format!(
                    "{}\n\nTrying again. Your place is kept for two minutes. Esc opens the menu.",
                    words::sentence(&cause.text)
                );
                say("Reconnecting", &text, None);
            }
            (_, Phase::Loading { name, done, total }) => {
                say(
                    &words::map(name),
                    &words::download(done, total),
                    Some(done as f64 / total.max(1) as f64),
                );
            }
            (_, Phase::Playing(game)) => match app.media.art_of(game.level()) {
                None => say(&words::map(&game.level().name), "Loading", Some(1.0)),
                Some(art) => return self.draw_views(canvas, app, game, art),
            },
        }
        if let Some(question) = app.question {
            self.hud.draw_banner(canvas, &question.title(&app.seats), &question.hint());
        }
    }

    fn draw_views(&mut self, window: &mut Canvas, app: &App, game: &Game, art: &Art) {
        let (session, seats, hud) = (app.connection.client.session(), &app.seats, &mut self.hud);
        let scene = &scene::scene(session, game);
        // Spectators all follow the same player.
        let count = if session.watching().is_some() { 1 } else { seats.panes.len() };
        for (number, rect) in split_screen(window.bounds(), count).enumerate() {
            let (canvas, view) =
                (&mut window.view(rect), View { app, session, game, art, scene, number });
            view.draw(canvas, &mut self.renderer, hud);
            if let Some((title, hint)) = view.banner() {
                hud.draw_banner(canvas, &title, &hint);
            }
            hud.draw_dividers(canvas, rect);
        }
        if app.menu.page().is_none() {
            let first = split_screen(window.bounds(), count).next().unwrap_or_default();
            self.draw_bulletins(window, first, app, game);
        }
    }

    /// They are shown once for all the views, with the lines of text in the first.
    fn draw_bulletins(&mut self, window: &mut Canvas, first: Rect, app: &App, game: &Game) {
        let (session, seats, hud) = (app.connection.client.session(), &app.seats, &mut self.hud);
        let holds = |action| seats.controls.seats().iter().any(|seat| seat.holds(action));
        let is_reading = holds(Action::Scores) || holds(Action::LargeMap);
        if !is_reading {
            let notices = app.bulletins.notices(app.chat.is_some());
            hud.draw_notices(&mut window.view(first), notices.into_iter());
        }
        if session.round().winner.is_some() {
            scores::draw_board(hud, window, session, game.mode(), &seats.players(session));
        } else if !is_reading && seats.panes[0].layers(game.level()).shown {
            app.bulletins.draw_cards(hud, window);
        }
        if let Some(chat) = &app.chat {
            hud.draw_chat_entry(&mut window.view(first), &chat.entry());
        }
    }
}
