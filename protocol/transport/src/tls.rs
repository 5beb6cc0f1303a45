//! TLS with no authorities. The handshake proves that each side holds the key that it shows;
//! whether that key is welcome is decided afterwards, before anything is sent.

use cub3d_protocol::Hash;
use quinn::crypto::rustls::{HandshakeData, QuicClientConfig, QuicServerConfig};
use rcgen::{CertificateParams, KeyPair, PublicKeyData};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::{DigitallySignedStruct, DistinguishedName, Error, SignatureScheme};
use std::sync::Arc;

/// Serves as both the application protocol's name and the server's. It never changes: versions
/// are compared later, where the player can be told about it.
pub(crate) const NAME: &str = "cub3d";

const FIXED: &str = "ring supports TLS 1.3 with the keys that we make";

pub(crate) fn client(identity: &Identity, protocol: &str) -> Arc<QuicClientConfig> {
    let (verifier, (certificates, key)) = (AnyKey::new(), identity.credentials());
    let mut config = rustls::ClientConfig::builder_with_provider(verifier.0.clone())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect(FIXED)
        .dangerous()
        .with_custom_certificate_verifier(verifier)
        .with_client_auth_cert(certificates, key)
        .expect(FIXED);
    config.alpn_protocols = vec![protocol.into()];
    Arc::new(config.try_into().expect(FIXED))
}

pub(crate) fn server(identity: &Identity, protocols: &[&str]) -> Arc<QuicServerConfig> {
    let (verifier, (certificates, key)) = (AnyKey::new(), identity.credentials());
    let mut config = rustls::ServerConfig::builder_with_provider(verifier.0.clone())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect(FIXED)
        .with_client_cert_verifier(verifier)
        .with_single_cert(certificates, key)
        .expect(FIXED);
    config.alpn_protocols = protocols.iter().map(|&name| name.into()).collect();
    config.send_tls13_tickets = 0;
    Arc::new(config.try_into().expect(FIXED))
}

/// Whether the handshake settled on this application protocol.
pub(crate) fn speaks(connection: &quinn::Connection, protocol: &str) -> bool {
    let data = connection.handshake_data().and_then(|it| it.downcast::<HandshakeData>().ok());
    data.is_some_and(|data| data.protocol.as_deref() == Some(protocol.as_bytes()))
}

/// The fingerprint of the key that the other side proved.
pub(crate) fn peer_fingerprint(connection: &quinn::Connection) -> Option<Hash> {
    let certificates = connection.peer_identity()?.downcast::<Vec<CertificateDer>>().ok()?;
    let certificate = ParsedCertificate::try_from(certificates.first()?).ok()?;
    Some(Hash::of(&certificate.subject_public_key_info()))
}

#[derive(Debug)]
struct AnyKey(Arc<CryptoProvider>);

impl AnyKey {
    fn new() -> Arc<AnyKey> {
        #[allow(deprecated, reason = "ring needs only a C compiler, and this is its provider")]
        Arc::new(AnyKey(Arc::new(rustls::crypto::ring::default_provider())))
    }
}

/// The methods that rustls's two verifier traits have in common.
macro_rules! verify_signatures {
    () => {
        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            certificate: &CertificateDer,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            let algorithms = &self.0.signature_verification_algorithms;
            rustls::crypto::verify_tls13_signature(message, certificate, signature, algorithms)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            self.0.signature_verification_algorithms.supported_schemes()
        }
    };
}

impl ServerCertVerifier for AnyKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    verify_signatures!();
}

impl ClientCertVerifier for AnyKey {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }

    verify_signatures!();
}

/// A key that a server or a player makes for itself. Its holder is known by its fingerprint.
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
