//! The game in a window.
//!
//! A frame reads the devices (`events`), lets the client run the ticks that are due, turns what
//! happened into sounds and flashes, and draws (`screen`). Nothing in it waits for the network.

mod bulletins;
mod chat;
mod commands;
mod company;
mod connection;
mod cues;
mod events;
mod frame_times;
mod media;
mod moves;
mod net_graph;
mod orders;
mod pacer;
mod pane;
mod passing;
mod question;
mod readout;
pub(crate) mod replay;
pub(crate) mod scene;
pub(crate) mod scores;
mod screen;
mod seats;
mod start;
#[cfg(test)]
pub(crate) mod tests;
mod view;
mod wishes;

pub(crate) use pane::Pane;

pub use start::run;

use crate::args::PlayFlags;
use crate::menu::{Gestures, Menu, Venue};
use crate::settings::{Settings, Store};
use crate::sound::{Listener, Sounds};
use crate::words;
use bulletins::Bulletins;
use chat::Chat;
use connection::{Connection, Network};
use cub3d_core::{Game, News, Phase};
use cub3d_platform::{Clipboard, Frame, Gamepads, Window};
use cub3d_render::{Canvas, palette};
use cub3d_sim::Input;
use cub3d_transport::{Discovery, ServerAddress};
use media::Media;
use moves::Attempt;
use pacer::Pacer;
use question::Question;
use readout::Readout;
use screen::Screen;
use seats::Seats;
use std::time::{Duration, Instant};
use wishes::Wishes;

/// A key held through a freeze turns the player for no longer than this.
const LONGEST_TURN: Duration = Duration::from_millis(100);

struct App {
    window: Window,
    pads: Gamepads,
    clipboard: Clipboard,
    flags: PlayFlags,
    settings: Settings,
    store: Store,
    network: Network,
    connection: Connection,
    attempt: Option<Attempt>,
    /// The server that dropped us, and its password.
    lost: Option<(ServerAddress, String)>,
    seats: Seats,
    media: Media,
    sounds: Sounds,
    bulletins: Bulletins,
    menu: Menu,
    gestures: Gestures,
    /// Only while the menu shows what it finds.
    discovery: Option<std::io::Result<Discovery>>,
    chat: Option<Chat>,
    readout: Readout,
    wishes: Wishes,
    /// While it is up, it sees each press before the seats do.
    question: Option<Question>,
    /// Why the game ended, and when the window closes.
    failure: Option<(String, Instant)>,
    quitting: bool,
    /// When this frame began.
    now: Instant,
}

impl App {
    fn play(&mut self) -> anyhow::Result<()> {
        let (mut screen, mut frame) = (Screen::new()?, Frame::new(&self.window));
        let mut pacer = Pacer::new(self.now);
        while !self.is_over() {
            let last = std::mem::replace(&mut self.now, Instant::now());
            let elapsed = self.now - last;
            self.read_devices();
            self.advance(elapsed);
            self.follow_attempt(elapsed);
            self.follow_level();
            self.take_news();
            self.take_cues();
            self.tend_menu(elapsed);
            if !self.window.is_hidden() {
                let size @ (width, height) = self.window.size();
                screen.draw(&mut Canvas::new(frame.pixels(size), width, height), self);
                self.window.present(&frame)?;
            }
            let cap = pacer::cap_for(&self.window, &self.settings);
            self.readout.record(&self.connection.client, elapsed, self.now.elapsed(), cap);
            std::thread::sleep(pacer.rest(Instant::now(), cap));
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        let shown = self.failure.as_ref().is_some_and(|(_, until)| self.now >= *until);
        shown || self.quitting || !self.window.is_open() || self.network.is_interrupted()
    }

    fn advance(&mut self, elapsed: Duration) {
        let (seats, media) = (&mut self.seats, &self.media);
        seats.controls.pass(elapsed.min(LONGEST_TURN));
        let is_shown = |game: &Game| media.art_of(game.level()).is_some();
        self.connection.client.advance(elapsed, |game, seat| {
            let player = game.seat(seat).filter(|_| is_shown(game));
            player.map_or(Input::default(), |player| seats.take_input(seat, &player.hands))
        });
        let session = self.connection.client.session();
        let is_live = session.game().is_some_and(is_shown) && self.menu.page().is_none();
        if is_live {
            self.bulletins.age(elapsed);
        }
        if !is_live || session.watching().is_some() {
            seats.controls.discard_pending();
        }
        if let Phase::Ended(reason) = session.phase() {
            self.lose(reason.to_string());
        }
    }

    /// Keeps the pictures, the sounds and the window in step with the level being played.
    fn follow_level(&mut self) {
        let phase = self.connection.client.session().phase();
        let (Phase::Playing(game), None) = (phase, &self.failure) else {
            return self.media.clear(&mut self.sounds);
        };
        match self.media.prepare(game.level(), game.files(), &mut self.sounds) {
            Ok(false) => {}
            Ok(true) => {
                self.window.set_title(&words::title(game.level()));
                self.wishes.grant(&game.level().hud, &self.settings, &mut self.window);
                if self.menu.page().is_some() {
                    self.window.capture_pointer(false);
                }
                self.bulletins.introduce(game.level());
                self.greet();
            }
            Err(error) => self.lose(error.to_string()),
        }
    }

    fn greet(&mut self) {
        let connection = &mut self.connection;
        connection.has_played = true;
        if connection.venue == Venue::Visited {
            self.settings.remember_server(connection.address.to_string());
        }
        if !self.window.pointer_is_captured() {
            self.bulletins.say(words::POINTER_HINT, palette::TEXT);
        }
    }

    fn take_news(&mut self) {
        while let Some(news) = self.connection.client.session_mut().poll_news() {
            if let News::SeatRefused { seat, reason } = &news {
                tracing::warn!("no seat for {}: {reason}", self.seats.name(*seat));
                self.seats.remove(*seat);
                self.question.take_if(|question| question.seat == *seat);
            }
            self.bulletins.hear(news);
        }
    }

    fn take_cues(&mut self) {
        let session = self.connection.client.session_mut();
        let cues: Vec<_> = std::iter::from_fn(|| session.poll_cue()).collect();
        let Some(game) = session.game() else { return };
        let eyes = (0..self.seats.panes.len()).filter_map(|view| self.seats.camera(session, view));
        self.sounds.listen(eyes.map(|eye| Listener {
            x: eye.x,
            y: eye.y,
            yaw_degrees: eye.yaw_degrees,
        }));
        for pane in &mut self.seats.panes {
            pane.watch_hands(game.seat(pane.seat).map(|player| player.hands), self.now);
        }
        for cue in cues {
            cues::play(&mut self.sounds, game.level(), &cue);
            if let Some(view) = cue.seat.and_then(|seat| self.seats.view_of(seat)) {
                self.seats.panes[view].feel(cue.what, self.now);
                if let Some(text) = cues::notice(game.level(), cue.what) {
                    self.bulletins.say(text, palette::ACCENT);
                }
            }
        }
    }
}
