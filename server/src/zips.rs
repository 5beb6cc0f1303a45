//! The zips on the disk. Each stands for a folder: `castle.zip/maps/keep.cub` is a file in one.

use crate::disk::Stamps;
use cub3d_cub::{Archive, is_zip_name};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Beyond this many, the listing that was used longest ago is forgotten.
const MAX_LISTED: usize = 4;

type OpenZip = Archive<ZipFile>;

/// A zip's file is open only while it is read, since Windows lets nobody replace an open one.
#[derive(Clone, Default)]
pub struct ZipFile(Arc<Mutex<Option<BufReader<File>>>>);

impl ZipFile {
    fn while_open<T>(&self, path: &Path, work: impl FnOnce() -> T) -> io::Result<T> {
        *lock(&self.0) = Some(BufReader::new(File::open(path)?));
        let result = work();
        *lock(&self.0) = None;
        Ok(result)
    }
}

impl Read for ZipFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        lock(&self.0).as_mut().ok_or(io::ErrorKind::NotConnected)?.read(buffer)
    }
}

impl Seek for ZipFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        lock(&self.0).as_mut().ok_or(io::ErrorKind::NotConnected)?.seek(to)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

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

    /// Lends the zip as it stands now. One load asks about thousands of paths, so its listing is kept.
    pub fn with_archive<T>(&self, work: impl FnOnce(&mut OpenZip, &Path) -> T) -> io::Result<T> {
        type Listed = (Stamps, ZipFile, Arc<Mutex<OpenZip>>);
        static LISTED: Mutex<VecDeque<Listed>> = Mutex::new(VecDeque::new());
        let stamp = Stamps::of(&[self.zip.canonicalize()?]);
        let mut listed = lock(&LISTED);
        let place = listed.iter().position(|(known, ..)| *known == stamp);
        let (file, archive) = match place.and_then(|place| listed.remove(place)) {
            Some((_, file, archive)) => (file, archive),
            None => {
                let file = ZipFile::default();
                let archive = file.while_open(&self.zip, || Archive::open(file.clone()))??;
                (file, Arc::new(Mutex::new(archive)))
            }
        };
        listed.truncate(MAX_LISTED - 1);
        listed.push_front((stamp, file.clone(), archive.clone()));
        drop(listed);
        let mut archive = lock(&archive);
        file.while_open(&self.zip, || work(&mut archive, &self.inner))
    }
}
