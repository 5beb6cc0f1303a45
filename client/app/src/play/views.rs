//! What the window shows during play: each seat's view of the game, or why there is none.

use super::debug::DebugStats;
use super::prompts::{Chat, Confirmation};
use super::seats::Seats;
use super::servers::Servers;
use crate::app::{AppContext, Graphics};
use crate::connection::ServerKind;
use crate::feed::NewsFeed;
use crate::input::Action;
use crate::{scene, scores, words};
use cub3d_core::{Game, Phase};
use cub3d_hud::{DebugOverlay, Hud, HudState};
use cub3d_protocol::PlayerId;
use cub3d_render::{Art, Camera, Canvas, Rect, Scene, split_screen};
use std::time::Duration;

const WORRYING_SILENCE: Duration = Duration::from_secs(1);

/// The parts of `Play` that are drawn.
pub struct Views<'a> {
    pub cx: &'a AppContext,
    pub servers: &'a Servers,
    pub seats: &'a Seats,
    pub feed: &'a NewsFeed,
    pub debug: &'a DebugStats,
    pub chat: &'a Option<Chat>,
    pub confirmation: &'a Option<Confirmation>,
    pub is_menu_open: bool,
}

/// What the views of one frame share.
type Drawn<'a> = (&'a Game, &'a Art, &'a Scene);

