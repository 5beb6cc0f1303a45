//! Any text gets a verdict that can be shown, and the strict rules only ever refuse more.

#![no_main]

use cub3d_cub::{Options, Rules, Source, load, load_grid};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::from_reader("fuzz.cub", bytes).unwrap();
    let options = |rules| Options { rules, ..Options::default() };

    let default = load(&source, &options(Rules::Default));
    let mut strict = options(Rules::StrictBonus);
    strict.skip_assets = true;
    let strict = load(&source, &strict);
    assert!(default.is_valid() || !strict.is_valid());
    for report in [default, strict, load_grid(&source, &options(Rules::Strict))] {
        assert!(!report.to_string().contains(|c: char| c.is_control() && c != '\n'));
        assert_eq!(report.is_valid(), report.map.is_some());
        if let Some(map) = report.map {
            let grid = map.level.grid();
            assert!(map.spawns.iter().all(|spawn| grid.index(spawn.cell).is_some()));
            assert!(map.level.kind(map.spawns[0].kind).character().is_some());
        }
    }
});
