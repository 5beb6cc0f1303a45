//! A zip, read as a folder of plain files. Zips come from strangers, so a file is unpacked only
//! into memory, when it is asked for, and within `limits`.

use crate::FileType;
use crate::limits::{
    MAX_PATH_BYTES, MAX_ZIP_BYTES, MAX_ZIP_DEPTH, MAX_ZIP_ENTRIES, MAX_ZIP_LISTING_BYTES,
};
use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

/// The file at the top of a pack, which names the map that it starts in.
pub const PACK_MANIFEST: &str = "cub3d-pack.toml";

pub fn is_zip_name(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Whether macOS added a file or folder of this name, to keep another's attributes in.
pub fn is_macos_metadata(name: &str) -> bool {
    name == "__MACOSX" || name.starts_with("._")
}

pub struct Archive<R> {
    zip: ZipArchive<Rationed<R>>,
    /// Each file's place in the zip. A folder is there if a file is in it.
    files: BTreeMap<PathBuf, usize>,
    unpacked_bytes: u64,
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(mut reader: R) -> io::Result<Archive<R>> {
        let too_large = || io::Error::other(format!("it holds over {} GiB", MAX_ZIP_BYTES >> 30));
        let too_many = || {
            let mib = MAX_ZIP_LISTING_BYTES >> 20;
            io::Error::other(format!(
                "it lists over {MAX_ZIP_ENTRIES} files, or {mib} MiB of names"
            ))
        };
        if reader.seek(SeekFrom::End(0))? > MAX_ZIP_BYTES {
            return Err(too_large());
        }
        // The library reads the whole listing into memory before it can be counted.
        let ration = Arc::new(AtomicUsize::new(MAX_ZIP_LISTING_BYTES));
        let zip = ZipArchive::new(Rationed { reader, ration: ration.clone() });
        let is_spent = ration.swap(UNRATIONED, Relaxed) == 0;
        if is_spent || zip.as_ref().is_ok_and(|zip| zip.len() > MAX_ZIP_ENTRIES) {
            return Err(too_many());
        }
        let zip = zip.map_err(|error| {
            io::Error::other(format!("it is no zip, or is damaged or incomplete ({error})"))
        })?;
        let (mut files, mut total) = (BTreeMap::new(), 0u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            if let Some(path) = plain_path(&entry.name()?).filter(|_| entry.is_file()) {
                total = total.saturating_add(entry.size());
                files.insert(path, index);
            }
        }
        if total > MAX_ZIP_BYTES {
            return Err(too_large());
        }
        Ok(Archive { zip, files, unpacked_bytes: 0 })
    }

    pub fn file_type(&self, path: &Path) -> Option<FileType> {
        match self.files.contains_key(path) {
            true => Some(FileType::File),
            false => self.files_below(path).next().map(|_| FileType::Folder),
        }
    }

    /// The files in a folder, however deep, in order. The top folder is the empty path.
    pub fn files_below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        below(&self.files, folder)
    }

    pub fn list(&self, folder: &Path) -> Vec<String> {
        names_in(&self.files, folder)
    }

    /// Fails with `FileTooLarge`, before unpacking, if there are more than `limit` bytes.
    pub fn read(&mut self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let absent = || io::Error::new(io::ErrorKind::NotFound, "the zip holds no such file");
        let index = *self.files.get(path).ok_or_else(absent)?;
        let method = self.zip.by_index_data(index)?.compression();
        if !matches!(method, CompressionMethod::Stored | CompressionMethod::Deflated) {
            return Err(io::Error::other("the zip does not use Deflate; make it again with that"));
        }
        let file = self.zip.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                io::Error::other("the zip has a password; make it again with none")
            }
            error => damaged(error),
        })?;
        let (size, mut bytes) = (file.size(), Vec::new());
        if size > limit as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.unpacked_bytes += size;
        // The limits were judged by the stated size, which may be a lie.
        file.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 == size { Ok(bytes) } else { Err(damaged("a file's size is wrong")) }
    }

    /// How much has been read since it was opened.
    pub fn unpacked_bytes(&self) -> u64 {
        self.unpacked_bytes
    }
}

/// The paths that start with `folder`, in order.
pub(crate) fn below<'a, T>(
    files: &'a BTreeMap<PathBuf, T>,
    folder: &'a Path,
) -> impl Iterator<Item = &'a Path> {
    let after = files.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
    after.map(|(path, _)| path.as_path()).take_while(move |path| path.starts_with(folder))
}

pub(crate) fn names_in<T>(files: &BTreeMap<PathBuf, T>, folder: &Path) -> Vec<String> {
    let depth = folder.iter().count();
    let names = below(files, folder).filter_map(|path| path.iter().nth(depth)?.to_str());
    let mut names: Vec<_> = names.collect();
    names.dedup();
    names.into_iter().map(str::to_owned).collect()
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the zip is damaged ({cause})"))
}

/// Where an entry lies below the zip's top. None if its name leads elsewhere, or it is no content.
pub(crate) fn plain_path(name: &str) -> Option<PathBuf> {
    // Windows PowerShell writes backslashes.
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let is_plain = |part: &str| {
        matches!(Path::new(part).components().next(), Some(Component::Normal(_)))
            && !is_macos_metadata(part)
    };
    let path: PathBuf = parts.map(|part| is_plain(part).then_some(part)).collect::<Option<_>>()?;
    let depth = path.iter().count();
    (name.len() <= MAX_PATH_BYTES && (1..=MAX_ZIP_DEPTH).contains(&depth)).then_some(path)
}

const UNRATIONED: usize = usize::MAX;

/// A reader that ends when it has given its ration of bytes.
struct Rationed<R> {
    reader: R,
    ration: Arc<AtomicUsize>,
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ration = self.ration.load(Relaxed);
        let room = buffer.len().min(ration);
        let count = self.reader.read(&mut buffer[..room])?;
        if ration != UNRATIONED {
            self.ration.store(ration - count, Relaxed);
        }
        Ok(count)
    }
}

impl<R: Seek> Seek for Rationed<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }
}

/// Writes a zip that depends on the names and the contents alone: no date, owner or system.
pub fn write_zip(out: impl Write + Seek, files: &BTreeMap<String, &[u8]>) -> io::Result<()> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(out);
    for (name, bytes) in files {
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    zip.finish()?.flush()
}
