//! The game as the X server sees it: a frame counts once its last row has been drawn there.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::damage::{ConnectionExt as _, ReportLevel};
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt as _, EventMask, ImageFormat};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const PATIENCE: Duration = Duration::from_secs(20);
const SPELL: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_micros(200);
const KEY_PRESSES: u64 = 21;
const LEFT_ARROW: u8 = 113;
/// The unit of times in `/proc`.
const CLOCK_TICK_SECONDS: f64 = 0.01;

pub struct Game {
    process: Child,
    started: Instant,
    server: RustConnection,
    root: xproto::Window,
    window: xproto::Window,
}

impl Game {
    pub fn start(command: &mut Command) -> Fallible<Game> {
        let (server, screen) = x11rb::connect(None)?;
        let root = server.setup().roots[screen].root;
        server.damage_query_version(1, 1)?.reply()?;
        let windows =
            xproto::ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        server.change_window_attributes(root, &windows)?.check()?;
        let (started, process) = (Instant::now(), command.stdout(Stdio::null()).spawn()?);
        let mut game = Game { process, started, server, root, window: x11rb::NONE };
        let mapped = |event| if let Event::MapNotify(it) = event { Some(it.window) } else { None };
        game.window = game.wait(PATIENCE, mapped)?.ok_or("no window opened")?;
        let damage = game.server.generate_id()?;
        game.server.damage_create(damage, game.window, ReportLevel::RAW_RECTANGLES)?;
        // With no window manager, keys go where the pointer is.
        game.server.warp_pointer(x11rb::NONE, game.window, 0, 0, 0, 0, 99, 99)?.check()?;
        Ok(game)
    }

    /// The title names the map just before the world is first drawn.
    pub fn first_frame_ms(&mut self) -> Fallible<f64> {
        loop {
            self.next_frame()?;
            let title = self.server.get_property(
                false,
                self.window,
                AtomEnum::WM_NAME,
                AtomEnum::ANY,
                0,
                9,
            )?;
            if title.reply()?.value != b"cub3d" {
                self.next_frame()?;
                return Ok(self.started.elapsed().as_secs_f64() * 1000.0);
            }
        }
    }

    pub fn frame_rate_and_cpu_percent(&self) -> Fallible<(f64, f64)> {
        let (before, mut frames) = (self.cpu_seconds()?, 0.0);
        self.wait(SPELL, |event| {
            frames += f64::from(ends_frame(&event));
            None::<()>
        })?;
        let seconds = SPELL.as_secs_f64();
        Ok((frames / seconds, (self.cpu_seconds()? - before) / seconds * 100.0))
    }

    /// From pressing a key that turns the player, to the first frame whose top row has changed.
    pub fn median_key_to_frame_ms(&self) -> Fallible<f64> {
        let key = |change| self.server.xtest_fake_input(change, LEFT_ARROW, 0, self.root, 0, 0, 0);
        let mut times = Vec::new();
        for press in 0..KEY_PRESSES {
            // Each falls at another moment of a frame.
            self.wait(Duration::from_micros(100_000 + 1_700 * press), |_| None::<()>)?;
            let (still, pressed) = (self.top_row()?, Instant::now());
            key(xproto::KEY_PRESS_EVENT)?.check()?;
            while self.top_row()? == still {
                if pressed.elapsed() > PATIENCE {
                    return Err("the view does not turn, or its top row is plain".into());
                }
                self.next_frame()?;
            }
            times.push(pressed.elapsed());
            key(xproto::KEY_RELEASE_EVENT)?.check()?;
        }
        times.sort();
        Ok(times[times.len() / 2].as_secs_f64() * 1000.0)
    }

    pub fn hide(&self) -> Fallible<()> {
        Ok(self.server.unmap_window(self.window)?.check()?)
    }

    pub fn peak_mib(&self) -> Fallible<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let kib = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1);
        Ok(kib.ok_or("the game has ended")?.parse::<f64>()? / 1024.0)
    }

    fn cpu_seconds(&self) -> Fallible<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id()))?;
        let user_and_system = stat.split_whitespace().skip(13).take(2).map(str::parse::<f64>);
        Ok(user_and_system.sum::<Result<f64, _>>()? * CLOCK_TICK_SECONDS)
    }

    fn top_row(&self) -> Fallible<Vec<u8>> {
        Ok(self
            .server
            .get_image(ImageFormat::Z_PIXMAP, self.window, 0, 0, 256, 1, !0)?
            .reply()?
            .data)
    }

    fn next_frame(&self) -> Fallible<()> {
        let frame = self.wait(PATIENCE, |event| ends_frame(&event).then_some(()))?;
        Ok(frame.ok_or("no frame came")?)
    }

    fn wait<T>(
        &self,
        most: Duration,
        mut find: impl FnMut(Event) -> Option<T>,
    ) -> Fallible<Option<T>> {
        let start = Instant::now();
        while start.elapsed() < most {
            match self.server.poll_for_event()?.map(&mut find) {
                Some(Some(found)) => return Ok(Some(found)),
                Some(None) => {}
                None => std::thread::sleep(POLL),
            }
        }
        Ok(None)
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// A frame that goes through the socket arrives in several pieces.
fn ends_frame(event: &Event) -> bool {
    matches!(event, Event::DamageNotify(it) if it.area.y as u16 + it.area.height == it.geometry.height)
}
