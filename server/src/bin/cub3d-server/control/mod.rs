//! The channel between a running server and `cub3d-server ctl`, which only its own user can open.
//!
//! Each server has an entry in the data folder's `control`, named for its address. A connection
//! carries one command line, and then its outcome as a line of JSON.

#[cfg_attr(unix, path = "socket.rs")]
#[cfg_attr(windows, path = "pipe.rs")]
mod channel;

use cub3d_cli::DataDir;
use cub3d_host::MAX_COMMAND_CHARS;
use cub3d_server::ServerHandle;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// Further connections wait their turn.
const MAX_CONNECTIONS: usize = 32;
const MAX_LINE_BYTES: u64 = 4 * MAX_COMMAND_CHARS as u64 + 1;
/// The wait for a turn, or after a failure that would come again at once.
const PAUSE: Duration = Duration::from_millis(20);

/// A server's end. Dropping it takes the entry away.
pub struct Control(PathBuf);

/// A server that is running, or was.
pub struct Entry {
    pub address: SocketAddr,
    path: PathBuf,
}

pub fn folder(data: &DataDir) -> PathBuf {
    data.file("control")
}

/// They are in the order of their addresses.
pub fn entries(folder: &Path) -> io::Result<Vec<Entry>> {
    let files = match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        files => files?,
    };
    let entries = files.flatten().filter_map(|file| {
        let address =
            file.file_name().to_str()?.split_once('@')?.0.replace('_', ":").parse().ok()?;
        Some(Entry { address, path: file.path() })
    });
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|entry| entry.address);
    Ok(entries)
}

impl Entry {
    /// Whether its server was killed, and left it behind.
    pub fn is_stale(&self) -> bool {
        let is_gone = |kind| matches!(kind, ErrorKind::ConnectionRefused | ErrorKind::NotFound);
        channel::connect(&self.path).is_err_and(|error| is_gone(error.kind()))
    }

    /// `line` has no line feed. It waits for as long as the server takes.
    pub fn command(&self, line: &str) -> io::Result<Result<String, String>> {
        let (mut stream, mut outcome) = (channel::connect(&self.path)?, String::new());
        stream.write_all(format!("{line}\n").as_bytes())?;
        BufReader::new(stream).read_line(&mut outcome)?;
        serde_json::from_str(&outcome).or(Err(io::Error::other("it stopped before it answered")))
    }
}

impl Control {
    pub fn open(folder: &Path, address: SocketAddr, server: ServerHandle) -> io::Result<Control> {
        channel::make_folder(folder)?;
        for stale in entries(folder)?.into_iter().filter(Entry::is_stale) {
            _ = std::fs::remove_file(stale.path);
        }
        // Windows allows no colon in a name. Containers that share a folder may share an address.
        let name = format!("{address}@{:016x}", rand::random::<u64>()).replace(':', "_");
        let path = folder.join(name);
        let listener = channel::listen(&path)?;
        std::thread::spawn(move || serve(&listener, Arc::new(server)));
        Ok(Control(path))
    }
}

impl Drop for Control {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.0);
    }
}

fn serve(listener: &channel::Listener, server: Arc<ServerHandle>) {
    loop {
        let has_room = Arc::strong_count(&server) <= MAX_CONNECTIONS;
        let Some(Ok(stream)) = has_room.then(|| channel::accept(listener)) else {
            std::thread::sleep(PAUSE);
            continue;
        };
        let server = server.clone();
        std::thread::spawn(move || answer(stream, &server));
    }
}

/// Half a line is not obeyed.
fn answer(mut stream: impl Read + Write, server: &ServerHandle) -> io::Result<()> {
    let mut line = String::new();
    BufReader::new(Read::take(&mut stream, MAX_LINE_BYTES)).read_line(&mut line)?;
    if line.ends_with('\n') {
        let outcome = serde_json::to_string(&server.command(line))? + "\n";
        stream.write_all(outcome.as_bytes())?;
    }
    stream.flush()
}
