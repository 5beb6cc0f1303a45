//! Keeps a replay file for each world. A recording that fails never disturbs the game.

use cub3d_host::{RecordedFrame, Recording};
use cub3d_replay::Writer;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

/// Recording stops when less is free than this, or than a tenth of a small disk.
const SPARE_BYTES: u64 = 1 << 30;
/// The frames between two looks at the disk's free space: one reel.
const LOOK_INTERVAL: u32 = 60;

/// Dropping it completes the files.
pub struct ReplayFolder {
    folder: PathBuf,
    files: Vec<ReplayFile>,
    /// The free and the total bytes of a folder's disk.
    pub measure: fn(&Path) -> io::Result<(u64, u64)>,
}

struct ReplayFile {
    recording: Weak<Recording>,
    /// A recording that has failed has no writer.
    writer: Option<Writer<File>>,
    frames: u32,
}

impl ReplayFolder {
    pub fn new(folder: &Path) -> io::Result<ReplayFolder> {
        std::fs::create_dir_all(folder)?;
        tempfile::tempfile_in(folder)?;
        let measure =
            |folder: &Path| fs4::statvfs(folder).map(|it| (it.available_space(), it.total_space()));
        Ok(ReplayFolder { folder: folder.to_owned(), files: Vec::new(), measure })
    }

    pub fn keep(&mut self, RecordedFrame { recording, frame }: RecordedFrame) {
        self.files.retain(|file| file.recording.strong_count() > 0);
        let known =
            self.files.iter().position(|file| Arc::as_ptr(&recording) == file.recording.as_ptr());
        let index = known.unwrap_or_else(|| {
            let writer = self.begin(&recording).inspect_err(warn).ok();
            let recording = Arc::downgrade(&recording);
            self.files.push(ReplayFile { recording, writer, frames: 0 });
            self.files.len() - 1
        });
        self.files[index].frames += 1;
        let ReplayFile { writer, frames, .. } = &self.files[index];
        let is_due = writer.is_some() && frames.is_multiple_of(LOOK_INTERVAL);
        let room = if is_due { self.require_room(0) } else { Ok(()) };
        self.files[index].attempt(|writer| match room {
            Ok(()) => writer.add(frame),
            Err(full) => writer.flush().and(Err(full)),
        });
    }

    fn require_room(&self, bytes: u64) -> io::Result<()> {
        let (free, total) = (self.measure)(&self.folder)?;
        if free.saturating_sub(bytes) < SPARE_BYTES.min(total / 10) {
            let (folder, free) = (self.folder.display(), free >> 20);
            return Err(io::Error::other(format!("the disk of {folder} has only {free} MiB left")));
        }
        Ok(())
    }

    pub(crate) fn flush(&mut self) {
        self.files.iter_mut().for_each(|file| file.attempt(Writer::flush));
    }

    fn begin(&self, Recording { map, mode }: &Recording) -> io::Result<Writer<File>> {
        self.require_room(map.map.files.iter().map(|file| file.len() as u64).sum())?;
        let mut seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        loop {
            let path = self.folder.join(format!("{seconds}-{}", map.name()));
            let path = path.with_extension("replay");
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => seconds += 1,
                file => {
                    tracing::info!(file = %path.display(), "recording");
                    return Writer::new(file?, mode.clone(), map.map.level.clone(), &map.map.files);
                }
            }
        }
    }
}

impl ReplayFile {
    fn attempt(&mut self, work: impl FnOnce(&mut Writer<File>) -> io::Result<()>) {
        self.writer.take_if(|writer| work(writer).inspect_err(warn).is_err());
    }
}

impl Drop for ReplayFile {
    fn drop(&mut self) {
        self.attempt(Writer::flush);
    }
}

fn warn(error: &io::Error) {
    tracing::warn!("a world is no longer being recorded: {error}");
}

/// While the disk is this many frames behind, further ones go unrecorded.
const MAX_WAITING_FRAMES: usize = 512;
/// An unfilled reel is written after this long with no frame.
const LULL: Duration = Duration::from_secs(2);

/// A replay folder on a thread, so that a slow disk cannot hold up a tick.
pub struct ReplayThread(Option<(SyncSender<RecordedFrame>, JoinHandle<()>)>);

impl ReplayThread {
    pub fn start(folder: &Path) -> io::Result<ReplayThread> {
        let mut replay_folder = ReplayFolder::new(folder)?;
        let (inbox, arrivals) = mpsc::sync_channel(MAX_WAITING_FRAMES);
        let thread = std::thread::spawn(move || {
            loop {
                match arrivals.recv_timeout(LULL) {
                    Ok(frame) => replay_folder.keep(frame),
                    Err(RecvTimeoutError::Timeout) => replay_folder.flush(),
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Ok(ReplayThread(Some((inbox, thread))))
    }

    pub fn hand(&self, frame: RecordedFrame) {
        if let Some((inbox, _)) = &self.0 {
            _ = inbox.try_send(frame);
        }
    }
}

impl Drop for ReplayThread {
    fn drop(&mut self) {
        if let Some((inbox, thread)) = self.0.take() {
            drop(inbox);
            _ = thread.join();
        }
    }
}
