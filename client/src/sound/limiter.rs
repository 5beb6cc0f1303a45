//! Turns the whole mix down when it would clip, and slowly back up.

use cub3d_platform::Speaker;
use rodio::mixer::MixerSource;

/// The share of the lost volume that returns with each sample: most of it in a quarter of a second.
const RECOVERY: f32 = 4.0 / Speaker::SAMPLE_RATE.get() as f32;

/// Never ends. Both ears share one gain, so that a loud moment moves no sound sideways.
pub(super) struct Limiter {
    mix: MixerSource,
    gain: f32,
}

impl Limiter {
    pub fn new(mix: MixerSource) -> Limiter {
        Limiter { mix, gain: 1.0 }
    }
}

impl Iterator for Limiter {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        // An idle mixer yields nothing, and resumes later.
        let frame = [(); 2].map(|()| self.mix.next().unwrap_or(0.0));
        let peak = frame[0].abs().max(frame[1].abs());
        self.gain = (self.gain + (1.0 - self.gain) * RECOVERY).min(1.0 / peak);
        Some(frame.map(|sample| sample * self.gain))
    }
}
