//! Files that need no download. Each is known by its hash, so a server cannot name a path.

use cub3d_assets::builtin;
use cub3d_protocol::Hash;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

/// Before each download, the least recently used files past this are deleted.
const MAX_CACHE_BYTES: u64 = 1 << 30;
/// Each file counts as at least this, so that tiny ones cannot fill a disk either.
const LEAST_FILE_BYTES: u64 = 16 << 10;

static BUILT_IN: LazyLock<HashMap<Hash, &[u8]>> = LazyLock::new(|| {
    let media = builtin::MEDIA.iter();
    media.filter_map(|&(path, digest)| Some((digest.into(), builtin::file(path)?))).collect()
});

#[derive(Clone, Debug)]
pub struct Library {
    folder: Option<PathBuf>,
    pub(crate) wants_files: bool,
}

impl Library {
    /// Keeps what is downloaded in a folder inside `cache`.
    pub fn on_disk(cache: &Path) -> Library {
        Library { folder: Some(cache.join("files")), wants_files: true }
    }

    /// Keeps what is downloaded only as long as its level is played.
    pub fn in_memory() -> Library {
        Library { folder: None, wants_files: true }
    }

    /// For a client that draws nothing and plays no sound.
    pub fn levels_only() -> Library {
        Library { folder: None, wants_files: false }
    }

    pub(crate) fn find(&self, hash: Hash) -> Option<Arc<[u8]>> {
        if let Some(bytes) = self.wants_files.then(|| BUILT_IN.get(&hash)).flatten() {
            return Some(Arc::from(*bytes));
        }
        let path = self.folder.as_ref()?.join(hash.to_string());
        let bytes = fs::read(&path).ok().filter(|bytes| Hash::of(bytes) == hash)?;
        _ = File::options().append(true).open(path).and_then(|f| f.set_modified(SystemTime::now()));
        Some(bytes.into())
    }

    /// A cache that cannot be written only costs another download.
    pub(crate) fn keep(&self, hash: Hash, bytes: &[u8]) {
        let Some(folder) = &self.folder else { return };
        let write = || -> io::Result<()> {
            fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(bytes)?;
            file.persist(folder.join(hash.to_string()))?;
            Ok(())
        };
        if let Err(error) = write() {
            tracing::warn!("cannot keep a download in {}: {error}", folder.display());
        }
    }

    pub(crate) fn make_room(&self) {
        if let Some(folder) = &self.folder {
            trim(folder, MAX_CACHE_BYTES);
        }
    }
}

fn trim(folder: &Path, max_bytes: u64) {
    let describe = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len().max(LEAST_FILE_BYTES), entry.path()))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.filter_map(describe).collect();
    files.sort();
    let mut bytes = 0;
    for (_, size, path) in files.into_iter().rev() {
        bytes += size;
        if bytes > max_bytes {
            _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_picture_and_sound_is_found_by_its_hash() {
        let is_media = |path: &str| !path.starts_with("maps/") && !path.starts_with("assets/kit/");
        for (path, bytes) in builtin::files().into_iter().filter(|(path, _)| is_media(path)) {
            assert!(Library::in_memory().find(Hash::of(bytes)).as_deref() == Some(bytes), "{path}");
        }
    }

    #[test]
    fn a_damaged_file_counts_as_missing() {
        let cache = tempfile::tempdir().unwrap();
        let (library, hash) = (Library::on_disk(cache.path()), Hash::of(b"brick"));
        library.keep(hash, b"brick");
        assert_eq!(library.find(hash).as_deref(), Some(&b"brick"[..]));
        library.keep(hash, b"bri");
        assert_eq!(library.find(hash), None);
    }

    #[test]
    fn the_least_recently_used_file_goes_first() {
        let cache = tempfile::tempdir().unwrap();
        let (library, folder) = (Library::on_disk(cache.path()), cache.path().join("files"));
        let [used, unused] = [b"a", b"b"].map(|bytes| {
            library.keep(Hash::of(bytes), bytes);
            let file = File::options().append(true).open(folder.join(Hash::of(bytes).to_string()));
            file.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
            Hash::of(bytes)
        });
        library.find(used);
        trim(&folder, LEAST_FILE_BYTES);
        assert_eq!([used, unused].map(|hash| library.find(hash).is_some()), [true, false]);
    }
}
