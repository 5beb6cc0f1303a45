//! `cub3d`: the desktop shell round the game, and the tools.

// So that a double click opens no console.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod bench;
mod catalog;
mod chooser;
mod demo;
mod desktop;
mod errands;
mod folders;
mod network;
mod new;
mod play;
mod preview;
mod reach;
mod replay;
mod saves;
mod servers;
mod settings_file;
mod shot;

use clap::{CommandFactory, Parser};
use cub3d_cli::start_logging;
use cub3d_platform::show_unless_printed;
use cub3d_server::{ChoiceError, StartError, run_on_a_map};
use std::panic;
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
    Demo(Box<demo::Args>),
    Servers(servers::Args),
    Replay(replay::Args),
    Shot(shot::Args),
    Bench(bench::Args),
    New(new::Args),
    Export(new::ExportArgs),
}

fn main() -> ExitCode {
    cub3d_platform::attach_terminal();
    let cli = cub3d_cli::try_parse_flags(Cli::command()).unwrap_or_else(|error| {
        show_unless_printed(&error.to_string());
        error.exit()
    });
    start_logging(tracing::Level::WARN);
    let show = |error: &anyhow::Error| show_unless_printed(&in_brief(error));
    let program = || run_on_a_map("cub3d", || run(cli).inspect_err(show));
    // Not a hook: the server recovers from some panics, and the window must let go of the pointer.
    panic::catch_unwind(panic::AssertUnwindSafe(program)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        show_unless_printed(&format!("This is a bug in the game.\n\n{cause}"));
        panic::resume_unwind(panic)
    })
}

/// For a dialog or the menu, where a map's error would be lost among its warnings.
fn in_brief(error: &anyhow::Error) -> String {
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(StartError::Map(fault)), _) => {
            format!("The map cannot be played.\n{}", fault.summary)
        }
        (_, Some(ChoiceError::Several(several))) => several.summary(),
        _ => format!("{error:#}"),
    }
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    let Some(command) = cli.command else { return play::run(cli.play) };
    let done = match command {
        ClientTool::Demo(args) => demo::run(*args),
        ClientTool::Servers(args) => servers::run(args),
        ClientTool::Replay(args) => return replay::run(args),
        ClientTool::Shot(args) => shot::run(args),
        ClientTool::Bench(args) => bench::run(args),
        ClientTool::New(args) => new::run(args),
        ClientTool::Export(args) => new::export(args),
    };
    done.map(|()| ExitCode::SUCCESS)
}
