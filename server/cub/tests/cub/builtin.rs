//! The maps and the kit that ship inside the programs.

use cub3d_assets::builtin;
use cub3d_cub::{Options, Source, load, load_text};

#[test]
fn every_built_in_map_loads_with_no_warning() {
    let paths = builtin::files().into_iter().map(|(path, _)| path);
    let maps: Vec<_> = paths.filter(|it| it.starts_with("maps/") && it.ends_with(".cub")).collect();
    assert!(maps.len() >= 2);
    for path in maps {
        let mut report = load(&Source::Builtin(path), &Options::default());
        report.follow_elevators(|_| Ok(()));
        assert!(report.map.is_some() && report.diagnostics.is_empty(), "{report}");
    }
}

#[test]
fn a_bare_grid_is_a_working_arena() {
    let map = load_text("111\n1N1\n111").unwrap();
    let player = map.level.kind(map.spawns[0].kind).character().unwrap();
    let held = player.inventory.iter().flatten().map(|item| map.level.item(*item).symbol);
    assert_eq!(held.collect::<String>(), "PK");
    assert_eq!((player.look.still.views.len(), player.ammo), (8, 24));
    assert_eq!(player.using.len(), 2);
}
