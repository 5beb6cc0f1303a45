//! Stored keys: a program's own, and those of the servers that it has met.

use crate::storage::{self, StorageError};
use cub3d_protocol::Hash;
use cub3d_transport::{Identity, ServerAddress, Trust};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default, Serialize, Deserialize)]
struct IdentityFile {
    private_key: String,
}

pub fn load_or_create_identity(path: &Path) -> Result<Identity, StorageError> {
    if !path.exists() {
        // If two programs start together, both read back the key of whichever came first.
        storage::update(path, |file: &mut IdentityFile| {
            if file.private_key.is_empty() {
                file.private_key = Identity::throwaway().to_pem();
            }
            Ok(())
        })?;
    }
    let file: Option<IdentityFile> = storage::read(path)?;
    let key = file.and_then(|file| Identity::from_pem(&file.private_key));
    let cause = "it holds no private key".to_owned();
    key.ok_or(StorageError::Unreadable { path: path.to_owned(), cause })
}

/// Trust on first use, as in SSH: a server's key is remembered, and a changed one is refused.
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

    pub fn trust(self) -> Trust {
        Trust::FirstUse(Arc::new(move |address, key| self.admit(address, key)))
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
    use std::fs;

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

    #[test]
    fn an_invitation_replaces_the_remembered_key_with_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let known = KnownServers::at(folder.path().join("known.toml"));
        let (old, new) = (Hash::of(b"old"), Hash::of(b"new"));
        let (plain, invited) = ("home".parse().unwrap(), format!("home#{new}").parse().unwrap());
        assert_eq!(known.admit(&plain, old), Ok(()));
        assert!(known.admit(&plain, new).unwrap_err().contains("has changed"));
        assert_eq!(known.admit(&invited, new), Ok(()));
        assert_eq!(known.admit(&plain, new), Ok(()));
        assert!(known.admit(&plain, old).is_err());
    }

    fn fingerprint(path: &Path) -> Result<Hash, String> {
        load_or_create_identity(path).map(|it| it.fingerprint()).map_err(|e| e.to_string())
    }

    #[test]
    fn the_first_use_makes_a_key_that_lasts() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/identity.toml");
        let first = fingerprint(&path).unwrap();
        assert_eq!(fingerprint(&path), Ok(first));
        assert_ne!(fingerprint(&folder.path().join("other.toml")).unwrap(), first);

        let text = fs::read_to_string(&path).unwrap();
        assert!(text.starts_with("version = 1\n"));
        fs::write(&path, format!("\u{FEFF}{}", text.replace('\n', "\r\n"))).unwrap();
        assert_eq!(fingerprint(&path), Ok(first));
    }

    #[test]
    fn programs_that_start_together_get_the_same_key() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("identity.toml");
        let keys = std::thread::scope(|scope| {
            [(); 8].map(|()| scope.spawn(|| fingerprint(&path))).map(|it| it.join().unwrap())
        });
        assert!(keys.iter().all(|key| key.is_ok() && *key == fingerprint(&path)), "{keys:?}");
    }

    #[cfg(unix)]
    #[test]
    fn only_its_owner_can_read_the_file() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("identity.toml");
        fingerprint(&path).unwrap();
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_file_that_cannot_be_read_is_reported_unquoted_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("identity.toml");
        for (text, cause) in [
            ("", "missing field `private_key`"),
            ("version = 1\nprivate_key = \"SECRET", "line 2"),
            ("version = 1\nprivate_key = \"SECRET\"", "holds no private key"),
            ("version = 2\nkeys = []", "version 2, from a newer cub3d"),
        ] {
            fs::write(&path, text).unwrap();
            let report = fingerprint(&path).unwrap_err();
            assert!(report.contains(cause) && !report.contains("SECRET"), "{report}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
