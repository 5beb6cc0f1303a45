//! How to load a map.

use crate::{AssetCache, Files, Project, Source};
use cub3d_protocol::Goal;
use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// By default there are none but the built-in files.
    pub files: &'static dyn Files,
    pub rules: Rules,
    /// What the map will be played for. It gains what it lacks for that from the kit.
    pub goal: Goal,
    /// The map's project, in place of the usual one. It is searched first. A map in a zip ignores it.
    pub root: Option<PathBuf>,
    /// For a map that an elevator leads to, the project that the elevator is in.
    pub project: Option<Project>,
    /// Nobody else can join, so a map in a shared folder may have the art beside it.
    pub is_private: bool,
    /// The program's own folders, which no map reaches.
    pub stored: Vec<PathBuf>,
    pub unknown_as: Option<UnknownAs>,
    /// Opens no picture or sound on disk. Placeholders stand in, with no warning.
    pub skip_assets: bool,
    /// For one who loads a map again and again, and knows when its pictures and sounds change.
    pub asset_cache: Option<AssetCache>,
}

impl Options {
    /// The project that `map` starts.
    pub(crate) fn project_of(&self, map: &Source) -> Project {
        Project::new(map, self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    #[default]
    Default,
    /// The six classic keys, and a grid of `0 1 N S E W`.
    Strict,
    /// Also the bonus symbols, and the extended keys.
    StrictBonus,
}

impl Rules {
    pub(crate) fn is_strict(self) -> bool {
        self != Rules::Default
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnknownAs {
    Floor,
    Wall,
}
