//! What the three programs do alike around their own work.

use std::fmt::Display;
use std::process::ExitCode;
use tracing::Level;

/// Logs go to standard error, leaving standard output for results.
pub fn start_logging(level: Level) {
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_target(false)
        .with_max_level(level)
        .init();
}

/// Turns a failure into one message and exit status 1.
pub fn run_program<E: Display>(name: &str, work: impl FnOnce() -> Result<ExitCode, E>) -> ExitCode {
    work().unwrap_or_else(|error| {
        eprintln!("{name}: {error:#}");
        ExitCode::FAILURE
    })
}
