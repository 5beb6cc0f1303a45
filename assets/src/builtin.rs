//! The shipped game, embedded so that an installed program needs no files.
//!
//! Paths are those of the repository, such as `maps/hub.cub`.

use include_dir::{Dir, DirEntry, include_dir};
use std::collections::BTreeMap;
use std::sync::LazyLock;

static FOLDERS: [(&str, Dir); 4] = [
    ("assets/art/", include_dir!("$CARGO_MANIFEST_DIR/art")),
    ("assets/kit/", include_dir!("$CARGO_MANIFEST_DIR/kit")),
    ("assets/sound/", include_dir!("$CARGO_MANIFEST_DIR/sound")),
    ("maps/", include_dir!("$CARGO_MANIFEST_DIR/../maps")),
];

/// The path and the SHA-256 of every picture and sound.
pub static MEDIA: &[(&str, [u8; 32])] = include!(concat!(env!("OUT_DIR"), "/media.rs"));

/// Every file, by its path. A load looks up too many paths to walk the folders for each.
static FILES: LazyLock<BTreeMap<String, &[u8]>> = LazyLock::new(|| {
    let mut files = BTreeMap::new();
    for (prefix, folder) in &FOLDERS {
        let mut entries: Vec<&DirEntry> = folder.entries().iter().collect();
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            let path = format!("{prefix}{}", entry.path().display()).replace('\\', "/");
            files.extend(entry.as_file().map(|file| (path, file.contents())));
        }
    }
    files
});

pub fn file(path: &str) -> Option<&'static [u8]> {
    FILES.get(path).copied()
}

/// Every file, in the order of the paths.
pub fn files() -> Vec<(String, &'static [u8])> {
    FILES.clone().into_iter().collect()
}
