//! A stranger's map, hosted with no flags by somebody who has a home folder.

use crate::support::{Folder, Running};
use std::process::Command;

const PICTURE: &str = r#"/* XPM */ "1 1 1 1" "a c red" "a""#;

fn at_home(folder: &Folder, mut command: Command) -> Running {
    Running::spawn(command.env("HOME", folder.path("home")).env_remove("XDG_CONFIG_HOME"))
}

fn map_with(picture: &str) -> String {
    format!("BACKGROUND_SPRITE {picture}\n111\n1N1\n111")
}

#[test]
fn neither_a_home_under_git_nor_the_working_directory_widens_a_project() {
    let folder = Folder::new();
    for file in ["home/.git/HEAD", "home/Downloads/Makefile", "home/Pictures/a.xpm", "b.xpm"] {
        folder.save(file, PICTURE);
    }
    folder.save("home/Downloads/c.xpm", PICTURE);
    folder.save("home/Downloads/pack/d.xpm", PICTURE);
    folder.save("home/Downloads/pack/m.cub", map_with("Pictures/a.xpm:b.xpm:c.xpm:d.xpm"));
    let server = at_home(&folder, folder.command("home/Downloads/pack/m.cub"));
    server.log.expect("started");
    let missing = ["Pictures/a", "b", "c", "d"];
    let missing = missing.map(|name| server.log.count(&format!("find the picture `{name}.xpm`")));
    assert_eq!(missing, [1, 1, 1, 0]);
}

#[test]
fn a_map_in_a_shared_folder_has_its_art_only_while_nobody_can_join() {
    let folder = Folder::new();
    folder.save("home/.config/user-dirs.dirs", "XDG_DOWNLOAD_DIR=\"$HOME/Hentet\"\n");
    let shared = ["home", "home/Desktop", "scratch"].into_iter();
    for place in shared.chain(cfg!(target_os = "linux").then_some("home/Hentet")) {
        folder.save(&format!("{place}/a.xpm"), PICTURE);
        folder.save(&format!("{place}/m.cub"), map_with("a.xpm"));
        let mut host = folder.command(&format!("{place}/m.cub"));
        host.env("TMPDIR", folder.path("scratch"));
        at_home(&folder, host).log.expect("give the map and its art a folder of their own");

        let mut check = Command::new(env!("CARGO_BIN_EXE_cub3d-server"));
        check.env("HOME", folder.path("home")).env("TMPDIR", folder.path("scratch"));
        let verdict = check.arg("check").arg(folder.path(place).join("m.cub")).output().unwrap();
        let verdict = String::from_utf8(verdict.stdout).unwrap();
        assert!(verdict.contains(": valid") && !verdict.contains("missing-file"), "{verdict}");
    }
}

#[test]
fn the_map_command_opens_only_maps_and_finds_them_as_they_are_typed() {
    let folder = Folder::new();
    folder.save("etc/server.toml", "password = \"hunter2\"");
    folder.save("etc/my maps/castle.cub", "111\n1N1\n111");
    let mut server = folder.start("--config etc/server.toml");
    server.type_in("map etc/server.toml");
    server.log.expect("The map was not changed");
    assert_eq!(server.log.count("hunter2"), 0);
    let typed = ["duel", "\"etc/my maps/castle.cub\"", "smol.cub", "'my maps/castle.cub'"];
    for (nth, typed) in (1..).zip(typed) {
        server.type_in(format!("map {typed}"));
        let name = ["duel", "castle", "smol", "castle"][nth - 1];
        assert!(server.log.expect_nth(nth, "changed the map").contains(name));
    }
}
