//! A map reaches its own project and nothing else.

use crate::files::{elevator_to, exit, ride, sky};
use crate::support::*;
use cub3d_assets::builtin;
use cub3d_cub::{FileType, Files, Options, load};
use cub3d_server::Disk;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Which of these pictures a map at `map` gets, when it names each from the top folder.
fn reached(
    marks: &[&str],
    map: &str,
    pictures: &str,
    options: impl Fn(&Folder) -> Options,
) -> String {
    let folder = Folder::new();
    marks.iter().for_each(|mark| _ = folder.write(mark, ""));
    let gets = |picture: &&str| {
        folder.write(picture, xpm(1, "red"));
        let path = "../".repeat(map.matches('/').count()) + picture;
        valid(load(&folder.write(map, sky(&path)), &options(&folder))).level.sky.is_some()
    };
    pictures.split(' ').filter(gets).collect::<Vec<_>>().join(" ")
}

fn usual(_: &Folder) -> Options {
    Disk::options()
}

#[test]
fn the_project_is_marked_by_git_then_a_makefile_then_a_folder_of_maps() {
    let (map, all) = ("a/b/Maps/x/m.cub", "0 a/1 a/b/2 a/b/Maps/3 a/b/Maps/x/4");
    let project = |marks| reached(marks, map, all, usual);
    assert_eq!(project(&[".git/HEAD", "a/.git", "a/b/Makefile"]), all[2..]);
    assert_eq!(project(&["Makefile", "a/b/Makefile"]), all[6..]);
    assert_eq!(project(&[]), all[12..]);
    assert_eq!(reached(&[], "a/b/m.cub", "a/1 a/b/2 a/b/c/3 a/art/4", usual), "a/b/2 a/b/c/3");
    assert_eq!(reached(&[".git/HEAD"], "a/b/c/d/e/m.cub", "a/1", usual), "", "five up is too far");
}

#[test]
fn a_folder_of_maps_has_the_art_folders_beside_it() {
    let art = "p/assets/1 p/Textures_hd/a/2 p/sprite/3 p/sounds/4 p/art/5";
    let others = "p/artist/6 p/photos/7 p/asset-statement.png p/x/art/8 art/9";
    assert_eq!(reached(&[], "p/levels/m.cub", &format!("{art} {others}"), usual), art);
}

#[test]
fn hidden_folders_and_the_programs_own_files_are_never_reached() {
    let all = "a/1 .ssh/2 a/.git/3 data/4 data/cache/5 identity.toml";
    let stored = |folder: &Folder| options_with(|it| it.stored = vec![folder.path("data")]);
    assert_eq!(reached(&["Makefile"], "m.cub", all, stored), "a/1");
    let rooted = |folder: &Folder| {
        let mut options = stored(folder);
        options.root = Some(folder.path(""));
        options
    };
    assert_eq!(reached(&[], "a/b/m.cub", all, rooted), "a/1");
    assert_eq!(reached(&["Makefile"], ".wip/m.cub", ".wip/1 2 .ssh/3", usual), ".wip/1 2");
}

#[test]
fn a_path_outside_is_missing_however_it_is_spelt_and_the_disk_is_not_asked() {
    let folder = Folder::new();
    folder.write("Pictures/passport.xpm", xpm(1, "red"));
    let absolute = folder.path("Pictures/passport.xpm");
    for path in
        ["Pictures/passport.xpm", "..\\..\\Pictures/passport.xpm", absolute.to_str().unwrap()]
    {
        let report = folder.load("Downloads/pack/m.cub", sky(path));
        assert_eq!(faults(&report), "missing-file@7:19", "{path}");
        assert!(report.diagnostics[0].help.contains("--root"));
        assert!(report.inputs.iter().all(|it| it.starts_with(folder.path("Downloads/pack"))));
        let widened = options_with(|it| it.root = Some(folder.path("")));
        assert_eq!(faults(&load(&folder.write("Downloads/pack/m.cub", sky(path)), &widened)), "");
    }
}

/// The disk, with a list of every path that it was asked about.
#[derive(Debug, Default)]
struct Watched(Mutex<Vec<PathBuf>>);

