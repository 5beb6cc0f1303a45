//! The built-in maps and art, and the picture and sound decoders.

pub mod builtin;
mod clip;
mod picture;

pub use clip::Clip;
pub use picture::Picture;

/// Why a file is not a usable picture or sound.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    #[error(transparent)]
    Picture(#[from] image::ImageError),
    #[error(transparent)]
    Sound(#[from] rodio::decoder::DecoderError),
}
