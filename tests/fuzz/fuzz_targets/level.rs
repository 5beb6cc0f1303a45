//! A damaged level is refused, or is whole enough to stand in. Each edit sets one byte of a real one.

#![no_main]

use cub3d_network_fuzz::MAP;
use cub3d_protocol::level::Level;
use std::sync::LazyLock;

static ENCODED: LazyLock<Vec<u8>> = LazyLock::new(|| MAP.level.encode());

libfuzzer_sys::fuzz_target!(|edits: Vec<(u16, u8)>| {
    let mut bytes = ENCODED.clone();
    for (place, byte) in edits {
        bytes[usize::from(place) % ENCODED.len()] = byte;
    }
    if let Ok(level) = Level::decode(&bytes) {
        assert_eq!(level.cells.len(), usize::from(level.width) * usize::from(level.height));
        std::hint::black_box(level.grid());
    }
});
