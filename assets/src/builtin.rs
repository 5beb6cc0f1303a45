//! The shipped game, embedded so that an installed program needs no files.
//!
//! Paths are those of the repository, such as `maps/hub.cub`. A browser has only the maps' text
//! embedded, so that it starts sooner. Its shell fetches each picture and sound once it is wanted.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// In the order of their paths.
pub static FILES: &[File] = &TABLE;

pub struct File {
    pub path: &'static str,
    /// Its SHA-256.
    pub digest: [u8; 32],
    pub size: usize,
    embedded: Option<&'static [u8]>,
    fetched: OnceLock<Box<[u8]>>,
    is_wanted: AtomicBool,
}

impl File {
    const fn new(
        path: &'static str,
        digest: [u8; 32],
        size: usize,
        embedded: Option<&'static [u8]>,
    ) -> File {
        let is_wanted = AtomicBool::new(false);
        File { path, digest, size, embedded, fetched: OnceLock::new(), is_wanted }
    }

    pub fn at(path: &str) -> Option<&'static File> {
        FILES.binary_search_by_key(&path, |file| file.path).ok().map(|place| &FILES[place])
    }

    pub fn with_digest(digest: [u8; 32]) -> Option<&'static File> {
        static BY_DIGEST: LazyLock<HashMap<[u8; 32], &File>> =
            LazyLock::new(|| FILES.iter().map(|file| (file.digest, file)).collect());
        BY_DIGEST.get(&digest).copied()
    }

    /// Whether it is a sound that has yet to be fetched. A game does not wait for those.
    pub fn is_late(&self) -> bool {
        self.path.starts_with("assets/sound/")
            && self.embedded.is_none()
            && self.fetched.get().is_none()
    }

    /// None if it has yet to be fetched, and then it is wanted.
    pub fn content(&self) -> Option<&[u8]> {
        let content = self.embedded.or_else(|| self.fetched.get().map(|bytes| &**bytes));
        self.is_wanted.store(content.is_none(), Relaxed);
        content
    }

    /// Whether it has been asked for in vain since the last call.
    pub fn take_want(&self) -> bool {
        self.is_wanted.swap(false, Relaxed)
    }

    pub fn supply(&self, content: &[u8]) {
        self.fetched.get_or_init(|| content.into());
    }
}

pub fn file(path: &str) -> Option<&'static [u8]> {
    File::at(path)?.content()
}

/// The paths of the maps, in order.
pub fn maps() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|file| file.path).filter(|path| path.starts_with("maps/"))
}

/// Every file, in the order of the paths.
pub fn files() -> Vec<(String, &'static [u8])> {
    FILES.iter().filter_map(|file| Some((file.path.to_owned(), file.content()?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_not_embedded_is_wanted_from_the_first_read_until_it_comes() {
        let file = File::new("far.bmp", [0; 32], 2, None);
        assert!(!file.take_want());
        assert_eq!((file.content(), file.take_want(), file.take_want()), (None, true, false));
        file.supply(b"hi");
        assert_eq!((file.content(), file.take_want()), (Some(&b"hi"[..]), false));
    }
}
