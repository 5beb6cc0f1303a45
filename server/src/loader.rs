//! Loads maps on a thread of its own, and with `--watch` loads them again when they are saved.

use crate::choice::{ChoiceError, choose_map};
use crate::config::Config;
use crate::disk::{Disk, Stamps};
use cub3d_cub::{FileType, Files, LoadReport, Options, Project, Source, is_map_name};
use cub3d_host::{HostedMap, MapName, MapRequest, Settings};
use cub3d_protocol::Goal;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::Duration;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

const WATCH_INTERVAL: Duration = Duration::from_millis(200);

/// An error is the first fault, on one line.
type MapResult = Result<Arc<HostedMap>, String>;

/// How a map's files stood, and what it was loaded in and for.
type Watched = (Stamps, Option<Project>, Goal);

pub enum Loaded {
    Requested(MapRequest, MapResult),
    Edited(Source, MapResult),
}

pub struct Loader {
    requests: mpsc::Sender<MapRequest>,
    pub results: UnboundedReceiver<Loaded>,
}

/// Answers a host's requests for maps, from the disk.
pub struct MapReader {
    options: Options,
    map_folder: Option<PathBuf>,
    /// The maps that have been read, for as long as the host holds them.
    in_play: HashMap<Source, (Goal, Weak<HostedMap>)>,
    /// The maps that are watched, if `--watch` is on.
    watched: Option<HashMap<Source, Watched>>,
}

/// Why a map cannot be played.
#[derive(Debug)]
pub struct MapFault {
    /// One line.
    pub summary: String,
    pub report: String,
}

impl MapFault {
    fn of_a_panic(name: &str) -> MapFault {
        let summary = format!("{name} could not be read, through a fault in the server");
        MapFault { report: summary.clone(), summary }
    }
}

impl From<ChoiceError> for MapFault {
    fn from(error: ChoiceError) -> MapFault {
        let summary = match &error {
            ChoiceError::Several(several) => several.summary(),
            error => error.to_string(),
        };
        MapFault { summary, report: error.to_string() }
    }
}

