//! Keeps a replay file for each world. A recording that fails never disturbs the game.

use crate::host::{Footage, Take};
use cub3d_replay::Writer;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::SystemTime;

/// Recording stops when less is free than this, or than a tenth of a small disk.
const SPARE_BYTES: u64 = 1 << 30;
/// In frames: how often a recording looks at the disk. It is one reel.
const LOOK_INTERVAL: u32 = 60;

/// Dropping it completes the files.
pub struct Archive {
    folder: PathBuf,
    recordings: Vec<Recording>,
    /// The free and the total bytes of a folder's disk.
    pub measure: fn(&Path) -> io::Result<(u64, u64)>,
}

struct Recording {
    take: Weak<Take>,
    /// None once it has failed.
    writer: Option<Writer<File>>,
    frames: u32,
}

impl Archive {
    pub fn new(folder: &Path) -> io::Result<Archive> {
        std::fs::create_dir_all(folder)?;
        tempfile::tempfile_in(folder)?;
        let measure =
            |folder: &Path| fs4::statvfs(folder).map(|it| (it.available_space(), it.total_space()));
        Ok(Archive { folder: folder.to_owned(), recordings: Vec::new(), measure })
    }

    pub fn keep(&mut self, footage: Footage) {
        self.recordings.retain(|recording| recording.take.strong_count() > 0);
        let known = self.recordings.iter().position(|recording| footage.is_of(&recording.take));
        let index = known.unwrap_or_else(|| {
            let writer = self.begin(&footage.take).inspect_err(warn).ok();
            self.recordings.push(Recording {
                take: Arc::downgrade(&footage.take),
                writer,
                frames: 0,
            });
            self.recordings.len() - 1
        });
        self.recordings[index].frames += 1;
        let Recording { writer, frames, .. } = &self.recordings[index];
        let is_due = writer.is_some() && frames.is_multiple_of(LOOK_INTERVAL);
        let room = if is_due { self.require_room(0) } else { Ok(()) };
        self.recordings[index].attempt(|writer| match room {
            Ok(()) => writer.add(footage.frame),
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
        self.recordings.iter_mut().for_each(|recording| recording.attempt(Writer::flush));
    }

    fn begin(&self, Take { blueprint, mode }: &Take) -> io::Result<Writer<File>> {
        self.require_room(blueprint.map.files.iter().map(|file| file.len() as u64).sum())?;
        let mut seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        loop {
            let path = self.folder.join(format!("{seconds}-{}", blueprint.name()));
            let path = path.with_extension("replay");
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => seconds += 1,
                file => {
                    tracing::info!(file = %path.display(), "recording");
                    return Writer::new(
                        file?,
                        *mode,
                        blueprint.map.level.clone(),
                        &blueprint.map.files,
                    );
                }
            }
        }
    }
}

impl Recording {
    fn attempt(&mut self, work: impl FnOnce(&mut Writer<File>) -> io::Result<()>) {
        self.writer.take_if(|writer| work(writer).inspect_err(warn).is_err());
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.attempt(Writer::flush);
    }
}

fn warn(error: &io::Error) {
    tracing::warn!("a world is no longer being recorded: {error}");
}
