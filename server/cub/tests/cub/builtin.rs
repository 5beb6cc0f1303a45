//! The maps and the kit that ship inside the programs.

use crate::support::*;
use cub3d_assets::builtin;
use cub3d_cub::{Options, Source, load, load_text};
use cub3d_server::Disk;

#[test]
fn every_built_in_map_loads_with_no_warning() {
    let paths = builtin::files().into_iter().map(|(path, _)| path);
    let maps: Vec<_> = paths.filter(|it| it.starts_with("maps/") && it.ends_with(".cub")).collect();
    assert!(maps.len() >= 2);
    for path in maps {
        let mut report = load(&Source::Builtin(path), &Options::default());
        report.follow_elevators(|_, _| Ok(()));
        assert!(report.map.is_some() && report.diagnostics.is_empty(), "{report}");
    }
}

#[test]
fn a_bare_grid_is_a_working_arena() {
    let map = load_text("111\n1N1\n111").unwrap();
    let player = map.level.kind(map.spawns[0].kind).character().unwrap();
    let held = player.inventory.iter().flatten().map(|item| &*map.level.item(*item).symbol);
    assert_eq!(held.collect::<String>(), "PK");
    assert_eq!((player.look.still.views.len(), player.ammo), (8, 24));
    assert_eq!(player.using.len(), 2);
}

#[test]
fn every_symbol_of_the_kit_loads_with_no_warning() {
    let keys = "INCLUDE assets/kit/kit.cub\nL_MAP_PATH maps/hub.cub";
    let symbols = "LDdZsRBY!?;behzf*@)/$%&acjIi,nrtOyuw23456789kmxvopq.(g+";
    let report = classic(&corridor_text(keys, symbols));
    assert_eq!(faults(&report), "");
    // With the void, floor, `1` and `N`.
    assert_eq!(valid(report).level.kinds.len(), symbols.len() + 4);
}

#[test]
fn a_level_holds_only_what_its_map_uses() {
    let map = corridor("INCLUDE assets/kit/kit.cub", "");
    assert_eq!(map.level.kinds.iter().map(|kind| kind.symbol).collect::<String>(), " 01N");
    let door = builtin::file("assets/art/doors/door.bmp").unwrap();
    assert!(map.files.iter().all(|file| **file != *door));
    assert!(map.level.items.iter().any(|item| item.symbol == "G"), "a rider may bring this gun");
}

#[test]
fn every_spelling_of_a_built_in_map_is_one_source() {
    let hub = Source::hub();
    assert_eq!(Disk::map(Some("./maps/../maps//hub.cub".as_ref())), hub);
    assert_eq!(hub.to_string(), "maps/hub.cub");
    assert!(matches!(Disk::map(Some("/maps/hub.cub".as_ref())), Source::File(_)));
}

#[test]
fn by_default_only_built_in_files_are_opened() {
    let folder = Folder::new();
    let map = folder.write("m.cub", ROOM);
    assert!(load(&map, &Disk::options()).is_valid());
    assert_eq!(faults(&load(&map, &Options::default())), "unreadable");

    folder.write("sky.xpm", xpm(1, "red"));
    let text = crate::files::sky("sky.xpm");
    let rooted = |files| Options { files, root: Some(folder.path("")), ..Options::default() };
    assert_eq!(faults(&load_with(&text, &rooted(&Disk))), "");
    assert_eq!(faults(&load_with(&text, &rooted(Default::default()))), "missing-file@7:19");
}
