//! A project that is held in memory, for a program with no disk. Its maps reach what they would
//! reach in a zip, so a pack of its files plays the same.

use crate::archive::{below, names_in, plain_path};
use crate::{Archive, Collection, FileType, Files};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A zip, with loose files laid over it. The loader borrows its `Files` for ever, so this changes
/// through a shared reference.
#[derive(Default)]
pub struct MemoryFiles(Mutex<Content>);

#[derive(Default)]
struct Content {
    /// The folder that holds everything, which is also the working directory.
    top: PathBuf,
    zip: Option<Archive<Cursor<Vec<u8>>>>,
    /// By their paths from the top.
    loose: BTreeMap<PathBuf, Vec<u8>>,
}

impl MemoryFiles {
    /// Forgets every file. Messages call the new project by `name`.
    pub fn start(&self, name: &str) {
        let top = plain_path(&name.replace(['/', '\\'], " ")).unwrap_or("project".into());
        *self.content() = Content { top, ..Content::default() };
    }

    pub fn set_zip(&self, bytes: Vec<u8>) -> io::Result<()> {
        self.content().zip = Some(Archive::open(Cursor::new(bytes))?);
        Ok(())
    }

    /// A file is ignored if a zip's entry of that name would be.
    pub fn write(&self, name: &str, bytes: Vec<u8>) {
        self.content().loose.extend(plain_path(name).map(|path| (path, bytes)));
    }

    /// The path of the file that is called `name` from the top.
    pub fn path(&self, name: &str) -> PathBuf {
        self.content().top.join(name)
    }

    /// The reverse of `path`, with `/` between folders.
    pub fn name(&self, path: &Path) -> Option<String> {
        let parts = self.content().inner(path)?.iter().map(|part| part.to_str());
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    }

    pub fn collection(&self) -> Collection {
        let Content { top, zip, loose } = &*self.content();
        let zipped = zip.iter().flat_map(|zip| zip.files_below(Path::new("")));
        let files: BTreeSet<_> = zipped.chain(loose.keys().map(PathBuf::as_path)).collect();
        let mut collection = Collection::new(top);
        files.into_iter().for_each(|file| collection.note(top.join(file)));
        collection
    }

    fn content(&self) -> MutexGuard<'_, Content> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Content {
    fn inner<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.strip_prefix(&self.top).ok()
    }
}

impl Files for MemoryFiles {
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        match path == Path::new(".") {
            true => Some(self.content().top.clone()),
            false => self.file_type(path).map(|_| path.components().collect()),
        }
    }

    fn file_type(&self, path: &Path) -> Option<FileType> {
        let content = self.content();
        match content.inner(path)? {
            path if content.loose.contains_key(path) => Some(FileType::File),
            path if below(&content.loose, path).next().is_some() => Some(FileType::Folder),
            path => content.zip.as_ref()?.file_type(path),
        }
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let content = &mut *self.content();
        let path = content.inner(path).ok_or(io::ErrorKind::NotFound)?;
        match content.loose.get(path) {
            Some(bytes) if bytes.len() > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes.clone()),
            None => content.zip.as_mut().ok_or(io::ErrorKind::NotFound)?.read(path, limit),
        }
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let content = self.content();
        let Some(folder) = content.inner(folder) else { return Vec::new() };
        let zipped = content.zip.iter().flat_map(|zip| zip.list(folder));
        BTreeSet::from_iter(zipped.chain(names_in(&content.loose, folder))).into_iter().collect()
    }

    fn is_shared(&self, _: &Path) -> bool {
        false
    }

    fn is_zip(&self, path: &Path) -> bool {
        path == self.content().top
    }

    fn unpacked_bytes(&self, _: &Path) -> u64 {
        self.content().zip.as_ref().map_or(0, Archive::unpacked_bytes)
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("MemoryFiles").field(&self.content().top).finish()
    }
}
