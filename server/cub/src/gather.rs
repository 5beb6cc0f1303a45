//! Learns which files a map uses by watching it load, so a pack needs no list of the keys that
//! name files.

use crate::collection::Manifest;
use crate::limits::MAX_ZIP_BYTES;
use crate::{
    FileType, Files, LoadReport, Options, PACK_MANIFEST, Source, is_map_name, load, write_zip,
};
use cub3d_assets::{Audio, Picture};
use cub3d_protocol::Hash;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::io::{self, Seek, Write};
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

pub fn gather(first: &Source, options: &Options) -> io::Result<(Tour, Gathered)> {
    let recorder = Recorder { files: options.files, record: Mutex::default() };
    let recorder: &Recorder = Box::leak(Box::new(recorder));
    let options = Options { files: recorder, asset_cache: None, ..options.clone() };
    let tour = Tour::from(first, &options);
    let Record { resolved, mut read, bytes } = std::mem::take(&mut *recorder.record());
    if bytes > MAX_ZIP_BYTES {
        return Err(io::Error::other(format!("it uses over {} GiB of files", MAX_ZIP_BYTES >> 30)));
    }
    // A map can name any file of its project as a picture. Only what players would be sent is kept.
    read.retain(|path, bytes| {
        is_map_name(path) || Picture::decode(bytes).is_ok() || Audio::decode(bytes).is_ok()
    });
    // A link becomes a copy. A disk that ignores case gives no further file by another spelling.
    let files = resolved.into_iter().filter_map(|(asked, real)| {
        let bytes = read.get(&real)?.clone();
        Some((if asked.as_os_str().eq_ignore_ascii_case(&real) { real } else { asked }, bytes))
    });
    Ok((tour, files.collect()))
}

/// Writes a pack that starts in `map`. `name` gives a file's path in the zip, if it can have one.
pub fn write_pack(
    out: impl Write + Seek,
    map: &Path,
    files: &Gathered,
    name: impl Fn(&Path) -> Option<String>,
) -> io::Result<()> {
    let name = |file: &Path| {
        let unnamed = || io::Error::other(format!("{file:?} has no name that a zip can hold"));
        name(file).ok_or_else(unnamed)
    };
    let manifest = Manifest { map: name(map)? }.text();
    let mut named = BTreeMap::from([(PACK_MANIFEST.to_owned(), manifest.as_bytes())]);
    for (path, bytes) in files {
        named.insert(name(path)?, bytes);
    }
    write_zip(out, &named)
}

/// Some files, with a record of what they gave.
#[derive(Debug)]
struct Recorder {
    files: &'static dyn Files,
    record: Mutex<Record>,
}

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
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Recorder {
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        let real = self.files.resolve(path)?;
        self.record().resolved.insert(path.to_owned(), real.clone());
        Some(real)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let (bytes, mut record) = (self.files.read(path, limit)?, self.record());
        if record.bytes <= MAX_ZIP_BYTES && !record.read.contains_key(path) {
            record.bytes += bytes.len() as u64;
            record.read.insert(path.to_owned(), bytes.as_slice().into());
        }
        Ok(bytes)
    }

    fn file_type(&self, path: &Path) -> Option<FileType> {
        self.files.file_type(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.files.list(folder)
    }

    fn is_shared(&self, folder: &Path) -> bool {
        self.files.is_shared(folder)
    }

    fn is_zip(&self, path: &Path) -> bool {
        self.files.is_zip(path)
    }
}
