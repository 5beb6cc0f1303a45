//! Loads maps on a thread of its own, and with `--watch` loads them again when they are saved.

use crate::{Blueprint, MapRequest};
use cub3d_cub::{Options, Project, Report, Source, Stamps};
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

const WATCH_INTERVAL: Duration = Duration::from_millis(200);

pub struct Loaded {
    pub source: Source,
    /// An error is the first fault, on one line.
    pub outcome: Result<Blueprint, String>,
    /// Nobody asked: the map was saved.
    pub edited: bool,
}

pub struct Loader {
    requests: mpsc::Sender<MapRequest>,
    pub results: UnboundedReceiver<Loaded>,
}

pub struct Reader {
    options: Options,
    /// With none, nothing is watched.
    watched: Option<HashMap<Source, (Stamps, Option<Project>)>>,
    /// `cub3d_cub::load`, except in a test of a loader that panics.
    read: fn(&Source, &Options) -> Report,
}

/// Why a map cannot be played.
struct Fault {
    summary: String,
    report: String,
}

impl Loader {
    pub fn start(mut reader: Reader) -> Loader {
        let ((requests, asked), (done, results)) = (mpsc::channel(), unbounded_channel());
        let patience = if reader.watched.is_some() { WATCH_INTERVAL } else { Duration::MAX };
        std::thread::spawn(move || {
            loop {
                let (requests, edited) = match asked.recv_timeout(patience) {
                    Ok(request) => (vec![request], false),
                    Err(RecvTimeoutError::Timeout) => (reader.edited(), true),
                    Err(RecvTimeoutError::Disconnected) => return,
                };
                for MapRequest { source, project } in requests {
                    let outcome = reader.load(&source, project).map_err(|fault| {
                        tracing::warn!("{}", fault.report);
                        fault.summary
                    });
                    _ = done.send(Loaded { source, outcome, edited });
                }
            }
        });
        Loader { requests, results }
    }

    pub fn request(&self, request: MapRequest) {
        _ = self.requests.send(request);
    }
}

impl Reader {
    pub fn new(options: Options, watch: bool) -> Reader {
        Reader { options, watched: watch.then(HashMap::new), read: cub3d_cub::load }
    }

    /// A map that the host names. An error is the whole report.
    pub fn load_named(&mut self, source: &Source) -> Result<Blueprint, String> {
        self.load(source, None).map_err(|fault| fault.report)
    }

    /// A panic fails this one map, and the next is loaded as usual.
    fn load(&mut self, source: &Source, project: Option<Project>) -> Result<Blueprint, Fault> {
        let source = source.canonical();
        self.options.project.clone_from(&project);
        // An editor may still be writing. Stamps from before the load make sure of another.
        let before = self.watched.as_ref().and_then(|it| Some(it.get(&source)?.0.renewed()));
        let mut inputs = Vec::from_iter(source.path().map(Into::into));
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let report = (self.read)(&source, &self.options);
            inputs = report.inputs().to_vec();
            blueprint(&source, report)
        }));
        if let Some(watched) = &mut self.watched {
            let stamps = before.filter(Stamps::are_stale).unwrap_or_else(|| Stamps::of(&inputs));
            watched.insert(source.clone(), (stamps, project));
        }
        outcome.unwrap_or_else(|_| {
            let name = source.file_name();
            let summary = format!("{name} could not be read, through a fault in the server");
            Err(Fault { report: summary.clone(), summary })
        })
    }

    fn edited(&self) -> Vec<MapRequest> {
        let stale = self.watched.iter().flatten().filter(|(_, (stamps, _))| stamps.are_stale());
        let request = |(source, (_, project)): (&Source, &(_, Option<Project>))| MapRequest {
            source: source.clone(),
            project: project.clone(),
        };
        stale.map(request).collect()
    }
}

fn blueprint(source: &Source, mut report: Report) -> Result<Blueprint, Fault> {
    let (text, lacks_a_folder) =
        (report.to_string().trim_end().to_owned(), report.lacks_a_folder());
    let Some(map) = report.map.take() else {
        // The line has to fit on a screen, so it leaves the folders out.
        let summary = report.summary().replacen(&source.to_string(), &source.file_name(), 1);
        return Err(Fault { summary, report: text });
    };
    if !text.is_empty() {
        tracing::warn!("{text}");
    }
    let mut blueprint = Blueprint::new(map);
    blueprint.lacks_a_folder = lacks_a_folder;
    Ok(blueprint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_one_map_and_the_next_still_loads() {
        let read = |source: &Source, options: &Options| {
            assert_ne!(source.file_name(), "duel.cub", "a bug in the reader");
            cub3d_cub::load(source, options)
        };
        let mut loader = Loader::start(Reader { read, ..Reader::new(Options::default(), false) });
        let [bad, good] = ["maps/duel.cub", "maps/smol.cub"].map(|map| {
            loader.request(MapRequest { source: Source::Builtin(map.into()), project: None });
            loader.results.blocking_recv().unwrap().outcome
        });
        assert!(bad.is_err_and(|fault| fault.contains("through a fault in the server")));
        assert_eq!(good.unwrap().name(), "smol.cub");
    }
}
