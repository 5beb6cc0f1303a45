//! The server's thread: it keeps time for the host, and does its I/O.

use crate::ban_file::BanFile;
use crate::links::Links;
use crate::loader::{Loaded, Loader};
use crate::metrics::Metrics;
use crate::pacing::{Pacing, REST_SHARE};
use crate::records::Records;
use crate::reloader::{Reloaded, Reloader};
use crate::replays::ReplayThread;
use crate::save_file::SaveThread;
use cub3d_bots::Bots;
use cub3d_host::{Host, ReloadRequest, Status, Ticket};
use cub3d_protocol::DisconnectReason;
use cub3d_sim::TICK;
use cub3d_transport::{Beacon, CROWD_CONNECTIONS, GATHERING, Listener, Listing};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::time::Instant;

/// Ticks that are late by less than this are made up. After a longer stall the time is lost.
const MAX_ARREARS: Duration = Duration::from_millis(100);
/// With nobody connected, this many ticks run together. Waking with cold caches costs more than a
/// small world's tick does.
const UNWATCHED_TICKS: u32 = 15;
/// How often a public game tells its meeting point of a change.
const LISTING_INTERVAL: Duration = Duration::from_secs(1);

/// Work from another thread, done between two ticks.
pub(crate) type Task = Box<dyn FnOnce(&mut Shell) + Send>;

/// Where the outcome of a command goes.
type Console = std::sync::mpsc::Sender<Result<String, String>>;
type Channel<T> = (UnboundedSender<T>, UnboundedReceiver<T>);

pub(crate) struct Shell {
    pub host: Host,
    pub listener: Listener,
    pub beacon: Beacon,
    pub is_public: bool,
    pub links: Links,
    pub bots: Bots,
    pub loader: Loader,
    pub ban_file: Option<BanFile>,
    pub replays: Option<ReplayThread>,
    pub saves: Option<SaveThread>,
    pub records: Records,
    pub score_file: Option<PathBuf>,
    pub results: Option<PathBuf>,
    pub reloader: Option<Reloader>,
    pub reloads: Channel<(ReloadRequest, Reloaded)>,
    /// Those that wait for an outcome.
    pub consoles: BTreeMap<Ticket, Console>,
    pub last_ticket: Ticket,
    pub metrics: Metrics,
    pub pacing: Pacing,
    /// What players are told when it stops.
    pub farewell: DisconnectReason,
}

impl Shell {
    pub async fn run(mut self, mut tasks: mpsc::UnboundedReceiver<Task>) {
        let (mut due, mut rested) = (Instant::now(), Instant::now());
        let mut listing_due = Instant::now();
        loop {
            let is_awake = !self.host.is_idle();
            let ticks = if self.links.count() == 0 { UNWATCHED_TICKS } else { 1 };
            tokio::select! {
                () = tokio::time::sleep_until(rested.max(due + TICK * (ticks - 1))), if is_awake => {
                    let start = Instant::now();
                    for _ in 0..ticks {
                        due += TICK;
                        if !self.timed_tick() || start.elapsed() > MAX_ARREARS {
                            break;
                        }
                    }
                    let end = Instant::now();
                    due = due.max(end - MAX_ARREARS - TICK * (ticks - 1));
                    rested = end + (end - start).mul_f64(REST_SHARE);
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

    pub fn obey(&mut self, line: &str, console: Console) {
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

    /// False if the host is then idle.
    fn timed_tick(&mut self) -> bool {
        let start = Instant::now();
        self.tick();
        let time = start.elapsed();
        self.metrics.count_tick(time);
        self.pacing.count_tick(time, &mut self.host, &self.listener);
        !self.host.is_idle()
    }

    fn tick(&mut self) {
        self.host.set_date(UNIX_EPOCH.elapsed().unwrap_or_default());
        self.links.deliver(&mut self.host);
        let is_crowded = self.links.count() >= CROWD_CONNECTIONS;
        self.pacing.pulse.set_gathering(if is_crowded { GATHERING } else { Duration::ZERO });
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
        if let Some((best, path)) = self.host.poll_best_scores().zip(self.score_file.as_ref()) {
            self.records.add_best_scores(path.clone(), best);
        }
    }
}
