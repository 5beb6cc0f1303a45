//! Mixes voices, puts them in a room, and writes a WAV file.

use super::voice::Voice;
use crate::studio::ramp;

pub struct Track {
    voices: Vec<Voice>,
    rate: u32,
    /// The loudest sample, from 0 to 1.
    peak: f64,
    reverb: f64,
    /// How hard the peaks are flattened, which makes a sound fuller at the same height.
    squash: f64,
    /// Whatever sounds past this time is mixed into the beginning.
    loop_seconds: Option<f64>,
}

impl Track {
    pub fn cue(peak: f64, voices: impl Into<Vec<Voice>>) -> Track {
        Track {
            voices: voices.into(),
            rate: 22_050,
            peak,
            reverb: 0.1,
            squash: 1.0,
            loop_seconds: None,
        }
    }

    pub fn bang(peak: f64, voices: impl Into<Vec<Voice>>) -> Track {
        Track { squash: 3.0, ..Track::cue(peak, voices) }
    }

    /// For a sound with little above 7 kHz, which makes its file smaller.
    pub fn middling(self) -> Track {
        Track { rate: 16_000, ..self }
    }

    /// For one with little above 5 kHz. Its file is half the size, and its room twice.
    pub fn deep(self) -> Track {
        Track { rate: 11_025, ..self }
    }

    pub fn music(seconds: f64, voices: Vec<Voice>) -> Track {
        Track {
            voices,
            rate: 11_025,
            peak: 0.22,
            reverb: 0.35,
            squash: 0.5,
            loop_seconds: Some(seconds),
        }
    }

    pub fn wav(&self) -> Vec<u8> {
        let samples = self.mix();
        let loudest = samples.iter().fold(0.0, |loudest, sample| sample.abs().max(loudest));
        let scale = self.peak * f64::from(i16::MAX) / libm::tanh(self.squash);
        let level = |sample: f64| (libm::tanh(sample / loudest * self.squash) * scale) as i16;
        let data: Vec<u8> =
            samples.iter().flat_map(|&sample| level(sample).to_le_bytes()).collect();
        let (size, tag) = (data.len() as u32, |text: &[u8; 4]| u32::from_le_bytes(*text));
        let riff = [tag(b"RIFF"), size + 36, tag(b"WAVE"), tag(b"fmt "), 16];
        // Plain samples on one channel; their rate; two bytes and 16 bits each.
        let format = [1 << 16 | 1, self.rate, self.rate * 2, 16 << 16 | 2, tag(b"data"), size];
        riff.into_iter().chain(format).flat_map(u32::to_le_bytes).chain(data).collect()
    }

    fn mix(&self) -> Vec<f64> {
        let rate = f64::from(self.rate);
        let end = self.voices.iter().map(|voice| voice.start + voice.seconds).fold(0.0, f64::max);
        let tail = if self.loop_seconds.is_some() { 2.0 } else { 0.08 };
        let mut samples = vec![0.0; ((end + tail) * rate) as usize];
        for (seed, voice) in (0..).zip(&self.voices) {
            let slots = samples[(voice.start * rate) as usize..].iter_mut();
            slots.zip(voice.samples(rate, seed)).for_each(|(slot, sample)| *slot += sample);
        }
        remove_offset(&mut samples);
        self.reverberate(&mut samples);
        for (from_end, sample) in samples.iter_mut().rev().enumerate() {
            *sample *= ramp(0.0, tail, from_end as f64 / rate);
        }
        let Some(seconds) = self.loop_seconds else { return samples };
        let length = (seconds * rate) as usize;
        (0..length).map(|index| samples[index..].iter().step_by(length).sum()).collect()
    }

    /// Four echoes of unrelated lengths, each duller than the last time round.
    fn reverberate(&self, samples: &mut [f64]) {
        let dry = samples.to_vec();
        for delay in [557, 743, 1009, 1361] {
            let (mut line, mut dull) = (vec![0.0; delay], 0.0);
            for (index, sample) in samples.iter_mut().enumerate() {
                dull += (line[index % delay] - dull) * 0.5;
                line[index % delay] = dry[index] + dull * (0.4 + self.reverb);
                *sample += dull * self.reverb;
            }
        }
    }
}

/// Distortion leaves a wave off centre, which would thump.
fn remove_offset(samples: &mut [f64]) {
    let mut offset = 0.0;
    for sample in samples {
        offset += (*sample - offset) * 0.006;
        *sample -= offset;
    }
}
