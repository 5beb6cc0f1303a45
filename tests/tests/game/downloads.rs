use cub3d_core::{AssetCache, Login, Phase};
use cub3d_protocol::Hash;
use cub3d_tests::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::path::Path;

const MAP: &str = "
    NO north.xpm
    SO south.xpm
    111
    1N1
    111";

/// About 260 kB, which is many chunks.
fn picture(seed: u64) -> String {
    let mut rng = Pcg32::seed_from_u64(seed);
    let rows: String = (0..512)
        .map(|_| {
            format!("\"{}\",\n", (0..512).map(|_| rng.random_range('a'..='b')).collect::<String>())
        })
        .collect();
    format!(
        "/* XPM */\nstatic char *p[] = {{\n\"512 512 2 1\",\n\"a c #102030\",\n\"b c #405060\",\n{rows}}};\n"
    )
}

fn plan() -> Plan {
    Plan::new(MAP).file("north.xpm", picture(1)).file("south.xpm", picture(2))
}

fn is_cached(cache: &Path, seed: u64) -> bool {
    cache.join("files").join(Hash::of(picture(seed).as_bytes()).to_string()).exists()
}

/// The most that the progress bar ever stood for.
fn bytes_fetched(arena: &mut Arena, player: Player) -> u64 {
    let mut most = 0;
    arena.until("the player is in", |arena| {
        if let Phase::Loading { done, total, .. } = arena.session(player).phase() {
            assert!(done <= total);
            most = most.max(total);
        }
        arena.session(player).game().is_some()
    });
    most
}

#[test]
fn a_player_with_only_the_program_gets_every_file() {
    let (mut arena, cache) = (plan().link(BAD_LINK).quic(), tempfile::tempdir().unwrap());
    let ann = arena.connect(
        Login::named("Ann"),
        AssetCache::kept_in(cub3d_cli::DiskCache::within(cache.path())),
    );
    assert_eq!(
        bytes_fetched(&mut arena, ann),
        2 * picture(1).len() as u64,
        "built-in files are not fetched"
    );
    let game = arena.game(ann);
    let hashes: Vec<_> = game.files().iter().map(|bytes| Hash::of(bytes)).collect();
    assert_eq!(hashes, game.level().files.iter().map(|file| file.hash).collect::<Vec<_>>());
    assert!(is_cached(cache.path(), 1) && is_cached(cache.path(), 2));
}

#[test]
fn a_broken_download_goes_on_from_the_files_that_it_has() {
    let (mut arena, cache) = (plan().link(SLOW_LINK).simulated(1), tempfile::tempdir().unwrap());
    let ann = arena.connect(
        Login::named("Ann"),
        AssetCache::kept_in(cub3d_cli::DiskCache::within(cache.path())),
    );
    arena.until("one file has come", |_| is_cached(cache.path(), 1) != is_cached(cache.path(), 2));
    arena.cut(ann);
    assert_eq!(bytes_fetched(&mut arena, ann), picture(1).len() as u64);
}

#[test]
fn a_bot_fetches_only_the_level() {
    let mut arena = plan().link(SLOW_LINK).simulated(1);
    let bot = arena.connect(Login::named("Bot"), AssetCache::levels_only());
    assert_eq!(bytes_fetched(&mut arena, bot), arena.game(bot).level().encode().len() as u64);
}
