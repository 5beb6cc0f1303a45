//! Starts and stops a host on a thread of its own, with a port, a clock and a disk.

use crate::ban_file::BanFile;
use crate::config::Config;
use crate::handle::ServerHandle;
use crate::links::Links;
use crate::loader::{Loader, MapFault, MapReader};
use crate::metrics::Metrics;
use crate::pacing::Pacing;
use crate::reach::Reach;
use crate::records::{self, Records};
use crate::reloader::{Reloaded, Reloader};
use crate::replays::ReplayThread;
use crate::save_file::SaveThread;
use crate::shell::{Shell, Task};
use crate::web::{SiteThread, Web, WebError};
use cub3d_bots::Bots;
use cub3d_cli::StorageError;
use cub3d_cub::Source;
use cub3d_host::{Host, RotationEntry, Ticket};
use cub3d_protocol::DisconnectReason;
use cub3d_transport::{Beacon, Identity, Listener, PortForward};
use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::thread::JoinHandle;
use tokio::sync::mpsc;
use tracing::subscriber::{NoSubscriber, with_default};

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("the map cannot be played\n\n{}", .0.report)]
    Map(MapFault),
    #[error("the rotation has a map that cannot be played\n\n{0}")]
    Rotation(String),
    #[error(transparent)]
    Bans(#[from] StorageError),
    #[error(transparent)]
    Web(#[from] WebError),
    #[error("cannot keep replays in {}: {}", .0.display(), .1)]
    Replays(PathBuf, io::Error),
    #[error("{0}")]
    Save(String),
    #[error("cannot write results to {}: {}", .0.display(), .1)]
    Results(PathBuf, io::Error),
    #[error("UDP port {} is in use, perhaps by another server; stop that one, or pick a port with --listen", .0.port())]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
}

/// Dropping it tells the players, and waits for its thread to end.
pub struct Server {
    address: SocketAddr,
    reach: Reach,
    metrics: Metrics,
    running: Option<(mpsc::UnboundedSender<Task>, JoinHandle<()>)>,
    _forward: Option<PortForward>,
    _site: Option<SiteThread>,
}

impl Server {
    /// Finds what it can of the faults that would stop a start. It opens no port and writes nothing.
    pub fn check(map: &Source, config: &Config) -> Result<(), StartError> {
        check_rotation(config)?;
        let load = || MapReader::new(config).load_first(map, &config.settings());
        with_default(NoSubscriber::default(), load).map_err(StartError::Map)?;
        config.web.as_ref().map_or(Ok(()), |web| web.check())?;
        let Some(path) = &config.results else { return Ok(()) };
        let opened = match path.parent().filter(|_| !path.exists()) {
            Some(folder) => folder.join(".").metadata().map(drop),
            None => records::open_results(path).map(drop),
        };
        opened.map_err(|cause| StartError::Results(path.clone(), cause))
    }

    /// The maps are loaded first, so a bad one opens no port.
    pub fn start(
        map: &Source,
        config: Config,
        listen: SocketAddr,
        identity: &Identity,
    ) -> Result<Server, StartError> {
        check_rotation(&config)?;
        let mut reader = MapReader::new(&config);
        let first = reader.load_first(map, &config.settings()).map_err(StartError::Map)?;
        let mut host = Host::new(first.clone(), config.settings());
        if let Some(saving) = &config.saving {
            saving.attach(&mut host, first, &mut reader).map_err(StartError::Save)?;
        }
        let loader = Loader::start(reader);
        let ban_file = config.ban_file.clone().map(BanFile::at);
        let bans = ban_file.as_ref().map(BanFile::load).transpose()?;
        let record = |at| ReplayThread::start(at).map_err(|it| StartError::Replays(at.into(), it));
        let replays = config.record.as_deref().map(record).transpose()?;
        if let Some(path) = &config.results {
            records::open_results(path).map_err(|it| StartError::Results(path.clone(), it))?;
        }
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => StartError::PortInUse(listen),
            _ => StartError::Listen(listen, error),
        };
        let (runtime, pulse) = cub3d_transport::event_loop().map_err(failed)?;
        let inside = runtime.enter();
        let (meeting, certificate_file) = (config.meeting.clone(), config.certificate_file.clone());
        let open = |flags| Web::open(flags, meeting.via.is_some(), certificate_file);
        let web = config.web.as_ref().map(open).transpose()?.flatten();
        let browsers = web.as_ref().map(|web| web.browsers.clone());
        let listener =
            Listener::bind(listen, identity, meeting, browsers.clone()).map_err(failed)?;
        listener.allow_threads(config.threads.get() - 1);
        let address = listener.address().map_err(failed)?;
        let beacon = Beacon::start(address);
        drop(inside);
        let site = web.map_or(Ok(None), |web| web.serve(address)).map_err(failed)?;
        let forward = config.upnp.then(|| PortForward::start(address));
        let reach = Reach {
            fingerprint: identity.fingerprint(),
            local: cub3d_transport::invitations(address, identity.fingerprint()),
            forward: forward.as_ref().map(PortForward::public_address),
            join_code: listener.join_code(),
            browser_port: listener.browser_port(),
            browsers,
            site: site.as_ref().map(|site| crate::reach::own_address(site.address)),
            is_public: config.is_public && config.meeting.via.is_some(),
        };
        let (bots, metrics) =
            (Bots::new(&config.game, config.skill), Metrics::new(config.meeting.is_relay));
        host.set_bans(bans.unwrap_or_default());
        host.set_best_scores(
            config.score_file.as_deref().map(records::read_best_scores).unwrap_or_default(),
        );
        let links = Links::new(metrics.clone(), config.game.owner);
        let shell = Shell {
            host,
            listener,
            beacon,
            is_public: reach.is_public,
            links,
            bots,
            loader,
            ban_file,
            replays,
            saves: config.saving.map(|saving| SaveThread::start(saving.store)),
            records: Records::default(),
            score_file: config.score_file,
            results: config.results,
            reloader: None,
            reloads: mpsc::unbounded_channel(),
            consoles: BTreeMap::new(),
            last_ticket: Ticket(0),
            metrics: metrics.clone(),
            pacing: Pacing::new(config.threads, pulse),
            farewell: DisconnectReason::deliberate("the server is shutting down"),
        };
        let (tasks, to_run) = mpsc::unbounded_channel();
        let thread = std::thread::spawn(move || runtime.block_on(shell.run(to_run)));
        let running = Some((tasks, thread));
        Ok(Server { address, reach, metrics, running, _forward: forward, _site: site })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn reach(&self) -> Reach {
        self.reach.clone()
    }

    pub fn handle(&self) -> ServerHandle {
        let (tasks, _) = self.running.as_ref().expect("it runs until it is dropped");
        ServerHandle { tasks: tasks.downgrade(), metrics: self.metrics.clone() }
    }

    /// Runs `task` between two ticks and waits for its answer. None if the server has failed.
    pub fn with_host<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, awaited) = std::sync::mpsc::channel();
        let task = move |shell: &mut Shell| _ = answer.send(task(&mut shell.host));
        self.running.as_ref()?.0.send(Box::new(task)).ok()?;
        awaited.recv().ok()
    }

    /// Has `read` answer the `reload` command, on a thread of its own.
    pub fn reload_with(&self, read: impl FnMut() -> Reloaded + Send + 'static) {
        self.tell(|shell| shell.reloader = Some(Reloader::start(read, shell.reloads.0.clone())));
    }

    /// When the server stops, its players will dial again, as for one that is being restarted.
    pub fn expect_restart(&self) {
        self.tell(|shell| shell.farewell.accidental = true);
    }

    fn tell(&self, task: impl FnOnce(&mut Shell) + Send + 'static) {
        if let Some((tasks, _)) = &self.running {
            _ = tasks.send(Box::new(task));
        }
    }

    /// Ends only if the server's thread dies.
    pub async fn failure(&self) {
        if let Some((tasks, _)) = &self.running {
            tasks.closed().await;
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((tasks, thread)) = self.running.take() {
            drop(tasks);
            _ = thread.join();
        }
    }
}

/// Loads the whole rotation, or a bad map would be found hours later, with nobody there to mend it.
fn check_rotation(config: &Config) -> Result<(), StartError> {
    let mut reader = MapReader::new(config);
    let faults = config.game.rotation.iter().filter_map(|RotationEntry { map, rules }| {
        let goal = rules.ruleset.unwrap_or(config.game.ruleset).goal;
        Some(reader.load(map, None, goal).err()?.report)
    });
    // A map's warnings are logged when it is played.
    let faults: Vec<_> = with_default(NoSubscriber::default(), || faults.collect());
    let faults = faults.join("\n\n");
    if faults.is_empty() { Ok(()) } else { Err(StartError::Rotation(faults)) }
}
