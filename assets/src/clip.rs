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
        // The decoders assert on some impossible headers.
        std::panic::catch_unwind(|| decode_at_most(bytes, Clip::MAX_SAMPLES))
            .unwrap_or_else(|_| Err(DecodeError::Sound("it holds impossible values".into())))
    }
}

fn decode_at_most(bytes: &[u8], max_samples: usize) -> Result<Clip, DecodeError> {
    // A decoder would assert on this too, and in a browser no panic can be caught.
    let mut formats = wav_chunks(bytes).filter(|at| bytes[*at..].starts_with(b"fmt "));
    if formats.any(|at| field(bytes, at + SAMPLE_RATE) == Some(0)) {
        return Err(DecodeError::Sound("its sample rate is 0".into()));
    }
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
/// From the start of the format's chunk.
const SAMPLE_RATE: usize = 12;

fn field(file: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize)
}

/// Where each chunk starts. Other formats have none.
fn wav_chunks(file: &[u8]) -> impl Iterator<Item = usize> {
    let is_wav = file.starts_with(b"RIFF") && file.get(8..FIRST_CHUNK) == Some(b"WAVE");
    std::iter::successors(is_wav.then_some(FIRST_CHUNK), |chunk| {
        let padded_length = field(file, chunk + 4)?.checked_next_multiple_of(2)?;
        (chunk + CHUNK_HEADER).checked_add(padded_length).filter(|next| *next < file.len())
    })
}

/// A program that writes a WAV to a pipe, or is interrupted, leaves its lengths 0 or huge. This
/// makes such a length reach to the end of the file. Other formats are left alone.
fn repair_wav_lengths(file: &mut [u8]) -> Option<()> {
    let chunk = wav_chunks(file).find(|at| file[*at..].starts_with(b"data"))?;
    let (whole, claimed) = (field(file, RIFF_LENGTH)?, field(file, chunk + 4)?);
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
    fn a_sample_rate_of_0_is_refused_with_no_panic_to_catch() {
        let mut wav = include_bytes!("../sound/bump.wav").to_vec();
        wav[FIRST_CHUNK + SAMPLE_RATE..][..4].fill(0);
        let refusal = decode_at_most(&wav, Clip::MAX_SAMPLES).unwrap_err();
        assert_eq!(refusal.to_string(), "the sound is damaged: its sample rate is 0");
    }

    #[test]
    fn a_sound_that_does_not_state_its_length_stops_at_the_limit() {
        let ogg = include_bytes!("../tests/beeps/beep.ogg");
        let decoder = rodio::Decoder::new(Cursor::new(ogg)).unwrap();
        assert_eq!(decoder.total_duration(), None);
        assert!(matches!(decode_at_most(ogg, 1000), Err(DecodeError::SoundLength)));
    }
}
