//! Windows and macOS: rodio's own playback.

use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, Source};

/// About 20 ms. The default is late enough to notice after a shot.
const BUFFER_FRAMES: u32 = 1024;

pub(super) struct Device {
    _sink: MixerDeviceSink,
}

impl Device {
    pub fn play(source: impl Source + Send + 'static) -> Result<Device, DeviceSinkError> {
        let mut reported = false;
        let mut sink = DeviceSinkBuilder::from_default_device()?
            .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
            .with_error_callback(move |error: cpal::Error| {
                if error.kind() != ErrorKind::Xrun && !std::mem::replace(&mut reported, true) {
                    super::report(error);
                }
            })
            .open_sink_or_fallback()?;
        sink.log_on_drop(false);
        sink.mixer().add(source);
        Ok(Device { _sink: sink })
    }
}
