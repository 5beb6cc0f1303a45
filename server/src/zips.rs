//! The zips on the disk. Each stands for a folder: `castle.zip/maps/keep.cub` is a file in one.

use crate::disk::Stamps;
use cub3d_cub::{Archive, is_zip_name};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// Beyond this many, the zip that was used longest ago is closed.
const MAX_OPEN: usize = 4;

type OpenZip = Archive<BufReader<File>>;

/// A path that leads to a zip, or into one.
pub struct ZipPath {
    pub zip: PathBuf,
    /// Empty for the zip itself.
    pub inner: PathBuf,
}

pub fn is_zip(path: &Path) -> bool {
    is_zip_name(path) && path.is_file()
}

impl ZipPath {
    pub fn of(path: &Path) -> Option<ZipPath> {
        // A slash at the end would demand a real folder.
        let path = path.components().as_path();
        let zip = path.ancestors().find(|it| is_zip(it))?;
        Some(ZipPath { zip: zip.to_owned(), inner: path.strip_prefix(zip).ok()?.to_owned() })
    }

    /// The absolute path. A link keeps its own name, which is what makes it a zip.
    pub fn resolved(&self) -> io::Result<PathBuf> {
        let zip = std::path::absolute(&self.zip)?;
        let mut path = zip.parent().unwrap_or(&zip).canonicalize()?;
        path.extend(zip.file_name().into_iter().chain(&self.inner));
        Ok(path)
    }

    /// Lends the zip as it stands now. One load asks about thousands of paths, so it is kept open.
    pub fn with_archive<T>(&self, work: impl FnOnce(&mut OpenZip, &Path) -> T) -> io::Result<T> {
        type Opened = (Stamps, Arc<Mutex<OpenZip>>);
        static OPEN: Mutex<VecDeque<Opened>> = Mutex::new(VecDeque::new());
        let stamp = Stamps::of(&[self.zip.canonicalize()?]);
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        let place = open.iter().position(|(known, _)| *known == stamp);
        let archive = match place.and_then(|place| open.remove(place)) {
            Some((_, archive)) => archive,
            None => Arc::new(Mutex::new(Archive::open(BufReader::new(File::open(&self.zip)?))?)),
        };
        open.truncate(MAX_OPEN - 1);
        open.push_front((stamp, archive.clone()));
        drop(open);
        Ok(work(&mut archive.lock().unwrap_or_else(PoisonError::into_inner), &self.inner))
    }
}
