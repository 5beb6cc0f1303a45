//! Trust on first use, as in SSH: a server's key is remembered, and a changed one is refused.

use crate::ServerAddress;
use crate::storage::{self, IfPresent};
use cub3d_protocol::Hash;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct KnownServers {
    path: PathBuf,
}

#[derive(Default, Serialize, Deserialize)]
struct KnownServersFile {
    #[serde(default)]
    servers: BTreeMap<String, String>,
}

impl KnownServers {
    pub fn at(path: PathBuf) -> KnownServers {
        KnownServers { path }
    }

    /// Remembers a new server, or one that an invitation vouches for. For a known one with
    /// another key, says what to do.
    pub fn admit(&self, address: &ServerAddress, key: Hash) -> Result<(), String> {
        let file = storage::read(&self.path).map_err(|error| error.to_string())?;
        let mut file: KnownServersFile = file.unwrap_or_default();
        match file.servers.insert(address.to_string(), key.to_string()) {
            Some(known) if known.parse() == Ok(key) => Ok(()),
            Some(_) if address.fingerprint() != Some(key) => Err(format!(
                "the key of {address} has changed, so this may be an impostor. If its host says \
                 that the server is new, use a new invitation, or delete the line for {address} in {}",
                self.path.display()
            )),
            _ => storage::write(&self.path, &file, IfPresent::Replace).map_err(|e| e.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_key_is_refused_with_the_remedy() {
        let folder = tempfile::tempdir().unwrap();
        let known = KnownServers::at(folder.path().join("known.toml"));
        let (home, other) = ("example.org".parse().unwrap(), "example.org:1".parse().unwrap());
        assert_eq!(known.admit(&home, Hash::of(b"first")), Ok(()));
        assert_eq!(known.admit(&other, Hash::of(b"second")), Ok(()));
        let refusal = known.admit(&home, Hash::of(b"second")).unwrap_err();
        assert!(refusal.contains("delete the line for example.org:4242"), "{refusal}");
        assert_eq!(known.admit(&home, Hash::of(b"first")), Ok(()));
    }

    #[test]
    fn a_damaged_file_is_reported_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("known.toml");
        std::fs::write(&path, "not a table").unwrap();
        let refusal = KnownServers::at(path.clone()).admit(&"a".parse().unwrap(), Hash::of(b""));
        assert!(refusal.unwrap_err().contains("cannot read"));
        assert_eq!(std::fs::read_to_string(path).unwrap(), "not a table");
    }
}
