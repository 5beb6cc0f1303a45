//! Trust on first use, as in SSH: a server's key is remembered, and a changed one is refused.

use crate::ServerAddress;
use crate::storage;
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
        let name = address.to_string();
        let is_theirs = |known: &String| known.parse() == Ok(key);
        // Looked at first, so that a known server needs no folder that can be written.
        let file = storage::read::<KnownServersFile>(&self.path).map_err(|it| it.to_string())?;
        if file.is_some_and(|file| file.servers.get(&name).is_some_and(is_theirs)) {
            return Ok(());
        }
        let admitted = storage::update(&self.path, |file: &mut KnownServersFile| {
            let known = file.servers.entry(name).or_insert(key.to_string());
            if address.fingerprint() == Some(key) {
                *known = key.to_string();
            }
            Ok(is_theirs(known))
        });
        admitted.map_err(|error| error.to_string())?.then_some(()).ok_or(format!(
            "the key of {address} has changed, so this may be an impostor. If its host says \
             that the server is new, use a new invitation, or delete the line for {address} in {}",
            self.path.display()
        ))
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
    fn servers_met_at_once_are_all_remembered_beside_the_users_comments() {
        let folder = tempfile::tempdir().unwrap();
        let known = &KnownServers::at(folder.path().join("known.toml"));
        std::fs::write(&known.path, "# Mine\nversion = 1\n").unwrap();
        let addresses = ["a", "b", "c", "d", "e", "f"].map(|name| name.parse().unwrap());
        std::thread::scope(|scope| {
            for address in &addresses {
                scope.spawn(move || known.admit(address, Hash::of(b"first")).unwrap());
            }
        });
        assert!(addresses.iter().all(|it| known.admit(it, Hash::of(b"second")).is_err()));
        assert!(std::fs::read_to_string(&known.path).unwrap().starts_with("# Mine\n"));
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
