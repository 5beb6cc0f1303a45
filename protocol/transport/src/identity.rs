//! A key that a server or a player makes for itself. Its holder is known by its fingerprint.

use crate::storage::{self, StorageError};
use cub3d_protocol::Hash;
use rcgen::{CertificateParams, KeyPair, PublicKeyData};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone)]
pub struct Identity(Arc<KeyPair>);

#[derive(Default, Serialize, Deserialize)]
struct IdentityFile {
    private_key: String,
}

impl Identity {
    pub fn throwaway() -> Identity {
        let key = KeyPair::generate_for(&rcgen::PKCS_ED25519);
        Identity(Arc::new(key.expect("the system has a source of randomness")))
    }

    pub fn load_or_create(path: &Path) -> Result<Identity, StorageError> {
        if !path.exists() {
            // If two programs start together, both read back the key of whichever came first.
            storage::update(path, |file: &mut IdentityFile| {
                if file.private_key.is_empty() {
                    file.private_key = Identity::throwaway().0.serialize_pem();
                }
                Ok(())
            })?;
        }
        let file: Option<IdentityFile> = storage::read(path)?;
        let key = file.and_then(|file| KeyPair::from_pem(&file.private_key).ok());
        let cause = "it holds no private key".to_owned();
        let key = key.ok_or(StorageError::Unreadable { path: path.to_owned(), cause })?;
        Ok(Identity(Arc::new(key)))
    }

    /// The hash of the public key.
    pub fn fingerprint(&self) -> Hash {
        Hash::of(&self.0.subject_public_key_info())
    }

    /// TLS wants the key wrapped in a certificate, of which nothing else is ever read.
    pub(crate) fn credentials(&self) -> (Vec<CertificateDer<'static>>, PrivateKeyDer<'static>) {
        let certificate = CertificateParams::default().self_signed(&*self.0);
        let certificate = certificate.expect("a key can sign an empty certificate");
        (vec![certificate.into()], PrivateKeyDer::Pkcs8(self.0.serialize_der().into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    fn fingerprint(path: &Path) -> Result<Hash, String> {
        Identity::load_or_create(path).map(|it| it.fingerprint()).map_err(|e| e.to_string())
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