impl Loader {
    pub fn start(mut reader: MapReader) -> Loader {
        let ((requests, asked), (done, results)) =
            (mpsc::channel::<MapRequest>(), unbounded_channel());
        let patience = if reader.watched.is_some() { WATCH_INTERVAL } else { Duration::MAX };
        std::thread::spawn(move || {
            loop {
                match asked.recv_timeout(patience) {
                    Ok(request) => {
                        let outcome = reader.answer(&request);
                        _ = done.send(Loaded::Requested(request, outcome));
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        for (source, project, goal) in reader.edited() {
                            let outcome = reader.load(&source, project, goal).map_err(log);
                            _ = done.send(Loaded::Edited(source, outcome));
                        }
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Loader { requests, results }
    }

    pub fn request(&self, request: MapRequest) {
        _ = self.requests.send(request);
    }
}

impl MapReader {
    pub fn new(config: &Config) -> MapReader {
        MapReader {
            options: config.map_options.clone(),
            map_folder: config.map_folder.clone(),
            in_play: HashMap::new(),
            watched: config.watch.then(HashMap::new),
        }
    }

    pub fn answer(&mut self, request: &MapRequest) -> MapResult {
        self.load_named(&request.name, request.goal())
    }

    /// The map that a host with these settings starts on.
    pub fn load_first(
        &mut self,
        map: &Source,
        settings: &Settings,
    ) -> Result<Arc<HostedMap>, MapFault> {
        self.load(map, None, settings.goal_in(&map.canonical(&Disk)))
    }

    fn load_named(&mut self, name: &MapName, goal: Goal) -> MapResult {
        let (source, project) = match name {
            MapName::Typed(text) => (self.typed(text).map_err(log)?, None),
            MapName::Listed(source) => (source.clone(), None),
            MapName::Exit(exit) => {
                let source = exit.destination();
                let source =
                    source.inspect_err(|it| tracing::warn!("an elevator is out of order: {it}"))?;
                let in_play = self.in_play.get(&source).filter(|(known, _)| *known == goal);
                if let Some(map) = in_play.and_then(|(_, map)| map.upgrade()) {
                    return Ok(map);
                }
                (source, Some(exit.project().clone()))
            }
        };
        self.load(&source, project, goal).map_err(log)
    }

    /// A map with no project starts its own. A panic fails this one map and no other.
    pub(crate) fn load(
        &mut self,
        source: &Source,
        project: Option<Project>,
        goal: Goal,
    ) -> Result<Arc<HostedMap>, MapFault> {
        let source = source.canonical(&Disk);
        self.options.project.clone_from(&project);
        self.options.goal = goal;
        // An editor may still be writing. Stamps from before the load make sure of another.
        let before = self.watched.as_ref().and_then(|it| Some(it.get(&source)?.0.renewed()));
        let mut inputs = Vec::from_iter(source.path().map(Into::into));
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let report = cub3d_cub::load(&source, &self.options);
            inputs.clone_from(&report.inputs);
            prepare(&source, report)
        }));
        if let Some(watched) = &mut self.watched {
            let stamps = before.filter(Stamps::are_stale).unwrap_or_else(|| Stamps::of(&inputs));
            // If it fails for a new goal, it stays in play for the old one.
            let in_play = watched.get(&source).filter(|_| !matches!(outcome, Ok(Ok(_))));
            let goal = in_play.map_or(goal, |(.., goal)| *goal);
            watched.insert(source.clone(), (stamps, project, goal));
        }
        let map = outcome.unwrap_or_else(|_| Err(MapFault::of_a_panic(&source.file_name())))?;
        self.in_play.retain(|_, (_, map)| map.strong_count() > 0);
        self.in_play.insert(source, (goal, Arc::downgrade(&map)));
        Ok(map)
    }

    fn typed(&self, text: &str) -> Result<Source, MapFault> {
        let find = || typed_map(text, self.map_folder.as_deref(), &self.options);
        Ok(catch_unwind(AssertUnwindSafe(find)).map_err(|_| MapFault::of_a_panic("the map"))??)
    }

    fn edited(&self) -> Vec<(Source, Option<Project>, Goal)> {
        let stale = self.watched.iter().flatten().filter(|(_, (stamps, ..))| stamps.are_stale());
        stale.map(|(source, (_, project, goal))| (source.clone(), project.clone(), *goal)).collect()
    }
}

/// The map that is typed after the `map` command: perhaps in quotes or without its `.cub` or `.zip`,
/// from the working directory, `folder` or the built-in maps.
fn typed_map(text: &str, folder: Option<&Path>, options: &Options) -> Result<Source, ChoiceError> {
    let unquoted = ['"', '\''].iter().find_map(|it| text.strip_prefix(*it)?.strip_suffix(*it));
    let text = unquoted.unwrap_or(text);
    let name = if is_map_name(Path::new(text)) { text.to_owned() } else { format!("{text}.cub") };
    let find = |name: &str, wanted| {
        let mut paths = [PathBuf::from(name)].into_iter().chain(folder.map(|it| it.join(name)));
        paths.find(|path| Disk.file_type(path) == Some(wanted))
    };
    let map = (find(&name, FileType::File).map(|path| Source::named(&path, &Disk)))
        .or_else(|| Source::builtin(&name))
        .or_else(|| Source::builtin(&format!("maps/{name}")));
    if let Some(map) = map {
        return Ok(map);
    }
    let holder =
        [text, &format!("{text}.zip")].into_iter().find_map(|it| find(it, FileType::Folder));
    choose_map(Some(holder.as_deref().unwrap_or(Path::new(text))), options)
}

fn prepare(source: &Source, mut report: LoadReport) -> Result<Arc<HostedMap>, MapFault> {
    let text = report.to_string().trim_end().to_owned();
    let Some(map) = report.map.take() else {
        // The line has to fit on a screen, so it leaves the folders out.
        let summary = report.summary().replacen(&report.file, &source.file_name(), 1);
        return Err(MapFault { summary, report: text });
    };
    if !text.is_empty() {
        tracing::warn!("{text}");
    }
    Ok(HostedMap::new(map))
}

fn log(fault: MapFault) -> String {
    tracing::warn!("{}", fault.report);
    fault.summary
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug)]
    struct Buggy;

    impl cub3d_cub::Files for Buggy {
        fn read(&self, _: &Path, _: usize) -> std::io::Result<Vec<u8>> {
            panic!("a bug in the reader")
        }
    }

    #[test]
    fn a_panic_fails_one_map_and_the_next_still_loads() {
        let mut reader = MapReader::new(&Config::default());
        reader.options.files = &Buggy;
        let [bad, good] = ["a.cub", "smol"]
            .map(|map| reader.load_named(&MapName::Typed(map.into()), Goal::Kills));
        assert!(bad.is_err_and(|fault| fault.contains("through a fault in the server")));
        assert_eq!(good.unwrap().name(), "smol.cub");
    }
}
