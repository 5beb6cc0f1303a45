//! A level's pictures, decoded once and ready to draw.

use crate::texture::Texture;
use cub3d_assets::{DecodeError, Picture};
use cub3d_protocol::level::{FileId, Level, Medium, Sprite};
use cub3d_protocol::limits::MAX_LEVEL_DECODED_BYTES;
use std::sync::Arc;

/// The default has no pictures, which is enough for text and rectangles.
#[derive(Default)]
pub struct Art {
    pub(crate) texels: Vec<u32>,
    /// One for each of the level's files; none for a sound.
    textures: Vec<Option<Texture>>,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArtError {
    #[error("the level names {named} files, and {given} were given")]
    FileCount { named: usize, given: usize },
    #[error("the level's file {index} is not a usable picture: {cause}")]
    Picture { index: usize, cause: DecodeError },
    #[error("the level's pictures take more than {limit_mib} MiB once decoded; use smaller ones")]
    TooLarge { limit_mib: u64 },
}

impl Art {
    /// `files` holds the content of each of `level.files`.
    pub fn new(level: &Level, files: &[Arc<[u8]>]) -> Result<Art, ArtError> {
        Art::within(MAX_LEVEL_DECODED_BYTES, level, files)
    }

    fn within(limit: u64, level: &Level, files: &[Arc<[u8]>]) -> Result<Art, ArtError> {
        if files.len() != level.files.len() {
            return Err(ArtError::FileCount { named: level.files.len(), given: files.len() });
        }
        let mut art = Art::default();
        let mut decoded_bytes = 0;
        for (index, (file, bytes)) in level.files.iter().zip(files).enumerate() {
            if file.medium != Medium::Picture {
                art.textures.push(None);
                continue;
            }
            let picture =
                Picture::decode(bytes).map_err(|cause| ArtError::Picture { index, cause })?;
            decoded_bytes += size_of_val(picture.pixels.as_slice()) as u64;
            if decoded_bytes > limit {
                return Err(ArtError::TooLarge { limit_mib: limit >> 20 });
            }
            art.textures.push(Some(Texture::new(picture, &mut art.texels)));
        }
        art.texels.shrink_to_fit();
        Ok(art)
    }

    pub(crate) fn texture(&self, file: FileId) -> Option<&Texture> {
        self.textures.get(usize::from(file.0))?.as_ref()
    }

    /// What the sprite shows `seconds` after its animation began.
    pub(crate) fn frame(&self, sprite: &Sprite, seconds: f64) -> Option<&Texture> {
        self.texture(sprite.frame(seconds)?)
    }
}
