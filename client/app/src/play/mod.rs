//! Playing on a server. Each part keeps its own state, and `Play` routes between them.

mod company;
mod debug;
mod own_game;
mod prompts;
mod routing;
mod seats;
mod servers;
mod sharing;
#[cfg(test)]
mod tests;
mod views;

use crate::app::{AppContext, Graphics, Screen};
use crate::connection::{Audience, Catalog, GameSetup, ServerConnection, ServerKind};
use crate::feed::NewsFeed;
use crate::menu::{Gesture, Gestures, Menu, Page};
use crate::replay::Replay;
use crate::settings::UserSettings;
use crate::shell::{AppEvent, AppRequest, InputMode};
use crate::sound::Ears;
use crate::stored::ListedSave;
use crate::words;
use cub3d_core::{Game, News, Phase};
use cub3d_input::PadId;
use cub3d_render::{Canvas, palette, split_screen};
use cub3d_sim::Input;
use debug::DebugStats;
use prompts::{Chat, Confirmation};
use seats::Seats;
use servers::Servers;
use std::time::Duration;
use views::Views;

/// A key held through a freeze turns the player for no longer than this.
const LONGEST_TURN: Duration = Duration::from_millis(100);
/// How long the window stays to show why the game ended, unless a key closes it.
const FAILURE_SHOWN: Duration = Duration::from_secs(10);

pub struct Play {
    servers: Servers,
    catalog: Catalog,
    audience: Audience,
    saves: Vec<ListedSave>,
    /// One that was opened from the menu. It has the window until it ends.
    replay: Option<Box<Replay>>,
    seats: Seats,
    feed: NewsFeed,
    debug: DebugStats,
    menu: Menu,
    /// The seat that opened the menu.
    menu_opener: u8,
    gestures: Gestures,
    chat: Option<Chat>,
    confirmation: Option<Confirmation>,
    /// The page that began the move to another server. Leaving the page gives the move up.
    connecting_from: Option<Page>,
    /// Once the player has captured the pointer, no map frees or takes it.
    chose_capture: bool,
    knows_team_keys: bool,
    /// Why the game ended, and the time until the window closes.
    failure: Option<(String, Duration)>,
}

impl Play {
    /// `connection` has asked for the first `players` seats. `setup` fills in the Host page.
    pub fn new(
        connection: Box<ServerConnection>,
        players: u8,
        catalog: Catalog,
        setup: GameSetup,
        settings: &UserSettings,
    ) -> Play {
        let setup = GameSetup { meeting_point: settings.meeting_point.clone(), ..setup };
        Play {
            servers: Servers::new(connection, setup.clone()),
            catalog,
            audience: Audience::default(),
            saves: Vec::new(),
            replay: None,
            seats: Seats::new(players, settings),
            feed: NewsFeed::default(),
            debug: DebugStats::default(),
            menu: Menu::new(setup),
            menu_opener: 0,
            gestures: Gestures::default(),
            chat: None,
            confirmation: None,
            connecting_from: None,
            chose_capture: false,
            knows_team_keys: false,
            failure: None,
        }
    }

    pub fn with_title_screen(mut self) -> Play {
        self.menu.open_title();
        self
    }

    pub fn connection(&self) -> &ServerConnection {
        self.servers.current()
    }

    fn input_mode(&self) -> InputMode {
        match self.menu_covers(0) {
            true if self.menu.is_typing() => InputMode::Typing,
            true => InputMode::Menu,
            false if self.chat.is_some() => InputMode::Chat,
            false => InputMode::Playing,
        }
    }

    fn hint_at_pointer(&mut self) {
        if !self.seats.inputs.is_touched {
            self.feed.retract(words::POINTER_HINT);
            self.feed.say(words::POINTER_HINT, palette::TEXT);
        }
    }

    fn is_hosting(&self) -> bool {
        self.servers.hosted().is_some()
    }

    fn run_ticks(&mut self, elapsed: Duration, cx: &mut AppContext) {
        self.servers.session_mut().set_keeps_weapon(!cx.settings.switch_to_new_weapon);
        let (is_covered, seats) = (self.menu_has_window(), &mut self.seats);
        seats.inputs.advance(elapsed.min(LONGEST_TURN));
        let is_shown = |game: &Game| cx.media.art_of(game.level()).is_some();
        self.servers.client().advance(elapsed, |game, seat| {
            let player = game.seat(seat).filter(|_| is_shown(game));
            player.map_or(Input::default(), |player| seats.take_input(seat, &player.hands))
        });
        let session = self.servers.session();
        let is_live = session.game().is_some_and(is_shown) && !is_covered;
        if is_live {
            self.feed.age(elapsed);
        }
        if !is_live || session.watching().is_some() {
            seats.inputs.discard_pending();
        }
        if let Phase::Ended(reason) = session.phase() {
            self.lose_server(reason.to_string(), cx);
        }
    }

