//! What the tests of this crate share.

mod media;
pub mod shell;

use crate::connection::{Catalog, GameSetup};
use cub3d_cub::{Map, Options, Source};

/// A door `h`, a character `g`, and a weapon `w` that it holds.
const CAST: &str = "h_TYPE DOOR\nh_DIRECTION EAST\nh_DOOR_SPRITE assets/art/floors/tiles.bmp
g_TYPE CHARACTER\ng_0_INVENTORY w\nw_TYPE WEAPON";

pub fn map(keys: &str) -> Map {
    load("test.cub", &format!("{keys}\n{CAST}\n111111\n1E0hg1\n111111\n"))
}

pub fn load(name: &str, text: &str) -> Map {
    let source = Source::Text { name: name.into(), text: text.into() };
    let report = cub3d_cub::load(&source, &Options::default());
    let problems = report.to_string();
    report.map.expect(&problems)
}

pub fn catalog() -> Catalog {
    let maps = [("hub.cub", "where it starts"), ("docks.cub", "a level"), ("pit.cub", "an arena")];
    Catalog {
        modes: cub3d_world::modes::ALL.iter().map(|ruleset| ruleset.mode()).collect(),
        maps: maps.map(|(name, blurb)| (name.into(), Some(blurb))).into(),
        usual_maps: vec![0, 2, 2, 2, 2],
        difficulties: ["Easy", "Normal", "Hard"].map(String::from).into(),
    }
}

pub fn usual_setup() -> GameSetup {
    GameSetup { difficulty: 1, frag_limit: 20, is_open: true, ..GameSetup::default() }
}
