//! `cub3d-server`, the dedicated server.

use anyhow::bail;
use clap::{Parser, Subcommand};
use cub3d_cub::Source;
use cub3d_server::{GameFlags, Server, check};
use cub3d_transport::{DataDir, Identity};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  cub3d-server                                      The built-in game, on UDP port 4242
  cub3d-server my.cub --mode deathmatch --bots 4
  cub3d-server my.cub --watch --listen 127.0.0.1:5000
  cub3d-server check my.cub                         Say what is wrong with a map";

/// Hosts a cub3d game, or checks maps
#[derive(Parser)]
#[command(name = "cub3d-server", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// The map that players start in [default: the built-in maps/hub.cub]
    map: Option<PathBuf>,
    /// An address with or without a port, or a port alone for every interface
    #[arg(long, value_name = "ADDR", default_value = "4242", value_parser = cub3d_transport::parse_listen_address)]
    listen: SocketAddr,
    /// What players must give to join
    #[arg(long, value_name = "TEXT", value_parser = cub3d_transport::parse_password)]
    password: Option<String>,
    /// Keep the server's key here, and not in the user's folders
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
}

fn main() -> ExitCode {
    match Args::parse() {
        Args { command: Some(Command::Check(args)), .. } => check::run(args),
        args => cub3d_transport::run_program("cub3d-server", || host(args)),
    }
}

fn host(args: Args) -> anyhow::Result<ExitCode> {
    cub3d_transport::start_logging(tracing::Level::INFO);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let interrupted = runtime.block_on(async { cub3d_transport::interruption() })?;
    let data = DataDir::new(args.data_dir.as_deref())?;
    let identity = Identity::load_or_create(&data.file("server-identity.toml"))?;
    let mut settings = args.game.settings();
    settings.password = args.password.unwrap_or_default();
    let server =
        Server::start(&Source::named(args.map.as_deref()), settings, args.listen, &identity)?;
    tracing::info!("the server's fingerprint is {}", identity.fingerprint());
    for invitation in server.invitations() {
        tracing::info!("invitation: {invitation} ({})", invitation.label());
    }
    println!("listening on {}", server.address());
    runtime.block_on(async {
        tokio::select! {
            () = interrupted => Ok(ExitCode::SUCCESS),
            () = server.failure() => bail!("the server has stopped"),
        }
    })
}
