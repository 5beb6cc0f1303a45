//! A level's pictures and sounds, decoded on another thread so that the window stays alive.

use crate::sound::{Bank, Place, Sounds};
use cub3d_protocol::level::Level;
use cub3d_render::{Art, ArtError};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

pub struct Media {
    mute: bool,
    level: Option<Arc<Level>>,
    /// One at a time, even if its level was left, so that two levels never share the memory.
    decoder: Option<JoinHandle<()>>,
    decoded: Option<Receiver<Result<(Art, Bank), ArtError>>>,
    art: Option<Art>,
}

impl Media {
    pub fn new(mute: bool) -> Media {
        Media { mute, level: None, decoder: None, decoded: None, art: None }
    }

    /// Works toward this level. True on the one call that finishes it, which starts its music.
    pub fn prepare(
        &mut self,
        level: &Arc<Level>,
        files: &[Arc<[u8]>],
        sounds: &mut Sounds,
    ) -> Result<bool, ArtError> {
        let ended = self.decoder.take_if(|thread| thread.is_finished());
        if let Some(Err(panic)) = ended.map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
        if !self.is_for(level) {
            self.clear(sounds);
            if self.decoder.is_none() {
                self.start(level.clone(), files.to_vec());
            }
        }
        let Some(decoded) = self.decoded.as_ref().and_then(|it| it.try_recv().ok()) else {
            return Ok(false);
        };
        let (art, bank) = decoded?;
        self.art = Some(art);
        sounds.change_map(bank);
        sounds.play_music(&level.music);
        sounds.play(&level.entry_sound, Place::Everywhere);
        Ok(true)
    }

    fn start(&mut self, level: Arc<Level>, files: Vec<Arc<[u8]>>) {
        let (done, decoded) = mpsc::channel();
        (self.level, self.decoded) = (Some(level.clone()), Some(decoded));
        let mute = self.mute;
        self.decoder = Some(thread::spawn(move || {
            // Pictures first: a huge one needs room for a moment, which the sounds then take.
            let art = Art::new(&level, &files);
            let bank = || if mute { Bank::default() } else { Bank::decode(&level, &files) };
            _ = done.send(art.map(|art| (art, bank())));
        }));
    }

    /// Stops the level's sounds too.
    pub fn clear(&mut self, sounds: &mut Sounds) {
        (self.level, self.decoded, self.art) = (None, None, None);
        sounds.change_map(Bank::default());
    }

    pub fn art_of(&self, level: &Arc<Level>) -> Option<&Art> {
        self.art.as_ref().filter(|_| self.is_for(level))
    }

    fn is_for(&self, level: &Arc<Level>) -> bool {
        self.level.as_ref().is_some_and(|ours| Arc::ptr_eq(ours, level))
    }
}
