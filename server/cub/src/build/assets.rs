//! Gathers a level's pictures and sounds. A file joins only if it decodes as one, so a map
//! cannot make a server hand out anything else.

use super::strip::Cut;
use crate::{Files, Source};
use cub3d_assets::{Clip, DecodeError, Picture, builtin};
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

#[derive(Default)]
pub struct Assets {
    pub list: Vec<Asset>,
    by_source: HashMap<(Source, bool), Added>,
    by_cut: HashMap<(Source, Cut), Result<Vec<FileId>, AssetError>>,
    tally: FileTally,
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
    pub fn add(&mut self, source: Source, medium: Medium, files: &dyn Files) -> Added {
        let key = (source, medium == Medium::Picture);
        if let Some(known) = self.by_source.get(&key) {
            return known.clone();
        }
        let added = self.read(&key.0, medium, files).and_then(|file| self.keep(file));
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
        let added = self.read(&key.0, Medium::Picture, files).and_then(|file| {
            let sheet = Picture::decode(&file.bytes)?;
            let Some(frames) = cut.frames(&sheet) else { return Ok(vec![self.keep(file)?]) };
            // What is cut away counts too, so that the work has a limit.
            let kept: usize = frames.iter().map(|frame| frame.pixels.len()).sum();
            self.tally.add(0, sheet.pixels.len() - kept).map_err(|_| AssetError::OverLimit)?;
            frames.iter().map(|frame| self.keep_frame(frame)).collect()
        });
        self.by_cut.insert(key, added.clone());
        added
    }

    fn keep_frame(&mut self, frame: &Picture) -> Added {
        let bytes: Arc<[u8]> = frame.to_png()?.into();
        let (hash, size) = (Hash::of(&bytes), bytes.len() as u32);
        let reference = FileRef { hash, size, medium: Medium::Picture };
        self.keep(Asset {
            reference,
            bytes,
            height: frame.height,
            pixels_or_samples: frame.pixels.len(),
        })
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
            Medium::Sound => Clip::decode(&bytes).map(|clip| (0, clip.samples.len())),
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
