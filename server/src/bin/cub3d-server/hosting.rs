//! A dedicated server's life, from its first file to its last player, and its console.

use crate::agones::{self, Sidecar};
use crate::control::{self, Control};
use crate::flags::HostFlags;
use crate::http;
use crate::reload::ConfigFile;
use anyhow::bail;
use cub3d_cli::{DataDir, Interruption, interruption};
use cub3d_server::{Saving, Server, ServerHandle};
use std::io::{self, BufRead, Read, Write};
use std::time::Duration;
#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};

const DRAIN_CHECK_INTERVAL: Duration = Duration::from_millis(200);

pub fn run(flags: HostFlags, file: Option<ConfigFile>) -> anyhow::Result<()> {
    let _logging = flags.logs.start_logging();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (interrupted, web) = runtime.block_on(async {
        anyhow::Ok((interruption()?, flags.http.map(http::bind).transpose()?))
    })?;
    let sidecar = Sidecar::from_environment()?;
    #[cfg(unix)]
    let hangups = runtime.block_on(async { signal(SignalKind::hangup()) })?;
    let data = DataDir::new(flags.data_dir.as_deref())?;
    let server = start(&flags, &data)?;
    if let Some(mut file) = file {
        server.reload_with(move || file.reload().map_err(|error| format!("{error:#}")));
    }
    #[cfg(unix)]
    runtime.spawn(reload_on(hangups, server.handle()));
    // Some file systems have no sockets, which is no reason to refuse a game.
    let _control = Control::open(&control::folder(&data), server.address(), server.handle())
        .inspect_err(|cause| {
            tracing::warn!("\"cub3d-server ctl\" cannot reach this server: {cause}")
        });
    runtime.block_on(server.reach().router_answered());
    for invitation in server.reach().invitations() {
        tracing::info!(reach = invitation.label(), "invitation: {invitation}");
    }
    if let Some(listener) = web {
        tracing::info!(address = %listener.local_addr()?, "serving HTTP");
        runtime.spawn(http::serve(listener, server.handle()));
    }
    // Whoever started the server may have stopped reading, which is no reason to end a game.
    _ = writeln!(std::io::stdout(), "listening on {}", server.address());
    runtime.spawn(server.reach().announce(|line| _ = writeln!(std::io::stdout(), "{line}")));
    let console = server.handle();
    std::thread::spawn(move || obey(&console));

    let patience = flags.drain.or(sidecar.map(|_| agones::DRAIN_TIME)).unwrap_or_default();
    let stopped = async {
        // Under Agones, the next server at this address has another match.
        if interrupted.await == Interruption::Terminate && sidecar.is_none() {
            server.expect_restart();
        }
        tracing::info!("shutting down");
        let interrupted_again = interruption()?;
        tokio::select! {
            () = drain(server.handle()), if !patience.is_zero() => {}
            () = tokio::time::sleep(patience) => {}
            _ = interrupted_again => {}
        }
        Ok(())
    };
    let outcome = runtime.block_on(async {
        tokio::select! {
            outcome = stopped => outcome,
            Some(error) = async { sidecar?.attend(server.handle()).await } => Err(error),
            () = server.failure() => bail!("the server has stopped"),
        }
    });
    drop(server);
    outcome.map(|()| sidecar.into_iter().for_each(Sidecar::shut_down))
}

fn start(flags: &HostFlags, data: &DataDir) -> anyhow::Result<Server> {
    data.check_writable()?;
    let identity = cub3d_cli::load_or_create_identity(&data.file("server-identity.toml"))?;
    let mut config = flags.config(data)?;
    let map = flags.first_map(&config)?;
    let saving = flags.save.as_ref().map(|file| Saving::in_file(file, &map));
    config.saving = saving.transpose().map_err(anyhow::Error::msg)?;
    let server = Server::start(&map, config, flags.listen, &identity)?;
    tracing::info!(fingerprint = %identity.fingerprint(), "started");
    Ok(server)
}

/// The log has the outcome.
#[cfg(unix)]
async fn reload_on(mut hangups: Signal, server: ServerHandle) {
    while hangups.recv().await.is_some() {
        let server = server.clone();
        _ = tokio::task::spawn_blocking(move || server.command("reload".into())).await;
    }
}

/// Ends when the last person has left.
async fn drain(server: ServerHandle) {
    loop {
        let server = server.clone();
        let people = tokio::task::spawn_blocking(move || {
            server.drain();
            server.status().map(|status| status.people())
        });
        if let Ok(Some(0)) = people.await {
            return;
        }
        tokio::time::sleep(DRAIN_CHECK_INTERVAL).await;
    }
}

/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: u64 = 1_024;

/// Carries out commands from standard input. When that ends, the server runs on.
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
