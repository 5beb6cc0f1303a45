//! Saved games on the disk, and the thread that keeps a tick from waiting for it.

use crate::loader::MapReader;
use cub3d_cli::storage;
use cub3d_cub::{Project, Source};
use cub3d_host::{Host, HostedMap, Kept, OpenedSave, SaveRequest, SavedGame};
use cub3d_protocol::Goal;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::{fmt, fs, io};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

const MAX_MIB: u64 = 64;

/// How a server keeps its campaigns.
#[derive(Clone)]
pub struct Saving {
    /// The game to go on from. Its first map must be the server's.
    pub resumes: Option<SavedGame>,
    pub kept: Kept,
    pub store: Arc<Store>,
}

pub type Store = dyn Fn(SavedGame) -> Result<(), String> + Send + Sync;

impl fmt::Debug for Saving {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Saving").finish_non_exhaustive()
    }
}

impl Saving {
    /// Keeps the campaign that starts in `first` in one file, which no other server may then use.
    /// A file that holds anything else is left as it is.
    pub fn in_file(path: &Path, first: &Source) -> Result<Saving, String> {
        let refused =
            |cause: String| format!("cannot keep a campaign in {}: {cause}", path.display());
        let (path, claim) = storage::claim(path).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => refused("another server is using that file".into()),
            _ => refused(error.to_string()),
        })?;
        let left = |cause| refused(format!("{cause}. It was left as it is; name another file"));
        let resumes = match read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Ok(text) if text.trim().is_empty() => None,
            text => Some(
                text.map_err(|it| it.to_string())
                    .and_then(|it| SavedGame::decode(&it))
                    .map_err(left)?,
            ),
        };
        // By its name, so that a project may be moved.
        let saved_first = resumes.as_ref().map(|game| game.first_map().file_name());
        if let Some(other) = saved_first.filter(|name| *name != first.file_name()) {
            return Err(left(format!(
                "its campaign starts in {other}, and this one in {}",
                first.file_name()
            )));
        }
        let store = move |mut game: SavedGame| {
            let _held = &claim;
            game.saved_at = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
            write(&path, &game.encode())
        };
        Ok(Saving { resumes, kept: Kept::ThisOne, store: Arc::new(store) })
    }

    /// Sets a new host, which starts in `first`, to keep its campaigns.
    pub fn attach(
        &self,
        host: &mut Host,
        first: Arc<HostedMap>,
        reader: &mut MapReader,
    ) -> Result<(), String> {
        host.keep_campaigns(self.kept, rand::random());
        if let Some(game) = self.resumes.clone() {
            host.resume(open(game, first, reader)?)?;
        }
        match self.kept {
            // So that a file that cannot be written is found before there is something to lose.
            Kept::ThisOne => {
                (self.store)(host.save().or(Err("--save is for a server that starts in co-op"))?)
            }
            Kept::All => Ok(()),
        }
    }
}

pub fn read(path: &Path) -> io::Result<String> {
    storage::read_text(path, MAX_MIB)
}

/// Whole or not at all, and on the disk by the time that it returns.
pub fn write(path: &Path, text: &str) -> Result<(), String> {
    let written = match text.len() as u64 <= MAX_MIB << 20 {
        true => path.parent().map_or(Ok(()), fs::create_dir_all),
        false => Err(io::Error::other(format!("it would be over {MAX_MIB} MiB"))),
    };
    let written = written.and_then(|()| storage::replace(path, text.as_bytes(), true));
    written.map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}

pub(crate) fn open(
    game: SavedGame,
    first: Arc<HostedMap>,
    reader: &mut MapReader,
) -> Result<OpenedSave, String> {
    let load = |map: &Source, project: Option<Project>| {
        reader.load(map, project, Goal::Kills).map_err(|fault| fault.summary)
    };
    game.open(first, load).map_err(|cause| format!("the saved game cannot go on: {cause}"))
}

/// Dropping it waits for the saves that it was handed.
pub(crate) struct SaveThread {
    running: Option<(mpsc::Sender<SaveRequest>, JoinHandle<()>)>,
    pub stored: UnboundedReceiver<(SaveRequest, Result<(), String>)>,
}

impl SaveThread {
    pub fn start(store: Arc<Store>) -> SaveThread {
        let ((inbox, arrivals), (done, stored)) = (mpsc::channel(), unbounded_channel());
        let thread = std::thread::spawn(move || {
            while let Ok(first) = arrivals.recv() {
                // A slow disk gets only the latest of each campaign.
                let waiting: Vec<SaveRequest> =
                    [first].into_iter().chain(arrivals.try_iter()).collect();
                let runs = waiting.chunk_by(|a, b| a.game.playthrough == b.game.playthrough);
                let outcomes =
                    runs.flat_map(|run| vec![store(run[run.len() - 1].game.clone()); run.len()]);
                for (outcome, request) in outcomes.collect::<Vec<_>>().into_iter().zip(waiting) {
                    // Here, since the last save comes when the host has stopped listening.
                    if let Err(cause) = &outcome {
                        tracing::error!("The game was not saved: {cause}");
                    }
                    _ = done.send((request, outcome));
                }
            }
        });
        SaveThread { running: Some((inbox, thread)), stored }
    }

    pub fn hand(&self, request: SaveRequest) {
        if let Some((inbox, _)) = &self.running {
            _ = inbox.send(request);
        }
    }
}

impl Drop for SaveThread {
    fn drop(&mut self) {
        if let Some((inbox, thread)) = self.running.take() {
            drop(inbox);
            _ = thread.join();
        }
    }
}
