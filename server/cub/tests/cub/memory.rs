//! Projects that are held in memory.

use crate::support::{CLASSIC, ROOM, faults, first_frame, valid, wall, xpm};
use cub3d_cub::{AssetCache, MemoryFiles, Options, Source, load, write_zip};
use std::collections::BTreeMap;
use std::io::Cursor;

fn zipped(files: &[(&str, &str)]) -> &'static MemoryFiles {
    let files =
        BTreeMap::from_iter(files.iter().map(|(name, text)| (name.to_string(), text.as_bytes())));
    let mut zip = Cursor::new(Vec::new());
    write_zip(&mut zip, &files).unwrap();
    let memory: &MemoryFiles = Box::leak(Box::default());
    memory.start("project.zip");
    memory.set_zip(zip.into_inner()).unwrap();
    memory
}

fn walled_with(path: &str) -> String {
    format!("{CLASSIC}1_NO {path}\n\n{ROOM}")
}

#[test]
fn a_map_reaches_what_it_would_in_a_zip() {
    let red = xpm(1, "red");
    let files = zipped(&[("p/Art/a.xpm", &red), ("p/.git/b.xpm", &red)]);
    for (path, found) in [
        ("./Art/a.xpm", ""),
        ("../Art/a.xpm", ""),
        ("art\\A.XPM", ""),
        ("/home/me/p/Art/a.xpm", ""),
        (".git/b.xpm", "missing-file@7:6"),
    ] {
        files.write("p/maps/m.cub", walled_with(path).into());
        let options = Options { files, ..Options::default() };
        let report = load(&Source::File(files.path("p/maps/m.cub")), &options);
        assert_eq!((faults(&report).as_str(), report.file.as_str()), (found, "p/maps/m.cub"));
    }
}

#[test]
fn a_cache_spares_a_second_reading_and_a_new_one_sees_a_change() {
    let (red, blue) = (xpm(1, "red"), xpm(1, "blue"));
    let files = zipped(&[("m.cub", &walled_with("a.xpm")), ("a.xpm", &red)]);
    let picture = |cache: &AssetCache| {
        let options = Options { files, asset_cache: Some(cache.clone()), ..Options::default() };
        let map = valid(load(&Source::File(files.path("m.cub")), &options));
        String::from_utf8(first_frame(&map, &wall(&map, '1').faces[0]).to_vec()).unwrap()
    };
    let cache = AssetCache::default();
    assert_eq!(picture(&cache), red);
    files.write("a.xpm", blue.clone().into());
    assert_eq!((picture(&cache), picture(&AssetCache::default())), (red, blue));
}
