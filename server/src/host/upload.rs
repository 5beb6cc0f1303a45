//! Sends a level and its files, no faster than the client takes them or the server can spare.

use super::Host;
use super::guest::Stay;
use crate::Blueprint;
use cub3d_protocol::level::FileId;
use cub3d_protocol::limits::CHUNK_BYTES;
use cub3d_protocol::{Malformed, ServerMessage, Wanted};
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

/// A client that stops reading has no more than this many chunks waiting for it.
const MAX_CHUNKS_OUT: u32 = 32;
/// In a tick, for one client and for all: 3.9 and 15.7 MB a second.
const MAX_BYTES_EACH: usize = 4 * CHUNK_BYTES;
const MAX_BYTES_IN_ALL: usize = 16 * CHUNK_BYTES;

#[derive(Default)]
pub struct Upload {
    /// None stands for the level.
    asked: HashSet<Option<FileId>>,
    queue: VecDeque<Arc<[u8]>>,
    /// Of the first in the queue.
    bytes_sent: usize,
}

impl Upload {
    pub fn request(&mut self, wanted: Wanted, blueprint: &Blueprint) -> Result<(), Malformed> {
        let files = match wanted {
            Wanted::Level => vec![None],
            Wanted::Files(files) => files.into_iter().map(Some).collect(),
        };
        for file in files {
            let bytes = match file {
                None => Some(&blueprint.encoded_level),
                Some(FileId(index)) => blueprint.map.files.get(usize::from(index)),
            };
            self.queue
                .push_back(bytes.ok_or(Malformed("it asks for a file outside the level"))?.clone());
            if !self.asked.insert(file) {
                return Err(Malformed("it asks for a file twice"));
            }
        }
        Ok(())
    }

    fn next_chunk(&mut self) -> Option<Vec<u8>> {
        let rest = &self.queue.front()?[self.bytes_sent..];
        let chunk = rest[..rest.len().min(CHUNK_BYTES)].to_vec();
        self.bytes_sent += chunk.len();
        if chunk.len() == rest.len() {
            self.queue.pop_front();
            self.bytes_sent = 0;
        }
        Some(chunk)
    }
}

impl Host {
    pub(super) fn upload(&mut self) {
        let arriving =
            self.guests.iter_mut().filter(|(_, guest)| matches!(guest.stay, Stay::Arriving(_)));
        let mut arriving: Vec<_> = arriving.collect();
        // They take turns at being first.
        let first = self.now.0 as usize % arriving.len().max(1);
        arriving.rotate_left(first);
        let mut sent_in_all = 0;
        for (&peer, guest) in arriving {
            let limit = MAX_BYTES_IN_ALL.min(sent_in_all + MAX_BYTES_EACH);
            while sent_in_all < limit
                && guest.chunks_out < MAX_CHUNKS_OUT
                && let Stay::Arriving(upload) = &mut guest.stay
                && let Some(chunk) = upload.next_chunk()
            {
                sent_in_all += chunk.len();
                guest.chunks_out += 1;
                self.post.tell(peer, &ServerMessage::Chunk(chunk));
            }
        }
    }
}
