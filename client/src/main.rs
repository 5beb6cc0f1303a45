//! `cub3d`, the game.

mod args;
mod bench;
mod demo;
mod export;
mod input;
mod menu;
mod new;
mod play;
mod servers;
mod settings;
mod shot;
mod sound;
mod stage;
mod words;

use clap::{CommandFactory, Parser};
use cub3d_cli::{run_program, start_logging};
use std::process::ExitCode;

/// A networked multiplayer raycasting shooter
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = args::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: args::PlayFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    Demo(demo::Args),
    Servers(servers::Args),
    Replay(play::replay::Args),
    Shot(shot::Args),
    Bench(bench::Args),
    New(new::Args),
    Export(export::Args),
}

fn main() -> ExitCode {
    let cli: Cli = cub3d_cli::parse_flags(Cli::command());
    start_logging(tracing::Level::WARN);
    let Some(command) = cli.command else { return run_program("cub3d", || play::run(cli.play)) };
    let done = match command {
        Command::Demo(args) => demo::run(args),
        Command::Servers(args) => servers::run(args),
        Command::Replay(args) => play::replay::run(args),
        Command::Shot(args) => shot::run(args),
        Command::Bench(args) => bench::run(args),
        Command::New(args) => new::run(args),
        Command::Export(args) => export::run(args),
    };
    run_program("cub3d", || done.map(|()| ExitCode::SUCCESS))
}
