//! Paths, includes and elevators, on a real disk.

use crate::support::*;
use cub3d_assets::builtin;
use cub3d_cub::{Code, Map, Source, load};
use cub3d_protocol::Hash;
use cub3d_protocol::level::{Form, KindId};
use cub3d_server::{Disk, Stamps};
use cub3d_sim::Cell;

pub fn sky(path: &str) -> String {
    format!("{CLASSIC}BACKGROUND_SPRITE {path}\n{ROOM}")
}

pub fn elevator_to(path: &str) -> String {
    format!("{CLASSIC}L_TYPE ELEVATOR\nL_MAP_PATH {path}\n111\n1NL\n111")
}

pub fn exit(map: &Map) -> cub3d_cub::Exit {
    map.exit(map.level.kind_id_at(Cell::new(2, 1))).unwrap()
}

pub fn ride(map: &Map) -> Result<Source, String> {
    exit(map).destination()
}

#[test]
fn the_nearest_of_five_folders_wins() {
    let folder = Folder::new();
    let load = || valid(folder.load("a/b/c/d/e/m.cub", sky("sky.xpm")));
    folder.write("a/Makefile", "");
    folder.write("sky.xpm", xpm(1, "red"));
    assert_eq!(load().level.sky, None, "five folders up is too far");
    for (path, colour) in [("a/sky.xpm", "blue"), ("a/b/c/d/e/sky.xpm", "green")] {
        folder.write(path, xpm(1, colour));
        let map = load();
        assert_eq!(first_frame(&map, map.level.sky.as_ref().unwrap()), xpm(1, colour).as_bytes());
    }
}

#[test]
fn files_are_named_by_content_and_sent_once() {
    let folder = Folder::new();
    folder.write("a.xpm", xpm(1, "red"));
    folder.write("b.png", xpm(1, "red"));
    let map = valid(folder.load("m.cub", sky("a.xpm:b.png")));
    let frames = &map.level.sky.as_ref().unwrap().frames;
    assert_eq!(frames[0], frames[1]);
    assert_eq!(map.files.len(), map.level.files.len());
    for (bytes, file) in map.files.iter().zip(&map.level.files) {
        assert_eq!((Hash::of(bytes), bytes.len()), (file.hash, file.size as usize));
    }
}

#[test]
fn a_file_that_is_no_picture_is_never_sent() {
    let folder = Folder::new();
    folder.write("notes.png", "private");
    let report = folder.load("m.cub", sky("notes.png"));
    assert_eq!(faults(&report), "bad-file@7:19");
    assert!(valid(report).files.iter().all(|file| **file != *b"private"));
    let unopened = options_with(|it| it.skip_assets = true);
    assert_eq!(faults(&load(&folder.write("m.cub", sky("notes.png")), &unopened)), "");
}

#[test]
fn the_root_is_a_fence() {
    let folder = Folder::new();
    folder.write("out.xpm", xpm(1, "red"));
    folder.write("out.cub", ROOM);
    folder.write("root/in.xpm", xpm(1, "red"));
    let options = options_with(|it| it.root = Some(folder.path("root")));
    let load = |text: String| load(&folder.write("root/maps/m.cub", text), &options);
    assert_eq!(faults(&load(sky("in.xpm"))), "");
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("out.xpm"), folder.path("root/link.xpm")).unwrap();
    for path in ["out.xpm", "../../out.xpm", "link.xpm", folder.path("out.xpm").to_str().unwrap()] {
        assert_eq!(valid(load(sky(path))).level.sky, None, "{path}");
    }
    assert_eq!(faults(&load(format!("{CLASSIC}INCLUDE ../../out.cub\n{ROOM}"))), "include@7:9");
    assert!(ride(&valid(load(elevator_to("../../out.cub")))).is_err());
}

