//! A host on a thread of its own, with a port, a clock and a disk.

use crate::ban_file::BanFile;
use crate::config::Config;
use crate::links::Links;
use crate::loader::{Loaded, Loader, MapFault, MapReader};
use crate::metrics::Metrics;
use crate::reach::Reach;
use crate::records::{self, Records};
use crate::reloader::{Reloaded, Reloader};
use crate::replays::ReplayThread;
use crate::save_file::{self, SaveThread};
use crate::web::{SiteThread, Web, WebError};
use cub3d_bots::Bots;
use cub3d_cli::StorageError;
use cub3d_cub::Source;
use cub3d_host::{Host, MapName, ReloadRequest, RotationEntry, SavedGame, Status, Ticket};
use cub3d_protocol::DisconnectReason;
use cub3d_sim::TICK;
use cub3d_transport::{Beacon, Identity, Listener, Listing, PortForward};
use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc::RecvTimeoutError;
use std::thread::JoinHandle;
use std::time::{Duration, UNIX_EPOCH};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender, WeakUnboundedSender};
use tokio::time::Instant;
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
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let inside = runtime.enter();
        let (meeting, certificate_file) = (config.meeting.clone(), config.certificate_file.clone());
        let open = |flags| Web::open(flags, meeting.via.is_some(), certificate_file);
        let web = config.web.as_ref().map(open).transpose()?.flatten();
        let browsers = web.as_ref().map(|web| web.browsers.clone());
        let listener =
            Listener::bind(listen, identity, meeting, browsers.clone()).map_err(failed)?;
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

/// A server that does not get to a task in this time has stalled.
const PATIENCE: Duration = Duration::from_secs(2);
const STALLED: &str = "the server has stalled; it will obey if it recovers";
/// How long a console waits for a map to load, or for the config file to be judged.
const LOADING_PATIENCE: Duration = Duration::from_secs(60);

/// A server as other threads see it: the console, the HTTP routes and a fleet's sidecar.
/// A handle does not keep the server running. Each call waits for the tick under way to end.
#[derive(Clone)]
pub struct ServerHandle {
    tasks: WeakUnboundedSender<Task>,
    metrics: Metrics,
}

impl ServerHandle {
    /// The status, or none if the server has stalled or stopped. An idle one answers at once.
    pub fn status(&self) -> Option<Status> {
        self.ask(|shell| shell.host.status())
    }

    /// Carries out one line of the console's language, and waits for its outcome.
    pub fn command(&self, line: String) -> Result<String, String> {
        let (console, outcome) = std::sync::mpsc::channel();
        self.ask(move |shell| shell.obey(&line, console)).ok_or(STALLED)?;
        outcome.recv_timeout(LOADING_PATIENCE).map_err(|cause| match cause {
            RecvTimeoutError::Timeout => "that is still loading; the log will say how it went",
            RecvTimeoutError::Disconnected => "the server stopped before that was done",
        })?
    }

    pub fn is_running(&self) -> bool {
        self.tasks.upgrade().is_some()
    }

    /// The campaign as it stands, for the caller to store.
    pub fn save(&self) -> Result<SavedGame, String> {
        self.ask(|shell| shell.host.save()).ok_or(STALLED)?
    }

    /// Plays the map and the game of `config`, or its saved game, with all who are here. The maps
    /// are read on the caller's thread, and if one fails nothing changes.
    pub fn change_game(&self, map: &Source, config: &Config) -> Result<(), StartError> {
        let (mut reader, game, skill) = (MapReader::new(config), config.settings(), config.skill);
        let first = reader.load_first(map, &game).map_err(StartError::Map)?;
        let name = MapName::Listed(first.map.source.clone());
        let saved = config.saving.as_ref().and_then(|it| it.resumes.clone());
        let save = saved.map(|it| save_file::open(it, first, &mut reader)).transpose();
        let save = save.map_err(StartError::Save)?;
        let changed = self.ask(move |shell| {
            shell.bots.set_skill(skill);
            match save {
                Some(save) => shell.host.load(save, &game)?,
                None => shell.host.start_game(name, &game),
            }
            Ok(())
        });
        changed.unwrap_or(Err(STALLED.into())).map_err(StartError::Save)
    }

