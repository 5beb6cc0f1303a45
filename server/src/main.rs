//! `cub3d-server`, the dedicated server.

use clap::Parser;
use cub3d_server::check;
use std::process::ExitCode;

/// The dedicated cub3d server
#[derive(Parser)]
#[command(version)]
enum Command {
    Check(check::Args),
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::Check(args) => check::run(args),
    }
}
