//! Pairs of samples at the speaker's rate, as rodio wants them: one at a time.

use cub3d_platform::Speaker;
use rodio::{ChannelCount, SampleRate, Source};
use std::time::Duration;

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
        Speaker::CHANNELS
    }

    fn sample_rate(&self) -> SampleRate {
        Speaker::SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
