//! What a fuzzer checks of each reader that we wrote. `tests/fuzz/run` runs them.
//!
//! No input may make a reader panic, hang or swell, and whatever it accepts must be safe to use. So
//! a target goes on to play, draw or show what was read.

mod browser;
mod damage;
mod loopback;
mod maps;
mod media;
mod pair;
mod relay;
mod replays;
mod saves;
mod typed;

pub struct Target {
    pub name: &'static str,
    /// Panics at a fault. Returns whether the reader accepted the input.
    pub check: fn(&[u8]) -> bool,
    /// Inputs that it accepts, for the fuzzer to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [Target; 12] = [
    maps::MAP,
    maps::PACK,
    media::PICTURE,
    media::SOUND,
    pair::SERVER,
    pair::CLIENT,
    replays::LEVEL,
    replays::REPLAY,
    saves::SAVE,
    relay::RELAY,
    browser::BROWSER,
    typed::TYPED,
];

/// Parts an input into pieces. No text holds it, and a fuzzer soon learns it.
const SEPARATOR: u8 = 0xFE;

fn pieces(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    input.split(|byte| *byte == SEPARATOR)
}

fn joined<T: AsRef<[u8]>>(pieces: impl IntoIterator<Item = T>) -> Vec<u8> {
    let pieces: Vec<_> = pieces.into_iter().map(|it| it.as_ref().to_vec()).collect();
    pieces.join(&SEPARATOR)
}

/// Text that a person is shown must not steer their terminal.
fn assert_printable(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

/// A seed that is refused would leave the fuzzer knocking at the reader's first check.
#[cfg(target_os = "linux")]
#[test]
fn every_seed_is_accepted() {
    for Target { name, check, seeds } in TARGETS {
        let accepted: Vec<_> = seeds().iter().map(|seed| check(seed)).collect();
        assert!(!accepted.is_empty() && !accepted.contains(&false), "{name}: {accepted:?}");
    }
}
