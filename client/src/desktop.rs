//! The desktop round an `App`: the window, the gamepads, the clipboard, the speaker and the clock.

use cub3d_app::settings::{UserSettings, WindowSize};
use cub3d_app::{App, AppEvent, AppRequest, DecodeJob, DecodedLevel, Graphics, Screen};
use cub3d_input::{Key, WindowEvent};
use cub3d_platform::{Clipboard, FontSearch, Gamepads, Speaker, Window};
use cub3d_render::{Canvas, Renderer};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const MAX_DRAWING_THREADS: usize = 4;
/// A hidden window draws nothing, and only keeps up with the game.
const HIDDEN_FRAME_CAP: u16 = 30;
const _: () = assert!(cub3d_app::SAMPLE_RATE.get() == Speaker::SAMPLE_RATE.get());
const _: () = assert!(cub3d_app::CHANNELS.get() == Speaker::CHANNELS.get());

pub struct Desktop<S> {
    pub app: App<S>,
    pub window: Window,
    /// What the app is told at the start of the next frame.
    pub answers: Vec<AppEvent>,
    pub status: ExitCode,
    pads: Gamepads,
    clipboard: Clipboard,
    decoder: LevelDecoder,
    fonts: FontSearch,
    /// None with `--mute`.
    speaker: Option<Speaker>,
    pacer: Pacer,
    frame_start: Instant,
    had_focus: bool,
    has_quit: bool,
}

impl<S: Screen> Desktop<S> {
    /// `advice` follows the error if there is no window to be had.
    pub fn open(
        screen: S,
        settings: UserSettings,
        title: &str,
        mute: bool,
        advice: &str,
    ) -> anyhow::Result<Desktop<S>> {
        let WindowSize(width, height) = settings.window;
        let window = Window::open(title, width, height)
            .map_err(|error| anyhow::anyhow!("{error}. {advice}"))?;
        #[cfg(target_os = "linux")]
        let window = with_icon(window)?;
        Desktop::within(window, screen, settings, mute)
    }

