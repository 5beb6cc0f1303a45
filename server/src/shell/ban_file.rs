//! Keeps the list of bans between runs.

use crate::Ban;
use cub3d_protocol::limits::MAX_NAME_CHARS;
use cub3d_protocol::plain_text;
use cub3d_transport::storage::{self, IfPresent, StorageError};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub struct BanFile(PathBuf);

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Content {
    /// Each key, with the name that it played under.
    #[serde(default)]
    bans: BTreeMap<String, String>,
}

impl BanFile {
    pub fn at(path: PathBuf) -> BanFile {
        BanFile(path)
    }

    pub fn load(&self) -> Result<Vec<Ban>, StorageError> {
        let Content { bans } = storage::read(&self.0)?.unwrap_or_default();
        let parse = |(key, name): (String, String)| match cub3d_transport::parse_fingerprint(&key) {
            Ok(key) => Ok(Ban { key, name: plain_text(&name, MAX_NAME_CHARS) }),
            Err(cause) => {
                let cause = format!("{key:?}: {cause}");
                Err(StorageError::Unreadable { path: self.0.clone(), cause })
            }
        };
        bans.into_iter().map(parse).collect()
    }

    pub fn save(&self, bans: Vec<Ban>) -> Result<(), StorageError> {
        // A file that has become unreadable may be somebody's unfinished edit.
        self.load()?;
        let bans = bans.into_iter().map(|ban| (ban.key.to_string(), ban.name)).collect();
        storage::write(&self.0, &Content { bans }, IfPresent::Replace)
    }
}
