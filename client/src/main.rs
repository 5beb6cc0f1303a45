//! `cub3d`, the game.

mod bench;
mod export;
mod new;
mod shot;
mod stage;

use clap::Parser;
use cub3d_transport::run_program;
use std::process::ExitCode;

/// A networked multiplayer raycasting shooter
#[derive(Parser)]
#[command(version)]
enum Command {
    Shot(shot::Args),
    Bench(bench::Args),
    New(new::Args),
    Export(export::Args),
}

fn main() -> ExitCode {
    let done = match Command::parse() {
        Command::Shot(args) => shot::run(args),
        Command::Bench(args) => bench::run(args),
        Command::New(args) => new::run(args),
        Command::Export(args) => export::run(args),
    };
    run_program("cub3d", || done.map(|()| ExitCode::SUCCESS))
}
