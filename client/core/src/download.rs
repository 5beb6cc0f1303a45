//! Gathers a level, then the files that it names, fetching only what the library lacks.

use crate::Library;
use crate::venue::Venue;
use cub3d_protocol::level::{FileId, Level};
use cub3d_protocol::{Hash, LevelOffer, Malformed, Wanted};
use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) struct Download {
    pub offer: LevelOffer,
    level: Option<Level>,
    files: Vec<Arc<[u8]>>,
    /// In the order that they will come.
    awaited: VecDeque<FileId>,
    arriving: Vec<u8>,
    pub done_bytes: u64,
    pub total_bytes: u64,
}

impl Download {
    /// Also returns what to ask the server for.
    pub fn start(
        offer: LevelOffer,
        library: &Library,
    ) -> Result<(Download, Option<Wanted>), Malformed> {
        library.make_room();
        let known = library.find(offer.hash);
        let mut download = Download {
            total_bytes: offer.size.into(),
            offer,
            level: None,
            files: Vec::new(),
            awaited: VecDeque::new(),
            arriving: Vec::new(),
            done_bytes: 0,
        };
        let wanted = match known {
            Some(bytes) => download.open_level(&bytes, library)?,
            None => Some(Wanted::Level),
        };
        Ok((download, wanted))
    }

    /// Returns what to ask the server for next. A chunk may hold many files.
    pub fn take(&mut self, chunk: &[u8], library: &Library) -> Result<Option<Wanted>, Malformed> {
        self.arriving.extend(chunk);
        self.done_bytes += chunk.len() as u64;
        let Some(level) = &self.level else {
            if self.arriving.len() < self.offer.size as usize {
                return Ok(None);
            }
            let bytes = std::mem::take(&mut self.arriving);
            keep(&bytes, self.offer.hash, library)?;
            return self.open_level(&bytes, library);
        };
        let mut rest = &self.arriving[..];
        while let Some(index) = self.awaited.front().map(|FileId(index)| usize::from(*index))
            && let Some(bytes) = rest.split_off(..level.files[index].size as usize)
        {
            keep(bytes, level.files[index].hash, library)?;
            self.files[index] = bytes.into();
            self.awaited.pop_front();
        }
        if self.awaited.is_empty() && !rest.is_empty() {
            return Err(Malformed("nothing was asked for"));
        }
        self.arriving.drain(..self.arriving.len() - rest.len());
        Ok(None)
    }

    /// Gives the venue once, when all is here.
    pub fn finish(&mut self) -> Option<Venue> {
        let level = self.level.take_if(|_| self.awaited.is_empty())?;
        Some(Venue {
            epoch: self.offer.epoch,
            mode: self.offer.mode,
            grid: level.grid(),
            level: Arc::new(level),
            files: std::mem::take(&mut self.files),
            is_recorded: false,
        })
    }

    fn open_level(&mut self, bytes: &[u8], library: &Library) -> Result<Option<Wanted>, Malformed> {
        let level = Level::decode(bytes)?;
        (self.done_bytes, self.total_bytes) = (0, 0);
        for (index, file) in (0..).zip(&level.files).filter(|_| library.wants_files) {
            let found = library.find(file.hash);
            // The level's limits go by the sizes that it claims.
            if found.as_ref().is_some_and(|bytes| bytes.len() != file.size as usize) {
                return Err(Malformed("a file is not of the size that was promised"));
            }
            if found.is_none() {
                self.awaited.push_back(FileId(index));
                self.total_bytes += u64::from(file.size);
            }
            self.files.push(found.unwrap_or_default());
        }
        self.level = Some(level);
        Ok((!self.awaited.is_empty()).then(|| Wanted::Files(self.awaited.clone().into())))
    }
}

fn keep(bytes: &[u8], promised: Hash, library: &Library) -> Result<(), Malformed> {
    if Hash::of(bytes) != promised {
        return Err(Malformed("a file is not the one that was promised"));
    }
    library.keep(promised, bytes);
    Ok(())
}
