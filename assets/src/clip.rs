//! Sound files, told apart by their content and not by their names.

use crate::DecodeError;
use rodio::Source;
use std::io::Cursor;

#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub channels: u16,
    pub sample_rate: u32,
    /// Interleaved, from -1 to 1.
    pub samples: Vec<f32>,
}

impl Clip {
    pub fn decode(bytes: &[u8]) -> Result<Clip, DecodeError> {
        let decoder = rodio::Decoder::new(Cursor::new(bytes.to_vec()))?;
        let (channels, sample_rate) = (decoder.channels().get(), decoder.sample_rate().get());
        Ok(Clip { channels, sample_rate, samples: decoder.collect() })
    }
}
