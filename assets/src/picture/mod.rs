//! Picture files, told apart by their content and not by their names.

mod bmp;
mod colour;
mod xpm;

use crate::DecodeError;
use image::{ImageFormat, ImageReader};
use std::io::Cursor;

const OPAQUE: u32 = 0xFF00_0000;
const CLEAR: u32 = 0;

/// At least one pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// `0xAARRGGBB` with straight alpha, in reading order.
    pub pixels: Vec<u32>,
}

impl Picture {
    pub(crate) const MAX_SIDE: u32 = 8192;

    pub fn decode(bytes: &[u8]) -> Result<Picture, DecodeError> {
        match image::guess_format(bytes) {
            Ok(ImageFormat::Bmp) => Ok(bmp::with_alpha(decode_as(ImageFormat::Bmp, bytes)?, bytes)),
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => decode_as(format, bytes),
            Ok(_) => Err(DecodeError::NotAPicture),
            Err(_) => xpm::decode(bytes),
        }
    }
}

fn decode_as(format: ImageFormat, bytes: &[u8]) -> Result<Picture, DecodeError> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), format);
    let (width, height) = reader().into_dimensions()?;
    check_size(width, height)?;
    let image = reader().decode()?.into_rgba8();
    let pixels = image.pixels().map(|pixel| u32::from_be_bytes(pixel.0).rotate_right(8));
    Ok(Picture { width: image.width(), height: image.height(), pixels: pixels.collect() })
}

/// Judges the size that a header claims, before any memory is taken for it.
fn check_size(width: u32, height: u32) -> Result<(), DecodeError> {
    let sides = 1..=Picture::MAX_SIDE;
    if sides.contains(&width) && sides.contains(&height) {
        Ok(())
    } else {
        Err(DecodeError::PictureSize { width, height })
    }
}