impl Watched {
    fn ask(&self, path: &Path) -> Disk {
        self.0.lock().unwrap().push(path.to_owned());
        Disk
    }
}

impl Files for Watched {
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        self.ask(path).resolve(path)
    }

    fn file_type(&self, path: &Path) -> Option<FileType> {
        self.ask(path).file_type(path)
    }

    fn read(&self, path: &Path, limit: usize) -> std::io::Result<Vec<u8>> {
        self.ask(path).read(path, limit)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.ask(folder).list(folder)
    }

    fn is_shared(&self, folder: &Path) -> bool {
        Disk.is_shared(folder)
    }
}

#[test]
fn no_key_makes_the_loader_ask_about_a_path_outside() {
    let (folder, files) = (Folder::new(), &*Box::leak(Box::<Watched>::default()));
    folder.write("out/a.cub", ROOM);
    let keys = "INCLUDE ../out/a.cub\nDEFAULT_FONT ../out\nHIT_SPRITE ../out/a.xpm:in.xpm";
    let map = folder.write("pack/m.cub", format!("{keys}\n{}", elevator_to("../out/a.cub")));
    load(&map, &Options { files, ..Options::default() }).follow_elevators(|_, _| Ok(()));
    let asked = files.0.lock().unwrap();
    assert!(asked.contains(&folder.path("pack/in.xpm")));
    assert!(!asked.iter().any(|it| it.components().any(|part| part.as_os_str() == "out")));
}

#[cfg(unix)]
#[test]
fn a_link_leads_neither_out_of_the_project_nor_to_a_file_that_is_no_map() {
    use cub3d_cub::{LoadReport, Source};
    let folder = Folder::new();
    folder.write("out/a.xpm", xpm(1, "red"));
    folder.write("pack/.hidden/a.xpm", xpm(1, "red"));
    folder.write("pack/notes.txt", "SECRET words");
    for (target, link) in
        [("out", "art"), ("pack/.hidden/a.xpm", "a.xpm"), ("pack/notes.txt", "a.cub")]
    {
        std::os::unix::fs::symlink(folder.path(target), folder.path("pack").join(link)).unwrap();
    }
    for path in ["art/a.xpm", "a.xpm"] {
        assert_eq!(faults(&folder.load("pack/m.cub", sky(path))), "missing-file@7:19");
    }
    let is_unopened = |report: LoadReport| {
        faults(&report).starts_with("extension") && !report.to_string().contains("SECRET")
    };
    for name in ["a.cub", "notes.txt"] {
        assert!(is_unopened(folder.load("pack/m.cub", format!("{CLASSIC}INCLUDE {name}\n{ROOM}"))));
        let source = Source::File(folder.path("pack").join(name));
        assert!(is_unopened(load(&source, &Disk::options())));
    }
}

#[test]
fn an_elevator_stays_in_the_project_that_it_started_in() {
    let folder = Folder::new();
    folder.write("out.cub", ROOM);
    folder.write("pack/sky.xpm", xpm(1, "red"));
    let inner = folder.write("pack/inner/b.cub", sky("sky.xpm"));
    assert!(ride(&valid(folder.load("pack/a.cub", elevator_to("../out.cub")))).is_err());
    let first = valid(folder.load("pack/a.cub", elevator_to("inner/b.cub")));
    assert_eq!(ride(&first).as_ref(), Ok(&inner));
    let within = options_with(|it| it.project = Some(exit(&first).project().clone()));
    assert_eq!(faults(&load(&inner, &within)), "");
    assert_eq!(faults(&load(&inner, &Disk::options())), "missing-file@7:19");
}

#[test]
fn a_file_that_stands_in_for_a_built_in_one_is_named_if_it_differs() {
    let folder = Folder::new();
    folder.write(VENT, builtin::file(VENT).unwrap());
    folder.write(LAMP, xpm(1, "red"));
    folder.write("assets/kit/player.cub", "AMMO 1");
    let report = folder.load("m.cub", format!("{CLASSIC}INCLUDE assets/kit/player.cub\n{ROOM}"));
    assert_eq!(faults(&report), "replaced-file@2:4, replaced-file@7:9");
}
