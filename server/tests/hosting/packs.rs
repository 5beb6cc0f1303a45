//! `cub3d-server pack`, and what opens its packs.

use crate::support::{Folder, Player};
use crate::zips::{RED, ROOM, map, verdicts};
use std::fs::{self, File};
use std::path::Path;
use zip::ZipArchive;

fn elevator_to(path: &str) -> String {
    format!("L_TYPE ELEVATOR\nL_MAP_PATH {path}\n111\n1NL\n111\n")
}

/// Two maps that lead to each other, among files that they do not use.
fn project() -> Folder {
    let folder = Folder::new();
    let keys = "INCLUDE keys.cub\nBACKGROUND_SOUND notes.txt\n";
    folder.save(
        "p/maps/start.cub",
        map("img/A.xpm", &format!("{keys}{}", elevator_to("deep/b.cub"))),
    );
    folder.save("p/maps/keys.cub", "INCLUDE assets/kit/kit.cub\nDEFAULT_FONT font");
    folder.save("p/maps/deep/b.cub", map("img/b.xpm", &elevator_to("maps/start.cub")));
    for name in ["Makefile", "notes.txt", "maps/unused.cub"] {
        folder.save(&format!("p/{name}"), ROOM);
    }
    for name in ["img/a.xpm", "img/b.xpm", "img/unused.xpm", "font/65.xpm"] {
        folder.save(&format!("p/{name}"), RED);
    }
    folder
}

