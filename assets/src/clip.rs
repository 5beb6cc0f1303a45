//! Sound files, told apart by their content and not by their names.

use crate::DecodeError;
use rodio::Source;
use rodio::decoder::DecoderError;
use std::io::Cursor;

/// A decoded sound, of at least one sample for each channel.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub channels: u16,
    pub sample_rate: u32,
    /// Interleaved, in `FULL_SCALE`ths.
    pub samples: Vec<i16>,
}

impl Clip {
    pub const FULL_SCALE: f32 = 32_768.0;
    /// About twelve minutes of stereo at 44.1 kHz.
    pub(crate) const MAX_SAMPLES: usize = 1 << 26;
    pub(crate) const MAX_SAMPLE_RATE: u32 = 384_000;

    pub fn decode(bytes: &[u8]) -> Result<Clip, DecodeError> {
        // The decoders assert on some impossible headers, such as a sample rate of 0.
        std::panic::catch_unwind(|| decode_at_most(bytes, Clip::MAX_SAMPLES))
            .unwrap_or_else(|_| Err(DecodeError::Sound("it holds impossible values".into())))
    }
}

fn decode_at_most(bytes: &[u8], max_samples: usize) -> Result<Clip, DecodeError> {
    let mut file = bytes.to_vec();
    repair_wav_lengths(&mut file);
    let decoder = rodio::Decoder::new(Cursor::new(file)).map_err(|error| match error {
        DecoderError::UnrecognizedFormat => DecodeError::NotASound,
        error => DecodeError::Sound(error.to_string()),
    })?;
    let (channels, sample_rate) = (decoder.channels().get(), decoder.sample_rate().get());
    if sample_rate > Clip::MAX_SAMPLE_RATE {
        return Err(DecodeError::SampleRate(sample_rate));
    }
    let claimed_seconds = decoder.total_duration().unwrap_or_default().as_secs_f64();
    if claimed_seconds * f64::from(sample_rate) * f64::from(channels) > max_samples as f64 {
        return Err(DecodeError::SoundLength);
    }

    // Not every file states its length, so decoding stops at the limit too.
    let mut samples = Vec::new();
    for sample in decoder {
        if samples.len() == max_samples {
            return Err(DecodeError::SoundLength);
        }
        // The cast clips what is too loud, and silences what is no number.
        samples.push((sample * Clip::FULL_SCALE) as i16);
    }
    samples.truncate(samples.len() - samples.len() % usize::from(channels));
    if samples.is_empty() {
        return Err(DecodeError::Sound("it holds no samples".into()));
    }
    samples.shrink_to_fit();
    Ok(Clip { channels, sample_rate, samples })
}

// Offsets and sizes in a WAV's header.
const RIFF_LENGTH: usize = 4;
const FIRST_CHUNK: usize = 12;
/// A chunk's name and length.
const CHUNK_HEADER: usize = 8;

/// A program that writes a WAV to a pipe, or is interrupted, leaves its lengths 0 or huge. This
/// makes such a length reach to the end of the file. Other formats are left alone.
fn repair_wav_lengths(file: &mut [u8]) -> Option<()> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_that_does_not_state_its_length_stops_at_the_limit() {
        let ogg = include_bytes!("../tests/beeps/beep.ogg");
        let decoder = rodio::Decoder::new(Cursor::new(ogg)).unwrap();
        assert_eq!(decoder.total_duration(), None);
        assert!(matches!(decode_at_most(ogg, 1000), Err(DecodeError::SoundLength)));
    }
}
