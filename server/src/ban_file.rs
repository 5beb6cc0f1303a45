//! Keeps the list of bans between runs.

use cub3d_cli::storage::{self, StorageError};
use cub3d_host::Ban;
use cub3d_protocol::limits::MAX_NAME_CHARS;
use cub3d_protocol::{Hash, plain_text};
use cub3d_transport::parse_fingerprint;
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

impl Content {
    fn list(&self) -> Result<Vec<Ban>, String> {
        let parse = |(key, name): (&String, &String)| {
            let key = parse_fingerprint(key).map_err(|cause| format!("{key:?}: {cause}"))?;
            Ok(Ban { key, name: plain_text(name, MAX_NAME_CHARS) })
        };
        self.bans.iter().map(parse).collect()
    }
}

impl BanFile {
    pub fn at(path: PathBuf) -> BanFile {
        BanFile(path)
    }

    pub fn load(&self) -> Result<Vec<Ban>, StorageError> {
        let bans = storage::read_with(&self.0, |text| storage::parse::<Content>(text)?.list())?;
        Ok(bans.unwrap_or_default())
    }

    /// Returns the whole list as it now is on disk. A key that is there already keeps its line.
    pub fn add(&self, ban: &Ban) -> Result<Vec<Ban>, StorageError> {
        storage::update(&self.0, |content: &mut Content| {
            if content.list()?.iter().all(|known| known.key != ban.key) {
                content.bans.insert(ban.key.to_string(), ban.name.clone());
            }
            content.list()
        })
    }

    /// Returns the whole list as it now is on disk.
    pub fn remove(&self, key: Hash) -> Result<Vec<Ban>, StorageError> {
        storage::update(&self.0, |content: &mut Content| {
            content.bans.retain(|written, _| parse_fingerprint(written) != Ok(key));
            content.list()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    fn ban(name: &str) -> Ban {
        Ban { key: Hash::of(name.as_bytes()), name: name.into() }
    }

    #[test]
    fn a_change_is_made_to_what_is_on_disk_and_keeps_the_comments() {
        let folder = tempfile::tempdir().unwrap();
        let file = BanFile::at(folder.path().join("bans.toml"));
        let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(ban);
        assert_eq!(file.add(&cy).unwrap(), std::slice::from_ref(&cy));

        let (head, shouted) =
            ("# Ours\nversion = 1\n\n[bans]\n", ada.key.to_string().to_uppercase());
        let bos = format!("{}   = 'Bo' # twice\n", bo.key);
        fs::write(&file.0, format!("{head}# May\n{shouted} = 'Ada'\n{bos}")).unwrap();
        assert_eq!([&ada, &cy].map(|ban| file.add(ban).unwrap().len()), [2, 3]);
        assert_eq!(file.remove(ada.key).unwrap(), file.load().unwrap());
        let text = || fs::read_to_string(&file.0).unwrap();
        assert_eq!(text(), format!("{head}# May\n{bos}{} = \"Cy\"\n", cy.key));
        assert_eq!([cy, bo].map(|ban| file.remove(ban.key).unwrap().len()), [1, 0]);
        assert_eq!(text(), format!("{head}# May\n"));
    }

    #[test]
    fn an_unfinished_edit_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = BanFile::at(folder.path().join("bans.toml"));
        fs::write(&file.0, "[bans]\nabc = 'Ada'").unwrap();
        assert!(file.add(&ban("Bo")).is_err() && file.remove(ban("Bo").key).is_err());
        assert_eq!(fs::read_to_string(&file.0).unwrap(), "[bans]\nabc = 'Ada'");
    }
}
