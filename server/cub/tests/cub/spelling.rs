//! Paths that worked on their author's machine, and are not spelt as the files here are.

use crate::files::{elevator_to, ride, sky};
use crate::support::*;

/// The picture that a map in `p/maps` gets for this path, if it gets one.
fn found(folder: &Folder, path: &str) -> Option<String> {
    let map = valid(folder.load("p/maps/m.cub", sky(path)));
    Some(String::from_utf8_lossy(first_frame(&map, map.level.sky.as_ref()?)).into_owned())
}

#[test]
fn a_path_is_found_in_another_case_or_with_its_accents_apart() {
    let folder = Folder::new();
    for path in ["p/Textures/north/Wall.XPM", "p/maps/sky.xpm", "p/art/e\u{301}te\u{301}.xpm"] {
        folder.write(path, xpm(1, "red"));
    }
    for path in
        ["textures/NORTH/wall.xpm", ".\\TEXTURES\\North\\wall.xpm", "Maps/Sky.xpm", "art/Été.xpm"]
    {
        assert_eq!(found(&folder, path), Some(xpm(1, "red")), "{path}");
    }
    assert_eq!(faults(&folder.load("p/maps/m.cub", sky(&VENT.to_uppercase()))), "");
}

#[test]
fn an_include_a_font_and_an_elevators_map_are_found_so_too() {
    let folder = Folder::new();
    folder.write("font/65.xpm", xpm(1, "white"));
    folder.write("keys.cub", "DEFAULT_FONT Font");
    let report = folder.load("m.cub", format!("INCLUDE KEYS.cub\n{}", elevator_to("Next.cub")));
    assert_eq!(faults(&report), "");
    let map = valid(report);
    assert!(map.level.hud.prompt_font.is_some() && ride(&map).is_err());
    let next = folder.write("next.cub", ROOM);
    assert_eq!(ride(&map), Ok(next));
}

#[test]
#[cfg(target_os = "linux")]
fn the_exact_spelling_wins_and_each_spelling_of_a_folder_is_tried() {
    let folder = Folder::new();
    folder.write("p/maps/ART/A.xpm", xpm(1, "red"));
    folder.write("p/art/a.xpm", xpm(1, "blue"));
    folder.write("p/maps/Art/b.xpm", xpm(1, "green"));
    assert_eq!(found(&folder, "art/a.xpm"), Some(xpm(1, "blue")));
    assert_eq!(found(&folder, "art/B.xpm"), Some(xpm(1, "green")));
}

#[test]
fn an_absolute_path_from_another_machine_is_found_by_its_longest_end() {
    let folder = Folder::new();
    folder.write("p/art/sky.xpm", xpm(1, "red"));
    folder.write("p/maps/sky.xpm", xpm(1, "blue"));
    for path in ["/nfs/homes/ada/cub3d/art/sky.xpm", "~/cub3d/Art/sky.xpm"] {
        assert_eq!(found(&folder, path), Some(xpm(1, "red")), "{path}");
    }
    assert_eq!(found(&folder, "elsewhere/sky.xpm"), None);
}

#[test]
fn a_colon_parts_frames_with_or_without_spaces_unless_it_is_a_drives() {
    let folder = Folder::new();
    folder.write("p/maps/a.xpm", xpm(1, "red"));
    let report = folder.load("p/maps/m.cub", sky("Q:\\cub3d\\a.xpm : q:/a.xpm:a.xpm"));
    assert_eq!(faults(&report), "");
}

#[test]
fn no_spelling_leads_out_of_the_project() {
    let folder = Folder::new();
    for path in ["p/photos/a.xpm", "p/maps/.private/a.xpm", "p/b.xpm", "p/maps/keys.toml"] {
        folder.write(path, xpm(1, "red"));
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("p/photos"), folder.path("p/maps/link")).unwrap();
    for path in
        ["../Photos/a.xpm", ".Private/a.xpm", "../B.xpm", "KEYS.TOML", "Link/a.xpm", "/x/../b.xpm"]
    {
        assert_eq!(found(&folder, path), None, "{path}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_strict_rules_take_a_path_as_it_is_written() {
    use cub3d_cub::Rules;
    let folder = Folder::new();
    folder.write("wall.xpm", xpm(1, "red"));
    for rules in [Rules::Strict, Rules::StrictBonus] {
        for path in ["Wall.xpm", "/home/ada/wall.xpm", &VENT.to_uppercase()] {
            let map = folder.write("m.cub", CLASSIC.replacen(VENT, path, 1) + ROOM);
            let report = cub3d_cub::load(&map, &options_with(|it| it.rules = rules));
            assert!(faults(&report).starts_with("missing-file") && !report.is_valid(), "{path}");
        }
    }
}
