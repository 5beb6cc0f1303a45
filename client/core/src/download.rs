//! Gathers a level, then the files that it names, fetching only what the cache lacks.

use cub3d_assets::builtin;
use cub3d_protocol::level::{FileId, Level};
use cub3d_protocol::snapshot::{Context, Snapshot};
use cub3d_protocol::{Cache, Epoch, Hash, LevelOffer, Malformed, Mode, Wanted};
use cub3d_sim::Grid;
use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, LazyLock};

static BUILT_IN: LazyLock<HashMap<Hash, &[u8]>> = LazyLock::new(|| {
    let media = builtin::MEDIA.iter();
    media.filter_map(|&(path, digest)| Some((digest.into(), builtin::file(path)?))).collect()
});

/// The files that need no download: the built-in ones, and those that a `Cache` has kept.
#[derive(Clone)]
pub struct AssetCache {
    store: Option<Arc<dyn Cache>>,
    wants_files: bool,
}

impl AssetCache {
    pub fn kept_in(store: impl Cache + 'static) -> AssetCache {
        AssetCache { store: Some(Arc::new(store)), wants_files: true }
    }

    /// Keeps what is downloaded only as long as its level is played.
    pub fn in_memory() -> AssetCache {
        AssetCache { store: None, wants_files: true }
    }

    /// A cache for a client that draws nothing and plays no sound.
    pub fn levels_only() -> AssetCache {
        AssetCache { store: None, wants_files: false }
    }

    fn find(&self, hash: Hash) -> Option<Arc<[u8]>> {
        let built_in = self.wants_files.then(|| BUILT_IN.get(&hash)).flatten();
        built_in.map(|bytes| Arc::from(*bytes)).or_else(|| self.store.as_ref()?.find(hash))
    }
}

pub(crate) struct Download {
    pub offer: LevelOffer,
    level: Option<Level>,
    files: Vec<Arc<[u8]>>,
    /// The files asked for, in the order that they will come.
    awaited: VecDeque<FileId>,
    arriving: Vec<u8>,
    pub done_bytes: u64,
    pub total_bytes: u64,
}

impl Download {
    /// Also returns what to ask the server for.
    pub fn start(
        offer: LevelOffer,
        assets: &AssetCache,
    ) -> Result<(Download, Option<Wanted>), Malformed> {
        assets.store.iter().for_each(|store| store.make_room());
        let known = assets.find(offer.hash);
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
            Some(bytes) => download.open_level(&bytes, assets)?,
            None => Some(Wanted::Level),
        };
        Ok((download, wanted))
    }

    /// Returns what to ask the server for next. A chunk may hold many files.
    pub fn take(&mut self, chunk: &[u8], assets: &AssetCache) -> Result<Option<Wanted>, Malformed> {
        self.arriving.extend(chunk);
        self.done_bytes += chunk.len() as u64;
        let Some(level) = &self.level else {
            if self.arriving.len() < self.offer.size as usize {
                return Ok(None);
            }
            let bytes = std::mem::take(&mut self.arriving);
            keep(&bytes, self.offer.hash, assets)?;
            return self.open_level(&bytes, assets);
        };
        let mut rest = &self.arriving[..];
        while let Some(index) = self.awaited.front().map(|FileId(index)| usize::from(*index))
            && let Some(bytes) = rest.split_off(..level.files[index].size as usize)
        {
            keep(bytes, level.files[index].hash, assets)?;
            self.files[index] = bytes.into();
            self.awaited.pop_front();
        }
        if self.awaited.is_empty() && !rest.is_empty() {
            return Err(Malformed("nothing was asked for"));
        }
        self.arriving.drain(..self.arriving.len() - rest.len());
        Ok(None)
    }

    /// Gives the level once, when all is here.
    pub fn finish(&mut self) -> Option<LoadedLevel> {
        let level = self.level.take_if(|_| self.awaited.is_empty())?;
        Some(LoadedLevel {
            epoch: self.offer.epoch,
            mode: self.offer.mode.clone(),
            grid: level.grid(),
            level: Arc::new(level),
            files: std::mem::take(&mut self.files),
            is_recorded: false,
        })
    }

    fn open_level(
        &mut self,
        bytes: &[u8],
        assets: &AssetCache,
    ) -> Result<Option<Wanted>, Malformed> {
        let level = Level::decode(bytes)?;
        (self.done_bytes, self.total_bytes) = (0, 0);
        for (index, file) in (0..).zip(&level.files).filter(|_| assets.wants_files) {
            let found = assets.find(file.hash);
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

fn keep(bytes: &[u8], promised: Hash, assets: &AssetCache) -> Result<(), Malformed> {
    if Hash::of(bytes) != promised {
        return Err(Malformed("a file is not the one that was promised"));
    }
    assets.store.iter().for_each(|store| store.keep(promised, bytes));
    Ok(())
}

/// A level with all that it takes to play it.
pub(crate) struct LoadedLevel {
    pub epoch: Epoch,
    pub mode: Mode,
    pub level: Arc<Level>,
    pub grid: Grid,
    pub files: Vec<Arc<[u8]>>,
    /// In a replay, nothing is predicted.
    pub is_recorded: bool,
}

impl LoadedLevel {
    pub fn decode<'a>(
        &self,
        datagram: &[u8],
        received: impl Iterator<Item = &'a Snapshot>,
    ) -> Result<Option<Snapshot>, Malformed> {
        let context = Context { epoch: self.epoch, level: &self.level, grid: &self.grid };
        Snapshot::decode(datagram, &context, received)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_picture_and_sound_is_found_by_its_hash() {
        let is_media = |path: &str| !path.starts_with("maps/") && !path.starts_with("assets/kit/");
        for (path, bytes) in builtin::files().into_iter().filter(|(path, _)| is_media(path)) {
            assert!(
                AssetCache::in_memory().find(Hash::of(bytes)).as_deref() == Some(bytes),
                "{path}"
            );
        }
    }
}
