//! The game in a window.
//!
//! A frame reads the devices (`events`), lets the client run the ticks that are due, turns what
//! happened into sounds and flashes, and draws (`screen`). Nothing in it waits for the network.

mod connection;
mod cues;
mod events;
mod frame_times;
mod media;
mod net_graph;
mod news;
mod pacer;
mod pane;
mod question;
mod readout;
pub(crate) mod scene;
mod scores;
mod screen;
mod seats;
#[cfg(test)]
mod tests;
mod wishes;
mod words;

pub(crate) use pane::Pane;

use crate::args::PlayFlags;
use crate::sound::{Listener, Sounds};
use anyhow::anyhow;
use connection::Connection;
use cub3d_core::{Game, Phase};
use cub3d_platform::{Gamepads, Speaker, Window};
use cub3d_render::{Canvas, palette};
use cub3d_sim::Input;
use media::Media;
use news::News;
use pacer::Pacer;
use question::Question;
use readout::Readout;
use screen::Screen;
use seats::Seats;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use wishes::Wishes;

const FRAMES_PER_SECOND: u32 = 120;
/// A key held through a freeze turns the player for no longer than this.
const LONGEST_TURN: Duration = Duration::from_millis(100);
/// How long the window stays to show why the game ended, unless a key closes it.
const FAILURE_SHOWN: Duration = Duration::from_secs(10);

pub fn run(flags: PlayFlags) -> anyhow::Result<ExitCode> {
    let seats = Seats::new(flags.players, flags.names.clone());
    // First, so that a map's faults are told before a window opens.
    let connection = Connection::open(&flags, seats.wishes())?;
    let (width, height) = flags.size;
    let window = Window::open("cub3d", width, height)
        .map_err(|error| anyhow!("{error}. `cub3d demo` plays a game with no window"))?;
    let (sounds, mix) = Sounds::new(fastrand::Rng::new());
    let _speaker = (!flags.mute).then(|| Speaker::play(mix));
    let mut app = App {
        window,
        pads: Gamepads::watch(),
        connection,
        seats,
        media: Media::new(flags.mute),
        sounds,
        news: News::default(),
        readout: Readout::default(),
        wishes: Wishes::default(),
        question: None,
        failure: None,
        quitting: false,
        now: Instant::now(),
    };
    if let Some(address) = app.connection.public_address {
        println!("listening on {address}");
    }
    let played = app.play();
    app.connection.close();
    played.map(|()| if app.failure.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

struct App {
    window: Window,
    pads: Gamepads,
    connection: Connection,
    seats: Seats,
    media: Media,
    sounds: Sounds,
    news: News,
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
        let (mut screen, mut frame) = (Screen::new()?, Vec::new());
        let mut pacer = Pacer::new(self.now, FRAMES_PER_SECOND);
        while !self.is_over() {
            let last = std::mem::replace(&mut self.now, Instant::now());
            let elapsed = self.now - last;
            self.read_devices();
            self.advance(elapsed);
            self.follow_level();
            self.take_news();
            self.take_cues();
            let (width, height) = self.window.size();
            frame.resize(width * height, 0);
            screen.draw(&mut Canvas::new(&mut frame, width, height), self);
            self.window.present(&frame, width)?;
            self.readout.record(&self.connection.client, elapsed, self.now.elapsed());
            std::thread::sleep(pacer.rest(Instant::now()));
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        let shown = self.failure.as_ref().is_some_and(|(_, until)| self.now >= *until);
        shown || self.quitting || !self.window.is_open() || self.connection.is_interrupted()
    }

    fn advance(&mut self, elapsed: Duration) {
        let (seats, media) = (&mut self.seats, &self.media);
        seats.controls.pass(elapsed.min(LONGEST_TURN));
        let is_shown = |game: &Game| media.art_of(game.level()).is_some();
        self.connection.client.advance(elapsed, |game, seat| {
            let player = game.seat(seat).filter(|_| is_shown(game));
            player.map_or(Input::default(), |player| seats.take_input(seat, &player.hands))
        });
        match self.connection.client.session().phase() {
            Phase::Playing(game) if is_shown(game) => self.news.age(elapsed),
            Phase::Ended(goodbye) => self.fail(goodbye.to_string()),
            _ => seats.controls.discard_pending(),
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
                self.wishes.grant(&game.level().hud, &mut self.window);
                self.greet();
            }
            Err(error) => self.fail(error.to_string()),
        }
    }

    fn greet(&mut self) {
        if let Some(port) = self.connection.public_address.map(|address| address.port()) {
            self.news.add(format!("Friends can join on UDP port {port}"), palette::TEXT);
        }
        if !self.window.pointer_is_captured() {
            self.news.add(words::POINTER_HINT, palette::TEXT);
        }
    }

    fn take_news(&mut self) {
        while let Some(news) = self.connection.client.session_mut().poll_news() {
            let (text, colour) = match news {
                cub3d_core::News::Notice(text) => (text, palette::TEXT),
                cub3d_core::News::Joined(name) => (format!("{name} joined"), palette::ACCENT),
                cub3d_core::News::Left(name) => (format!("{name} left"), palette::DIM),
                cub3d_core::News::Chat { text, .. } => (text, palette::TEXT),
                cub3d_core::News::Kill { .. } | cub3d_core::News::Exit(_) => continue,
                cub3d_core::News::SeatRefused { seat, reason } => {
                    self.seats.remove(seat);
                    self.question.take_if(|question| question.seat == seat);
                    let text = format!("No seat for {}: {reason}", self.seats.name(seat));
                    tracing::warn!("{text}");
                    (text, palette::WARNING)
                }
            };
            self.news.add(text, colour);
        }
    }

    fn take_cues(&mut self) {
        let session = self.connection.client.session_mut();
        let cues: Vec<_> = std::iter::from_fn(|| session.poll_cue()).collect();
        let Some(game) = session.game() else { return };
        let eyes = (0..self.seats.panes.len()).filter_map(|view| self.seats.camera(game, view));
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
                self.seats.panes[view].feel(cue.happening, self.now);
            }
        }
    }

    /// Only the first cause is told.
    fn fail(&mut self, reason: String) {
        if self.failure.is_none() {
            eprintln!("cub3d: {reason}");
            self.window.capture_pointer(false);
            (self.failure, self.question) = (Some((reason, self.now + FAILURE_SHOWN)), None);
        }
    }
}
