//! Windows and macOS: rodio's own playback.

use super::{Fallible, Mix, Speaker, Stop};
use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{ChannelCount, DeviceSinkBuilder, SampleRate, Source};
use std::sync::mpsc;
use std::time::Duration;

/// About 20 ms. The default is late enough to notice after a shot.
const BUFFER_FRAMES: u32 = 1024;
const CHECK_EVERY: Duration = Duration::from_millis(100);

/// Windows ends a stream when another device becomes the default, and macOS moves it there.
pub(super) fn play(mix: &Mix, stop: &Stop) -> Fallible<()> {
    let (fail, failed) = mpsc::sync_channel(1);
    let mut sink = DeviceSinkBuilder::from_default_device()?
        .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
        .with_error_callback(move |error: cpal::Error| match error.kind() {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
            _ => _ = fail.try_send(error),
        })
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    let mix = mix.clone();
    sink.mixer().add(Samples(std::iter::repeat_with(move || mix.next_chunk()).flatten()));
    while !stop.comes_within(CHECK_EVERY) {
        if let Ok(error) = failed.try_recv() {
            return Err(error.into());
        }
    }
    Ok(())
}

struct Samples<I>(I);

impl<I: Iterator<Item = f32>> Iterator for Samples<I> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl<I: Iterator<Item = f32>> Source for Samples<I> {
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
