//! TLS with no authorities. The handshake proves that each side holds the key that it shows;
//! whether that key is welcome is decided afterwards, before anything is sent.

use crate::web::{self, Certificates};
use cub3d_protocol::Hash;
use quinn::crypto::rustls::{HandshakeData, QuicClientConfig, QuicServerConfig};
use rcgen::{CertificateParams, KeyPair, PublicKeyData};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::server::{ClientHello, NoClientAuth, ParsedCertificate, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use rustls::{DigitallySignedStruct, DistinguishedName, Error, SignatureScheme};
use std::any::Any;
use std::sync::Arc;
use std::time::SystemTime;
use tokio::sync::watch;

/// Serves as both the application protocol's name and the server's. It never changes: versions
/// are compared later, where the player can be told about it.
pub(crate) const NAME: &str = "cub3d";

const FIXED: &str = "ring supports TLS 1.3 with the keys that we make";

pub fn client(identity: &Identity, protocol: &str) -> Arc<QuicClientConfig> {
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

/// With `browsers`, it speaks their protocol after its own.
pub fn server(
    identity: &Identity,
    protocols: &[&str],
    browsers: Option<watch::Receiver<Certificates>>,
) -> Arc<QuicServerConfig> {
    let (chain, key) = identity.credentials();
    let own = Arc::new(CertifiedKey::from_der(chain, key, &provider()).expect(FIXED));
    let protocols = protocols.iter().copied().chain(browsers.is_some().then_some(web::ALPN));
    server_with(AnyKey::new(), protocols.collect(), Showcase { own: Some(own), browsers })
}

/// It never shows the lasting key, which would give the join code away.
pub(crate) fn server_for_browsers(
    browsers: watch::Receiver<Certificates>,
) -> Arc<QuicServerConfig> {
    let showcase = Showcase { own: None, browsers: Some(browsers) };
    server_with(Arc::new(NoClientAuth), vec![web::ALPN], showcase)
}

fn server_with(
    verifier: Arc<dyn ClientCertVerifier>,
    protocols: Vec<&str>,
    showcase: Showcase,
) -> Arc<QuicServerConfig> {
    let mut config = rustls::ServerConfig::builder_with_provider(provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .expect(FIXED)
        .with_client_cert_verifier(verifier)
        .with_cert_resolver(Arc::new(showcase));
    config.alpn_protocols = protocols.into_iter().map(Vec::from).collect();
    config.send_tls13_tickets = 0;
    Arc::new(config.try_into().expect(FIXED))
}

/// Picks the certificate that a client is shown.
#[derive(Debug)]
struct Showcase {
    own: Option<Arc<CertifiedKey>>,
    browsers: Option<watch::Receiver<Certificates>>,
}

impl ResolvesServerCert for Showcase {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        match &self.browsers {
            Some(certificates) if hello.alpn()?.any(|name| name == web::ALPN.as_bytes()) => {
                certificates.borrow().shown_at(SystemTime::now())
            }
            _ => self.own.clone(),
        }
    }
}

pub fn provider() -> Arc<CryptoProvider> {
    #[allow(deprecated, reason = "ring needs only a C compiler, and this is its provider")]
    Arc::new(rustls::crypto::ring::default_provider())
}

/// Whether the handshake settled on this application protocol.
pub(crate) fn speaks(connection: &quinn::Connection, protocol: &str) -> bool {
    connection.handshake_data().is_some_and(|data| settled_on(data, protocol))
}

pub(crate) fn settled_on(handshake_data: Box<dyn Any>, protocol: &str) -> bool {
    let data = handshake_data.downcast::<HandshakeData>();
    data.is_ok_and(|data| data.protocol.as_deref() == Some(protocol.as_bytes()))
}

/// The fingerprint of the key that the other side proved.
pub(crate) fn peer_fingerprint(connection: &quinn::Connection) -> Option<Hash> {
    let certificates = connection.peer_identity()?.downcast::<Vec<CertificateDer>>().ok()?;
    let certificate = ParsedCertificate::try_from(certificates.first()?).ok()?;
    Some(Hash::of(&certificate.subject_public_key_info()))
}

#[derive(Debug)]
struct AnyKey(Arc<CryptoProvider>, [DistinguishedName; 1]);

impl AnyKey {
    fn new() -> Arc<AnyKey> {
        // The issuer that is asked for is `CN=cub3d`. Our own clients pay no heed to it, and it
        // keeps a browser from offering its user's personal certificates.
        let nobody = b"\x31\x0e\x30\x0c\x06\x03\x55\x04\x03\x0c\x05cub3d";
        Arc::new(AnyKey(provider(), [DistinguishedName::in_sequence(nobody)]))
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
        &self.1
    }

    /// A browser shows none. Whoever proves no key, here or later, is not let in.
    fn client_auth_mandatory(&self) -> bool {
        false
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
