//! What the generator makes, and that the repository holds exactly that.

use std::collections::{BTreeMap, BTreeSet};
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
    for (path, png) in ENEMIES.iter().flat_map(|enemy| under(&format!("art/{enemy}/"), ".png")) {
        assert!(decoded(png).height() <= 128, "{path} is {} pixels tall", decoded(png).height());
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

const ENEMIES: [&str; 5] = ["mite", "stalker", "ram", "sniper", "mender"];
const GIANTS: [&str; 2] = ["warden", "queen"];

fn decoded(png: &[u8]) -> image::RgbaImage {
    image::load_from_memory(png).unwrap().into_rgba8()
}

/// The pixels from the bottom row to the highest that is not clear.
fn stature(png: &[u8]) -> u32 {
    let picture = decoded(png);
    let (_, top, _) = picture.enumerate_pixels().find(|(.., pixel)| pixel[3] > 0).unwrap();
    picture.height() - top
}

fn poses(figure: &str) -> &'static str {
    str::from_utf8(&MADE[&format!("art/{figure}/poses.cub")]).unwrap()
}

/// The game stretches each to `SPRITE_HEIGHT`, so one of another height would change its size.
#[test]
fn every_picture_of_a_giant_has_its_stated_height_and_room_overhead() {
    for giant in GIANTS {
        let key = format!("{giant}_SPRITE_HEIGHT ");
        let walls = poses(giant).lines().find_map(|line| line.strip_prefix(&key)).unwrap();
        let height = (walls.parse::<f64>().unwrap() * 128.0) as u32;
        for (path, png) in under(&format!("art/{giant}/"), ".png") {
            assert_eq!(decoded(png).height(), height, "{path}");
            assert!(stature(png) < height, "{path} is cut off at the top");
        }
    }
}

#[test]
fn a_death_ends_in_a_low_corpse() {
    for figure in ENEMIES.iter().chain(&GIANTS) {
        let (path, png) = under(&format!("art/{figure}/death"), ".png").pop().unwrap();
        let standing = stature(&MADE[&format!("art/{figure}/walk-8a.png")]);
        assert!(stature(png) * 5 < standing * 3, "{path} is {} pixels tall", stature(png));
    }
}

#[test]
fn a_figures_poses_name_all_of_its_pictures_and_no_others() {
    for figure in ENEMIES.iter().chain(&GIANTS) {
        let words = poses(figure).split([' ', ':', '\n']);
        let named: BTreeSet<_> =
            words.filter_map(|word| word.strip_prefix("assets/art/")).collect();
        let made = under(&format!("art/{figure}/"), ".png");
        assert_eq!(named, made.iter().map(|(path, _)| &path["art/".len()..]).collect());
    }
}
