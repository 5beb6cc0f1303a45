//! Picture files, told apart by their content and not by their names.

mod bmp;
mod colour;
mod xpm;

use crate::DecodeError;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use std::io::Cursor;

const OPAQUE: u32 = 0xFF00_0000;
const CLEAR: u32 = 0;

/// A decoded picture, of at least one pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// `0xAARRGGBB` with straight alpha, in reading order.
    pub pixels: Vec<u32>,
}

impl Picture {
    pub(crate) const MAX_SIDE: u32 = 8192;

    /// Turned as its Exif data says, as a viewer would show it.
    pub fn decode(bytes: &[u8]) -> Result<Picture, DecodeError> {
        match format(bytes)? {
            Some(ImageFormat::Bmp) => {
                Ok(bmp::with_alpha(decode_as(ImageFormat::Bmp, bytes)?, bytes))
            }
            Some(format) => decode_as(format, bytes),
            None => xpm::decode(bytes),
        }
    }

    /// A picture's two sides, before any turning, from its header alone.
    pub fn measure(bytes: &[u8]) -> Result<[u32; 2], DecodeError> {
        match format(bytes)? {
            Some(format) => Ok(open(format, bytes)?.dimensions().into()),
            None => xpm::measure(bytes),
        }
    }
}

/// The picture's format, or none for what can only be an XPM.
fn format(bytes: &[u8]) -> Result<Option<ImageFormat>, DecodeError> {
    match image::guess_format(bytes).ok() {
        format @ (None | Some(ImageFormat::Bmp | ImageFormat::Png | ImageFormat::Jpeg)) => {
            Ok(format)
        }
        Some(_) => Err(DecodeError::NotAPicture),
    }
}

fn open(format: ImageFormat, bytes: &[u8]) -> Result<impl ImageDecoder, DecodeError> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    Ok(decoder)
}

fn decode_as(format: ImageFormat, bytes: &[u8]) -> Result<Picture, DecodeError> {
    let mut decoder = open(format, bytes)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from(DynamicImage::from_decoder(decoder)?.into_rgba8());
    image.apply_orientation(orientation);
    let image = image.into_rgba8();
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
