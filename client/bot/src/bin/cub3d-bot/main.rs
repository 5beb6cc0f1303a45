//! `cub3d-bot`: players with no window.

mod state_line;
mod stdio;
mod swarm;

use clap::{CommandFactory, Parser};
use cub3d_bot::Skill;
use cub3d_cli::{DataDir, KnownServers};
use cub3d_core::{AssetCache, Client, Login};
use cub3d_transport::{
    CROWD_CONNECTIONS, Dialer, GATHERING, Identity, ServerAddress, SharedSocket, Trust,
};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = r#"Examples:
  cub3d-bot localhost --count 8                     Eight bots, until interrupted
  cub3d-bot localhost --count 64 --seconds 30 --json
  cub3d-bot localhost --latency 150 --loss 5        One bot on a bad link
  echo '{"ticks":30,"forward":1}' | cub3d-bot localhost --stdio"#;

/// Joins a cub3d server with bots, or with one player that another program drives
#[derive(Parser)]
#[command(name = "cub3d-bot", version, after_help = EXAMPLES)]
struct Args {
    /// The server, or a join code
    #[arg(value_name = "[CODE@]HOST[:PORT]")]
    server: ServerAddress,
    /// How many bots join (at most 1024)
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    count: u16,
    /// Leave this long after the last has joined [default: when interrupted]
    #[arg(long, value_name = "S", value_parser = cub3d_cli::parse_seconds)]
    seconds: Option<std::time::Duration>,
    /// How well the bots play
    #[arg(long, default_value = "normal", value_parser = cub3d_cli::one_of::<Skill>(Skill::NAMES))]
    skill: Skill,
    /// Print the totals as one JSON object
    #[arg(long)]
    json: bool,
    /// Be one player: read inputs from standard input and print states, as lines of JSON
    #[arg(long, conflicts_with_all = ["count", "seconds", "skill"])]
    stdio: bool,
    /// The name to play under; the server numbers those that share one
    #[arg(long, default_value = "Bot")]
    name: String,
    /// The server's password
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    #[arg(value_parser = cub3d_cli::parse_password)]
    password: String,
    /// Remember servers' keys here [default: trust any server]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(flatten)]
    faults: cub3d_cli::FaultFlags,
}

impl Args {
    /// Each bot has a throwaway key, and so counts as somebody else.
    fn connect(&self, socket: Option<SharedSocket>) -> anyhow::Result<Client> {
        let data = self.data_dir.as_deref().map(|folder| DataDir::new(Some(folder))).transpose()?;
        let known = data.map(|data| KnownServers::at(data.file("known-servers.toml")));
        let dialer = Dialer {
            address: self.server.clone(),
            identity: Identity::throwaway(),
            trust: known.map_or(Trust::Anyone, KnownServers::trust),
            faults: self.faults.into(),
        };
        let login = Login { password: self.password.clone(), ..Login::named(&self.name) };
        Ok(Client::new(dialer.start_on(socket), login, AssetCache::levels_only()))
    }
}

fn main() -> ExitCode {
    let args: Args = cub3d_cli::parse_flags(Args::command());
    cub3d_cli::start_logging(tracing::Level::INFO);
    cub3d_cli::run_program("cub3d-bot", || -> anyhow::Result<ExitCode> {
        let (runtime, pulse) = cub3d_transport::event_loop()?;
        if usize::from(args.count) >= CROWD_CONNECTIONS {
            pulse.set_gathering(GATHERING);
        }
        match args.stdio {
            true => runtime.block_on(stdio::run(&args))?,
            false => runtime.block_on(swarm::run(&args))?,
        }
        Ok(ExitCode::SUCCESS)
    })
}
