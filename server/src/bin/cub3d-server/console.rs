//! Commands from standard input. When that ends, the server runs on.

use cub3d_server::ServerHandle;
use std::io::{self, BufRead, Read, Write};

/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: u64 = 1_024;

pub fn start(server: ServerHandle) {
    std::thread::spawn(move || obey(&server));
}

fn obey(server: &ServerHandle) -> io::Result<()> {
    // A server started with `&` that read its terminal would be suspended. Now the read fails.
    #[cfg(unix)]
    nix::sys::signal::SigSet::from(nix::sys::signal::SIGTTIN).thread_block()?;
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        match server.command(String::from_utf8_lossy(&line).into_owned()) {
            Ok(reply) if reply.is_empty() => {}
            Ok(reply) => _ = writeln!(io::stdout(), "{reply}"),
            Err(reply) => _ = writeln!(io::stdout(), "error: {reply}"),
        }
    }
}
