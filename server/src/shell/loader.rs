//! Loads maps on a thread of its own, and with `--watch` loads them again when they are saved.

use crate::{Blueprint, StartError};
use cub3d_cub::{Options, Report, Source, Stamps};
use std::collections::HashMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

const WATCH_INTERVAL: Duration = Duration::from_millis(200);

pub struct Loaded {
    pub source: Source,
    /// An error is for players to read.
    pub outcome: Result<Blueprint, String>,
    /// Nobody asked: the map was saved.
    pub edited: bool,
}

pub struct Loader {
    requests: mpsc::Sender<Source>,
    pub results: UnboundedReceiver<Loaded>,
}

struct Reader {
    options: Options,
    /// With none, nothing is watched.
    watched: Option<HashMap<Source, Stamps>>,
}

impl Loader {
    /// The first map is loaded before this returns.
    pub fn start(
        first: &Source,
        options: Options,
        watch: bool,
    ) -> Result<(Loader, Blueprint), StartError> {
        let mut reader = Reader { options, watched: watch.then(HashMap::new) };
        let mut report = reader.load(first);
        let Some(map) = report.map.take() else {
            return Err(StartError::Map(report.to_string().trim_end().to_owned()));
        };
        log(&report);
        let ((requests, asked), (done, results)) = (mpsc::channel(), unbounded_channel());
        std::thread::spawn(move || {
            loop {
                let (sources, edited) =
                    match asked.recv_timeout(if watch { WATCH_INTERVAL } else { Duration::MAX }) {
                        Ok(source) => (vec![source], false),
                        Err(RecvTimeoutError::Timeout) => (reader.edited(), true),
                        Err(RecvTimeoutError::Disconnected) => return,
                    };
                for source in sources {
                    let mut report = reader.load(&source);
                    log(&report);
                    let outcome = report
                        .map
                        .take()
                        .map(Blueprint::new)
                        .ok_or_else(|| brief(&source, &report));
                    _ = done.send(Loaded { source, outcome, edited });
                }
            }
        });
        Ok((Loader { requests, results }, Blueprint::new(map)))
    }

    pub fn request(&self, source: Source) {
        _ = self.requests.send(source);
    }
}

impl Reader {
    fn load(&mut self, source: &Source) -> Report {
        let source = source.canonical();
        let Some(watched) = &mut self.watched else {
            return cub3d_cub::load(&source, &self.options);
        };
        // An editor may still be writing. Stamps from before the load make sure of another.
        let before = watched.get(&source).map(Stamps::renewed);
        let report = cub3d_cub::load(&source, &self.options);
        watched.insert(
            source,
            before.filter(Stamps::are_stale).unwrap_or_else(|| Stamps::of(report.inputs())),
        );
        report
    }

    fn edited(&self) -> Vec<Source> {
        let stale = self.watched.iter().flatten().filter(|(_, stamps)| stamps.are_stale());
        stale.map(|(source, _)| source.clone()).collect()
    }
}

fn log(report: &Report) {
    if !report.diagnostics.is_empty() {
        tracing::warn!("{}", report.to_string().trim_end());
    }
}

/// The first error, without the folders of the host's machine.
fn brief(source: &Source, report: &Report) -> String {
    report.summary().replacen(&source.to_string(), &source.file_name(), 1)
}
