//! Any text is refused, or gives a score whose every note can be played.

#![no_main]

use cub3d_assets::Score;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let with_a_start = [b"SCORE 120\nVOICE a saw\nSECTION 2\n", bytes].concat();
    for score in [bytes, &with_a_start].into_iter().filter_map(|text| Score::read(text)?.ok()) {
        assert!((1..=Score::MAX_NOTES).contains(&score.notes.len()));
        for note in &score.notes {
            assert!(note.start + note.steps <= score.steps);
            assert!(usize::from(note.instrument) < score.instruments.len());
        }
    }
});
