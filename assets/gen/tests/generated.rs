//! What the generator makes, and that the repository holds exactly that.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

static MADE: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| cub3d_gen::generate(""));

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
fn everything_fits_in_twenty_four_mebibytes() {
    let bytes: usize = MADE.values().map(Vec::len).sum();
    assert!(bytes < 24 << 20, "{bytes} bytes");
}

fn under(prefix: &str, ending: &str) -> Vec<(&'static String, &'static Vec<u8>)> {
    let matches = |path: &str| path.starts_with(prefix) && path.ends_with(ending);
    let files: Vec<_> = MADE.iter().filter(|(path, _)| matches(path)).collect();
    assert!(!files.is_empty(), "nothing under {prefix}");
    files
}

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

#[test]
fn no_sound_clips_or_clicks_at_its_ends() {
    for (path, wav) in under("sound/", ".wav") {
        let pairs = wav[44..].as_chunks().0.iter();
        let samples: Vec<i32> = pairs.map(|&pair| i16::from_le_bytes(pair).into()).collect();
        let peak = samples.iter().map(|sample| sample.abs()).max().unwrap();
        assert!((4_000..30_000).contains(&peak), "{path} peaks at {peak}");
        let (first, last) = (samples[0], samples[samples.len() - 1]);
        if path.contains("music") {
            let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
            let usual = steps.sum::<i32>() / samples.len() as i32;
            assert!((first - last).abs() < 4 * usual, "{path} jumps from {last} to {first}");
        } else {
            assert_eq!((first, last), (0, 0), "{path}");
        }
    }
}

/// The game centres a taller one, which would sink it into the floor.
#[test]
fn nothing_that_stands_is_taller_than_a_wall() {
    for folder in ["player", "biter", "gunner", "heavy", "boss", "drone", "props", "pickups"] {
        for (path, bmp) in under(&format!("art/{folder}/"), ".bmp") {
            assert!(word(bmp, 22) <= 128, "{path} is {} pixels tall", word(bmp, 22));
        }
    }
}

#[test]
fn every_picture_of_the_player_shows_their_colour() {
    for (path, bmp) in under("art/player/", ".bmp") {
        let solid =
            || bmp[word(bmp, 10)..].as_chunks::<4>().0.iter().filter(|[.., alpha]| *alpha == 255);
        let team = solid().filter(|&&[blue, green, red, _]| green == 0 && red == blue && red > 0);
        let percent = team.count() * 100 / solid().count();
        assert!(percent >= 15, "only {percent}% of {path} takes the player's colour");
    }
}
