//! Learns which files a map uses by watching it load, so a pack needs no list of the keys that
//! name files.

use cub3d_assets::{Clip, Picture};
use cub3d_cub::limits::MAX_ZIP_BYTES;
use cub3d_cub::{FileType, Files, LoadReport, Options, Source, is_map_name, load};
use cub3d_protocol::Hash;
use cub3d_server::Disk;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A map, and all that its elevators lead to, as they were loaded.
pub struct Tour {
    /// The first map's comes first. None holds its map any more.
    pub reports: Vec<LoadReport>,
    /// For each of those, its level if it is valid, and the names of its elevators' maps.
    pub levels: Vec<(Option<Hash>, Vec<String>)>,
    /// Some map goes without files because it lies in a shared folder.
    pub lacks_a_folder: bool,
}

impl Tour {
    pub fn from(first: &Source, options: &Options) -> Tour {
        let mut tour = Tour { reports: Vec::new(), levels: Vec::new(), lacks_a_folder: false };
        let mut waiting = VecDeque::from([(first.clone(), None)]);
        let mut seen = HashSet::from([first.clone()]);
        while let Some((source, project)) = waiting.pop_front() {
            let mut report = load(&source, &Options { project, ..options.clone() });
            let mut destinations = Vec::new();
            report.follow_elevators(|next, project| {
                if !is_map_name(next.file_name().as_ref()) {
                    return Err("it is not named like a map".into());
                }
                destinations.push(next.file_name());
                if matches!(next, Source::File(_)) && seen.insert(next.clone()) {
                    waiting.push_back((next.clone(), Some(project.clone())));
                }
                Ok(())
            });
            let map = report.map.take();
            tour.lacks_a_folder |= map.as_ref().is_some_and(|map| map.lacks_a_folder);
            tour.levels.push((map.map(|map| Hash::of(&map.level.encode())), destinations));
            tour.reports.push(report);
        }
        tour
    }
}

/// The content of each file, by the absolute path that a map reaches it at.
pub type Gathered = BTreeMap<PathBuf, Arc<[u8]>>;

pub fn gather(first: &Source, options: &Options) -> anyhow::Result<(Tour, Gathered)> {
    let recorder: &Recorder = Box::leak(Box::default());
    let tour = Tour::from(first, &Options { files: recorder, ..options.clone() });
    let Record { resolved, mut read, bytes } = std::mem::take(&mut *recorder.record());
    anyhow::ensure!(bytes <= MAX_ZIP_BYTES, "it uses over {} GiB of files", MAX_ZIP_BYTES >> 30);
    // A map can name any file of its project as a picture. Only what players would be sent is kept.
    read.retain(|path, bytes| {
        is_map_name(path) || Picture::decode(bytes).is_ok() || Clip::decode(bytes).is_ok()
    });
    // A link becomes a copy. A disk that ignores case gives no further file by another spelling.
    let files = resolved.into_iter().filter_map(|(asked, real)| {
        let bytes = read.get(&real)?.clone();
        Some((if asked.as_os_str().eq_ignore_ascii_case(&real) { real } else { asked }, bytes))
    });
    Ok((tour, files.collect()))
}

/// The disk, with a record of what it gave.
#[derive(Debug, Default)]
struct Recorder(Mutex<Record>);

#[derive(Debug, Default)]
struct Record {
    /// Where each path that was asked about led.
    resolved: BTreeMap<PathBuf, PathBuf>,
    read: Gathered,
    /// Once this is past a zip's limit, no more is kept.
    bytes: u64,
}

impl Recorder {
    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Recorder {
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        let real = Disk.resolve(path)?;
        self.record().resolved.insert(path.to_owned(), real.clone());
        Some(real)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let (bytes, mut record) = (Disk.read(path, limit)?, self.record());
        if record.bytes <= MAX_ZIP_BYTES && !record.read.contains_key(path) {
            record.bytes += bytes.len() as u64;
            record.read.insert(path.to_owned(), bytes.as_slice().into());
        }
        Ok(bytes)
    }

    fn file_type(&self, path: &Path) -> Option<FileType> {
        Disk.file_type(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Disk.list(folder)
    }

    fn is_shared(&self, folder: &Path) -> bool {
        Disk.is_shared(folder)
    }

    fn is_zip(&self, path: &Path) -> bool {
        Disk.is_zip(path)
    }
}
