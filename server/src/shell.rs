//! The shell round a host: it keeps time and moves bytes.

use crate::archive::Archivist;
use crate::ban_file::BanFile;
use crate::bots::Bots;
use crate::loader::{Loaded, Loader};
use crate::meters::Meters;
use crate::switchboard::Switchboard;
use crate::{Host, Status};
use cub3d_sim::TICK;
use cub3d_transport::{Beacon, Listener, Listing};
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::Instant;

/// Ticks that are late by less than this are made up. After a longer stall the time is lost.
const MAX_ARREARS: Duration = Duration::from_millis(100);

/// Work from another thread, done between two ticks.
pub type Errand = Box<dyn FnOnce(&mut Shell) + Send>;

pub struct Shell {
    pub host: Host,
    pub listener: Listener,
    pub beacon: Beacon,
    pub switchboard: Switchboard,
    pub bots: Bots,
    pub loader: Loader,
    pub ban_file: Option<BanFile>,
    pub archivist: Option<Archivist>,
    pub meters: Meters,
}

impl Shell {
    pub async fn run(mut self, mut errands: mpsc::UnboundedReceiver<Errand>) {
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
        self.listener.close().await;
    }

    /// Bans are rare, so the game can wait for the disk: once one is announced, it is safe.
    pub fn save_bans(&mut self) -> Result<(), String> {
        let Some(file) = &self.ban_file else { return Ok(()) };
        let saved = self.host.take_changed_bans().map_or(Ok(()), |bans| file.save(bans));
        saved.map_err(|error| format!("the change of bans lasts only until a restart: {error}"))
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
        while let Some(source) = self.host.poll_load() {
            self.loader.request(source);
        }
    }
}