#[test]
fn a_map_overrides_its_includes_and_they_find_their_own_files() {
    let folder = Folder::new();
    folder.write("set/sky.xpm", xpm(1, "red"));
    folder.write("set/a.cub", "TITLE A\nAMMO 1\nFOV 10\nX_TYPE DOOR\nBACKGROUND_SPRITE sky.xpm");
    folder.write("b.cub", format!("AMMO 2\nFOV 20\n{ROOM}"));
    let keys = "FOV 30\nINCLUDE set/a.cub\nINCLUDE b.cub\nX_TYPE WALL";
    let report = folder.load("m.cub", CLASSIC.to_owned() + &corridor_text(keys, "X"));
    assert_eq!(faults(&report), "");
    let map = valid(report);
    assert_eq!((character(&map, 'N').ammo, character(&map, 'N').fov_degrees), (2, 30.0));
    assert!(map.level.sky.is_some() && matches!(kind(&map, 'X').form, Form::Wall(_)));
}

#[test]
fn an_exported_kit_gives_way_as_the_built_in_one_does() {
    let folder = Folder::new();
    for path in ["assets/kit/player.cub", "assets/art/player/poses.cub"] {
        folder.write(path, builtin::file(path).unwrap());
    }
    let text = format!("INCLUDE assets/kit/player.cub\nSTILL_SPRITE {VENT}\n{ROOM}");
    assert_eq!(character(&valid(folder.load("m.cub", text)), 'N').look.still.views.len(), 1);
}

#[test]
fn a_fault_in_an_include_is_reported_in_that_file() {
    let folder = Folder::new();
    folder.write("a.cub", "INCLUDE m.cub\nAMMO x");
    let report = folder.load("m.cub", format!("{CLASSIC}INCLUDE a.cub\n{ROOM}"));
    assert_eq!(faults(&report), "include@1:9, bad-value@2:6");
    assert!(report.diagnostics.iter().all(|found| found.file.ends_with("a.cub")));
}

#[test]
fn a_destination_is_sought_at_each_ride_and_has_one_spelling() {
    let folder = Folder::new();
    folder.write("Makefile", "");
    let map = valid(folder.load("maps/a.cub", elevator_to("maps/../b.cub")));
    assert_eq!(ride(&map).unwrap_err(), "the map maps/../b.cub is missing");
    folder.write("b.cub", ROOM);
    assert_eq!(ride(&map).unwrap(), Disk::map(Some(&folder.path("./maps/../b.cub"))));
    assert!(map.exit(KindId::FLOOR).is_none());
    assert_eq!(ride(&valid(folder.load("c.cub", elevator_to("maps/hub.cub")))), Ok(Source::hub()));
}

#[test]
fn a_failed_load_says_what_to_watch() {
    let folder = Folder::new();
    let report = folder.load("m.cub", format!("INCLUDE later.cub\n{}", sky("later.xpm")));
    assert!(!report.is_valid());
    for name in ["m.cub", "later.cub", "later.xpm"] {
        let stamps = Stamps::of(&report.inputs);
        assert!(!stamps.are_stale());
        folder.write(name, "changed");
        assert!(stamps.are_stale(), "{name}");
    }
    let missing = report.diagnostics.iter().find(|it| it.code == Code::MissingFile).unwrap();
    assert!(missing.help.contains(folder.path("later.xpm").to_str().unwrap()));
}

#[test]
fn a_font_is_a_folder_of_glyphs() {
    let folder = Folder::new();
    for name in ["font/100.xpm", "font/65.xpm", "font/preview.xpm"] {
        folder.write(name, xpm(1, "white"));
    }
    let hud = valid(folder.load("m.cub", format!("DEFAULT_FONT font\n{ROOM}"))).level.hud;
    let glyphs = hud.prompt_font.unwrap().glyphs;
    assert_eq!(glyphs.iter().map(|(character, _)| character).collect::<String>(), "Ad");
}

#[test]
fn a_picture_over_three_walls_tall_needs_a_height() {
    let folder = Folder::new();
    for (pixels, height, expected) in
        [(384, "", ""), (385, "", "tall-picture@8:16"), (385, "p_SPRITE_HEIGHT 1", "")]
    {
        folder.write("p.xpm", xpm(pixels, "red"));
        let keys = format!("{CLASSIC}p_TYPE BILLBOARD\np_STILL_SPRITE p.xpm\n{height}");
        assert_eq!(faults(&folder.load("m.cub", corridor_text(&keys, "p"))), expected);
    }
}
