//! A level's sounds, decoded once.

use cub3d_assets::Clip;
use cub3d_protocol::level::{FileId, FileTally, Level, Medium};
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Bank {
    pub(super) clips: HashMap<FileId, Arc<Clip>>,
}

impl Bank {
    /// `files` holds the content of each of `level.files`. A game can go on without a sound, so
    /// one that no honest server would send is only reported.
    pub fn decode(level: &Level, files: &[Arc<[u8]>]) -> Bank {
        let mut bank = Bank::default();
        let mut tally = FileTally::default();
        let files = (0..=u16::MAX).zip(level.files.iter().zip(files));
        for (number, (_, bytes)) in files.filter(|(_, (file, _))| file.medium == Medium::Sound) {
            match Clip::decode(bytes) {
                Ok(clip) => {
                    if let Err(excess) = tally.add(bytes.len(), clip.samples.len()) {
                        tracing::warn!("{excess}; the rest of its sounds are silent");
                        break;
                    }
                    bank.clips.insert(FileId(number), Arc::new(clip));
                }
                Err(error) => tracing::warn!("the level's file {number} is silent: {error}"),
            }
        }
        bank
    }
}
