//! Picture files, told apart by their content and not by their names.

mod xpm;

use crate::DecodeError;
use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader,
    RgbaImage, imageops,
};
use std::io::Cursor;

const OPAQUE: u32 = 0xFF00_0000;
const CLEAR: u32 = 0;

// Where a BMP's header keeps each field.
const PIXELS_OFFSET: usize = 10;
const HEADER_SIZE: usize = 14;
const HEIGHT: usize = 22;
const PLANES_AND_BITS: usize = 26;
const COMPRESSION: usize = 30;
/// Older BMP headers are laid out differently, and have no 32-bit pixels.
const INFO_HEADER_SIZE: u32 = 40;
const UNCOMPRESSED: u32 = 0;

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
    pub const THUMBNAIL_SIDE: u32 = 64;

    /// The picture is turned as its Exif data says, as a viewer would show it.
    // A browser optimises a function for its next call, so this stays out of its callers' loops.
    #[inline(never)]
    pub fn decode(bytes: &[u8]) -> Result<Picture, DecodeError> {
        let Some(format) = format(bytes)? else { return xpm::decode(bytes) };
        let mut decoder = open(format, bytes)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from(DynamicImage::from_decoder(decoder)?.into_rgba8());
        image.apply_orientation(orientation);
        let image = image.into_rgba8();
        let pixels = image.pixels().map(|pixel| u32::from_be_bytes(pixel.0).rotate_right(8));
        let picture =
            Picture { width: image.width(), height: image.height(), pixels: pixels.collect() };
        Ok(if format == ImageFormat::Bmp { with_bmp_alpha(picture, bytes) } else { picture })
    }

    pub fn to_png(&self) -> Result<Vec<u8>, DecodeError> {
        let (rgba, mut png) = (self.rgba(), Vec::new());
        PngEncoder::new(&mut png).write_image(
            &rgba,
            self.width,
            self.height,
            ExtendedColorType::Rgba8,
        )?;
        Ok(png)
    }

    /// A small square of RGBA, which the part of the picture that is not clear is fitted into.
    pub fn thumbnail(&self) -> Vec<u8> {
        let (width, height, side) = (self.width, self.height, Picture::THUMBNAIL_SIDE);
        let seen = (0..).zip(&self.pixels).filter(|(_, pixel)| *pixel & OPAQUE != 0);
        let [left, top, right, bottom] = seen
            .map(|(at, _)| [at % width, at / width, at % width + 1, at / width + 1])
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
            .unwrap_or([0, 0, 1, 1]);
        let whole = RgbaImage::from_vec(width, height, self.rgba()).unwrap_or_default();
        let size = [right - left, bottom - top];
        let [across, down] = size.map(|it| (it * side / size[0].max(size[1])).max(1));
        let content = imageops::crop_imm(&whole, left, top, size[0], size[1]);
        let small = imageops::thumbnail(&*content, across, down);
        let (mut square, margin) = (RgbaImage::new(side, side), |it| i64::from(side - it) / 2);
        imageops::replace(&mut square, &small, margin(across), margin(down));
        square.into_vec()
    }

    fn rgba(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| pixel.rotate_left(8).to_be_bytes()).collect()
    }

    /// A picture's two sides, before any turning, from the header alone.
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
        it @ (None | Some(ImageFormat::Bmp | ImageFormat::Png | ImageFormat::Jpeg)) => Ok(it),
        Some(_) => Err(DecodeError::NotAPicture),
    }
}

fn open(format: ImageFormat, bytes: &[u8]) -> Result<impl ImageDecoder, DecodeError> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    Ok(decoder)
}

/// Judges the size that a header claims, before any memory is taken for it.
fn check_size(width: u32, height: u32) -> Result<(), DecodeError> {
    let sides = 1..=Picture::MAX_SIDE;
    let fits = sides.contains(&width) && sides.contains(&height);
    fits.then_some(()).ok_or(DecodeError::PictureSize { width, height })
}

/// By the format, the fourth byte of an uncompressed 32-bit BMP's pixel is padding, and `image` drops
/// it. In practice some programs keep alpha there, and the others leave it 0 throughout.
fn with_bmp_alpha(mut picture: Picture, file: &[u8]) -> Picture {
    copy_fourth_bytes(&mut picture, file);
    if picture.pixels.iter().all(|pixel| pixel & OPAQUE == 0) {
        picture.pixels.iter_mut().for_each(|pixel| *pixel |= OPAQUE);
    }
    picture
}

/// Does nothing to any other kind of BMP.
fn copy_fourth_bytes(picture: &mut Picture, file: &[u8]) -> Option<()> {
    let field = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let bits = field(PLANES_AND_BITS)? >> 16;
    if field(HEADER_SIZE)? < INFO_HEADER_SIZE || bits != 32 || field(COMPRESSION)? != UNCOMPRESSED {
        return None;
    }
    let (width, height) = (picture.width as usize, picture.height as usize);
    let top_down = field(HEIGHT)?.cast_signed() < 0;
    let stored_rows = file.get(field(PIXELS_OFFSET)? as usize..)?.chunks_exact(4 * width);
    for (number, stored) in stored_rows.take(height).enumerate() {
        let y = if top_down { number } else { height - 1 - number };
        for (pixel, bytes) in picture.pixels[y * width..].iter_mut().zip(stored.as_chunks().0) {
            *pixel = u32::from_le_bytes(*bytes);
        }
    }
    Some(())
}
