//! What a server is started with, and the flags that choose it.

use crate::disk::{Disk, MapFlags};
use crate::save_file::Saving;
use crate::web::WebFlags;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use cub3d_bot::Skill;
use cub3d_cli::one_of;
use cub3d_cub::Options;
use cub3d_host::{Elevators, RotationEntry, Settings, VoteKind};
use cub3d_protocol::limits::MAX_PLAYERS;
use cub3d_transport::Meeting;
use cub3d_world::{Difficulty, Ruleset, modes};
use std::num::NonZeroUsize;
use std::path::PathBuf;

const DEFAULT_MAX_PLAYERS: u16 = 64;
const MAX_THREADS: i64 = 64;
/// The fullest game has no use for more.
const MAX_DEFAULT_THREADS: NonZeroUsize = NonZeroUsize::new(8).unwrap();
const MAX_ROUND_MINUTES: f64 = 10_080.0;

#[derive(Clone, Debug)]
pub struct Config {
    pub game: Settings,
    pub map_options: Options,
    /// Where the `map` command looks, after the working directory.
    pub map_folder: Option<PathBuf>,
    /// Where bans are kept. With none, they last until the server stops.
    pub ban_file: Option<PathBuf>,
    /// Where each map's best score is kept. With none, they last until the server stops.
    pub score_file: Option<PathBuf>,
    /// Where a line of JSON is added for each round.
    pub results: Option<PathBuf>,
    /// With none, campaigns last until the server stops.
    pub saving: Option<Saving>,
    /// The folder to keep replays in.
    pub record: Option<PathBuf>,
    pub skill: Skill,
    /// Whether to ask the router to forward the port.
    pub upnp: bool,
    pub meeting: Meeting,
    /// Whether the meeting point is to list the game.
    pub is_public: bool,
    /// None offers no link, and so lets no browser in.
    pub web: Option<WebFlags>,
    /// Where the certificates that links name are kept. With none, links end with the server.
    pub certificate_file: Option<PathBuf>,
    /// Whether to reload a map when it is saved.
    pub watch: bool,
    /// How many threads a busy server spreads its ticks over, and how many its connections.
    pub threads: NonZeroUsize,
}

impl Config {
    /// What its host is told.
    pub fn settings(&self) -> Settings {
        let rotation = self.game.rotation.iter();
        let rotation =
            rotation.map(|it| RotationEntry { map: it.map.canonical(&Disk), ..*it }).collect();
        Settings { rotation, records: self.record.is_some(), ..self.game.clone() }
    }
}

impl Default for Config {
    fn default() -> Config {
        GameFlags::default().config()
    }
}

/// The flags that `cub3d` and `cub3d-server` share.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct GameFlags {
    /// The game mode [default: coop]
    #[arg(long, value_parser = mode())]
    mode: Option<Ruleset>,
    /// How hard monsters make co-op: easy, normal or hard [default: normal]
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// The kills that win a round, or 0 for no limit [default: the mode's, such as 20]
    #[arg(long, value_name = "N")]
    frag_limit: Option<u32>,
    /// The captures that win a round, or 0 for no limit [default: the mode's, such as 3]
    #[arg(long, value_name = "N")]
    capture_limit: Option<u32>,
    /// The length of a round, or 0 for no limit [default: the mode's, such as 10]
    #[arg(long, value_name = "MINUTES", value_parser = parse_minutes)]
    time_limit: Option<f64>,
    /// Keep a replay of each world in this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Add a line of JSON to this file for each round that is played to its end
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// How many may play at once, bots included (at most 1024) [default: 64]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_PLAYERS as i64))]
    max_players: Option<u16>,
    /// Add bots, which give up their places when the server is full
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MAX_PLAYERS as i64))]
    bots: Option<u16>,
    /// Keep at least this many in the game, with bots that leave as people come
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MAX_PLAYERS as i64))]
    min_players: Option<u16>,
    /// How well the bots play [default: normal]
    #[arg(long, value_parser = one_of::<Skill>(Skill::NAMES))]
    skill: Option<Skill>,
    /// Make the worlds' chances repeat [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Whom an elevator takes [default: rider]
    #[arg(long, value_name = "WHO", value_parser = elevators())]
    elevators: Option<Elevators>,
    /// Switch off these votes, such as kick or map,mode
    #[arg(long, value_name = "VOTE", value_delimiter = ',', value_parser = vote_kind())]
    no_vote: Vec<VoteKind>,
    /// Ask the home router to forward the port, by PCP, NAT-PMP or UPnP
    #[arg(long)]
    upnp: bool,
    /// List the game at its meeting point, for anybody to join
    #[arg(long)]
    public: bool,
    /// Reload a map when it, or a file that it uses, is saved
    #[arg(long)]
    watch: bool,
    /// How many cores a busy server spreads over (at most 64) [default: all, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    #[command(flatten)]
    map: MapFlags,
    #[command(flatten, next_help_heading = "Browsers")]
    web: WebFlags,
}

