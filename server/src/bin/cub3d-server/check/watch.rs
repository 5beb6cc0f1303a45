//! Checks again whenever a file that the last check depended on changes.

use super::{Args, check};
use cub3d_cub::printable;
use cub3d_server::Stamps;
use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(200);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Returns only if the output fails.
pub fn run(args: &Args) -> io::Result<bool> {
    let mut inputs = args.maps.clone();
    loop {
        // Stamped before the check, so that a save in the middle of it is not missed.
        let stamps = Stamps::of(&inputs);
        let mut page = Vec::new();
        match check(args, &mut page) {
            // The pass read files that were not stamped, so go round again.
            Ok(pass) if pass.inputs != inputs => {
                inputs = pass.inputs;
                continue;
            }
            Ok(_) => {}
            Err(error) => cub3d_cli::note!("error: {}", printable(&error.to_string())),
        }
        let mut out = io::stdout();
        if out.is_terminal() && !args.json {
            write!(out, "{CLEAR_SCREEN}")?;
        }
        out.write_all(&page)?;
        cub3d_cli::note!("Watching for changes. Ctrl+C stops.");
        while !stamps.are_stale() {
            thread::sleep(POLL);
        }
    }
}
