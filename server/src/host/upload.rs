//! Sends a level and its files, no faster than the client takes them or the server can spare.

use super::Host;
use super::guest::{Guest, Stay};
use crate::Blueprint;
use cub3d_protocol::level::FileId;
use cub3d_protocol::limits::CHUNK_BYTES;
use cub3d_protocol::{Malformed, ServerMessage, Wanted};
use cub3d_sim::TICKS_PER_SECOND;
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

/// A client may have this many chunks waiting for it, and as many as it took in the last second,
/// up to the most. So a fast one never waits for an answer, and a slow one gets no long backlog.
const LEAST_CHUNKS_OUT: f32 = 32.0;
const MOST_CHUNKS_OUT: f32 = 256.0;
/// In a tick, for all clients: 15.7 MB a second. It leaves the thread time for the game.
const MAX_BYTES_IN_ALL: usize = 16 * CHUNK_BYTES;

/// Chunks that have been sent and not yet taken, in this epoch or an earlier one.
#[derive(Default)]
pub struct ChunksOut {
    count: u32,
    lately_taken: f32,
}

impl ChunksOut {
    pub fn take_one(&mut self) -> Result<(), Malformed> {
        self.count = self.count.checked_sub(1).ok_or(Malformed("it comes out of turn"))?;
        self.lately_taken += 1.0;
        Ok(())
    }

    fn has_room(&self) -> bool {
        (self.count as f32) < (LEAST_CHUNKS_OUT + self.lately_taken).min(MOST_CHUNKS_OUT)
    }
}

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

    /// Small files share a chunk.
    fn next_chunk(&mut self) -> Option<Vec<u8>> {
        self.queue.front()?;
        let mut chunk = Vec::new();
        while let Some(file) = self.queue.front() {
            let (rest, room) = (&file[self.bytes_sent..], CHUNK_BYTES - chunk.len());
            chunk.extend(&rest[..rest.len().min(room)]);
            if rest.len() > room {
                self.bytes_sent += room;
                break;
            }
            self.queue.pop_front();
            self.bytes_sent = 0;
        }
        Some(chunk)
    }
}

impl Host {
    pub(super) fn upload(&mut self) {
        let mut arriving = VecDeque::new();
        for (&peer, Guest { stay, chunks_out, .. }) in &mut self.guests {
            chunks_out.lately_taken *= 1.0 - 1.0 / TICKS_PER_SECOND as f32;
            if let Stay::Arriving(upload) = stay {
                arriving.push_back((peer, upload, chunks_out));
            }
        }
        // They take turns, a chunk at a time, and at being first.
        arriving.rotate_left(self.now.0 as usize % arriving.len().max(1));
        let mut bytes = 0;
        while bytes < MAX_BYTES_IN_ALL
            && let Some((peer, upload, chunks_out)) = arriving.pop_front()
        {
            if chunks_out.has_room()
                && let Some(chunk) = upload.next_chunk()
            {
                bytes += chunk.len();
                chunks_out.count += 1;
                self.post.tell(peer, &ServerMessage::Chunk(chunk));
                arriving.push_back((peer, upload, chunks_out));
            }
        }
    }
}
