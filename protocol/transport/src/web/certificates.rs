//! The certificates that browsers are shown. A browser takes one by its hash only if it is P-256
//! and valid for under 14 days, so each serves for one *term*. They are made ahead and stored, so
//! that a link can name the next one too, and outlasts a restart.

use crate::tls;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use cub3d_protocol::Hash;
use rcgen::{CertificateParams, DnType, KeyPair};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Terms are counted from the Unix epoch, so servers that share a folder agree on them.
const TERM: Duration = Duration::from_hours(12 * 24);
/// A certificate is valid for this long on each side of its term, since a player's clock may be wrong.
const MARGIN: Duration = Duration::from_hours(23);
const _: () = assert!(TERM.as_secs() + 2 * MARGIN.as_secs() < 14 * 24 * 3_600);
/// A link names this term's certificate and the next.
const TERMS_IN_A_LINK: u32 = 2;

/// Each term's certificate and private key, as PEM.
#[derive(Default, Serialize, Deserialize)]
pub struct StoredCertificates {
    #[serde(default)]
    terms: BTreeMap<String, String>,
}

/// By term. There is always at least one.
#[derive(Clone, Debug)]
pub struct Certificates(BTreeMap<u32, (Hash, Arc<CertifiedKey>)>);

/// What follows a link's `#`.
#[derive(Clone, Debug)]
pub struct Fragment {
    server: String,
    hashes: Vec<Hash>,
    pub until: SystemTime,
}

fn term_at(time: SystemTime) -> u32 {
    (time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / TERM.as_secs()) as u32
}

impl StoredCertificates {
    /// Makes those that will soon be needed, and forgets those that no live link names.
    pub fn renew(&mut self, now: SystemTime) -> Result<Certificates, String> {
        let now = term_at(now);
        self.terms.retain(|term, _| term.parse().is_ok_and(|it: u32| it >= now.saturating_sub(1)));
        let wanted = now.saturating_sub(1)..=now + TERMS_IN_A_LINK;
        for term in now..=*wanted.end() {
            self.terms.entry(term.to_string()).or_insert_with(|| issue(term));
        }
        let stored = wanted.filter_map(|term| Some((term, self.terms.get(&term.to_string())?)));
        let parsed = stored.map(|(term, pem)| match parse(pem.as_bytes()) {
            Some(key) => Ok((term, (Hash::of(&key.cert[0]), Arc::new(key)))),
            None => Err(format!("{term} is not a certificate with its key")),
        });
        parsed.collect::<Result<_, _>>().map(Certificates)
    }
}

fn issue(term: u32) -> String {
    let key = KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256);
    let key = key.expect("the system has a source of randomness");
    let mut params = CertificateParams::new([tls::NAME.to_owned()]).expect("the name is ASCII");
    params.distinguished_name.push(DnType::CommonName, tls::NAME);
    let start = rcgen::date_time_ymd(1970, 1, 1) + TERM * term;
    (params.not_before, params.not_after) = (start - MARGIN, start + TERM + MARGIN);
    params.self_signed(&key).expect("a key can sign its certificate").pem() + &key.serialize_pem()
}

fn parse(pem: &[u8]) -> Option<CertifiedKey> {
    let chain = vec![CertificateDer::from_pem_slice(pem).ok()?];
    CertifiedKey::from_der(chain, PrivateKeyDer::from_pem_slice(pem).ok()?, &tls::provider()).ok()
}

impl Certificates {
    /// None if they have not been renewed for weeks.
    pub fn shown_at(&self, now: SystemTime) -> Option<Arc<CertifiedKey>> {
        self.0.get(&term_at(now)).map(|(_, key)| key.clone())
    }

    /// For a page that is to dial `server`, which is `HOST:PORT`.
    pub fn fragment(&self, server: impl ToString, now: SystemTime) -> Fragment {
        let now = term_at(now);
        let named = self.0.range(now..now + TERMS_IN_A_LINK);
        let hashes: Vec<_> = named.map(|(_, (hash, _))| *hash).collect();
        let until = UNIX_EPOCH + TERM * (now + hashes.len() as u32);
        Fragment { server: server.to_string(), hashes, until }
    }

    pub(crate) fn has(&self, hash: Hash) -> bool {
        self.0.values().any(|(own, _)| *own == hash)
    }
}

impl Fragment {
    /// A browser that comes through a meeting point must name the server's fingerprint too.
    pub fn with_fingerprint(mut self, fingerprint: Hash) -> Fragment {
        self.hashes.push(fingerprint);
        self
    }
}

impl fmt::Display for Fragment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let encode = |hash: &Hash| BASE64_URL_SAFE_NO_PAD.encode(<[u8; 32]>::from(*hash));
        let hashes = self.hashes.iter().map(encode).collect::<Vec<_>>().join(".");
        let until = self.until.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        write!(f, "server={}&cert={hashes}&until={until}", self.server)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_hours(1);

    #[test]
    fn a_link_works_until_it_says_and_that_is_12_to_24_days() {
        for (hours_into_term, hours_left) in [(0, 24 * 24), (12 * 24 - 1, 12 * 24 + 1)] {
            let (mut stored, start) = (StoredCertificates::default(), UNIX_EPOCH + TERM * 1_700);
            let mut now = start + HOUR * hours_into_term;
            let link = stored.renew(now).unwrap().fragment("a:1", now);
            assert_eq!(link.until, now + HOUR * hours_left);
            let mut works = |now| {
                let certificates = stored.renew(now).unwrap();
                let shown = Hash::of(&certificates.shown_at(now).unwrap().cert[0]);
                link.hashes.contains(&shown) && link.hashes.iter().all(|it| certificates.has(*it))
            };
            while now < link.until {
                assert!(works(now));
                now += HOUR;
            }
            assert!(!works(now));
            assert_eq!(stored.terms.len(), 4);
        }
    }

    #[test]
    fn a_clock_that_is_set_back_for_a_while_costs_no_link() {
        let (mut stored, now) = (StoredCertificates::default(), UNIX_EPOCH + TERM * 1_700);
        let mut link_at = |now| stored.renew(now).unwrap().fragment("a:1", now).to_string();
        let link = link_at(now);
        assert_ne!(link_at(UNIX_EPOCH), link);
        assert_eq!(link_at(now), link);
    }
}
