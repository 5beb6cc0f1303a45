//! A key that a server or a player makes for itself. Its holder is known by its fingerprint.

use crate::storage::{self, IfPresent, StorageError};
use cub3d_protocol::Hash;
use rcgen::{CertificateParams, KeyPair, PublicKeyData};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone)]
pub struct Identity(Arc<KeyPair>);

#[derive(Serialize, Deserialize)]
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
            let private_key = Identity::throwaway().0.serialize_pem();
            storage::write(path, &IdentityFile { private_key }, IfPresent::Keep)?;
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
