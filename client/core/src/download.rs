//! Gathers a level, then the files that it names, fetching only what the cache lacks.

use cub3d_assets::builtin::File;
use cub3d_protocol::level::{FileId, Level};
use cub3d_protocol::snapshot::Context;
use cub3d_protocol::{Cache, Epoch, Hash, LevelOffer, Malformed, Mode, Wanted};
use cub3d_sim::Grid;
use std::collections::VecDeque;
use std::sync::Arc;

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
        let built_in =
            self.wants_files.then(|| File::with_digest(hash.into())?.content()).flatten();
        built_in.map(Arc::from).or_else(|| self.store.as_ref()?.find(hash))
    }

    /// In a browser, neither kind of file is at hand at once.
    fn is_seeking(&self, hash: Hash) -> bool {
        match File::with_digest(hash.into()) {
            Some(file) => !file.is_late() && file.content().is_none(),
            None => self.store.as_ref().is_some_and(|store| store.is_seeking(hash)),
        }
    }
}

pub(crate) struct Download {
    pub offer: LevelOffer,
    level: Option<Level>,
    /// Whether the cache has yet to say if it has the level, or which of its files it lacks.
    awaits_cache: bool,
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
        let mut download = Download {
            total_bytes: offer.size.into(),
            offer,
            level: None,
            awaits_cache: true,
            files: Vec::new(),
            awaited: VecDeque::new(),
            arriving: Vec::new(),
            done_bytes: 0,
        };
        let wanted = download.ask_cache(assets)?;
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
        let level = self.level.take_if(|_| !self.awaits_cache && self.awaited.is_empty())?;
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
        (self.level, self.awaits_cache) = (Some(Level::decode(bytes)?), true);
        (self.done_bytes, self.total_bytes) = (0, 0);
        self.ask_cache(assets)
    }

    /// Call on each frame. Returns what to ask the server for, once that is known.
    pub fn ask_cache(&mut self, assets: &AssetCache) -> Result<Option<Wanted>, Malformed> {
        let level = match &self.level {
            _ if !self.awaits_cache => return Ok(None),
            Some(level) => level,
            None if assets.is_seeking(self.offer.hash) => return Ok(None),
            None => {
                self.awaits_cache = false;
                let known = assets.find(self.offer.hash);
                return known.map_or(Ok(Some(Wanted::Level)), |it| self.open_level(&it, assets));
            }
        };
        let files = if assets.wants_files { &level.files[..] } else { &[] };
        // Not `any`, so that all are sought at once.
        self.awaits_cache = files.iter().filter(|file| assets.is_seeking(file.hash)).count() > 0;
        if self.awaits_cache {
            return Ok(None);
        }
        for (index, file) in (0..).zip(files) {
            if File::with_digest(file.hash.into()).is_some_and(File::is_late) {
                self.files.push(Arc::default());
                continue;
            }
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
    pub fn context(&self) -> Context<'_> {
        Context { epoch: self.epoch, level: &self.level, grid: &self.grid }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_protocol::level::{FileRef, Medium};
    use std::sync::Mutex;

    /// Has one file, which it takes three askings to find.
    struct SlowCache(Mutex<u32>);

    impl Cache for SlowCache {
        fn find(&self, hash: Hash) -> Option<Arc<[u8]>> {
            (hash == Hash::of(b"kept") && *self.0.lock().unwrap() >= 3).then(|| b"kept"[..].into())
        }
        fn is_seeking(&self, hash: Hash) -> bool {
            let mut askings = self.0.lock().unwrap();
            *askings += u32::from(hash == Hash::of(b"kept"));
            hash == Hash::of(b"kept") && *askings < 3
        }
        fn keep(&self, _: Hash, _: &[u8]) {}
        fn make_room(&self) {}
    }

    #[test]
    fn a_slow_cache_is_waited_for_and_then_only_the_rest_is_fetched() {
        let mut level = cub3d_cub::load_text("111\n1N1\n111").unwrap().level;
        let medium = Medium::Picture;
        level.files.extend([b"kept", b"lost"].map(|it| FileRef {
            hash: Hash::of(it),
            size: 4,
            medium,
        }));
        let (last, level) = (FileId(level.files.len() as u16 - 1), level.encode());
        let (hash, size) = (Hash::of(&level), level.len() as u32);
        let (epoch, name, mode) = Default::default();
        let offer = LevelOffer { epoch, name, mode, hash, size };
        let assets = AssetCache::kept_in(SlowCache(Mutex::new(0)));
        let (mut download, _) = Download::start(offer, &assets).unwrap();
        assert_eq!(download.take(&level, &assets), Ok(None));
        assert!(download.ask_cache(&assets) == Ok(None) && download.finish().is_none());
        assert_eq!(download.ask_cache(&assets), Ok(Some(Wanted::Files(vec![last]))));
        assert!(download.take(b"lost", &assets) == Ok(None) && download.finish().is_some());
    }

    #[test]
    fn every_built_in_picture_and_sound_is_found_by_its_hash() {
        let is_media = |path: &str| !path.starts_with("maps/") && !path.starts_with("assets/kit/");
        for (path, bytes) in
            cub3d_assets::builtin::files().into_iter().filter(|(path, _)| is_media(path))
        {
            assert!(
                AssetCache::in_memory().find(Hash::of(bytes)).as_deref() == Some(bytes),
                "{path}"
            );
        }
    }
}
