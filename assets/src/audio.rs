//! What a sound file holds: a recording, or a score.

use crate::{Clip, DecodeError, Note, Score};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Audio {
    Clip(Arc<Clip>),
    Score(Arc<Score>),
}

impl Audio {
    pub fn decode(bytes: &[u8]) -> Result<Audio, DecodeError> {
        Ok(match Score::read(bytes) {
            Some(score) => Audio::Score(Arc::new(score?)),
            None => Audio::Clip(Arc::new(Clip::decode(bytes)?)),
        })
    }

    /// The memory that it takes, as a number of a clip's samples.
    pub fn samples(&self) -> usize {
        match self {
            Audio::Clip(clip) => clip.samples.len(),
            Audio::Score(score) => score.notes.len() * size_of::<Note>() / size_of::<i16>(),
        }
    }
}
