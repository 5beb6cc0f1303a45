//! How to load a map, and the flags that say so.

use crate::Project;
use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub rules: Rules,
    /// The map's project, in place of the usual one. It is searched first.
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
}

impl Options {
    /// The defaults, with a change.
    pub fn with(change: impl FnOnce(&mut Options)) -> Options {
        let mut options = Options::default();
        change(&mut options);
        options
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Rules {
    #[default]
    #[value(skip)]
    Default,
    /// The six classic keys, and a grid of 0 1 N S E W
    #[value(name = "plain")]
    Strict,
    /// Also the bonus symbols, and the extended keys
    #[value(name = "bonus")]
    StrictBonus,
}

impl Rules {
    pub(crate) fn is_strict(self) -> bool {
        self != Rules::Default
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum UnknownAs {
    Floor,
    Wall,
}

/// The flags of every program that loads a map.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct MapFlags {
    /// Take this folder for the map's project: look here first, and open nothing outside it
    #[arg(long, value_name = "DIR", value_parser = folder, value_hint = clap::ValueHint::DirPath)]
    root: Option<PathBuf>,
    /// What to take a grid symbol for, if the map does not declare it
    #[arg(long, value_name = "CELL")]
    unknown_as: Option<UnknownAs>,
    /// Apply the strict rules: one spawn, no unreachable floor, nothing missing or unknown
    #[arg(long, value_name = "ALPHABET", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "plain")]
    strict: Option<Rules>,
}

impl MapFlags {
    pub fn options(&self) -> Options {
        Options {
            rules: self.strict.unwrap_or_default(),
            root: self.root.clone(),
            unknown_as: self.unknown_as,
            ..Options::default()
        }
    }
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}
