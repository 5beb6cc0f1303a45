//! What the three programs do alike around their own work.

use cub3d_sim::TICK;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use tokio::time::{Interval, MissedTickBehavior};
use tracing::Level;
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::fmt::SubscriberBuilder;
use tracing_subscriber::fmt::format::{DefaultFields, Format};

type Logs = SubscriberBuilder<DefaultFields, Format, LevelFilter, fn() -> io::Stderr>;

/// Logs go to standard error, leaving standard output for results. If it is closed they are lost.
pub fn logs(level: Level) -> Logs {
    tracing_subscriber::fmt()
        .log_internal_errors(false)
        .with_writer(io::stderr as fn() -> io::Stderr)
        .with_target(false)
        .with_max_level(level)
}

pub fn start_logging(level: Level) {
    logs(level).init();
}

/// A line on standard error. Unlike `eprintln!`, it does not panic if nobody is reading.
#[macro_export]
macro_rules! note {
    ($($text:tt)*) => {{
        use std::io::Write as _;
        _ = writeln!(std::io::stderr(), $($text)*);
    }};
}

/// Standard output. A reader may leave early, as `head` does, and the work goes on without it.
pub fn output() -> impl Write {
    Output
}

struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_unread(io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_unread(io::stdout().flush())
    }
}

fn unless_unread(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|it| if it.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(it) })
}

/// Turns a failure into one message and exit status 1.
pub fn run_program<E: Display>(name: &str, work: impl FnOnce() -> Result<ExitCode, E>) -> ExitCode {
    #[cfg(windows)]
    timeBeginPeriod(1);
    work().unwrap_or_else(|error| {
        note!("{name}: {error:#}");
        ExitCode::FAILURE
    })
}

#[cfg(windows)]
#[allow(unsafe_code)]
#[link(name = "winmm")]
unsafe extern "system" {
    /// Without it, a wait ends on a multiple of 15.6 ms, which is nearly a whole tick.
    safe fn timeBeginPeriod(milliseconds: u32) -> u32;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interruption {
    CtrlC,
    /// SIGTERM, as a service manager sends to stop or restart a program.
    Terminate,
}

/// Ends on SIGINT or SIGTERM. They are caught from this call on, which needs a tokio runtime.
#[cfg(unix)]
pub fn interruption() -> io::Result<impl Future<Output = Interruption>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => Interruption::CtrlC,
            _ = terminate.recv() => Interruption::Terminate,
        }
    })
}

/// Ends on Ctrl+C, on Ctrl+Break, or when the console is closed, which leaves the program five
/// seconds. They are caught from this call on, which needs a tokio runtime.
#[cfg(windows)]
pub fn interruption() -> io::Result<impl Future<Output = Interruption>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
    let (mut interrupt, mut broken, mut closed) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select!(_ = interrupt.recv() => {}, _ = broken.recv() => {}, _ = closed.recv() => {});
        Interruption::CtrlC
    })
}

/// A frame for each tick, for a client that has no window to pace it.
pub struct Frames {
    interval: Interval,
    last: Instant,
}

impl Frames {
    #[expect(clippy::new_without_default, reason = "it needs a tokio runtime")]
    pub fn new() -> Frames {
        let mut interval = tokio::time::interval(TICK);
        interval.set_missed_tick_behavior(MissedTickBehavior::Skip);
        Frames { interval, last: Instant::now() }
    }

    /// Waits for the next frame, and returns the time since the last.
    pub async fn next(&mut self) -> Duration {
        // Under load the frame is always due, and the links' tasks would never get a turn.
        tokio::task::yield_now().await;
        self.interval.tick().await;
        let now = Instant::now();
        now - std::mem::replace(&mut self.last, now)
    }
}
