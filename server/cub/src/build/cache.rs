//! Remembers what a project's pictures and sounds came to. To decode and hash them is most of a
//! load, and an editor loads at each keystroke.

use super::assets::{AssetError, Frames};
use super::strip::Cut;
use cub3d_protocol::level::Medium;
use cub3d_protocol::limits::MAX_LEVEL_FILE_BYTES;
use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// Clones share what they remember. Make a new one when a picture or a sound changes.
#[derive(Clone, Default)]
pub struct AssetCache(Arc<Mutex<Remembered>>);

#[derive(Default)]
struct Remembered {
    /// By the path, whether a picture is wanted, and its cut.
    files: HashMap<(PathBuf, bool, Option<Cut>), Result<Frames, AssetError>>,
    /// Past what one level can use, all is forgotten.
    bytes: u64,
}

impl AssetCache {
    pub(super) fn get_or_read(
        &self,
        path: &Path,
        medium: Medium,
        cut: Option<&Cut>,
        read: impl FnOnce() -> Result<Frames, AssetError>,
    ) -> Result<Frames, AssetError> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (path.to_owned(), medium == Medium::Picture, cut.cloned());
        if let Some(outcome) = known.files.get(&key) {
            return outcome.clone();
        }
        let outcome = read();
        if known.bytes > MAX_LEVEL_FILE_BYTES {
            *known = Remembered::default();
        }
        // Whether there is room for a file depends on the rest of the map.
        if !matches!(outcome, Err(AssetError::OverLimit)) {
            let frames = outcome.iter().flat_map(|frames| &frames.list);
            known.bytes += frames.map(|frame| frame.bytes.len() as u64).sum::<u64>();
            known.files.insert(key, outcome.clone());
        }
        outcome
    }
}

impl fmt::Debug for AssetCache {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("AssetCache")
    }
}
