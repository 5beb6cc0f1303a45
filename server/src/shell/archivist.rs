//! An archive on a thread, so that a slow disk cannot hold up a tick.

use crate::{Archive, Footage};
use std::io;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread::JoinHandle;
use std::time::Duration;

/// While the disk is this many frames behind, further ones go unrecorded.
const MAX_WAITING_FRAMES: usize = 512;
/// With no frame for this long, what is waiting for its reel to fill is written.
const LULL: Duration = Duration::from_secs(2);

pub struct Archivist(Option<(SyncSender<Footage>, JoinHandle<()>)>);

impl Archivist {
    pub fn start(folder: &Path) -> io::Result<Archivist> {
        let mut archive = Archive::new(folder)?;
        let (inbox, arrivals) = mpsc::sync_channel(MAX_WAITING_FRAMES);
        let thread = std::thread::spawn(move || {
            loop {
                match arrivals.recv_timeout(LULL) {
                    Ok(footage) => archive.keep(footage),
                    Err(RecvTimeoutError::Timeout) => archive.flush(),
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Ok(Archivist(Some((inbox, thread))))
    }

    pub fn hand(&self, footage: Footage) {
        if let Some((inbox, _)) = &self.0 {
            _ = inbox.try_send(footage);
        }
    }
}

impl Drop for Archivist {
    fn drop(&mut self) {
        if let Some((inbox, thread)) = self.0.take() {
            drop(inbox);
            _ = thread.join();
        }
    }
}
