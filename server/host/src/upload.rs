//! Sends a level and its files, no faster than the client takes them or the server can spare.

use crate::maps::HostedMap;
use crate::outbox::{Outbox, PeerId};
use cub3d_protocol::level::FileId;
use cub3d_protocol::limits::CHUNK_BYTES;
use cub3d_protocol::{Malformed, ServerMessage, Wanted};
use cub3d_sim::{TICKS_PER_SECOND, Tick};
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

/// A client may have this many chunks waiting for it, and as many as it took in the last second,
/// up to the most. So a fast one never waits for an answer, and a slow one gets no long backlog.
const LEAST_CHUNKS_OUT: f32 = 32.0;
const MOST_CHUNKS_OUT: f32 = 256.0;
/// The most that all clients get in a tick: 15.7 MB a second, which leaves time for the game.
const MAX_BYTES_IN_ALL: usize = 16 * CHUNK_BYTES;

const OUT_OF_TURN: Malformed = Malformed("it comes out of turn");

#[derive(Default)]
pub struct Upload {
    /// The map on offer, until the client says that it is ready.
    map: Option<Arc<HostedMap>>,
    /// The files asked for so far. `None` stands for the level.
    asked: HashSet<Option<FileId>>,
    queue: VecDeque<Arc<[u8]>>,
    /// How much of the queue's first file has been sent.
    bytes_sent: usize,
    /// Chunks that have been sent and not yet taken, in this epoch or an earlier one.
    chunks_out: u32,
    lately_taken: f32,
}

impl Upload {
    pub fn offer(&mut self, map: Arc<HostedMap>) {
        let Upload { chunks_out, lately_taken, .. } = *self;
        *self = Upload { map: Some(map), chunks_out, lately_taken, ..Upload::default() };
    }

    pub fn request(&mut self, wanted: Wanted) -> Result<(), Malformed> {
        let map = self.map.as_ref().ok_or(OUT_OF_TURN)?;
        let files = match wanted {
            Wanted::Level => vec![None],
            Wanted::Files(files) => files.into_iter().map(Some).collect(),
        };
        for file in files {
            let bytes = match file {
                None => Some(&map.encoded_level),
                Some(FileId(index)) => map.map.files.get(usize::from(index)),
            };
            self.queue
                .push_back(bytes.ok_or(Malformed("it asks for a file outside the level"))?.clone());
            if !self.asked.insert(file) {
                return Err(Malformed("it asks for a file twice"));
            }
        }
        Ok(())
    }

    pub fn acknowledge(&mut self) -> Result<(), Malformed> {
        self.chunks_out = self.chunks_out.checked_sub(1).ok_or(OUT_OF_TURN)?;
        self.lately_taken += 1.0;
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), Malformed> {
        (self.asked, self.queue) = Default::default();
        self.map.take().map(drop).ok_or(OUT_OF_TURN)
    }

    /// Small files share a chunk.
    fn next_chunk(&mut self) -> Option<Vec<u8>> {
        let window = (LEAST_CHUNKS_OUT + self.lately_taken).min(MOST_CHUNKS_OUT);
        self.queue.front().filter(|_| (self.chunks_out as f32) < window)?;
        self.chunks_out += 1;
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

/// Sends one tick's chunks. Clients take turns, a chunk at a time, and at being first.
pub fn send<'a>(
    uploads: impl Iterator<Item = (PeerId, &'a mut Upload)>,
    now: Tick,
    outbox: &mut Outbox,
) {
    let mut waiting = VecDeque::new();
    for (peer, upload) in uploads {
        upload.lately_taken *= 1.0 - 1.0 / TICKS_PER_SECOND as f32;
        waiting.extend((!upload.queue.is_empty()).then_some((peer, upload)));
    }
    waiting.rotate_left(now.0 as usize % waiting.len().max(1));
    let mut bytes = 0;
    while bytes < MAX_BYTES_IN_ALL
        && let Some((peer, upload)) = waiting.pop_front()
    {
        if let Some(chunk) = upload.next_chunk() {
            bytes += chunk.len();
            outbox.tell(peer, &ServerMessage::Chunk(chunk));
            waiting.push_back((peer, upload));
        }
    }
}
