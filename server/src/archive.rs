//! Keeps a replay file for each world. A recording that fails never disturbs the game.

use crate::host::{Footage, Take};
use cub3d_replay::Writer;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::SystemTime;

/// Dropping it completes the files.
pub struct Archive {
    folder: PathBuf,
    recordings: Vec<Recording>,
}

struct Recording {
    take: Weak<Take>,
    /// None once it has failed.
    writer: Option<Writer<File>>,
}

impl Archive {
    pub fn new(folder: &Path) -> io::Result<Archive> {
        std::fs::create_dir_all(folder)?;
        tempfile::tempfile_in(folder)?;
        Ok(Archive { folder: folder.to_owned(), recordings: Vec::new() })
    }

    pub fn keep(&mut self, footage: Footage) {
        self.recordings.retain(|recording| recording.take.strong_count() > 0);
        let known = self.recordings.iter().position(|recording| footage.is_of(&recording.take));
        let index = known.unwrap_or_else(|| {
            let writer = self.begin(&footage.take).inspect_err(warn).ok();
            self.recordings.push(Recording { take: Arc::downgrade(&footage.take), writer });
            self.recordings.len() - 1
        });
        self.recordings[index].attempt(|writer| writer.add(footage.frame));
    }

    pub(crate) fn flush(&mut self) {
        self.recordings.iter_mut().for_each(|recording| recording.attempt(Writer::flush));
    }

    fn begin(&self, Take { blueprint, mode }: &Take) -> io::Result<Writer<File>> {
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
