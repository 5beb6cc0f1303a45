//! `cub3d-server ctl`: finds a running server, gives it one command, and prints the outcome.

use crate::control::{self, Entry};
use anyhow::{Context, anyhow, bail, ensure};
use cub3d_cli::{DataDir, output};
use cub3d_host::MAX_COMMAND_CHARS;
use cub3d_protocol::plain_text;
use cub3d_transport::parse_listen_address;
use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// It is longer than a server waits for a map, so only one that is frozen reaches it.
const PATIENCE: Duration = Duration::from_secs(70);

const EXAMPLES: &str = "Examples:
  cub3d-server ctl help                             List the commands
  cub3d-server ctl ban Eve 2h wall hacks
  cub3d-server ctl map duel --server 4243           One of several servers
  sudo cub3d-server ctl status --data-dir /var/lib/cub3d    The packaged service";

/// Give a console command to a running server, and wait for its outcome
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The command and its words, such as: kick Eve
    #[arg(value_name = "COMMAND", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
    /// The server's data folder [default: the user's]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Which server, if several share that folder: its address or its port
    #[arg(long, value_name = "ADDR", value_parser = parse_listen_address)]
    server: Option<SocketAddr>,
}

pub fn run(Args { words, data_dir, server }: Args) -> anyhow::Result<()> {
    let line = plain_text(&words.join(" "), usize::MAX);
    let fits = line.chars().count() <= MAX_COMMAND_CHARS;
    ensure!(fits, "a command may have {MAX_COMMAND_CHARS} characters at most");
    let folder = control::folder(&DataDir::new(data_dir.as_deref())?);
    let (done, outcome) = std::sync::mpsc::channel();
    std::thread::spawn(move || done.send(command(&folder, server, &line)));
    let reply = outcome.recv_timeout(PATIENCE).or(Err(anyhow!("the server does not answer")))??;
    reply.lines().try_for_each(|line| writeln!(output(), "{line}")).map_err(Into::into)
}

fn command(folder: &Path, wanted: Option<SocketAddr>, line: &str) -> anyhow::Result<String> {
    let mut running = control::entries(folder).with_context(|| {
        format!("cannot read {}; run this as the server's user, or as root", folder.display())
    })?;
    running.retain(|entry| !entry.is_stale());
    let data = folder.parent().unwrap_or(folder).display();
    ensure!(
        !running.is_empty(),
        "no server is running with its data in {data}; give the --data-dir that it has"
    );
    let list: String = running.iter().map(|it| format!("\n  {}", it.address)).collect();
    let server = match (&matching(&running, wanted)[..], wanted) {
        ([only], _) => *only,
        ([], Some(wanted)) => bail!("no server listens on {wanted}; these are running:{list}"),
        _ => bail!("several servers are running; pick one with --server ADDR:{list}"),
    };
    let unreached = || format!("cannot reach the server on {}", server.address);
    server.command(line).with_context(unreached)?.map_err(|cause| anyhow!(cause))
}

/// A port alone means any address, and a server on every interface answers to each.
fn matching(running: &[Entry], wanted: Option<SocketAddr>) -> Vec<&Entry> {
    let Some(wanted) = wanted else { return running.iter().collect() };
    let is_exact = running.iter().any(|entry| entry.address == wanted);
    let is_near = |at: SocketAddr| {
        at.port() == wanted.port() && (at.ip().is_unspecified() || wanted.ip().is_unspecified())
    };
    let is_meant = |at| if is_exact { at == wanted } else { is_near(at) };
    running.iter().filter(|entry| is_meant(entry.address)).collect()
}
