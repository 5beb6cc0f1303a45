//! A key that a server or a player makes for itself. Its holder is known by its fingerprint.

use cub3d_protocol::Hash;
use rcgen::{CertificateParams, KeyPair, PublicKeyData};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use std::sync::Arc;

#[derive(Clone)]
pub struct Identity(Arc<KeyPair>);

impl Identity {
    pub fn throwaway() -> Identity {
        let key = KeyPair::generate_for(&rcgen::PKCS_ED25519);
        Identity(Arc::new(key.expect("the system has a source of randomness")))
    }

    pub fn from_pem(text: &str) -> Option<Identity> {
        KeyPair::from_pem(text).ok().map(|key| Identity(Arc::new(key)))
    }

    /// The private key.
    pub fn to_pem(&self) -> String {
        self.0.serialize_pem()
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
