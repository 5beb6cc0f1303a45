//! What runs on the sound thread: each clip that plays, and the limiter over their sum.

use cub3d_assets::Clip;
use rodio::mixer::MixerSource;
use rodio::{ChannelCount, SampleRate, Source};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::Duration;

/// The form of the mix.
pub const CHANNELS: ChannelCount = rodio::nz!(2);
pub const SAMPLE_RATE: SampleRate = rodio::nz!(48_000);
/// The most that a gain moves in one sample: all the way in 5 ms. A jump would click.
const GAIN_STEP: f32 = 200.0 / SAMPLE_RATE.get() as f32;

#[derive(Default)]
struct Shared {
    /// The bits of an `f32` for each ear.
    gains: [AtomicU32; 2],
    stopped: AtomicBool,
}

/// The game thread's hold on a voice. Dropping the handle stops the voice.
pub(super) struct VoiceHandle(Arc<Shared>);

impl VoiceHandle {
    pub fn set_gains(&self, gains: [f32; 2]) {
        for (shared, gain) in self.0.gains.iter().zip(gains) {
            shared.store(gain.to_bits(), Relaxed);
        }
    }

    /// The mixer drops a voice that has ended.
    pub fn is_playing(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

impl Drop for VoiceHandle {
    fn drop(&mut self) {
        self.set_gains([0.0; 2]);
        self.0.stopped.store(true, Relaxed);
    }
}

/// One clip being played. It yields a left and a right sample at a time.
pub(super) struct Voice {
    clip: Arc<Clip>,
    looped: bool,
    /// Mixes the clip's own left and right, as a sound from one place must.
    mono: bool,
    /// In the clip's frames.
    position: f64,
    gains: [f32; 2],
    shared: Arc<Shared>,
}

impl Voice {
    pub fn new(clip: Arc<Clip>, looped: bool, mono: bool, gains: [f32; 2]) -> (Voice, VoiceHandle) {
        let handle = VoiceHandle(Arc::default());
        handle.set_gains(gains);
        (Voice { clip, looped, mono, position: 0.0, gains, shared: handle.0.clone() }, handle)
    }

    fn frame(&self, number: usize) -> [f32; 2] {
        let channels = usize::from(self.clip.channels);
        let frame = &self.clip.samples[number * channels..][..channels];
        let [left, right] =
            [0, 1.min(channels - 1)].map(|at| f32::from(frame[at]) / Clip::FULL_SCALE);
        if self.mono { [left.midpoint(right); 2] } else { [left, right] }
    }
}

impl Iterator for Voice {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        let frames = self.clip.samples.len() / usize::from(self.clip.channels);
        if self.looped && self.position >= frames as f64 {
            self.position %= frames as f64;
        }
        let (number, blend) = (self.position as usize, self.position.fract() as f32);
        if number >= frames || (self.gains == [0.0; 2] && self.shared.stopped.load(Relaxed)) {
            return None;
        }
        let following =
            if self.looped { (number + 1) % frames } else { (number + 1).min(frames - 1) };
        let (from, to) = (self.frame(number), self.frame(following));
        self.position += f64::from(self.clip.sample_rate) / f64::from(SAMPLE_RATE.get());
        Some([0, 1].map(|ear| {
            let (gain, wanted) =
                (self.gains[ear], f32::from_bits(self.shared.gains[ear].load(Relaxed)));
            self.gains[ear] = wanted.clamp(gain - GAIN_STEP, gain + GAIN_STEP);
            (from[ear] + (to[ear] - from[ear]) * blend) * self.gains[ear]
        }))
    }
}

/// The share of the lost volume that returns with each sample: most of it in a quarter of a second.
const RECOVERY: f32 = 4.0 / SAMPLE_RATE.get() as f32;

/// Turns the mix down when it would clip, and slowly back up. Both ears share one gain, so that a
/// loud moment moves no sound sideways.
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

/// Pairs of samples as rodio wants them: one sample at a time.
pub(super) struct Stereo<F> {
    frames: F,
    right: Option<f32>,
}

impl<F> Stereo<F> {
    pub fn new(frames: F) -> Stereo<F> {
        Stereo { frames, right: None }
    }
}

impl<F: Iterator<Item = [f32; 2]>> Iterator for Stereo<F> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            let [left, right] = self.frames.next()?;
            self.right = Some(right);
            Some(left)
        })
    }
}

impl<F: Iterator<Item = [f32; 2]>> Source for Stereo<F> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        CHANNELS
    }

    fn sample_rate(&self) -> SampleRate {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
