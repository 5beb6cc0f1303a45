//! The shell round a host: it keeps time and moves bytes.

mod archivist;
mod ban_file;
mod bots;
mod loader;
mod meters;
mod remote;
mod server;
mod switchboard;

pub use remote::Remote;
pub use server::{Server, StartError};

use crate::{Host, Status};
use archivist::Archivist;
use ban_file::BanFile;
use bots::Bots;
use cub3d_protocol::Goodbye;
use cub3d_sim::TICK;
use cub3d_transport::{Beacon, Listener, Listing};
use loader::{Loaded, Loader};
use meters::Meters;
use std::time::Duration;
use switchboard::Switchboard;
use tokio::sync::mpsc;
use tokio::time::Instant;

/// Ticks that are late by less than this are made up. After a longer stall the time is lost.
const MAX_ARREARS: Duration = Duration::from_millis(100);

/// Work from another thread, done between two ticks.
type Errand = Box<dyn FnOnce(&mut Shell) + Send>;

struct Shell {
    host: Host,
    listener: Listener,
    beacon: Beacon,
    switchboard: Switchboard,
    bots: Bots,
    loader: Loader,
    ban_file: Option<BanFile>,
    archivist: Option<Archivist>,
    meters: Meters,
    /// What players are told when it stops.
    farewell: Goodbye,
}

impl Shell {
    async fn run(mut self, mut errands: mpsc::UnboundedReceiver<Errand>) {
        let (mut due, mut rested) = (Instant::now(), Instant::now());
        loop {
            let is_awake = !self.host.is_idle();
            tokio::select! {
                () = tokio::time::sleep_until(due.max(rested)), if is_awake => {
                    let start = Instant::now();
                    self.tick();
                    self.meters.count_tick(start.elapsed());
                    due = (due + TICK).max(Instant::now() - MAX_ARREARS);
                    // QUIC shares this thread, and reads only a few packets a turn. If late ticks
                    // ran back to back, inputs and handshakes would wait for many seconds.
                    rested = Instant::now() + start.elapsed() / 2;
                }
                Some(arrival) = self.listener.accept() => self.switchboard.connect(arrival, &mut self.host),
                Some(question) = self.beacon.question() => self.beacon.answer(question, self.listing()),
                Some(Loaded { source, outcome, edited }) = self.loader.results.recv() => match edited {
                    true => self.host.reload(&source, outcome),
                    false => self.host.loaded(&source, outcome),
                },
                errand = errands.recv() => match errand {
                    Some(errand) => errand(&mut self),
                    None => break,
                },
            }
        }
        self.listener.close(&self.farewell).await;
    }

    /// Bans are rare, so the game can wait for the disk: once one is announced, it is safe.
    fn save_bans(&mut self) -> Result<(), String> {
        let mut outcome = Ok(());
        while let Some(change) = self.host.poll_ban_change() {
            let Some(file) = &self.ban_file else { continue };
            let (stored, state) = match change.is_lifted {
                true => (file.remove(change.ban.key), "the ban stays"),
                false => (file.add(&change.ban), "the ban lasts only until a restart"),
            };
            if let Err(error) = &stored {
                outcome = Err(format!("{state}, unless you try again: {error}"));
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
        self.switchboard.deliver(&mut self.host);
        self.bots.play(&mut self.host);
        self.host.tick();
        self.save_bans().unwrap_or_else(|error| tracing::error!("{error}"));
        while let Some((peer, packet)) = self.host.poll_send() {
            if let Some(packet) = self.switchboard.send(peer, packet) {
                self.bots.send(peer, packet);
            }
        }
        while let Some((footage, archivist)) = self.host.poll_footage().zip(self.archivist.as_ref())
        {
            archivist.hand(footage);
        }
        while let Some(request) = self.host.poll_load() {
            self.loader.request(request);
        }
    }
}
