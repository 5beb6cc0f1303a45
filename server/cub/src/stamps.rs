//! Notices that a map's files have changed, by asking the file system now and then.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How some files stood at one moment. A file that appears or vanishes counts as a change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamps(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl Stamps {
    pub fn of(paths: &[PathBuf]) -> Stamps {
        Stamps(paths.iter().map(|path| (path.clone(), stamp(path))).collect())
    }

    /// The same files as they stand now.
    pub fn renewed(&self) -> Stamps {
        Stamps(self.0.iter().map(|(path, _)| (path.clone(), stamp(path))).collect())
    }

    pub fn are_stale(&self) -> bool {
        self.0.iter().any(|(path, then)| stamp(path) != *then)
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
