//! libFuzzer, for the target that `CUB3D_FUZZ` names. It writes that one's seeds to `CUB3D_SEEDS`.

#![no_main]

use cub3d_fuzz::{TARGETS, Target};
use std::path::PathBuf;
use std::sync::LazyLock;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let (name, names) =
        (std::env::var("CUB3D_FUZZ").unwrap_or_default(), TARGETS.map(|it| it.name));
    let target = TARGETS.iter().find(|it| it.name == name);
    target.unwrap_or_else(|| panic!("{name:?} is none of the targets {names:?}"))
});

fn start() {
    if let Some(folder) = std::env::var_os("CUB3D_SEEDS").map(PathBuf::from) {
        for (index, seed) in (TARGET.seeds)().into_iter().enumerate() {
            std::fs::write(folder.join(format!("seed-{index}")), seed).expect("the folder exists");
        }
    }
    // libFuzzer's hook stops at any panic, even one of a sound decoder, which the game catches.
    if TARGET.name == "sound" {
        drop(std::panic::take_hook());
    }
}

libfuzzer_sys::fuzz_target!(init: start(), |input: &[u8]| {
    (TARGET.check)(input);
});
