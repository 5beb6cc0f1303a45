//! Picture files, told apart by their content and not by their names.

use crate::DecodeError;

/// At least one pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// `0xAARRGGBB` with straight alpha, in reading order.
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Picture, DecodeError> {
        let image = image::load_from_memory(bytes)?.into_rgba8();
        let pixels = image.pixels().map(|pixel| u32::from_be_bytes(pixel.0).rotate_right(8));
        Ok(Picture { width: image.width(), height: image.height(), pixels: pixels.collect() })
    }
}
