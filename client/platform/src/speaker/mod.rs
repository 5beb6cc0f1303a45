//! The sound device. With none, or one that disappears, there is silence and one line in the log.

#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use rodio::{ChannelCount, SampleRate, Source, nz};
use std::fmt::Display;

/// Plays until it is dropped.
pub struct Speaker {
    _device: Option<device::Device>,
}

impl Speaker {
    pub const CHANNELS: ChannelCount = nz!(2);
    pub const SAMPLE_RATE: SampleRate = nz!(48_000);

    /// Plays an endless source of that form, on another thread.
    pub fn play(source: impl Source + Send + 'static) -> Speaker {
        Speaker { _device: device::Device::play(source).map_err(report).ok() }
    }
}

fn report(cause: impl Display) {
    tracing::warn!("playing without sound: {cause}");
}
