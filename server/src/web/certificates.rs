//! Keeps the certificates that browsers are shown on disk, and made ahead of their terms.

use cub3d_cli::{StorageError, storage};
use cub3d_transport::{Certificates, StoredCertificates};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use tokio::sync::watch;

const RENEWAL_INTERVAL: Duration = Duration::from_hours(1);

/// Call this inside a tokio runtime.
pub fn keep_renewed(file: Option<PathBuf>) -> Result<watch::Receiver<Certificates>, StorageError> {
    let mut in_memory = StoredCertificates::default();
    let mut renew = move || {
        let renew = |stored: &mut StoredCertificates| stored.renew(SystemTime::now());
        match &file {
            Some(file) => storage::update(file, renew),
            None => Ok(renew(&mut in_memory).expect("nobody else writes to these")),
        }
    };
    let (renewed, certificates) = watch::channel(renew()?);
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(RENEWAL_INTERVAL).await;
            // The game must not wait for the disk, or for another server's lock on the file.
            let Ok(done) = tokio::task::spawn_blocking(move || (renew(), renew)).await else {
                return;
            };
            renew = done.1;
            match done.0 {
                Ok(certificates) => _ = renewed.send_replace(certificates),
                Err(error) => tracing::warn!("links will run out within weeks: {error}"),
            }
        }
    });
    Ok(certificates)
}