    /// Runs the screen in a window that is open already.
    pub fn within(
        window: Window,
        screen: S,
        settings: UserSettings,
        mute: bool,
    ) -> anyhow::Result<Desktop<S>> {
        // The other half is left for the server, the sound and the window system.
        let threads = (thread::available_parallelism()?.get() / 2).min(MAX_DRAWING_THREADS);
        let renderer = Renderer::with_threads(threads.try_into().unwrap_or(NonZeroUsize::MIN))?;
        let graphics = Graphics { renderer, ..Graphics::default() };
        let (app, mix) = App::new(screen, settings, graphics, rand::random());
        Ok(Desktop {
            app,
            window,
            answers: Vec::new(),
            status: ExitCode::SUCCESS,
            pads: Gamepads::watch(),
            clipboard: Clipboard::default(),
            decoder: LevelDecoder::default(),
            fonts: FontSearch::default(),
            speaker: (!mute).then(|| Speaker::play(mix)),
            pacer: Pacer { deadline: Instant::now() },
            frame_start: Instant::now(),
            had_focus: false,
            has_quit: false,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.has_quit
    }

    /// Runs a frame and waits for the next. `serve` gets the requests that are not the desktop's.
    pub fn frame(
        &mut self,
        mut serve: impl FnMut(AppRequest) -> Option<AppEvent>,
    ) -> anyhow::Result<()> {
        let last_start = std::mem::replace(&mut self.frame_start, Instant::now());
        let events = self.poll();
        let (size, shown) = (self.window.size(), !self.window.is_hidden());
        let mut canvas = shown.then(|| Canvas::new(self.window.pixels(), size.0, size.1));
        let requests = self.app.frame(events, self.frame_start - last_start, canvas.as_mut());
        if shown {
            self.window.present()?;
        }
        for request in requests {
            match request {
                AppRequest::CapturePointer(on) => self.window.capture_pointer(on),
                AppRequest::Fullscreen(on) => self.window.set_fullscreen(on),
                AppRequest::Title(title) => self.window.set_title(&title),
                AppRequest::Paste => self.answers.push(AppEvent::Pasted(self.clipboard.paste())),
                AppRequest::Copy(text) => {
                    let copied = self.clipboard.copy(&text).map_err(|error| error.to_string());
                    self.answers.push(AppEvent::Copied(copied));
                }
                AppRequest::Decode(job) => self.decoder.start(job, self.speaker.is_none()),
                AppRequest::FindFonts(characters) => self.fonts.ask(characters),
                AppRequest::Fail(reason) => {
                    cub3d_cli::note!("cub3d: {reason}");
                    self.status = ExitCode::FAILURE;
                }
                AppRequest::Quit => self.has_quit = true,
                request => self.answers.extend(serve(request)),
            }
        }
        self.answers.push(AppEvent::FrameTime(self.frame_start.elapsed()));
        let cap = if shown { self.app.frame_cap() } else { HIDDEN_FRAME_CAP };
        thread::sleep(self.pacer.rest(Instant::now(), cap));
        Ok(())
    }

    fn poll(&mut self) -> Vec<AppEvent> {
        let (mut events, input) = (std::mem::take(&mut self.answers), self.window.poll());
        events.extend(self.decoder.poll());
        events.extend(self.fonts.found().map(|font| AppEvent::Font(font.bytes, font.index)));
        let has_focus = self.window.has_focus();
        if std::mem::replace(&mut self.had_focus, has_focus) != has_focus {
            // The player may have changed the keyboard's layout while away.
            let names = Key::ALL.iter().map(|&key| (key, self.window.key_name(key)));
            events.extend([AppEvent::HasFocus(has_focus), AppEvent::KeyNames(names.collect())]);
        }
        events.extend(self.window.pointer().map(|(x, y)| AppEvent::Pointer((x as i32, y as i32))));
        events.extend(input.into_iter().map(|event| match event {
            // Answered at once, so that an Enter in the same frame comes after the text.
            WindowEvent::Paste => AppEvent::Pasted(self.clipboard.paste()),
            event => AppEvent::Window(event),
        }));
        events.extend(self.pads.poll().into_iter().map(|(pad, event)| AppEvent::Pad(pad, event)));
        events
    }
}

#[cfg(target_os = "linux")]
fn with_icon(mut window: Window) -> anyhow::Result<Window> {
    let icon = image::load_from_memory(include_bytes!("../../assets/icon/64.png"))?.into_rgba8();
    window.set_icon(icon.width(), &icon);
    Ok(window)
}

/// The thread that decodes a level's files for one app.
#[derive(Default)]
pub struct LevelDecoder(Option<JoinHandle<DecodedLevel>>);

impl LevelDecoder {
    pub fn start(&mut self, job: DecodeJob, mute: bool) {
        self.0 = Some(thread::spawn(move || job.run(mute)));
    }

    pub fn poll(&mut self) -> Option<AppEvent> {
        let ended = self.0.take_if(|thread| thread.is_finished())?.join();
        Some(AppEvent::Decoded(ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    }
}

/// When each frame starts. The wait comes before a frame reads its input, so what is drawn is
/// fresh. Each deadline follows from the last, so oversleeping does not lower the rate.
struct Pacer {
    deadline: Instant,
}

impl Pacer {
    /// How long to sleep before the next frame. A cap of 0 is none.
    fn rest(&mut self, now: Instant, frame_cap: u16) -> Duration {
        let period = Duration::from_secs(1).checked_div(frame_cap.into()).unwrap_or_default();
        // Time lost to a slow frame is not made up with a burst of quick ones.
        self.deadline = (self.deadline + period).max(now);
        self.deadline - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds slept after each frame's work, when every sleep runs over by one.
    fn rests(work_ms: [u64; 4]) -> [u128; 4] {
        let mut now = Instant::now();
        let mut pacer = Pacer { deadline: now };
        work_ms.map(|work| {
            now += Duration::from_millis(work);
            let rest = pacer.rest(now, 100);
            now += rest + Duration::from_millis(1);
            rest.as_millis()
        })
    }

    #[test]
    fn oversleeping_is_made_up_and_a_slow_frame_is_not() {
        assert_eq!(rests([2, 2, 50, 2]), [8, 7, 0, 7]);
    }
}