/// The names in the pack that these flags make.
#[track_caller]
fn packed(folder: &Folder, flags: &str) -> String {
    let (status, _, said) = folder.run(&format!("pack {flags} -o a.zip"));
    assert_eq!(status, 0, "{said}");
    let zip = ZipArchive::new(File::open(folder.path("a.zip")).unwrap()).unwrap();
    zip.file_names().map(Result::unwrap).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_pack_holds_what_the_map_uses_and_starts_in_that_map_zipped_or_not() {
    let folder = project();
    let art = "cub3d-pack.toml font/65.xpm img/a.xpm img/b.xpm";
    let maps = "maps/deep/b.cub maps/keys.cub maps/start.cub";
    assert_eq!(packed(&folder, "p/maps/start.cub"), format!("{art} {maps}"));
    fs::remove_dir_all(folder.path("p")).unwrap();
    ZipArchive::new(File::open(folder.path("a.zip")).unwrap())
        .unwrap()
        .extract(folder.path("a"))
        .unwrap();
    for name in ["a.zip", "a"] {
        let expected = format!("{name}/maps/deep/b.cub, {name}/maps/start.cub missing-file");
        assert_eq!(verdicts(&folder, name), expected);
        let server = folder.start(name);
        Player::join(server.address(), "Ada").saw.expect("in start.cub");
    }
}

#[test]
fn an_elevator_that_is_out_of_order_stops_no_pack() {
    let folder = project();
    folder.save("p/maps/leaky.cub", "111\n1N0\n111");
    for (path, names) in
        [("gone.cub", "m.cub"), ("notes.txt", "m.cub"), ("leaky.cub", "leaky.cub m.cub")]
    {
        folder.save("p/maps/m.cub", elevator_to(path));
        assert_eq!(packed(&folder, "p/maps/m.cub"), format!("cub3d-pack.toml {names}"));
    }
}

#[test]
fn the_same_files_make_the_same_bytes_from_anywhere_and_from_a_pack() {
    let (first, second) = (project(), project());
    File::options()
        .append(true)
        .open(second.path("p/img/a.xpm"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    packed(&first, "p/maps/start.cub");
    packed(&second, "p/img/../maps/start.cub");
    assert_eq!(second.run("pack a.zip -o b.zip").0, 0);
    let bytes = |folder: &Folder, name| fs::read(folder.path(name)).unwrap();
    assert_eq!(bytes(&first, "a.zip"), bytes(&second, "a.zip"));
    assert_eq!(bytes(&first, "a.zip"), bytes(&second, "b.zip"));
}

#[test]
fn a_pack_is_laid_out_so_that_each_path_still_finds_its_file() {
    let folder = Folder::new();
    folder.save("p/Makefile", "");
    folder.save("p/maps/art/a.xpm", RED);
    folder.save("other/b.xpm", RED);
    let mut cases = vec![
        ("art/a.xpm".to_owned(), "", "art/a.xpm cub3d-pack.toml m.cub"),
        ("maps/art/a.xpm".into(), "", "cub3d-pack.toml maps/art/a.xpm maps/m.cub"),
        ("../../p/maps/art/a.xpm".into(), "", "cub3d-pack.toml p/maps/art/a.xpm p/maps/m.cub"),
        ("b.xpm".into(), "--root other", "b.xpm cub3d-pack.toml m.cub"),
    ];
    if cfg!(unix) {
        #[cfg(unix)]
        std::os::unix::fs::symlink("art/a.xpm", folder.path("p/maps/link.xpm")).unwrap();
        cases.push(("link.xpm".into(), "", "cub3d-pack.toml link.xpm m.cub"));
        let absolute = folder.path("p/maps/art/a.xpm").to_str().unwrap().to_owned();
        cases.push((absolute, "", "art/a.xpm cub3d-pack.toml m.cub"));
    }
    for (path, flags, names) in cases {
        folder.save("p/maps/m.cub", map(&path, ROOM));
        assert_eq!(packed(&folder, &format!("p/maps/m.cub {flags}")), names, "{path}");
        assert!(verdicts(&folder, "a.zip").ends_with("m.cub"), "{path}");
    }
}

#[test]
fn a_pack_that_fails_writes_nothing_and_only_a_pack_is_replaced() {
    let folder = project();
    packed(&folder, "p/maps/start.cub");
    folder.save("p/leaky.cub", "111\n1N0\n111");
    // No zip gives a file of such a name.
    folder.save("p/odd.cub", map("._a.xpm", ROOM));
    folder.save("p/._a.xpm", RED);
    folder.save("work.zip", "a year's work");
    let files = || {
        let paths = fs::read_dir(folder.path("")).unwrap().map(|it| it.unwrap().path());
        paths.map(|it| (it.clone(), fs::read(it).ok())).collect::<std::collections::BTreeSet<_>>()
    };
    let before = files();
    for (line, status, cause) in [
        ("p/leaky.cub -o a.zip", 1, "error[leak]"),
        ("p/odd.cub -o a.zip", 1, "would not play the same"),
        ("absent.cub -o b.zip", 1, "absent.cub"),
        ("maps/duel.cub -o b.zip", 1, "built in"),
        ("p/maps/start.cub -o work.zip", 1, "is not a pack"),
        ("a.zip/maps/deep/b.cub -o a.zip", 1, "the map is in it"),
        ("p/maps/start.cub -o absent/b.zip", 1, "cannot write"),
        ("p/maps/start.cub -o p/maps/start.cub", 2, "ends in .zip"),
    ] {
        let (found, _, said) = folder.run(&format!("pack {line}"));
        assert!(found == status && said.contains(cause), "{line}: {found}, {said}");
        assert_eq!(files(), before, "{line}");
    }
}

#[test]
#[cfg(unix)]
fn a_map_in_a_shared_folder_takes_none_of_its_files() {
    let folder = Folder::new();
    folder.save("passport.xpm", RED);
    folder.save("m.cub", map("passport.xpm", ROOM));
    let mut command = folder.tool("pack m.cub -o a.zip");
    let output = command.env("HOME", folder.path("")).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("a folder of their own"));
    assert!(!output.status.success() && !folder.path("a.zip").exists());
}

#[test]
fn a_manifest_that_cannot_be_followed_says_why() {
    let folder = Folder::new();
    folder.save("p/m.cub", ROOM);
    folder.save("out.cub", ROOM);
    for (text, cause) in [
        ("version = 2\nmap = 'm.cub'", "from a newer cub3d"),
        ("version = 1\nmap = '../out.cub'", "lacks the map"),
        ("version = 1\nmap = m.cub", "cub3d-pack.toml: line 2"),
    ] {
        folder.save("p/cub3d-pack.toml", text);
        assert!(folder.refusal("p").contains(cause), "{text}");
    }
}

#[test]
fn a_manifest_finds_its_map_after_macos_has_taken_the_accents_apart() {
    let folder = Folder::new();
    folder.save("p/cub3d-pack.toml", "version = 1\nmap = 'été.cub'");
    folder.save("p/e\u{301}te\u{301}.cub", ROOM);
    folder.save("p/other.cub", ROOM);
    assert_eq!(packed(&folder, "p"), "cub3d-pack.toml e\u{301}te\u{301}.cub");
}

/// Never make this pack again: it stands for those that people have kept.
#[test]
fn a_pack_of_format_1_opens_whole() {
    let (folder, kept) =
        (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/kept"));
    folder.save("1.zip", fs::read(kept.join("1.zip")).unwrap());
    assert_eq!(verdicts(&folder, "1.zip"), "1.zip/maps/cellar.cub, 1.zip/maps/gate.cub");
    let server = folder.start("1.zip");
    Player::join(server.address(), "Ada").saw.expect("in gate.cub");
    assert_eq!(server.log.count("warning"), 0);
}
