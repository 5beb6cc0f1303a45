//! What the window shows: each seat's view of the game, or why there is none.

use super::{App, scene, scores, words};
use crate::input::Action;
use cub3d_core::{Game, Phase, Session};
use cub3d_protocol::Profile;
use cub3d_render::{Art, Canvas, DebugOverlay, Hud, HudState, Renderer, Scene, split_screen};
use std::num::NonZeroUsize;
use std::time::Duration;

const MOST_THREADS: usize = 4;
const WORRYING_SILENCE: Duration = Duration::from_secs(1);

pub struct Screen {
    renderer: Renderer,
    hud: Hud,
}

/// What every view of one frame shows.
struct Moment<'a> {
    app: &'a App,
    game: &'a Game,
    art: &'a Art,
    scene: Scene,
}

impl Screen {
    pub fn new() -> std::io::Result<Screen> {
        // The other half is left for the server, the sound and the window system.
        let threads = (std::thread::available_parallelism()?.get() / 2).min(MOST_THREADS);
        let threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
        Ok(Screen { renderer: Renderer::with_threads(threads)?, hud: Hud::default() })
    }

    pub fn draw(&mut self, canvas: &mut Canvas, app: &App) {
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
            (_, Phase::Joining | Phase::Ended(_)) if app.connection.is_hosting() => {
                say("cub3d", "", None)
            }
            (_, Phase::Joining | Phase::Ended(_)) => {
                say("Connecting", &app.connection.address.to_string(), None)
            }
            (_, Phase::Reconnecting(cause)) => {
                let text = format!(
                    "{}\n\nTrying again. Your place is kept for two minutes.",
                    words::sentence(&cause.reason)
                );
                say("Reconnecting", &text, None);
            }
            (_, Phase::Loading { name, done, total }) => {
                say(name, &words::download(done, total), Some(done as f64 / total.max(1) as f64));
            }
            (_, Phase::Playing(game)) => match app.media.art_of(game.level()) {
                None => say(&game.level().name, "Loading", Some(1.0)),
                Some(art) => {
                    let scene = scene::scene(session, game);
                    return self.draw_views(canvas, &Moment { app, game, art, scene });
                }
            },
        }
        if let Some(question) = app.question {
            self.hud.draw_banner(canvas, &question.title(&app.seats), &question.hint());
        }
    }

    fn draw_views(&mut self, window: &mut Canvas, moment: &Moment) {
        let Moment { app, game, .. } = *moment;
        for (view, rect) in split_screen(window.bounds(), app.seats.panes.len()).enumerate() {
            let canvas = &mut window.view(rect);
            if self.draw_view(canvas, moment, view).is_none() {
                let name = app.seats.name(app.seats.panes[view].seat);
                self.hud.draw_message(canvas, &name, "Joining", None);
            }
            if view == 0 {
                self.hud.draw_notices(canvas, app.news.shown());
            }
            if app.seats.controls.seats()[view].holds(Action::Scores) {
                scores::draw(
                    &mut self.hud,
                    canvas,
                    app.connection.client.session(),
                    game,
                    app.seats.panes[view].seat,
                );
            }
            if let Some((title, hint)) = banner(app, game, view) {
                self.hud.draw_banner(canvas, &title, &hint);
            }
            self.hud.draw_dividers(canvas, rect);
        }
    }

    /// None until the seat has a body.
    fn draw_view(&mut self, canvas: &mut Canvas, moment: &Moment, view: usize) -> Option<()> {
        let Moment { app, game, art, ref scene } = *moment;
        let (client, controls, pane) =
            (&app.connection.client, &app.seats.controls, &app.seats.panes[view]);
        let (level, player) = (game.level(), game.seat(pane.seat)?);
        let camera = app.seats.camera(game, view)?;
        self.renderer.draw(canvas, level, art, scene, &camera);

        let session = client.session();
        let profile = session
            .player_in(pane.seat)
            .and_then(|id| session.players().get(&id))
            .map(|it| &it.profile);
        let key_for =
            |action| Some(words::control(controls.control_for(view, action)?, &app.window));
        let prompt = game
            .usable(pane.seat)
            .and_then(|usable| Some(words::prompt(usable, &key_for(Action::Use)?)));
        let trigger = player.can_respawn.then(|| key_for(Action::Trigger)).flatten();
        let death_notice =
            words::death_notice(profile.is_some_and(|own| has_team_mate(session, own)), trigger);
        let state = pane.hud(level, player, app.now);
        let lines = match state.layers.debug {
            true => app.readout.lines(client, game, player, &camera),
            false => Vec::new(),
        };
        let state = HudState {
            name: profile
                .filter(|_| app.seats.panes.len() > 1)
                .map(|profile| profile.name.as_str()),
            colour: profile.map(|profile| profile.colour),
            speed: game.eye(pane.seat)?.speed,
            prompt: prompt.as_deref(),
            death_notice: &death_notice,
            large_map: controls.seats()[view].holds(Action::LargeMap),
            debug: DebugOverlay { lines: &lines, graph: app.readout.graph() },
            ..state
        };
        self.hud.draw(canvas, level, art, scene, &camera, &state);
        Some(())
    }
}

fn has_team_mate(session: &Session, own: &Profile) -> bool {
    let is_beside = |other: &Profile| other.team == own.team && other.map == own.map;
    own.team.is_some() && session.players().values().filter(|it| is_beside(&it.profile)).count() > 1
}

/// The title and hint of what stands between this view's player and the game.
fn banner(app: &App, game: &Game, view: usize) -> Option<(String, String)> {
    let (controls, seat) = (&app.seats.controls, app.seats.panes[view].seat);
    if let Some(question) = app.question.filter(|question| question.seat == seat) {
        Some((question.title(&app.seats), question.hint()))
    } else if game.silence() >= WORRYING_SILENCE {
        let hint = format!("Nothing has come for {} s", game.silence().as_secs());
        Some(("Waiting for the server".into(), hint))
    } else if controls.is_vacant(view) {
        Some((app.seats.name(seat), controls.invitation().into()))
    } else if view > 0 && controls.seats()[view].pad_is_unplugged() {
        Some(("Gamepad unplugged".into(), "Plug it in again, or press a button on another".into()))
    } else {
        None
    }
}
