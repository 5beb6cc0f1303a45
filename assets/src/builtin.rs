//! The shipped game, embedded so that an installed program needs no files.
//!
//! Paths are those of the repository, such as `maps/hub.cub`.

use include_dir::{Dir, DirEntry, include_dir};

static FOLDERS: [(&str, Dir); 4] = [
    ("assets/art/", include_dir!("$CARGO_MANIFEST_DIR/art")),
    ("assets/kit/", include_dir!("$CARGO_MANIFEST_DIR/kit")),
    ("assets/sound/", include_dir!("$CARGO_MANIFEST_DIR/sound")),
    ("maps/", include_dir!("$CARGO_MANIFEST_DIR/../maps")),
];

/// The path and the SHA-256 of every picture and sound.
pub static MEDIA: &[(&str, [u8; 32])] = include!(concat!(env!("OUT_DIR"), "/media.rs"));

pub fn file(path: &str) -> Option<&'static [u8]> {
    let mut folders = FOLDERS.iter();
    let file = folders.find_map(|(prefix, folder)| folder.get_file(path.strip_prefix(prefix)?))?;
    Some(file.contents())
}

/// Every file, with its path.
pub fn files() -> Vec<(String, &'static [u8])> {
    let mut found = Vec::new();
    for (prefix, folder) in &FOLDERS {
        let mut entries: Vec<&DirEntry> = folder.entries().iter().collect();
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            if let Some(file) = entry.as_file() {
                found.push((format!("{prefix}{}", file.path().display()), file.contents()));
            }
        }
    }
    found.sort_by(|(a, _), (b, _)| a.cmp(b));
    found
}
