//! `cub3d-server`, the dedicated server.

mod agones;
mod check;
mod config;
mod control;
mod ctl;
mod flags;
mod hosting;
mod http;
mod pack;
mod reload;
mod rotation;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use cub3d_cli::parse_flags;
use cub3d_server::run_on_a_map;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  cub3d-server                                      The built-in game, on UDP port 4242
  cub3d-server my.cub --mode deathmatch --bots 4
  cub3d-server my.cub --watch --listen 127.0.0.1:5000
  cub3d-server --config server.toml --http 127.0.0.1:9090
  cub3d-server --via meet.example.org               From home: prints a code to join by
  cub3d-server --relay                              Be that meeting point
  cub3d-server --web 8443                           Print a link that plays in a browser
  cub3d-server ctl map duel                         Give a running server a command
  cub3d-server check my.cub                         Say what is wrong with a map
  cub3d-server pack my.cub -o my.zip                Make it one file to share

While it runs, type \"help\" for the console's commands.";

/// Hosts a cub3d game, commands one that is running, or checks or packs maps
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
    Ctl(ctl::Args),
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
        Args { command: Some(Tool::Ctl(args)), .. } => {
            cub3d_cli::run_program("cub3d-server", || ctl::run(args).map(|()| ExitCode::SUCCESS))
        }
        Args { host, .. } => run_on_a_map("cub3d-server", || {
            let path = host.check_config.clone().flatten().or(host.config.clone());
            let (flags, file) = match path {
                Some(path) => reload::ConfigFile::open(path).map(|it| (it.0, Some(it.1)))?,
                None => (host, None),
            };
            if flags.check_config.is_some() {
                let Some(file) = file else {
                    let mistake = "--check-config judges a config file; name one with --config";
                    Args::command().error(ErrorKind::MissingRequiredArgument, mistake).exit();
                };
                return file.check(&flags).map(|()| ExitCode::SUCCESS);
            }
            if let Err(mistake) = flags.check_listing() {
                Args::command().error(ErrorKind::MissingRequiredArgument, mistake).exit();
            }
            hosting::run(flags, file).map(|()| ExitCode::SUCCESS)
        }),
    }
}