    /// From now on nobody new is let in.
    pub fn drain(&self) {
        self.ask(|shell| shell.host.drain());
    }

    /// The metrics, in Prometheus's text format. A stalled server's are the last that it gave.
    pub fn metrics(&self) -> String {
        self.ask(|shell| {
            shell.metrics.count_status(&shell.host.status());
            shell.metrics.count_browsers(shell.links.browsers());
            shell
                .listener
                .relay_load()
                .into_iter()
                .for_each(|load| shell.metrics.count_relay(load));
        });
        self.metrics.report()
    }

    fn ask<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Shell) -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, awaited) = std::sync::mpsc::channel();
        self.tasks.upgrade()?.send(Box::new(move |shell| _ = answer.send(task(shell)))).ok()?;
        awaited.recv_timeout(PATIENCE).ok()
    }
}

/// Ticks that are late by less than this are made up. After a longer stall the time is lost.
const MAX_ARREARS: Duration = Duration::from_millis(100);
/// How often a public game tells its meeting point of a change.
const LISTING_INTERVAL: Duration = Duration::from_secs(1);

/// Work from another thread, done between two ticks.
type Task = Box<dyn FnOnce(&mut Shell) + Send>;

/// Where the outcome of a command goes.
type Console = std::sync::mpsc::Sender<Result<String, String>>;
type Channel<T> = (UnboundedSender<T>, UnboundedReceiver<T>);

/// Keeps time for the host, and does its I/O.
struct Shell {
    host: Host,
    listener: Listener,
    beacon: Beacon,
    is_public: bool,
    links: Links,
    bots: Bots,
    loader: Loader,
    ban_file: Option<BanFile>,
    replays: Option<ReplayThread>,
    saves: Option<SaveThread>,
    records: Records,
    score_file: Option<PathBuf>,
    results: Option<PathBuf>,
    reloader: Option<Reloader>,
    reloads: Channel<(ReloadRequest, Reloaded)>,
    /// Those that wait for an outcome.
    consoles: BTreeMap<Ticket, Console>,
    last_ticket: Ticket,
    metrics: Metrics,
    /// What players are told when it stops.
    farewell: DisconnectReason,
}

impl Shell {
    async fn run(mut self, mut tasks: mpsc::UnboundedReceiver<Task>) {
        let (mut due, mut rested) = (Instant::now(), Instant::now());
        let mut listing_due = Instant::now();
        loop {
            let is_awake = !self.host.is_idle();
            tokio::select! {
                () = tokio::time::sleep_until(due.max(rested)), if is_awake => {
                    let start = Instant::now();
                    self.tick();
                    self.metrics.count_tick(start.elapsed());
                    due = (due + TICK).max(Instant::now() - MAX_ARREARS);
                    // QUIC shares this thread, and reads only a few packets a turn. If late ticks
                    // ran back to back, inputs and handshakes would wait for many seconds.
                    rested = Instant::now() + start.elapsed() / 2;
                }
                Some(arrival) = self.listener.accept() => self.links.connect(arrival, &mut self.host),
                Some(query) = self.beacon.query() => self.beacon.answer(query, self.listing()),
                () = tokio::time::sleep_until(listing_due), if self.is_public => {
                    self.listener.publish(self.listing());
                    listing_due = Instant::now() + LISTING_INTERVAL;
                }
                Some(loaded) = self.loader.results.recv() => match loaded {
                    Loaded::Requested(request, map) => self.host.map_loaded(request, map),
                    Loaded::Edited(source, map) => self.host.map_edited(&source, map),
                },
                Some((request, read)) = self.reloads.1.recv() => self.reconfigure(request, read),
                Some((request, stored)) = async { self.saves.as_mut()?.stored.recv().await } => {
                    self.host.save_stored(request, stored);
                }
                task = tasks.recv() => match task {
                    Some(task) => task(&mut self),
                    None => break,
                },
            }
            while let Some((ticket, outcome)) = self.host.poll_outcome() {
                _ = self.consoles.remove(&ticket).map(|console| console.send(outcome));
            }
        }
        self.host.autosave();
        self.store_saves();
        self.listener.close(&self.farewell).await;
    }

