//! What the tests share.

use cub3d_assets::builtin;
use cub3d_cub::{LoadReport, Map, Options, Rules, Source, load};
use cub3d_protocol::level::{CharacterKind, Form, Item, Kind, Sprite, Wall};
use cub3d_server::Disk;
use std::fs;
use std::path::PathBuf;

/// Six lines that satisfy every rule set.
pub const CLASSIC: &str = "NO assets/art/walls/vent.bmp\nSO assets/art/walls/lamp.bmp\n\
    WE assets/art/walls/cargo.bmp\nEA assets/art/walls/overrun.bmp\nF 1,2,3\nC 4,5,6\n";
pub const ROOM: &str = "111\n1N1\n111";
pub const VENT: &str = "assets/art/walls/vent.bmp";
pub const LAMP: &str = "assets/art/walls/lamp.bmp";

/// The options for maps on the disk, with a change.
pub fn options_with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Disk::options();
    change(&mut options);
    options
}

pub fn load_with(text: &str, options: &Options) -> LoadReport {
    load(&Source::Text { name: "a.cub".into(), text: text.into() }, options)
}

pub fn judge(text: &str, rules: Rules) -> LoadReport {
    load_with(text, &options_with(|it| it.rules = rules))
}

/// `text` below the classic header, so that its first line is line 7.
pub fn classic(text: &str) -> LoadReport {
    judge(&format!("{CLASSIC}{text}"), Rules::Default)
}

#[track_caller]
pub fn valid(mut report: LoadReport) -> Map {
    report.map.take().unwrap_or_else(|| panic!("{report}"))
}

/// A map with these keys, and these symbols in a corridor east of the spawn at 1, 1.
#[track_caller]
pub fn corridor(keys: &str, symbols: &str) -> Map {
    valid(classic(&corridor_text(keys, symbols)))
}

pub fn corridor_text(keys: &str, symbols: &str) -> String {
    let wall = "1".repeat(symbols.len() + 3);
    format!("{keys}\n\n{wall}\n1N{symbols}1\n{wall}")
}

/// Such as `leak@9:3, missing-key`.
pub fn faults(report: &LoadReport) -> String {
    let faults = report.diagnostics.iter().map(|found| match &found.position {
        Some(at) => format!("{}@{}:{}", found.code, at.line, at.column),
        None => found.code.to_string(),
    });
    faults.collect::<Vec<_>>().join(", ")
}

pub fn kind(map: &Map, symbol: char) -> &Kind {
    map.level.kinds.iter().find(|kind| kind.symbol == symbol).unwrap()
}

pub fn character(map: &Map, symbol: char) -> &CharacterKind {
    kind(map, symbol).character().unwrap()
}

pub fn wall(map: &Map, symbol: char) -> &Wall {
    let (Form::Wall(wall) | Form::Elevator(wall)) = &kind(map, symbol).form else { panic!() };
    wall
}

pub fn item(map: &Map, symbol: char) -> &Item {
    map.level.items.iter().find(|item| item.symbol == String::from(symbol)).unwrap()
}

pub fn first_frame<'a>(map: &'a Map, sprite: &Sprite) -> &'a [u8] {
    &map.files[usize::from(sprite.frames[0].0)]
}

/// Whether a sprite starts with this built-in picture.
pub fn shows(map: &Map, sprite: &Sprite, path: &str) -> bool {
    first_frame(map, sprite) == builtin::file(path).unwrap()
}

/// A picture one pixel wide.
pub fn xpm(height: usize, colour: &str) -> String {
    let rows = "\"a\",\n".repeat(height);
    format!("/* XPM */\nstatic char *p[] = {{\n\"1 {height} 1 1\",\n\"a c {colour}\",\n{rows}}};\n")
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Source {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        Source::File(path)
    }

    pub fn load(&self, name: &str, contents: impl AsRef<[u8]>) -> LoadReport {
        load(&self.write(name, contents), &Disk::options())
    }
}
