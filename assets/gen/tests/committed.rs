//! The files in the repository are exactly those that the generator makes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

static MADE: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(cub3d_gen::generate);

fn read_folder(folder: &str, found: &mut BTreeMap<String, Vec<u8>>) {
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder).read_dir().unwrap() {
        let entry = entry.unwrap();
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            read_folder(&path, found);
        } else {
            found.insert(path, fs::read(entry.path()).unwrap());
        }
    }
}

#[test]
fn no_committed_file_is_stale_missing_or_left_over() {
    let mut committed = BTreeMap::new();
    cub3d_gen::FOLDERS.iter().for_each(|folder| read_folder(folder, &mut committed));
    let paths = MADE.keys().chain(committed.keys());
    let mut wrong: Vec<_> = paths.filter(|&path| MADE.get(path) != committed.get(path)).collect();
    wrong.sort();
    wrong.dedup();
    assert!(wrong.is_empty(), "run `cargo run -p cub3d-gen`; these differ: {wrong:?}");
}

#[test]
fn everything_fits_in_twelve_mebibytes() {
    let bytes: usize = MADE.values().map(Vec::len).sum();
    assert!(bytes < 12 << 20, "{bytes} bytes");
}