    fn store_saves(&mut self) {
        while let Some((request, saves)) = self.host.poll_save().zip(self.saves.as_ref()) {
            saves.hand(request);
        }
    }

    fn obey(&mut self, line: &str, console: Console) {
        self.host.set_date(UNIX_EPOCH.elapsed().unwrap_or_default());
        self.refresh_bans();
        self.last_ticket.0 += 1;
        match self.host.order(line, self.last_ticket) {
            Some(outcome) => _ = console.send(self.save_bans().and(outcome)),
            None => _ = self.consoles.insert(self.last_ticket, console),
        }
    }

    fn reconfigure(&mut self, request: ReloadRequest, read: Reloaded) {
        let read = read.map(|(config, report)| {
            self.bots.set_skill(config.skill);
            self.results.clone_from(&config.results);
            (config.settings(), report)
        });
        self.host.reloaded(request, read);
    }

    /// Bans are rare, so the game can wait for the disk: once one is announced, it is safe.
    fn save_bans(&mut self) -> Result<(), String> {
        let mut outcome = Ok(());
        while let Some(change) = self.host.poll_ban_change() {
            let Some(file) = &self.ban_file else { continue };
            let (stored, state) = match change.is_lifted {
                true => (file.remove(&change.ban), "stays"),
                false => (file.add(&change.ban), "lasts only until a restart"),
            };
            if let Err(error) = &stored {
                let penalty = change.ban.penalty.verb();
                outcome = Err(format!("the {penalty} {state}, unless you try again: {error}"));
            }
            self.host.ban_stored(change, stored.ok());
        }
        outcome
    }

    /// Another server may share the file. If it cannot be read, the bans stay as they were.
    fn refresh_bans(&mut self) {
        if let Some(Ok(bans)) = self.ban_file.as_ref().map(BanFile::load) {
            self.host.set_bans(bans);
        }
    }

    fn listing(&self) -> Listing {
        let Status { name, map, mode, max_players, has_password, players, .. } = self.host.status();
        let (mode, players) = (mode.to_string(), players.len() as u16);
        Listing { name, map, mode, players, max_players, has_password }
    }

    fn tick(&mut self) {
        self.host.set_date(UNIX_EPOCH.elapsed().unwrap_or_default());
        self.links.deliver(&mut self.host);
        self.bots.play(&mut self.host);
        self.host.tick();
        self.save_bans().unwrap_or_else(|error| tracing::error!("{error}"));
        while let Some((peer, packet)) = self.host.poll_send() {
            if let Some(packet) = self.links.send(peer, packet) {
                self.bots.send(peer, packet);
            }
        }
        while let Some((frame, replays)) =
            self.host.poll_recorded_frame().zip(self.replays.as_ref())
        {
            replays.hand(frame);
        }
        self.store_saves();
        while let Some(request) = self.host.poll_map_request() {
            self.loader.request(request);
        }
        while let Some(reloader) = &self.reloader
            && let Some(request) = self.host.poll_reload()
        {
            reloader.request(request);
        }
        if let Some((result, path)) = self.host.poll_result().zip(self.results.as_ref()) {
            self.records.add_result(path.clone(), result);
        }
        if let Some((best, path)) = self.host.poll_best_score().zip(self.score_file.as_ref()) {
            self.records.add_best_score(path.clone(), best);
        }
    }
}