    fn follow_attempt(&mut self, elapsed: Duration, cx: &mut AppContext) {
        if self.connecting_from != self.menu.page() {
            self.servers.cancel(&mut cx.shell);
        }
        match self.servers.advance(elapsed, &mut cx.shell) {
            None => return,
            Some(Err(reason)) => return self.report(&reason),
            Some(Ok(())) => (self.confirmation, self.chat, self.feed) = Default::default(),
        }
        if self.is_hosting() {
            self.open_menu(0, self.gestures.pad, cx);
            self.menu.enter(Page::Invite);
        } else {
            self.close_menu(cx);
        }
    }

    /// Keeps the pictures, the sounds and the window in step with the level being played.
    fn follow_level(&mut self, cx: &mut AppContext) {
        let session = Some(self.servers.session()).filter(|_| self.failure.is_none());
        let level = match (cx.follow_level(session), session.and_then(|it| it.game())) {
            (Ok(true), Some(game)) => game.level(),
            (Err(error), _) => return self.lose_server(error.to_string(), cx),
            _ => return,
        };
        let AppContext { shell, settings, .. } = cx;
        shell.request(AppRequest::Title(words::title(level)));
        // A map may ask for the whole screen and for the pointer, until the player has chosen.
        let fullscreen = settings.fullscreen.or(level.hud.fullscreen);
        shell.set_fullscreen(fullscreen.unwrap_or(shell.is_fullscreen()));
        if !self.chose_capture && self.menu.page().is_none() {
            shell.capture_pointer(level.hud.capture_mouse.unwrap_or(shell.is_pointer_captured()));
        }
        self.feed.show_title(level);
        self.seats.inputs.seats_mut().iter_mut().for_each(|seat| seat.pitch.level());
        if !shell.is_pointer_captured() {
            self.hint_at_pointer();
        }
        self.servers.note_level_started();
        if let Some(route) = self.servers.take_new_route() {
            self.feed.say(words::route(route), palette::ACCENT);
        }
        // A link runs out, so a browser remembers none.
        if self.servers.current().kind == ServerKind::Remote && !crate::IS_IN_BROWSER {
            settings.remember_server(self.servers.current().target.name().to_owned());
        }
    }

    fn take_news_and_cues(&mut self, elapsed: Duration, cx: &mut AppContext) {
        let (session, seats) = (self.servers.session_mut(), &mut self.seats);
        while let Some(news) = session.poll_news() {
            if let News::SeatRefused { seat, reason } = &news {
                tracing::warn!("no seat for {}: {reason}", cx.settings.name(*seat));
                seats.remove(*seat);
                self.confirmation.take_if(|asked| asked.seat == *seat);
            }
            self.feed.add_news(news);
        }
        let chimes = self.feed.follow(session, cx.settings.teams());
        chimes.into_iter().for_each(|chime| cx.media.play_chime(chime));
        let cues: Vec<_> = std::iter::from_fn(|| session.poll_cue()).collect();
        seats.huds.iter_mut().for_each(|hud| hud.advance(elapsed, session.game(), &cues));
        seats.rest_views(session);
        let Some(game) = session.game() else { return };
        let eyes = (0..seats.huds.len()).flat_map(|view| seats.camera(session, view, &cx.settings));
        let ears = eyes.map(|eye| Ears { x: eye.x, y: eye.y, yaw_degrees: eye.yaw_degrees });
        cx.media.play_cues(&cues, ears, Some(game.terrain()));
        let own = cues.iter().filter(|cue| cue.seat.is_some());
        let notices = own.filter_map(|cue| words::cue_notice(game.level(), cue.what));
        notices.for_each(|text| self.feed.say(text, palette::ACCENT));
    }