impl Views<'_> {
    pub fn draw(&self, canvas: &mut Canvas, graphics: &mut Graphics) {
        let (server, hud) = (self.servers.current(), &mut graphics.hud);
        let mut say = |title: &str, text: &str, done| hud.draw_message(canvas, title, text, done);
        match self.servers.session().phase() {
            Phase::Joining if server.kind == ServerKind::Remote => {
                say("Connecting", server.target.name(), None)
            }
            Phase::Joining | Phase::Ended(_) => say("cub3d", "", None),
            Phase::Reconnecting(cause) => {
                let next = "Trying again. Your place is kept for two minutes. Esc opens the menu.";
                say("Reconnecting", &format!("{}\n\n{next}", words::sentence(&cause.text)), None);
            }
            Phase::Loading { name, done, total } => {
                let share = done as f64 / total.max(1) as f64;
                say(&words::map(name), &words::download(done, total), Some(share));
            }
            Phase::Playing(game) => match self.cx.media.art_of(game.level()) {
                None => say(&words::map(&game.level().name), "Loading", Some(1.0)),
                Some(art) => return self.draw_game(canvas, graphics, game, art),
            },
        }
        if let Some((title, hint)) = self.confirmation.map(|it| it.banner(&self.cx.settings)) {
            graphics.hud.draw_banner(canvas, &title, &hint);
        }
    }

    fn draw_game(&self, window: &mut Canvas, graphics: &mut Graphics, game: &Game, art: &Art) {
        let session = self.servers.session();
        let scene = &scene::scene(session, game);
        // Spectators all follow the same player.
        let count = if session.watching().is_some() { 1 } else { self.seats.huds.len() };
        for (view, rect) in split_screen(window.bounds(), count).enumerate() {
            let canvas = &mut window.view(rect);
            self.draw_view(canvas, graphics, (game, art, scene), view);
            if let Some((title, hint)) = self.banner(game, view) {
                graphics.hud.draw_banner(canvas, &title, &hint);
            }
            graphics.hud.draw_dividers(canvas, rect);
        }
        if !self.is_menu_open {
            let first = split_screen(window.bounds(), count).next().unwrap_or_default();
            self.draw_feed(window, &mut graphics.hud, game, first);
        }
    }

    /// The feed is shown once for all the views, with its lines of text in the first.
    fn draw_feed(&self, window: &mut Canvas, hud: &mut Hud, game: &Game, first: Rect) {
        let (session, seats) = (self.servers.session(), self.seats);
        let holds = |action| seats.inputs.seats().iter().any(|seat| seat.holds(action));
        let is_reading = holds(Action::Scores) || holds(Action::LargeMap);
        if !is_reading {
            let notices = self.feed.notices(self.chat.is_some());
            hud.draw_notices(&mut window.view(first), notices.into_iter());
        }
        if session.round().winner.is_some() {
            let own: Vec<_> = seats.taken().flat_map(|seat| session.player_in(seat)).collect();
            scores::draw_board(hud, window, session, game.mode(), &own);
        } else if !is_reading && seats.huds[0].layers(game.level()).shown {
            self.feed.draw_cards(hud, window);
        }
        if let Some(chat) = self.chat {
            hud.draw_chat_entry(&mut window.view(first), &chat.text_field());
        }
    }

    fn draw_view(&self, canvas: &mut Canvas, graphics: &mut Graphics, drawn: Drawn, view: usize) {
        let (Graphics { renderer, hud }, (game, art, scene)) = (graphics, drawn);
        let (session, settings, own) =
            (self.servers.session(), &self.cx.settings, &self.seats.huds[view]);
        let viewer = session.watching().or(session.player_in(own.seat));
        let Some((viewer, camera)) = viewer.zip(self.seats.camera(session, view, settings)) else {
            return hud.draw_message(canvas, &settings.name(own.seat), "Joining", None);
        };
        renderer.draw(canvas, game.level(), art, scene, &camera);
        // The menu and the result are read more easily with nothing behind them.
        if self.is_menu_open || session.round().winner.is_some() {
            return;
        }
        let layers = own.layers(game.level());
        if layers.shown {
            hud.draw_name_tags(canvas, &camera, scene::name_tags(session, game, viewer, &camera));
        }
        match session.watching() {
            Some(followed) => self.draw_spectator(canvas, hud, view, followed),
            None => _ = self.draw_player(canvas, hud, drawn, view, &camera),
        }
        let holds = |action| self.seats.inputs.seats()[view].holds(action);
        if holds(Action::Scores) {
            scores::draw_board(hud, canvas, session, game.mode(), &[viewer]);
        } else if layers.shown && !layers.debug && !holds(Action::LargeMap) {
            scores::draw_standing(hud, canvas, session, game.mode(), viewer);
            hud.draw_kill_feed(canvas, self.feed.kill_feed(Some(viewer)));
        }
    }

    fn draw_player(
        &self,
        canvas: &mut Canvas,
        hud: &mut Hud,
        (game, art, scene): Drawn,
        view: usize,
        camera: &Camera,
    ) -> Option<()> {
        let (session, own) = (self.servers.session(), &self.seats.huds[view]);
        let (id, player) = (session.player_in(own.seat)?, game.seat(own.seat)?);
        let (profile, eye) = (scene::profile(session, id)?, game.eye(own.seat)?);
        let usable = game.usable(own.seat).zip(self.key_for(view, Action::Use));
        let usable = usable.filter(|_| !game.faces_secret(own.seat));
        let prompt = usable.map(|(usable, key)| words::prompt(usable, game.level(), key));
        let death_notice = words::death_notice(
            self.feed.killer_of(id),
            scene::can_be_revived(session, profile),
            self.key_for(view, Action::Trigger).filter(|_| player.can_respawn),
        );
        let state = own.state(game.level(), player, profile, eye, &self.cx.settings);
        let client = &self.servers.current().client;
        let lines = state.layers.debug.then(|| self.debug.lines(client, game, player, camera));
        let state = HudState {
            name: (self.seats.huds.len() > 1).then_some(&profile.name),
            prompt: prompt.as_deref(),
            death_notice: &death_notice,
            large_map: self.seats.inputs.seats()[view].holds(Action::LargeMap),
            debug: DebugOverlay { lines: &lines.unwrap_or_default(), graph: self.debug.graph() },
            ..state
        };
        hud.draw(canvas, game.level(), art, scene, camera, &state);
        Some(())
    }

    fn draw_spectator(&self, canvas: &mut Canvas, hud: &mut Hud, view: usize, followed: PlayerId) {
        let name = scene::profile(self.servers.session(), followed).map_or("", |it| &it.name);
        let hint = |(action, verb)| Some(format!("{}: {verb}", self.key_for(view, action)?));
        let hints = [(Action::Trigger, "next player"), (Action::Use, "play")].map(hint);
        let hints: Vec<_> = hints.into_iter().flatten().collect();
        hud.draw_caption(canvas, &format!("Spectating {name}"), &hints.join("      "));
    }

    fn key_for(&self, view: usize, action: Action) -> Option<&str> {
        Some(self.cx.shell.name_of(self.seats.inputs.control_for(view, action)?))
    }

    /// The title and hint of what stands between a view's player and the game.
    fn banner(&self, game: &Game, view: usize) -> Option<(String, String)> {
        let (inputs, seat) = (&self.seats.inputs, self.seats.huds[view].seat);
        if self.is_menu_open {
            None
        } else if let Some(asked) = self.confirmation.filter(|asked| asked.seat == seat) {
            Some(asked.banner(&self.cx.settings))
        } else if game.silence() >= WORRYING_SILENCE {
            let hint = format!("Nothing has come for {} s", game.silence().as_secs());
            Some(("Waiting for the server".into(), hint))
        } else if inputs.is_vacant(view) {
            Some((self.cx.settings.name(seat), inputs.vacancy_hint().into()))
        } else {
            let is_unplugged = view > 0 && inputs.seats()[view].pad_is_unplugged();
            let hint = "Plug it in again, or press a button on another";
            is_unplugged.then(|| ("Gamepad unplugged".into(), hint.into()))
        }
    }
}
