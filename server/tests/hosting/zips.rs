//! A zip or a folder in place of a map.

use crate::support::{Folder, Player};
use serde_json::Value;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub const RED: &str = r#"/* XPM */ "1 1 1 1" "a c red" "a""#;
pub const ROOM: &str = "111\n1N1\n111\n";
const LEAKY: &str = "111\n1N0\n111\n";

/// A map whose walls all show one picture.
pub fn map(picture: &str, rest: &str) -> String {
    format!("NO {picture}\nSO {picture}\nWE {picture}\nEA {picture}\nF 1,2,3\nC 4,5,6\n{rest}")
}

/// The names are written as they are. Content that starts with `-> ` makes a link.
fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let (mut zip, options) =
        (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
    for (name, content) in files {
        if let Some(target) = content.strip_prefix("-> ") {
            zip.add_symlink(name, target, options).unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// Each map that `check` judges, with the codes of its diagnostics.
pub fn verdicts(folder: &Folder, flags: &str) -> String {
    let (_, printed, _) = folder.run(&format!("check --json {flags}"));
    let verdicts = printed.lines().map(|line| {
        let verdict: Value = serde_json::from_str(line).unwrap();
        let codes = verdict["diagnostics"].as_array().unwrap().iter().map(|it| &it["code"]);
        let words = [&verdict["file"]].into_iter().chain(codes).map(|it| it.as_str().unwrap());
        words.collect::<Vec<_>>().join(" ").replace('\\', "/")
    });
    verdicts.collect::<Vec<_>>().join(", ")
}

/// A project with a map for playing, one that tests a parser, and an invalid one: `p.zip` and `p`.
fn project() -> Folder {
    let (folder, good, leaky) = (Folder::new(), map("./img/a.xpm", ROOM), map("img/a.xpm", LEAKY));
    let files = [
        ("p/Makefile", ""),
        ("p/img/a.xpm", RED),
        ("p/maps/a_leak.cub", &leaky),
        ("p/maps/errors/b.cub", &good),
        ("p/maps/keep.cub", &good),
        ("p/maps/._keep.cub", "\0\u{5}\u{16}\u{7}"),
    ];
    files.iter().for_each(|(name, content)| folder.save(name, content));
    folder.save("p.zip", zip(&files));
    folder
}

#[test]
fn a_zip_is_read_as_github_macos_and_windows_make_it() {
    let (folder, text) = (Folder::new(), map("./img/Été.xpm", ROOM));
    let github = [("p-main/", ""), ("p-main/maps/a.cub", &text), ("p-main/img/Été.xpm", RED)];
    let macos = [
        ("p/maps/a.cub", &*text),
        ("__MACOSX/p/maps/._a.cub", "\0\u{5}\u{16}\u{7}"),
        ("p/img/E\u{301}te\u{301}.xpm", RED),
    ];
    let windows = [("maps\\", ""), ("maps\\a.cub", &text), ("IMG\\ÉTÉ.XPM", RED)];
    for (files, top) in [(github, "p-main/"), (macos, "p/"), (windows, "")] {
        folder.save(&format!("{}.ZIP", top.len()), zip(&files));
        let name = format!("{}.ZIP", top.len());
        assert_eq!(verdicts(&folder, &name), format!("{name}/{top}maps/a.cub"));
    }
    assert_eq!(verdicts(&folder, "--strict 0.ZIP"), "0.ZIP/maps/a.cub missing-file");
}

#[test]
fn check_judges_every_map_or_the_one_that_is_named() {
    let folder = project();
    for top in ["p", "p.zip/p"] {
        let all =
            format!("{top}/maps/a_leak.cub leak, {top}/maps/errors/b.cub, {top}/maps/keep.cub");
        assert_eq!(verdicts(&folder, top.trim_end_matches("/p")), all);
        assert_eq!(folder.run(&format!("check {top}/")).0, 1);
        assert_eq!(folder.run(&format!("check --png plan.png {top}/maps/errors")).0, 0);
        assert_eq!(folder.run(&format!("check {top}/maps/keep.cub")).0, 0);
    }
    assert_eq!(verdicts(&folder, "p.zip/absent.cub"), "p.zip/absent.cub unreadable");
}

#[test]
fn several_maps_are_listed_with_the_playable_first_and_the_status_is_2() {
    let folder = project();
    folder.save("server.toml", "rotation = ['p.zip']");
    let hosting = ["p", "p.zip", "--rotation maps/duel.cub p.zip", "--config server.toml"];
    let hosting = hosting.map(|it| format!("{it} --listen 127.0.0.1:0 --data-dir data"));
    for line in
        hosting.iter().map(String::as_str).chain(["pack p.zip -o a.zip", "check --png a.png p"])
    {
        let (status, _, said) = folder.run(line);
        let names = said.lines().filter_map(|it| it.rsplit_once(['/', '\\'])?.1.split(':').next());
        let names: Vec<_> = names.collect();
        assert_eq!(
            (status, names),
            (2, vec!["keep.cub", "b.cub", "a_leak.cub", "keep.cub"]),
            "{line}"
        );
        assert!(said.contains("holds 3 maps; name one, as in p"), "{said}");
    }
}

#[test]
fn the_console_and_the_rotation_take_a_zip_and_a_watched_one_is_loaded_again() {
    let folder = project();
    folder.save("one.zip", zip(&[("one.cub", ROOM)]));
    let mut server = folder.start("--watch --rotation p.zip/p/maps/keep.cub one.zip");
    let ada = Player::join(server.address(), "Ada");
    ada.saw.expect("in keep.cub");
    server.type_in("map p.zip");
    server.log.expect("The map was not changed: p.zip holds 3 maps; name one");
    server.type_in("map one");
    ada.saw.expect("in one.cub");
    folder.save("one.zip", zip(&[("one.cub", "1111\n1N01\n1111\n")]));
    ada.saw.expect_nth(2, "in one.cub");
}

#[test]
fn a_map_in_a_zip_reaches_nothing_outside_it() {
    let folder = Folder::new();
    folder.save("Makefile", "");
    folder.save("out.xpm", RED);
    let absolute = folder.path("out.xpm").to_str().unwrap().replace(':', "");
    for path in
        ["out.xpm", "../out.xpm", &absolute, "link.xpm", "up/out.xpm", "../up.xpm", ".git/a.xpm"]
    {
        let files = [
            ("m.cub", &*map(path, ROOM)),
            ("link.xpm", "-> ../out.xpm"),
            ("up", "-> .."),
            ("../up.xpm", RED),
            ("../up.cub", ROOM),
            (".git/a.xpm", RED),
        ];
        folder.save("a.zip", zip(&files));
        assert_eq!(verdicts(&folder, "a.zip"), "a.zip/m.cub missing-file", "{path}");
    }
    folder.save("a.zip", zip(&[("m.cub", &map("out.xpm", &format!("INCLUDE ../b.cub\n{ROOM}")))]));
    folder.save("b.cub", "AMMO 1");
    assert_eq!(verdicts(&folder, "--root . a.zip"), "a.zip/m.cub missing-file include");
}

#[test]
fn a_map_on_the_disk_reaches_into_no_zip() {
    let folder = Folder::new();
    folder.save("backup.zip", zip(&[("a.xpm", RED)]));
    folder.save("m.cub", map("backup.zip/a.xpm", ROOM));
    assert_eq!(verdicts(&folder, "m.cub"), "m.cub missing-file");
}

/// A zip whose last file claims this size.
fn claiming(size: u32, files: &[(&str, &str)]) -> Vec<u8> {
    const SIZE_IN_AN_ENTRY: usize = 24;
    let mut bytes = zip(files);
    let entry = bytes.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    bytes[entry + SIZE_IN_AN_ENTRY..][..4].copy_from_slice(&size.to_le_bytes());
    bytes
}

/// A zip of empty files.
fn listing(names: impl Iterator<Item = String>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    names.for_each(|name| zip.start_file(name, stored).unwrap());
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_bomb_meets_the_limits_and_a_damaged_zip_says_so() {
    let (folder, art) = (Folder::new(), [("m.cub", &*map("a.xpm", ROOM)), ("a.xpm", RED)]);
    let (large, includer) =
        (format!("#{}", "x".repeat(15 << 20)), format!("INCLUDE z.cub\n{ROOM}"));
    let names: Vec<_> = (0..9).map(|it| format!("{it}.cub")).collect();
    let mut amplified: Vec<_> = names.iter().map(|name| (&**name, &*includer)).collect();
    amplified.push(("z.cub", &large));
    let whole = zip(&art);
    for (bytes, cause) in [
        (claiming(1 << 30, &art), "holds over 1 GiB"),
        (claiming(300 << 20, &art), "too much to send"),
        (claiming(17 << 20, &art[..1]), "text is too large"),
        (claiming(9, &art[..1]), "the zip is damaged"),
        (listing((0..100_001).map(|it| it.to_string())), "over 100000 files"),
        (listing((0..600).map(|it| format!("{it:060000}"))), "32 MiB of names"),
        (listing((0..2_001).map(|it| format!("{it}.cub"))), "over 2000 .cub files"),
        (zip(&amplified), "over 128 MiB of maps"),
        (zip(&art[1..]), "holds no .cub file"),
        (whole[..whole.len() / 2].to_vec(), "damaged or incomplete"),
        (b"<!DOCTYPE html>".to_vec(), "it is no zip"),
    ] {
        folder.save("a.zip", bytes);
        let (status, printed, said) = folder.run("check a.zip");
        assert!(status == 1 && (printed + &said).contains(cause), "{cause}: {said}");
    }
}
