//! Gathers a level's pictures and sounds. A file joins only if it decodes as one, so a map
//! cannot make a server hand out anything else.

use super::cache::AssetCache;
use super::strip::Cut;
use crate::{Files, Source};
use cub3d_assets::{Audio, DecodeError, Picture, builtin};
use cub3d_protocol::Hash;
use cub3d_protocol::level::{FileId, FileRef, FileTally, Medium};
use std::collections::{BTreeMap, HashMap};
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
pub struct Asset {
    pub reference: FileRef,
    pub bytes: Arc<[u8]>,
    /// In pixels, or 0 for a sound, and for built-in art, which is not decoded.
    pub height: u32,
    pixels_or_samples: usize,
}

/// What is made of one file.
#[derive(Clone)]
pub struct Frames {
    pub list: Vec<Asset>,
    /// How many of a sheet's pixels are in no frame. None if the file is used as it is.
    cut_away: Option<usize>,
}

impl Frames {
    fn whole(file: Asset) -> Frames {
        Frames { list: vec![file], cut_away: None }
    }

    fn cut(file: Asset, cut: &Cut) -> Result<Frames, AssetError> {
        let sheet = Picture::decode(&file.bytes)?;
        let Some(frames) = cut.frames(&sheet) else { return Ok(Frames::whole(file)) };
        let kept: usize = frames.iter().map(|frame| frame.pixels.len()).sum();
        let encoded = |frame: &Picture| {
            let bytes: Arc<[u8]> = frame.to_png()?.into();
            let (hash, size) = (Hash::of(&bytes), bytes.len() as u32);
            let reference = FileRef { hash, size, medium: Medium::Picture };
            let (height, pixels_or_samples) = (frame.height, frame.pixels.len());
            Ok(Asset { reference, bytes, height, pixels_or_samples })
        };
        let list = frames.iter().map(encoded).collect::<Result<_, AssetError>>()?;
        Ok(Frames { list, cut_away: Some(sheet.pixels.len() - kept) })
    }
}

#[derive(Default)]
pub struct Assets {
    pub list: Vec<Asset>,
    by_source: HashMap<(Source, bool), Added>,
    by_cut: HashMap<(Source, Cut), Result<Vec<FileId>, AssetError>>,
    tally: FileTally,
    cache: Option<AssetCache>,
}

type Added = Result<FileId, AssetError>;

#[derive(Clone)]
pub enum AssetError {
    Broken(String),
    OverLimit,
}

impl From<DecodeError> for AssetError {
    fn from(error: DecodeError) -> AssetError {
        AssetError::Broken(error.to_string())
    }
}

impl Assets {
    pub fn new(cache: Option<AssetCache>) -> Assets {
        Assets { cache, ..Assets::default() }
    }

    pub fn add(&mut self, source: Source, medium: Medium, files: &dyn Files) -> Added {
        let key = (source, medium == Medium::Picture);
        if let Some(known) = self.by_source.get(&key) {
            return known.clone();
        }
        let read = || self.read(&key.0, medium, files).map(Frames::whole);
        let added = self.cached(&key.0, medium, None, read).and_then(|it| self.keep_all(it));
        let added = added.map(|frames| frames[0]);
        self.by_source.insert(key, added.clone());
        added
    }

    /// The frames that are made of a picture, which is not itself sent unless it is the one frame.
    pub fn add_cut(
        &mut self,
        source: Source,
        cut: &Cut,
        files: &dyn Files,
    ) -> Result<Vec<FileId>, AssetError> {
        let key = (source, cut.clone());
        if let Some(known) = self.by_cut.get(&key) {
            return known.clone();
        }
        let read = || Frames::cut(self.read(&key.0, Medium::Picture, files)?, cut);
        let added = self.cached(&key.0, Medium::Picture, Some(cut), read);
        let added = added.and_then(|frames| self.keep_all(frames));
        self.by_cut.insert(key, added.clone());
        added
    }

