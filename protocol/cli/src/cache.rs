//! Downloads that are kept on disk. Each is known by its hash, so a server cannot name a path.

use crate::storage::replace;
use cub3d_protocol::{Cache, Hash};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// Before each download, the least recently used files past this are deleted.
const MAX_CACHE_BYTES: u64 = 1 << 30;
/// Each file counts as at least this, so that tiny ones cannot fill a disk either.
const LEAST_FILE_BYTES: u64 = 16 << 10;

pub struct DiskCache {
    folder: PathBuf,
}

impl DiskCache {
    pub fn within(folder: &Path) -> DiskCache {
        DiskCache { folder: folder.join("files") }
    }
}

impl Cache for DiskCache {
    fn find(&self, hash: Hash) -> Option<Arc<[u8]>> {
        let path = self.folder.join(hash.to_string());
        let bytes = fs::read(&path).ok().filter(|bytes| Hash::of(bytes) == hash)?;
        _ = File::options().append(true).open(path).and_then(|f| f.set_modified(SystemTime::now()));
        Some(bytes.into())
    }

    /// A cache that cannot be written only costs another download.
    fn keep(&self, hash: Hash, bytes: &[u8]) {
        let (folder, path) = (&self.folder, self.folder.join(hash.to_string()));
        if let Err(error) = fs::create_dir_all(folder).and_then(|()| replace(&path, bytes, false)) {
            tracing::warn!("cannot keep a download in {}: {error}", folder.display());
        }
    }

    fn make_room(&self) {
        trim(&self.folder, MAX_CACHE_BYTES);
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
    fn a_damaged_file_counts_as_missing() {
        let cache = tempfile::tempdir().unwrap();
        let (store, hash) = (DiskCache::within(cache.path()), Hash::of(b"brick"));
        store.keep(hash, b"brick");
        assert_eq!(store.find(hash).as_deref(), Some(&b"brick"[..]));
        store.keep(hash, b"bri");
        assert_eq!(store.find(hash), None);
    }

    #[test]
    fn the_least_recently_used_file_goes_first() {
        let cache = tempfile::tempdir().unwrap();
        let (store, folder) = (DiskCache::within(cache.path()), cache.path().join("files"));
        let [used, unused] = [b"a", b"b"].map(|bytes| {
            store.keep(Hash::of(bytes), bytes);
            let file = File::options().append(true).open(folder.join(Hash::of(bytes).to_string()));
            file.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
            Hash::of(bytes)
        });
        store.find(used);
        trim(&folder, LEAST_FILE_BYTES);
        assert_eq!([used, unused].map(|hash| store.find(hash).is_some()), [true, false]);
    }
}
