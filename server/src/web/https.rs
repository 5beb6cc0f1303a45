//! The certificate that the page is served with. The game's own connection never uses the host's.

use super::WebError;
use cub3d_cli::storage::read_text;
use cub3d_transport::{Certificates, tls_provider};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::{ClientHello, ResolvesServerCert};
use tokio_rustls::rustls::sign::CertifiedKey;
use tokio_rustls::rustls::{ServerConfig, version};

const MAX_PEM_MIB: u64 = 1;

pub fn self_signed(certificates: watch::Receiver<Certificates>) -> TlsAcceptor {
    acceptor(SelfSigned(certificates))
}

pub fn from_files(chain: PathBuf, key: PathBuf) -> Result<TlsAcceptor, WebError> {
    let paths = [chain, key];
    let loaded = Mutex::new((stamps(&paths), load(&paths)?));
    Ok(acceptor(Files { paths, loaded }))
}

fn acceptor(resolver: impl ResolvesServerCert + 'static) -> TlsAcceptor {
    let config = ServerConfig::builder_with_provider(tls_provider())
        .with_protocol_versions(&[&version::TLS13])
        .expect("ring supports TLS 1.3")
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(resolver));
    Arc::new(config).into()
}

#[derive(Debug)]
struct SelfSigned(watch::Receiver<Certificates>);

impl ResolvesServerCert for SelfSigned {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        self.0.borrow().shown_at(SystemTime::now())
    }
}

type Stamps = [Option<(SystemTime, u64)>; 2];

/// The chain's and the key's.
#[derive(Debug)]
struct Files {
    paths: [PathBuf; 2],
    loaded: Mutex<(Stamps, Arc<CertifiedKey>)>,
}

impl ResolvesServerCert for Files {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        let (seen, certificate) = &mut *self.loaded.lock().ok()?;
        let now = stamps(&self.paths);
        if std::mem::replace(seen, now) != now {
            // A renewal writes one file and then the other, and in between they do not match.
            match load(&self.paths) {
                Ok(renewed) => *certificate = renewed,
                Err(error) => tracing::warn!("the old certificate stays for now: {error}"),
            }
        }
        Some(certificate.clone())
    }
}

fn stamps(paths: &[PathBuf; 2]) -> Stamps {
    paths.each_ref().map(|path| {
        let file = path.metadata().ok()?;
        Some((file.modified().ok()?, file.len()))
    })
}

fn load([chain_file, key_file]: &[PathBuf; 2]) -> Result<Arc<CertifiedKey>, WebError> {
    let fault = |path: &Path, cause: &str| WebError::Tls(path.into(), cause.into());
    let read = |path| read_text(path, MAX_PEM_MIB).map_err(|it| fault(path, &it.to_string()));
    let chain: Result<Vec<_>, _> =
        CertificateDer::pem_slice_iter(read(chain_file)?.as_bytes()).collect();
    let chain = chain.ok().filter(|chain| !chain.is_empty());
    let chain = chain.ok_or_else(|| fault(chain_file, "it holds no certificate in PEM"))?;
    let key = PrivateKeyDer::from_pem_slice(read(key_file)?.as_bytes())
        .map_err(|_| fault(key_file, "it holds no unencrypted private key in PEM"))?;
    CertifiedKey::from_der(chain, key, &tls_provider()).map(Arc::new).map_err(|error| {
        fault(key_file, &format!("it is no key for {} ({error})", chain_file.display()))
    })
}