    fn lose_server(&mut self, reason: String, cx: &mut AppContext) {
        if self.failure.is_some() || self.servers.awaits_hub() {
            return;
        }
        if !self.servers.fall_back_to_hub(self.seats.user_infos(&cx.settings), &mut cx.shell) {
            return self.fail(reason, cx);
        }
        tracing::warn!("disconnected: {reason}");
        self.open_menu(0, self.gestures.pad, cx);
        self.menu.open_title();
        self.menu.warn(format!("Disconnected. {}", words::sentence(&reason)));
    }

    fn fail(&mut self, reason: String, cx: &mut AppContext) {
        cx.shell.request(AppRequest::Fail(reason.clone()));
        cx.shell.capture_pointer(false);
        self.menu.close();
        (self.failure, self.confirmation, self.chat) = (Some((reason, FAILURE_SHOWN)), None, None);
    }

    fn open_menu(&mut self, seat: u8, pad: Option<PadId>, cx: &mut AppContext) {
        (self.menu_opener, self.gestures) = (seat, Gestures::new(pad));
        self.confirmation.take_if(|asked| asked.seat == seat);
        self.menu.open(seat);
        self.yield_to_menu(cx);
        cx.shell.request(AppRequest::ListSaves);
    }

    fn close_menu(&mut self, cx: &mut AppContext) {
        self.menu.close();
        if cx.shell.has_focus() {
            self.capture_pointer(cx);
        }
        // Not sooner, or others would see a name letter by letter.
        for info in self.seats.user_infos(&cx.settings) {
            self.servers.session_mut().restyle(info);
        }
        cx.shell.request(AppRequest::SaveSettings(cx.settings.clone().into()));
    }

    /// The game is paused behind a replay, but its link must be kept up.
    fn run_replay(&mut self, elapsed: Duration, cx: &mut AppContext) -> bool {
        let Some(replay) = self.replay.as_mut().filter(|_| !crate::IS_IN_BROWSER) else {
            return false;
        };
        self.servers.client().advance(elapsed, |_, _| Input::default());
        if let Some(ending) = replay.run(elapsed, cx) {
            self.replay = None;
            ending.unwrap_or_else(|fault| self.report(&fault));
        }
        self.replay.is_some()
    }

    fn capture_pointer(&mut self, cx: &mut AppContext) {
        self.chose_capture = true;
        cx.shell.capture_pointer(true);
        self.feed.retract(words::POINTER_HINT);
    }
}

impl Screen for Play {
    fn handle(&mut self, event: AppEvent, cx: &mut AppContext) {
        match event {
            AppEvent::Window(_) | AppEvent::Pad(..) | AppEvent::Pointer(_)
                if let Some(replay) = self.replay.as_mut().filter(|_| !crate::IS_IN_BROWSER) =>
            {
                replay.handle(event, cx)
            }
            AppEvent::Window(event) => self.window_event(event, cx),
            AppEvent::Pad(pad, event) => self.pad_event(pad, event, cx),
            AppEvent::Touch(event) => self.touch_event(event, cx),
            AppEvent::PointerFreed => self.hint_at_pointer(),
            AppEvent::LeftFullscreen => cx.settings.fullscreen = Some(false),
            AppEvent::Pointer(at) if self.menu_covers(0) => {
                self.gestures.point(at).into_iter().for_each(|it| self.gesture(it, cx));
            }
            AppEvent::Pasted(text) if self.chat.is_some() => {
                self.chat_gesture(Gesture::Paste(text))
            }
            AppEvent::Pasted(text) => self.gesture(Gesture::Paste(text), cx),
            AppEvent::MapsAdded(names) => {
                self.catalog.maps.extend(names.into_iter().map(|name| (name, None)));
            }
            AppEvent::Dropped(dropped) if self.failure.is_none() => self.open_dropped(dropped, cx),
            AppEvent::FrameTime(work) => self.debug.work = work,
            AppEvent::Copied(Ok(())) => self.menu.tell(words::COPIED.into()),
            AppEvent::Copied(Err(error)) => self.menu.warn(words::sentence(&error)),
            AppEvent::SettingsIgnored(fault) => {
                if !self.menu.is_at_title() {
                    self.open_menu(0, None, cx);
                }
                self.menu.warn(words::sentence(&fault));
            }
            AppEvent::SettingsNotSaved => self.feed.say(words::NOT_SAVED, palette::WARNING),
            AppEvent::Connected(answer) => {
                if let Some(remote) = answer.iter().find(|it| it.kind == ServerKind::Remote) {
                    self.menu.tell(format!("Connecting to {}…", remote.target.name()));
                }
                self.servers.connected(answer);
            }
            AppEvent::HubStarted(Ok(hub)) => {
                self.servers.switch_to(hub, &mut cx.shell);
                (self.confirmation, self.chat, self.feed) = Default::default();
                cx.shell.request(AppRequest::ListSaves);
            }
            AppEvent::GameChanged(Ok(())) => self.close_menu(cx),
            AppEvent::Saved(Ok(())) => self.note_saved(cx),
            AppEvent::GameChanged(Err(fault)) | AppEvent::Saved(Err(fault)) => self.report(&fault),
            AppEvent::Saves(saves) => self.saves = saves,
            AppEvent::Folder(folder) => self.menu.show_folder(folder),
            AppEvent::HubStarted(Err(reason)) => self.fail(reason, cx),
            AppEvent::LanGames(Ok(mut games)) => {
                let ours = self.audience.invites.iter().filter(|_| self.is_hosting());
                games.retain(|game| ours.clone().all(|invite| invite.address != game.address));
                self.menu.list_lan_games(games);
            }
            AppEvent::LanGames(Err(error)) => {
                self.menu.warn(format!("Cannot search your network: {error}."))
            }
            AppEvent::PublicGames(mut games) => {
                let ours = self.audience.code.as_ref().filter(|_| self.is_hosting());
                games.iter_mut().for_each(|games| games.retain(|it| Some(&it.address) != ours));
                self.menu.list_public_games(games);
            }
            AppEvent::Audience(audience) => self.audience = audience,
            _ => {}
        }
    }

