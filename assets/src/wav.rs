//! The lengths in a WAV's header.
//!
//! A program that writes to a pipe, or is interrupted, cannot go back to fill them in. It leaves
//! 0, or some huge number of its own choosing.

const RIFF_LENGTH: usize = 4;
const FIRST_CHUNK: usize = 12;
/// A chunk's name and length.
const CHUNK_HEADER: usize = 8;

/// Makes a length that cannot be true reach to the end of the file. Other formats are left alone.
pub(crate) fn mend_lengths(file: &mut [u8]) -> Option<()> {
    if !file.starts_with(b"RIFF") || file.get(8..FIRST_CHUNK)? != b"WAVE" {
        return None;
    }
    let field = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let mut chunk = FIRST_CHUNK;
    while !file.get(chunk..)?.starts_with(b"data") {
        let padded_length = field(chunk + 4)?.checked_next_multiple_of(2)?;
        chunk = (chunk + CHUNK_HEADER).checked_add(padded_length)?;
    }
    let (whole, claimed) = (field(RIFF_LENGTH)?, field(chunk + 4)?);
    let (after_riff, held) = (file.len() - CHUNK_HEADER, file.len() - chunk - CHUNK_HEADER);
    // A finished file's data length of 0 is true, and what follows it is no sound.
    let data = if claimed == 0 && whole != after_riff { held } else { claimed.min(held) };
    for (at, length) in [(RIFF_LENGTH, after_riff), (chunk + 4, data)] {
        file[at..at + 4].copy_from_slice(&u32::try_from(length).ok()?.to_le_bytes());
    }
    Some(())
}
