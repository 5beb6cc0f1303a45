//! One clip being played, on the sound thread, with a remote control for the game's.

use cub3d_assets::Clip;
use cub3d_platform::Speaker;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// The most that a gain moves in one sample: all the way in 5 ms. A jump would click.
const GAIN_STEP: f32 = 200.0 / Speaker::SAMPLE_RATE.get() as f32;

#[derive(Default)]
struct Shared {
    /// The bits of an `f32` for each ear.
    gains: [AtomicU32; 2],
    stopped: AtomicBool,
}

/// Dropping it stops the voice.
pub(super) struct Remote(Arc<Shared>);

impl Remote {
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

impl Drop for Remote {
    fn drop(&mut self) {
        self.set_gains([0.0; 2]);
        self.0.stopped.store(true, Relaxed);
    }
}

/// Yields a left and a right sample at a time, at the speaker's rate.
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
    pub fn new(clip: Arc<Clip>, looped: bool, mono: bool, gains: [f32; 2]) -> (Voice, Remote) {
        let remote = Remote(Arc::default());
        remote.set_gains(gains);
        (Voice { clip, looped, mono, position: 0.0, gains, shared: remote.0.clone() }, remote)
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
        let following = if number + 1 < frames {
            number + 1
        } else if self.looped {
            0
        } else {
            number
        };
        let (from, to) = (self.frame(number), self.frame(following));
        self.position += f64::from(self.clip.sample_rate) / f64::from(Speaker::SAMPLE_RATE.get());
        Some([0, 1].map(|ear| {
            let (gain, wanted) =
                (self.gains[ear], f32::from_bits(self.shared.gains[ear].load(Relaxed)));
            self.gains[ear] = wanted.clamp(gain - GAIN_STEP, gain + GAIN_STEP);
            (from[ear] + (to[ear] - from[ear]) * blend) * self.gains[ear]
        }))
    }
}
