//! `cub3d-server`, the dedicated server.

mod agones;
mod check;
mod config;
mod flags;
mod hosting;
mod http;
mod pack;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use cub3d_cli::parse_flags;
use cub3d_server::{Config, run_on_a_map};
use cub3d_transport::Meeting;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  cub3d-server                                      The built-in game, on UDP port 4242
  cub3d-server my.cub --mode deathmatch --bots 4
  cub3d-server my.cub --watch --listen 127.0.0.1:5000
  cub3d-server --config server.toml --http 127.0.0.1:9090
  cub3d-server --via meet.example.org               From home: prints a code to join by
  cub3d-server --relay                              Be that meeting point
  cub3d-server --web 8443                           Print a link that plays in a browser
  cub3d-server check my.cub                         Say what is wrong with a map
  cub3d-server pack my.cub -o my.zip                Make it one file to share

While it runs, type \"help\" for the console's commands.";

/// Hosts a cub3d game, or checks or packs maps
#[derive(Parser)]
#[command(name = "cub3d-server", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Args {
    #[command(subcommand)]
    command: Option<Tool>,
    #[command(flatten)]
    host: flags::HostFlags,
}

#[derive(Subcommand)]
enum Tool {
    Check(check::Args),
    Pack(pack::Args),
}

/// Snapshots come in every size, and the system's allocator spent a fifth of a busy tick on them.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match parse_flags(Args::command()) {
        Args { command: Some(Tool::Check(args)), .. } => check::run(args),
        Args { command: Some(Tool::Pack(args)), .. } => {
            run_on_a_map("cub3d-server", || pack::run(args).map(|()| ExitCode::SUCCESS))
        }
        Args { host, .. } => run_on_a_map("cub3d-server", || {
            let flags = match &host.config {
                Some(path) => parse_flags::<Args>(config::apply(path, Args::command())?).host,
                None => host,
            };
            // Clap cannot check this, since either flag may come from the config file.
            if let Ok(Config { is_public: true, meeting: Meeting { via: None, .. }, .. }) =
                flags.config()
            {
                let mistake = "--public lists the game at a meeting point; name one with --via";
                Args::command().error(ErrorKind::MissingRequiredArgument, mistake).exit();
            }
            hosting::run(flags).map(|()| ExitCode::SUCCESS)
        }),
    }
}
