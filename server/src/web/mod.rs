//! Playing in a browser: the flags, the site that is served, and the certificates that links name.

mod certificates;
mod http;
mod https;
mod site;

pub(crate) use http::SiteThread;
pub use site::find_site;

use cub3d_cli::StorageError;
use cub3d_transport::{Browsers, Page, PageUrl, parse_listen_address};
use site::Site;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use tokio_rustls::TlsAcceptor;

/// How a link is offered. With none of these, there is one if the meeting point serves a page.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct WebFlags {
    /// Serve the page that browsers play on at this TCP address or port, and print its link
    #[arg(long, value_name = "ADDR", value_parser = parse_listen_address)]
    pub web: Option<SocketAddr>,
    /// The site to serve [default: beside the program, or target/web]
    #[arg(long, value_name = "DIR")]
    pub web_root: Option<PathBuf>,
    /// Where players get the page: any static host that has the site, or your name for --web
    #[arg(long, value_name = "URL")]
    pub web_url: Option<PageUrl>,
    /// The certificate chain for --web, as PEM; it is read again when it changes [default: self-signed]
    #[arg(long, value_name = "FILE")]
    pub tls_cert: Option<PathBuf>,
    /// That certificate's private key, as PEM
    #[arg(long, value_name = "FILE")]
    pub tls_key: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum WebError {
    #[error("there is no site {0}; run packaging/build-web, or name its folder with --web-root")]
    NoSite(String),
    #[error("--web-root, --tls-cert and --tls-key are for serving the page; say where with --web")]
    NotServing,
    #[error("--tls-cert and --tls-key go together; give both")]
    HalfAPair,
    #[error("cannot use {}: {}", .0.display(), .1)]
    Tls(PathBuf, String),
    #[error("cannot serve the page on TCP {0}: {1}; pick another address with --web")]
    Listen(SocketAddr, io::Error),
    #[error(transparent)]
    Certificates(#[from] StorageError),
}

impl WebFlags {
    /// Judges the flags and the files that they name, and opens no port.
    pub(crate) fn check(&self) -> Result<(), WebError> {
        let WebFlags { web, web_root, tls_cert, tls_key, .. } = self.clone();
        if web.is_none() && (web_root.is_some() || tls_cert.is_some() || tls_key.is_some()) {
            return Err(WebError::NotServing);
        } else if tls_cert.is_some() != tls_key.is_some() {
            return Err(WebError::HalfAPair);
        }
        web.map(|_| find_site(web_root.as_deref())).transpose()?;
        tls_cert.zip(tls_key).map_or(Ok(()), |(chain, key)| https::from_files(chain, key).map(drop))
    }
}

/// All that can fail has been done, but nothing is served yet.
pub(crate) struct Web {
    pub browsers: Browsers,
    site: Option<(Site, TcpListener, Option<TlsAcceptor>)>,
}

impl Web {
    /// None if no link can come of it. Call this inside a tokio runtime. With no file for the
    /// certificates, links last until the server stops.
    pub fn open(
        flags: &WebFlags,
        has_meeting_point: bool,
        certificate_file: Option<PathBuf>,
    ) -> Result<Option<Web>, WebError> {
        let WebFlags { web, web_root, web_url, tls_cert, tls_key } = flags.clone();
        flags.check()?;
        if web.is_none() && web_url.is_none() && !has_meeting_point {
            return Ok(None);
        }
        let certificates = certificates::keep_renewed(certificate_file)?;
        let (mut page, mut site) = (web_url.map(Page::At), None);
        if let Some(address) = web {
            let root = find_site(web_root.as_deref())?;
            let tls = match tls_cert.zip(tls_key) {
                Some((chain, key)) => Some(https::from_files(chain, key)?),
                None if address.ip().to_canonical().is_loopback() => None,
                None => Some(https::self_signed(certificates.clone())),
            };
            let failed = |error| WebError::Listen(address, error);
            let listener = http::bind(address).map_err(failed)?;
            let port = listener.local_addr().map_err(failed)?.port();
            page.get_or_insert(Page::Here { port, is_https: tls.is_some() });
            site = Some((Site { root, certificates: certificates.clone() }, listener, tls));
        }
        let is_direct = site.is_some() || !has_meeting_point;
        Ok(Some(Web { browsers: Browsers { certificates, page, is_direct }, site }))
    }

    /// Serves the site, if there is one, and has its page dial `game`.
    pub fn serve(self, game: SocketAddr) -> io::Result<Option<SiteThread>> {
        self.site
            .map(|(site, listener, tls)| SiteThread::start(site, game, listener, tls))
            .transpose()
    }
}
