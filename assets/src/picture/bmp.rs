//! The alpha of 32-bit BMPs.
//!
//! By the format, the fourth byte of an uncompressed pixel is padding, and `image` drops it. In
//! practice some programs keep alpha there, and the others leave it 0 throughout.

use super::{OPAQUE, Picture};

// Where the header keeps each field.
const PIXELS_OFFSET: usize = 10;
const HEADER_SIZE: usize = 14;
const HEIGHT: usize = 22;
const PLANES_AND_BITS: usize = 26;
const COMPRESSION: usize = 30;

/// Older headers are laid out differently, and have no 32-bit pixels.
const INFO_HEADER_SIZE: u32 = 40;
const UNCOMPRESSED: u32 = 0;

/// Gives a decoded picture the alpha that its `file` meant.
pub(super) fn with_alpha(mut picture: Picture, file: &[u8]) -> Picture {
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
