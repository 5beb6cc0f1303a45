//! What the window shows during play: each seat's view of the game, or why there is none.

use super::debug::DebugStats;
use super::prompts::{Chat, Confirmation};
use super::seats::Seats;
use super::servers::Servers;
use crate::app::{AppContext, Graphics};
use crate::connection::ServerKind;
use crate::feed::NewsFeed;
use crate::input::{Action, Control};
use crate::scores::Scores;
use crate::{flags, flashes, scene, votes, words};
use cub3d_core::{Game, Phase};
use cub3d_hud::{DebugOverlay, Hud, HudState, Notice, Waypoint};
use cub3d_protocol::PlayerId;
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_render::{Art, Camera, Canvas, Light, Scene, palette, split_screen};
use std::time::Duration;

const WORRYING_SILENCE: Duration = Duration::from_secs(1);
const LINES_BY_THE_RESULT: usize = 2;

/// The parts of `Play` that are drawn.
pub struct Views<'a> {
    pub cx: &'a AppContext,
    pub servers: &'a Servers,
    pub seats: &'a Seats,
    pub feed: &'a NewsFeed,
    pub debug: &'a DebugStats,
    pub chat: &'a Option<Chat>,
    pub confirmation: &'a Option<Confirmation>,
    /// Whether the menu lies over each view.
    pub covered: [bool; MAX_SEATS],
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
        let settings = &self.cx.settings;
        let scene = &flashes::lit(scene::scene(session, game, settings.teams()), game, settings);
        // Spectators all follow the same player.
        let count = if session.watching().is_some() { 1 } else { self.seats.huds.len() };
        let rects: Vec<_> = split_screen(window.bounds(), count).collect();
        for (view, rect) in rects.iter().enumerate() {
            let canvas = &mut window.view(*rect);
            self.draw_view(canvas, graphics, (game, art, scene), view);
            if let Some((title, hint)) = self.banner(game, view) {
                graphics.hud.draw_banner(canvas, &title, &hint);
            }
            graphics.hud.draw_dividers(canvas, *rect);
        }
        // What is for the whole screen is shown once, with its text in the first view that is free.
        let Some(view) = (0..count).find(|view| !self.covered[*view]) else { return };
        let hud = &mut graphics.hud;
        if session.round().winner.is_some() {
            let own: Vec<_> = self.seats.taken().flat_map(|seat| session.player_in(seat)).collect();
            let place =
                if self.covered[..count].contains(&true) { rects[view] } else { window.bounds() };
            let hint = &self.next_map_hint(view);
            self.scores(game).draw_board(hud, &mut window.view(place), &own, hint);
            self.draw_vote(&mut window.view(place), hud, view);
        }
        self.draw_chat(&mut window.view(rects[view]), hud, view);
    }

    fn draw_chat(&self, canvas: &mut Canvas, hud: &mut Hud, view: usize) {
        let holds = |action| self.seats.inputs.seats()[view].holds(action);
        if holds(Action::Scores) || holds(Action::LargeMap) {
            return;
        }
        let hint = match (self.chat, self.feed.scrolled()) {
            (Some(_), 0) => None,
            (Some(_), newer) => Some(format!("↓ {newer} more")),
            (None, _) => {
                (self.key_for(view, Action::Chat).filter(|_| self.feed.shows_long_reply()))
                    .map(|key| format!("Press {key} to scroll back"))
            }
        };
        let hint =
            hint.as_deref().map(|text| Notice { speaker: None, text, colour: palette::WARNING });
        let mut notices = self.feed.notices(self.chat.is_some());
        // Only the last lines fit below the result.
        if self.chat.is_none() && self.servers.session().round().winner.is_some() {
            notices.drain(..notices.len().saturating_sub(LINES_BY_THE_RESULT));
        }
        let is_wide = self.chat.is_some() || self.feed.shows_reply();
        hud.draw_notices(canvas, notices.into_iter().chain(hint), is_wide);
        if let Some(chat) = self.chat {
            let label = if chat.is_to_team { "Team" } else { "Say" };
            hud.draw_chat_entry(canvas, label, &chat.text_field());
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
        let light = renderer.draw(canvas, game.level(), art, scene, &camera);
        // The menu and the result are read more easily with nothing behind them.
        if self.covered[view] || session.round().winner.is_some() {
            return;
        }
        let (layers, teams) = (own.layers(game.level()), settings.teams());
        let mut waypoints = flags::waypoints(session, viewer, teams);
        waypoints.extend(self.feed.markers(scene::profile(session, viewer).and_then(|it| it.team)));
        let holds = |action| self.seats.inputs.seats()[view].holds(action);
        if layers.shown && !holds(Action::LargeMap) {
            let tags = scene::name_tags(session, game, viewer, &camera, teams);
            hud.draw_name_tags(canvas, &camera, tags);
            hud.draw_waypoints(canvas, &camera, &waypoints);
        }
        match session.watching() {
            Some(followed) => self.draw_spectator(canvas, hud, view, followed),
            None => _ = self.draw_player(canvas, hud, drawn, view, (&camera, light, &waypoints)),
        }
        if holds(Action::Scores) {
            self.scores(game).draw_board(hud, canvas, &[viewer], "");
        } else if layers.shown && !holds(Action::LargeMap) {
            if !layers.debug {
                self.scores(game).draw_standing(hud, canvas, viewer);
                hud.draw_kill_feed(canvas, self.feed.kill_feed(Some(viewer)));
            }
            // The notice of a death needs the room, though not more than the news of a flag does.
            let is_dead = game.seat(own.seat).is_some_and(|it| it.is_dead());
            if !(is_dead && game.mode().is_campaign) {
                self.feed.draw_cards(hud, canvas, scene::is_alone(session));
            }
            self.draw_vote(canvas, hud, view);
        }
    }

    fn scores<'a>(&'a self, game: &'a Game) -> Scores<'a> {
        Scores::new(self.servers.session(), game, self.cx.settings.teams())
    }

    fn draw_vote(&self, canvas: &mut Canvas, hud: &mut Hud, view: usize) {
        let [yes, no] = [Action::VoteYes, Action::VoteNo].map(|it| self.key_at_hand(view, it));
        let hint = || match (yes.zip(no), self.key_for(view, Action::Menu)) {
            (Some((yes, no)), _) => format!("{yes}: yes    {no}: no"),
            (_, Some(menu)) => format!("Press {menu} to vote"),
            _ => String::new(),
        };
        if let Some(card) = votes::card(self.servers.session(), hint) {
            hud.draw_vote(canvas, &card);
        }
    }

    fn next_map_hint(&self, view: usize) -> String {
        let last = self.servers.session().polls().next_maps.len().saturating_sub(1) as u8;
        let [first, last] = [0, last].map(|slot| self.key_at_hand(view, Action::Slot(slot)));
        match (first.zip(last), self.key_for(view, Action::Use)) {
            (Some((first, last)), _) => format!("Press {first} to {last} to vote"),
            (_, key) => key.map_or(String::new(), |key| format!("Press {key} to vote")),
        }
    }

    fn draw_player(
        &self,
        canvas: &mut Canvas,
        hud: &mut Hud,
        (game, art, scene): Drawn,
        view: usize,
        (camera, light, waypoints): (&Camera, Light, &[Waypoint]),
    ) -> Option<()> {
        let (session, own) = (self.servers.session(), &self.seats.huds[view]);
        let (id, player) = (session.player_in(own.seat)?, game.seat(own.seat)?);
        let (profile, eye) = (scene::profile(session, id)?, game.eye(own.seat)?);
        let usable = game.usable(own.seat).zip(self.key_for(view, Action::Use));
        let usable = usable.filter(|_| !game.faces_secret(own.seat));
        let prompt = usable.map(|(usable, key)| words::prompt(usable, game.level(), key));
        let prospects = words::Prospects {
            can_be_revived: scene::can_be_revived(session, profile),
            respawn_key: self.key_for(view, Action::Trigger).filter(|_| player.can_respawn),
            returns_to_save: game.mode().is_campaign && scene::is_alone(session),
            objective: session.round().objective,
        };
        let death_notice = words::death_notice(self.feed.killer_of(id), prospects);
        let state = own.state(game.level(), player, profile, eye, &self.cx.settings);
        let client = &self.servers.current().client;
        let scale = self.cx.world_scale();
        let lines =
            state.layers.debug.then(|| self.debug.lines(client, game, player, camera, scale));
        let state = HudState {
            name: (self.seats.huds.len() > 1).then_some(&profile.name),
            prompt: prompt.as_deref(),
            death_notice: &death_notice,
            large_map: self.seats.inputs.seats()[view].holds(Action::LargeMap),
            debug: DebugOverlay { lines: &lines.unwrap_or_default(), graph: self.debug.graph() },
            waypoints,
            light,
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

    /// Like `key_for`, but only on the device that the view's player is using. Fingers have none.
    fn key_at_hand(&self, view: usize, action: Action) -> Option<&str> {
        let control = |action| self.seats.inputs.control_for(view, action);
        match (control(action)?, control(Action::Use)) {
            (Control::Touch(_), _) | (Control::Button(_), Some(Control::Pad(..))) => None,
            (control, _) => Some(self.cx.shell.name_of(control)),
        }
    }

    /// The title and hint of what stands between a view's player and the game.
    fn banner(&self, game: &Game, view: usize) -> Option<(String, String)> {
        let (inputs, seat) = (&self.seats.inputs, self.seats.huds[view].seat);
        if self.covered[view] {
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
