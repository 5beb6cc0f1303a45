//! Logs go to standard error, for a person or for a collector.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

/// Further lines are lost.
const MAX_WAITING_LINES: usize = 8_192;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    /// One object to a line
    Json,
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct LogFlags {
    /// How to write the log
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    log_format: Format,
    /// The least that is worth logging
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    #[arg(value_parser = PossibleValuesParser::new(["error", "warn", "info"]).try_map(|it| it.parse::<Level>()))]
    log_level: Level,
}

impl LogFlags {
    /// A thread does the writing, so that a reader who stalls cannot stall the game. Dropping the
    /// guard writes what is left.
    pub fn start_logging(&self) -> WorkerGuard {
        let builder = NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LINES);
        let (writer, guard) = builder.finish(std::io::stderr());
        let logs = cub3d_transport::logs(self.log_level).with_writer(writer);
        match self.log_format {
            Format::Text => logs.init(),
            Format::Json => logs.json().flatten_event(true).init(),
        }
        guard
    }
}
