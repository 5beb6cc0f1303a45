//! The built-in maps and art, and the picture and sound decoders.

mod audio;
pub mod builtin;
mod clip;
mod picture;
mod score;

pub use audio::Audio;
pub use clip::Clip;
pub use picture::Picture;
pub use score::{Instrument, Mood, Note, Score, ScoreError, Wave};

/// Why a file is not a usable picture or sound.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("not a picture; save it as BMP, PNG, JPEG, XPM or XPM42")]
    NotAPicture,
    #[error("the picture is {width} x {height}; a side must be 1 to {} pixels", Picture::MAX_SIDE)]
    PictureSize { width: u32, height: u32 },
    #[error("the picture is damaged: {0}")]
    Picture(#[from] image::ImageError),
    #[error("the XPM does not start with its width, height, colours and characters per pixel")]
    XpmHeader,
    #[error("the XPM has {0} characters per pixel; it must have 1 to 4")]
    XpmCodeLength(u32),
    #[error("the XPM is cut short: it has {found} lines for {height} rows of pixels")]
    XpmCutShort { found: usize, height: u32 },
    #[error("not a sound; save it as WAV, MP3, Ogg Vorbis or FLAC")]
    NotASound,
    #[error("the sound is damaged: {0}")]
    Sound(String),
    #[error("the sound has over {} million samples; shorten it", Clip::MAX_SAMPLES / 1_000_000)]
    SoundLength,
    #[error("the sound has {0} samples a second; the most is {max}", max = Clip::MAX_SAMPLE_RATE)]
    SampleRate(u32),
    #[error(transparent)]
    Score(#[from] ScoreError),
}
