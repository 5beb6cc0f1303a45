//! A level's music, which rises in a fight and settles after it.

use super::mixing::Playhead;
use super::sequencer::{Sequencer, presence};
use super::synth::RATE;
use cub3d_assets::{Audio, Mood};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

const RISE_SECONDS: f32 = 1.0;
/// A fight is over when nothing has happened for this long.
const LULL_SECONDS: f32 = 6.0;
const FALL_SECONDS: f32 = 4.0;

/// A sound file being played, of either kind.
pub(super) enum Track {
    Clip(Playhead),
    Score(Box<Sequencer>),
}

impl Track {
    pub fn new(audio: &Audio, looped: bool) -> Track {
        match audio {
            Audio::Clip(clip) => Track::Clip(Playhead::new(clip.clone(), looped)),
            Audio::Score(score) => Track::Score(Box::new(Sequencer::new(score.clone(), looped))),
        }
    }

    pub fn next(&mut self, heat: f32) -> Option<[f32; 2]> {
        match self {
            Track::Clip(playhead) => playhead.next(),
            Track::Score(sequencer) => sequencer.next(heat),
        }
    }
}

pub(super) struct Layer {
    pub track: Track,
    pub volume: f32,
    pub mood: Mood,
}

/// Its layers all run from the start, heard or not, so two mixes of one piece stay in step.
pub(super) struct Music {
    layers: Vec<Layer>,
    /// The game sets this at each blow.
    alarm: Arc<AtomicBool>,
    frames_until_calm: u32,
    heat: f32,
}

impl Music {
    pub fn new(layers: Vec<Layer>, alarm: Arc<AtomicBool>) -> Music {
        Music { layers, alarm, frames_until_calm: 0, heat: 0.0 }
    }
}

impl Iterator for Music {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        if self.alarm.load(Relaxed) {
            self.alarm.store(false, Relaxed);
            self.frames_until_calm = (LULL_SECONDS * RATE) as u32;
        }
        self.frames_until_calm = self.frames_until_calm.saturating_sub(1);
        let seconds = if self.frames_until_calm > 0 { RISE_SECONDS } else { -FALL_SECONDS };
        self.heat = (self.heat + 1.0 / (seconds * RATE)).clamp(0.0, 1.0);
        let mut sum = None;
        for Layer { track, volume, mood } in &mut self.layers {
            let Some([left, right]) = track.next(self.heat) else { continue };
            let (gain, sum) = (*volume * presence(*mood, self.heat), sum.get_or_insert([0.0; 2]));
            *sum = [sum[0] + left * gain, sum[1] + right * gain];
        }
        sum
    }
}
