//! A level's pictures and sounds, decoded on another thread so that the window stays alive.

use crate::sound::{Bank, Place, Sounds};
use cub3d_protocol::level::Level;
use cub3d_render::{Art, ArtError};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

pub struct Media {
    mute: bool,
    level: Option<Arc<Level>>,
    decoding: Option<JoinHandle<(Result<Art, ArtError>, Bank)>>,
    art: Option<Art>,
}

impl Media {
    pub fn new(mute: bool) -> Media {
        Media { mute, level: None, decoding: None, art: None }
    }

    /// Works toward this level. True on the one call that finishes it, which starts its music.
    pub fn prepare(
        &mut self,
        level: &Arc<Level>,
        files: &[Arc<[u8]>],
        sounds: &mut Sounds,
    ) -> Result<bool, ArtError> {
        if !self.is_for(level) {
            self.clear(sounds);
            self.level = Some(level.clone());
            let (level, files, mute) = (level.clone(), files.to_vec(), self.mute);
            self.decoding = Some(thread::spawn(move || {
                let bank = if mute { Bank::default() } else { Bank::decode(&level, &files) };
                (Art::new(&level, &files), bank)
            }));
        }
        let Some(work) = self.decoding.take_if(|work| work.is_finished()) else { return Ok(false) };
        let (art, bank) = work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.art = Some(art?);
        sounds.change_map(bank);
        sounds.play_music(&level.music);
        sounds.play(&level.entry_sound, Place::Everywhere);
        Ok(true)
    }

    /// Stops the level's sounds too.
    pub fn clear(&mut self, sounds: &mut Sounds) {
        *self = Media::new(self.mute);
        sounds.change_map(Bank::default());
    }

    pub fn art_of(&self, level: &Arc<Level>) -> Option<&Art> {
        self.art.as_ref().filter(|_| self.is_for(level))
    }

    fn is_for(&self, level: &Arc<Level>) -> bool {
        self.level.as_ref().is_some_and(|ours| Arc::ptr_eq(ours, level))
    }
}