impl GameFlags {
    /// The mode, if one was given.
    pub fn mode(&self) -> Option<Ruleset> {
        self.mode
    }

    pub fn config(&self) -> Config {
        let game = Settings {
            name: "cub3d".to_owned(),
            ruleset: self.mode.unwrap_or_default(),
            difficulty: self.difficulty.unwrap_or_default(),
            frag_limit: self.frag_limit,
            capture_limit: self.capture_limit,
            time_limit_minutes: self.time_limit,
            max_players: self.max_players.unwrap_or(DEFAULT_MAX_PLAYERS),
            bots: self.bots.unwrap_or(0),
            min_players: self.min_players.unwrap_or(0),
            barred_votes: self.no_vote.clone(),
            seed: self.seed.unwrap_or_else(rand::random),
            elevators: self.elevators.unwrap_or_default(),
            ..Settings::default()
        };
        Config {
            game,
            map_options: self.map.options(),
            map_folder: None,
            ban_file: None,
            score_file: None,
            saving: None,
            results: self.results.clone(),
            record: self.record.clone(),
            skill: self.skill.unwrap_or_default(),
            upnp: self.upnp,
            meeting: Meeting::default(),
            is_public: self.public,
            web: Some(self.web.clone()),
            certificate_file: None,
            watch: self.watch,
            threads: self.threads.and_then(|it| NonZeroUsize::new(it.into())).unwrap_or_else(
                || {
                    let cores = std::thread::available_parallelism();
                    cores.map_or(NonZeroUsize::MIN, |cores| cores.min(MAX_DEFAULT_THREADS))
                },
            ),
        }
    }
}

fn mode() -> impl TypedValueParser<Value = Ruleset> {
    one_of(modes::ALL.iter().map(|it| PossibleValue::new(it.name).help(it.summary)))
}

fn elevators() -> impl TypedValueParser<Value = Elevators> {
    let rider = PossibleValue::new("rider")
        .help("Those who share the rider's screen; outside co-op, nobody who has company");
    let everyone = PossibleValue::new("everyone").help("All who are in the rider's map");
    let choices = PossibleValuesParser::new([rider, everyone]);
    choices.map(|who| if who == "rider" { Elevators::Rider } else { Elevators::Everyone })
}

fn vote_kind() -> impl TypedValueParser<Value = VoteKind> {
    PossibleValuesParser::new(["map", "mode", "restart", "kick"]).map(|kind| match kind.as_str() {
        "map" => VoteKind::Map,
        "mode" => VoteKind::Mode,
        "restart" => VoteKind::Restart,
        _ => VoteKind::Kick,
    })
}

pub fn parse_minutes(text: &str) -> Result<f64, String> {
    let minutes = text.parse().ok().filter(|minutes| (0.0..=MAX_ROUND_MINUTES).contains(minutes));
    minutes.ok_or(format!("give a number of minutes from 0 to {MAX_ROUND_MINUTES}"))
}