    fn advance(&mut self, elapsed: Duration, cx: &mut AppContext) {
        cx.shell.set_fullscreen(cx.settings.fullscreen.unwrap_or(cx.shell.is_fullscreen()));
        if let Some((_, left)) = &mut self.failure {
            *left = left.saturating_sub(elapsed);
            if left.is_zero() {
                cx.shell.request(AppRequest::Quit);
            }
        }
        if self.run_replay(elapsed, cx) {
            return;
        }
        self.run_ticks(elapsed, cx);
        self.follow_attempt(elapsed, cx);
        self.follow_level(cx);
        self.take_news_and_cues(elapsed, cx);
        self.hint_at_team_keys(cx);
        self.yield_to_menu(cx);
        if self.menu.page().is_some() {
            let repeated = self.gestures.repeat(elapsed);
            self.update_menu(repeated, cx);
        }
        self.servers.set_paused(self.menu.page().is_some() && !self.menu.is_at_title());
        self.menu.suit_fingers(self.seats.inputs.is_touched);
        cx.shell.set_input_mode(self.input_mode());
        cx.shell.search_lan(self.menu.page() == Some(Page::Join));
        cx.shell.list_games(self.menu.listed_at());
        self.debug.record(self.servers.session(), elapsed, cx.settings.frame_cap.get());
    }

    fn draw(&mut self, canvas: &mut Canvas, graphics: &mut Graphics, cx: &AppContext) {
        if let Some((reason, left)) = &self.failure {
            let (reason, seconds) = (words::sentence(reason), left.as_secs_f64().ceil());
            let text = format!("{reason}\n\nClosing in {seconds} s, or press Esc");
            return graphics.hud.draw_message(canvas, "Disconnected", &text, None);
        }
        if let Some(replay) = self.replay.as_mut().filter(|_| !crate::IS_IN_BROWSER) {
            return replay.draw(canvas, graphics, cx);
        }
        let Play { servers, seats, feed, debug, chat, confirmation, .. } = &*self;
        // The page that sets the HUD leaves it in sight.
        let is_covered = |view| self.menu_covers(view) && self.menu.page() != Some(Page::Hud);
        let covered = std::array::from_fn(is_covered);
        Views { cx, servers, seats, feed, debug, chat, confirmation, covered }
            .draw(canvas, graphics);
        let own =
            self.menu_view().and_then(|it| split_screen(canvas.bounds(), seats.huds.len()).nth(it));
        let canvas = &mut canvas.view(own.unwrap_or(canvas.bounds()));
        self.menu.draw(&mut graphics.hud, canvas, self.gestures.pad.map(|pad| pad.style));
    }

    fn finish(self, cx: &mut AppContext) {
        cx.shell.request(AppRequest::SaveSettings(cx.settings.clone().into()));
        self.servers.close(&mut cx.shell);
    }
}
