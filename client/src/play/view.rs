//! One player's share of the window: the world, their HUD, and what lies over both.

use super::pane::to_taste;
use super::{App, company, scores};
use crate::input::Action;
use crate::words;
use cub3d_core::{Game, Session};
use cub3d_hud::{DebugOverlay, Hud, HudState};
use cub3d_protocol::PlayerId;
use cub3d_render::{Art, Camera, Canvas, Renderer, Scene};
use std::time::Duration;

const WORRYING_SILENCE: Duration = Duration::from_secs(1);

pub struct View<'a> {
    pub app: &'a App,
    pub session: &'a Session,
    pub game: &'a Game,
    pub art: &'a Art,
    pub scene: &'a Scene,
    /// Its place in the order of the views.
    pub number: usize,
}

impl View<'_> {
    pub fn draw(&self, canvas: &mut Canvas, renderer: &mut Renderer, hud: &mut Hud) {
        let View { app, session, game, number, .. } = *self;
        let pane = &app.seats.panes[number];
        let viewer = session.watching().or(session.player_in(pane.seat));
        let Some((viewer, camera)) = viewer.zip(app.seats.camera(session, number)) else {
            return hud.draw_message(canvas, &app.seats.name(pane.seat), "Joining", None);
        };
        renderer.draw(canvas, game.level(), self.art, self.scene, &camera);
        // The menu and the result are read more easily with nothing behind them.
        if app.menu.page().is_some() || session.round().winner.is_some() {
            return;
        }
        let layers = pane.layers(game.level());
        if layers.shown {
            hud.draw_name_tags(canvas, &camera, company::name_tags(session, game, viewer, &camera));
        }
        match session.watching() {
            Some(followed) => self.draw_spectator(canvas, hud, followed),
            None => _ = self.draw_player(canvas, hud, viewer, &camera),
        }
        let holds = |action| app.seats.controls.seats()[number].holds(action);
        if holds(Action::Scores) {
            scores::draw_board(hud, canvas, session, game.mode(), &[viewer]);
        } else if layers.shown && !layers.debug && !holds(Action::LargeMap) {
            scores::draw_standing(hud, canvas, session, game.mode(), viewer);
            hud.draw_kill_feed(canvas, app.bulletins.kill_feed(Some(viewer)));
        }
    }

    fn draw_player(
        &self,
        canvas: &mut Canvas,
        hud: &mut Hud,
        id: PlayerId,
        camera: &Camera,
    ) -> Option<()> {
        let View { app, session, game, number, .. } = *self;
        let (pane, settings) = (&app.seats.panes[number], &app.settings);
        let (player, profile) = (game.seat(pane.seat)?, company::profile(session, id)?);
        let usable = game.usable(pane.seat).zip(self.key_for(Action::Use));
        let usable = usable.filter(|_| !game.faces_secret(pane.seat));
        let prompt = usable.map(|(usable, key)| words::prompt(usable, game.level(), &key));
        let death_notice = words::death_notice(
            app.bulletins.killer_of(id),
            company::has_team_mate(session, profile),
            player.can_respawn.then(|| self.key_for(Action::Trigger)).flatten(),
        );
        let state = pane.hud(game.level(), player, app.now);
        let lines = match state.layers.debug {
            true => app.readout.lines(&app.connection.client, game, player, camera),
            false => Vec::new(),
        };
        let state = HudState {
            name: (app.seats.panes.len() > 1).then_some(&profile.name),
            colour: Some(profile.colour),
            speed: game.eye(pane.seat)?.speed,
            prompt: prompt.as_deref(),
            death_notice: &death_notice,
            large_map: app.seats.controls.seats()[number].holds(Action::LargeMap),
            debug: DebugOverlay { lines: &lines, graph: app.readout.graph() },
            ..state
        };
        hud.draw(canvas, game.level(), self.art, self.scene, camera, &to_taste(state, settings));
        Some(())
    }

    fn draw_spectator(&self, canvas: &mut Canvas, hud: &mut Hud, followed: PlayerId) {
        let name = company::profile(self.session, followed).map_or("", |profile| &profile.name);
        let hints = [(Action::Trigger, "next player"), (Action::Use, "play")].into_iter();
        let hints =
            hints.filter_map(|(action, deed)| Some(format!("{}: {deed}", self.key_for(action)?)));
        let hint = hints.collect::<Vec<_>>().join("      ");
        hud.draw_caption(canvas, &format!("Spectating {name}"), &hint);
    }

    fn key_for(&self, action: Action) -> Option<String> {
        let control = self.app.seats.controls.control_for(self.number, action)?;
        Some(words::control(control, &self.app.window))
    }

    /// The title and hint of what stands between this view's player and the game.
    pub fn banner(&self) -> Option<(String, String)> {
        let View { app, game, number, .. } = *self;
        let (controls, seat) = (&app.seats.controls, app.seats.panes[number].seat);
        if app.menu.page().is_some() {
            None
        } else if let Some(question) = app.question.filter(|question| question.seat == seat) {
            Some((question.title(&app.seats), question.hint()))
        } else if game.silence() >= WORRYING_SILENCE {
            let hint = format!("Nothing has come for {} s", game.silence().as_secs());
            Some(("Waiting for the server".into(), hint))
        } else if controls.is_vacant(number) {
            Some((app.seats.name(seat), controls.invitation().into()))
        } else if number > 0 && controls.seats()[number].pad_is_unplugged() {
            Some((
                "Gamepad unplugged".into(),
                "Plug it in again, or press a button on another".into(),
            ))
        } else {
            None
        }
    }
}
