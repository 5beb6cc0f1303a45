//! `cub3d`: the desktop shell round the game, and the tools.

mod bench;
mod catalog;
mod chooser;
mod demo;
mod desktop;
mod network;
mod new;
mod play;
mod preview;
mod reach;
mod replay;
mod servers;
mod settings_file;
mod shot;

use clap::{CommandFactory, Parser};
use cub3d_cli::{run_program, start_logging};
use cub3d_server::run_on_a_map;
use std::process::ExitCode;

/// A networked multiplayer raycasting shooter
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = play::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<ClientTool>,
    #[command(flatten)]
    play: play::PlayFlags,
}

#[derive(clap::Subcommand)]
enum ClientTool {
    Demo(demo::Args),
    Servers(servers::Args),
    Replay(replay::Args),
    Shot(shot::Args),
    Bench(bench::Args),
    New(new::Args),
    Export(new::ExportArgs),
}

fn main() -> ExitCode {
    let cli: Cli = cub3d_cli::parse_flags(Cli::command());
    start_logging(tracing::Level::WARN);
    let Some(command) = cli.command else { return run_on_a_map("cub3d", || play::run(cli.play)) };
    let done = match command {
        ClientTool::Demo(args) => demo::run(args),
        ClientTool::Servers(args) => servers::run(args),
        ClientTool::Replay(args) => return run_program("cub3d", || replay::run(args)),
        ClientTool::Shot(args) => shot::run(args),
        ClientTool::Bench(args) => bench::run(args),
        ClientTool::New(args) => new::run(args),
        ClientTool::Export(args) => new::export(args),
    };
    run_on_a_map("cub3d", || done.map(|()| ExitCode::SUCCESS))
}
