//! The hosting flags. Each is a key of the config file too.

use crate::rotation::{self, TypedEntry};
use clap::builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser};
use cub3d_cli::{DataDir, parse_password, parse_seconds};
use cub3d_cub::Source;
use cub3d_host::RotationEntry;
use cub3d_protocol::limits::MAX_NOTICE_CHARS;
use cub3d_protocol::{Hash, plain_text};
use cub3d_server::{ChoiceError, Config, GameFlags, choose_map, default_map};
use cub3d_transport::{
    MAX_LISTED_CHARS, Meeting, ServerAddress, parse_fingerprint, parse_listen_address,
    parse_meeting_point,
};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;
use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

const MAX_GREETING_LINES: usize = 5;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct HostFlags {
    /// The map that players start in: a .cub file, a zip or a folder [default: the rotation's first, or else the built-in hub for co-op and an arena for other modes]
    map: Option<PathBuf>,
    /// Read flags from this TOML file; those given here win
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Only judge the config file and the maps in it, and exit 1 if they have a mistake
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    pub check_config: Option<Option<PathBuf>>,
    /// An address with or without a port, or a port alone for every interface
    #[arg(long, value_name = "ADDR", default_value = "4242", value_parser = parse_listen_address)]
    pub listen: SocketAddr,
    /// Register at this meeting point, and print a code that friends join by from anywhere
    #[arg(long, value_name = "HOST[:PORT]", value_parser = parse_meeting_point)]
    via: Option<ServerAddress>,
    /// Be a meeting point for other hosts too, on the same UDP port
    #[arg(long)]
    relay: bool,
    /// What the server is called in lists [default: cub3d]
    #[arg(long, value_parser = name)]
    name: Option<String>,
    /// What each player is told on joining
    #[arg(long, value_name = "TEXT", value_parser = greeting)]
    greeting: Option<String>,
    /// What players must give to join
    #[arg(long, value_name = "TEXT", value_parser = parse_password)]
    password: Option<String>,
    /// The keys that may give commands in chat; "status" shows each player's
    #[arg(long, value_name = "KEY", num_args = 1.., value_parser = parse_fingerprint)]
    admins: Vec<Hash>,
    /// Make the server private: only these keys and the administrators' may join
    #[arg(long, value_name = "KEY", num_args = 1.., value_parser = parse_fingerprint)]
    allowed: Vec<Hash>,
    /// The maps that rounds go through; each may have its own rules, as in duel.cub,mode=ctf,time-limit=5
    #[arg(long, value_name = "MAP", num_args = 1.., value_hint = clap::ValueHint::AnyPath)]
    #[arg(value_parser = OsStringValueParser::new().try_map(rotation::parse))]
    rotation: Vec<TypedEntry>,
    /// Keep the campaign in this file, and go on from it at the next start
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Keep the server's key and its bans here, and not in the user's folders
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Serve /healthz, /metrics and /status here, to anybody who can reach it
    #[arg(long, value_name = "ADDR", value_parser = parse_listen_address)]
    pub http: Option<SocketAddr>,
    /// When told to stop, let players finish for up to this long [default: 0, or 25 under Agones]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub drain: Option<Duration>,
    #[command(flatten)]
    pub logs: LogFlags,
    #[command(flatten, next_help_heading = "The game")]
    game: GameFlags,
}

impl HostFlags {
    pub fn first_map(&self, config: &Config) -> Result<Source, ChoiceError> {
        match (self.map.as_deref(), config.game.rotation.first()) {
            (None, Some(first)) => Ok(first.map.clone()),
            (None, None) => Ok(default_map(&config.game.ruleset)),
            (named, _) => choose_map(named, &config.map_options),
        }
    }

    /// Clap cannot check this, since either flag may come from the config file.
    pub fn check_listing(&self) -> Result<(), &'static str> {
        let is_listable = self.via.is_some() || !self.game.config().is_public;
        is_listable
            .then_some(())
            .ok_or("--public lists the game at a meeting point; name one with --via")
    }

    pub fn config(&self, data: &DataDir) -> Result<Config, ChoiceError> {
        let mut config = self.game.config();
        config.ban_file = Some(data.file("bans.toml"));
        config.score_file = Some(data.file("best-scores.toml"));
        config.certificate_file = Some(data.file("browser-certificates.toml"));
        config.map_options.stored = data.folders();
        config.game.has_config_file = self.config.is_some();
        config.meeting = Meeting { is_relay: self.relay, via: self.via.clone() };
        config.map_folder = self.config.as_ref().and_then(|it| Some(it.parent()?.to_owned()));
        config.game.name = self.name.clone().unwrap_or(config.game.name);
        config.game.greeting = self.greeting.clone().unwrap_or_default();
        config.game.password = self.password.clone().unwrap_or_default();
        config.game.admins = self.admins.clone();
        config.game.allowed = self.allowed.clone();
        let rotation = self.rotation.iter().map(|&TypedEntry { ref map, rules }| {
            choose_map(Some(map), &config.map_options).map(|map| RotationEntry { map, rules })
        });
        config.game.rotation = rotation.collect::<Result<_, _>>()?;
        Ok(config)
    }
}

fn name(text: &str) -> Result<String, String> {
    let name = plain_text(text, usize::MAX);
    let fits = (1..=MAX_LISTED_CHARS).contains(&name.chars().count());
    fits.then_some(name).ok_or(format!("a name has from 1 to {MAX_LISTED_CHARS} characters"))
}

fn greeting(text: &str) -> Result<String, String> {
    let fits = text.lines().count() <= MAX_GREETING_LINES
        && text.lines().all(|line| line.chars().count() <= MAX_NOTICE_CHARS);
    fits.then(|| text.to_owned()).ok_or(format!(
        "a greeting has at most {MAX_GREETING_LINES} lines of {MAX_NOTICE_CHARS} characters"
    ))
}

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
        let logs = cub3d_cli::logs(self.log_level).with_writer(writer);
        match self.log_format {
            Format::Text => logs.init(),
            Format::Json => logs.json().flatten_event(true).init(),
        }
        guard
    }
}
