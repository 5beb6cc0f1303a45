//! What other threads may ask of a running server.

use crate::config::Config;
use crate::loader::MapReader;
use crate::metrics::Metrics;
use crate::save_file;
use crate::server::StartError;
use crate::shell::{Shell, Task};
use cub3d_cub::Source;
use cub3d_host::{MapName, SavedGame, Status};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;
use tokio::sync::mpsc::WeakUnboundedSender;

/// A server that does not get to a task in this time has stalled.
const PATIENCE: Duration = Duration::from_secs(2);
const STALLED: &str = "the server has stalled; it will obey if it recovers";
/// How long a console waits for a map to load, or for the config file to be judged.
const LOADING_PATIENCE: Duration = Duration::from_secs(60);

/// A server as other threads see it: the console, the HTTP routes and a fleet's sidecar.
/// A handle does not keep the server running. Each call waits for the tick under way to end.
#[derive(Clone)]
pub struct ServerHandle {
    pub(crate) tasks: WeakUnboundedSender<Task>,
    pub(crate) metrics: Metrics,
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
            shell.metrics.count_load(if shell.host.is_idle() { 0.0 } else { shell.pacing.load });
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