    fn cached(
        &self,
        source: &Source,
        medium: Medium,
        cut: Option<&Cut>,
        read: impl FnOnce() -> Result<Frames, AssetError>,
    ) -> Result<Frames, AssetError> {
        match (&self.cache, source) {
            (Some(cache), Source::File(path)) => cache.get_or_read(path, medium, cut, read),
            _ => read(),
        }
    }

    fn keep_all(&mut self, Frames { list, cut_away }: Frames) -> Result<Vec<FileId>, AssetError> {
        // What is cut away counts too, so that the work has a limit.
        if let Some(pixels) = cut_away {
            self.tally.add(0, pixels).map_err(|_| AssetError::OverLimit)?;
        }
        list.into_iter().map(|frame| self.keep(frame)).collect()
    }

    fn read(
        &self,
        source: &Source,
        medium: Medium,
        files: &dyn Files,
    ) -> Result<Asset, AssetError> {
        let room = self.tally.room().map_err(|_| AssetError::OverLimit)?;
        if let (Source::Builtin(path), Medium::Sound) = (source, medium)
            && let Some(file) = builtin::File::at(path).filter(|file| file.is_late())
        {
            // Only a page's own player joins its server, and never asks it for a built-in file.
            let reference = FileRef { hash: file.digest.into(), size: file.size as u32, medium };
            return Ok(Asset {
                reference,
                bytes: Arc::default(),
                height: 0,
                pixels_or_samples: file.size,
            });
        }
        let bytes = source.read(room, files).map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge => AssetError::OverLimit,
            _ => AssetError::Broken(error.to_string()),
        })?;
        let file = |hash, height, pixels_or_samples| {
            let reference = FileRef { hash, size: bytes.len() as u32, medium };
            Asset { reference, bytes: Arc::from(&*bytes), height, pixels_or_samples }
        };
        let trusted = if medium == Medium::Picture { "assets/art/" } else { "assets/sound/" };
        if let Some(hash) = source.known_hash().filter(|_| source.is_builtin_under(trusted))
            && let Some(extent) = builtin_extent(&bytes, medium)
        {
            // So that every map shares one copy.
            static COPIED: Mutex<BTreeMap<Hash, Asset>> = Mutex::new(BTreeMap::new());
            let mut copied = COPIED.lock().unwrap_or_else(PoisonError::into_inner);
            return Ok(copied.entry(hash).or_insert_with(|| file(hash, 0, extent)).clone());
        }
        let hash = Hash::of(&bytes);
        let is_copy =
            |kept: &&Asset| (kept.reference.hash, kept.reference.medium) == (hash, medium);
        if let Some(copy) = self.list.iter().find(is_copy) {
            return Ok(copy.clone());
        }
        let decoded = match medium {
            Medium::Picture => Picture::decode(&bytes).map(|it| (it.height, it.pixels.len())),
            Medium::Sound => Audio::decode(&bytes).map(|audio| (0, audio.samples())),
        };
        let (height, extent) = decoded?;
        Ok(file(hash, height, extent))
    }

    /// Copies of one file are sent once.
    fn keep(&mut self, file: Asset) -> Added {
        if let Some(copy) = self.list.iter().position(|kept| kept.reference == file.reference) {
            return Ok(FileId(copy as u16));
        }
        self.tally
            .add(file.bytes.len(), file.pixels_or_samples)
            .map_err(|_| AssetError::OverLimit)?;
        self.list.push(file);
        Ok(FileId(self.list.len() as u16 - 1))
    }
}

/// A file's pixels or samples, without decoding it. No WAV has more samples than bytes. None for the
/// map text that lies among the art.
fn builtin_extent(bytes: &[u8], medium: Medium) -> Option<usize> {
    match medium {
        Medium::Picture => Picture::measure(bytes).ok().map(|[x, y]| x as usize * y as usize),
        Medium::Sound => Some(bytes.len()),
    }
}
