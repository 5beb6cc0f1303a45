//! A level's sounds, decoded once.

use cub3d_assets::Clip;
use cub3d_protocol::level::{FileId, Level, Medium};
use cub3d_protocol::limits::MAX_LEVEL_DECODED_BYTES;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Bank {
    pub(super) clips: HashMap<FileId, Arc<Clip>>,
}

impl Bank {
    /// `files` holds the content of each of `level.files`. A game can go on without a sound, so
    /// one that is broken or over the limit is only reported.
    pub fn decode(level: &Level, files: &[Arc<[u8]>]) -> Bank {
        let mut bank = Bank::default();
        let mut decoded_bytes = 0;
        let files = (0..=u16::MAX).zip(level.files.iter().zip(files));
        for (number, (_, bytes)) in files.filter(|(_, (file, _))| file.medium == Medium::Sound) {
            match Clip::decode(bytes) {
                Ok(clip) => {
                    decoded_bytes += size_of_val(clip.samples.as_slice()) as u64;
                    if decoded_bytes > MAX_LEVEL_DECODED_BYTES {
                        let limit = MAX_LEVEL_DECODED_BYTES >> 20;
                        tracing::warn!("the level's sounds pass {limit} MiB; the rest are silent");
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
