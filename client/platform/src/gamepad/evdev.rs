//! Linux: the kernel's event devices, read directly, since udev would need a package to build.
//!
//! Opening a device can take longer than a frame, so one thread looks for new pads, and each pad
//! has a thread that waits on it.

use super::mapping::{AxisInfo, PadMapping};
use cub3d_input::pads::{DeviceId, PadInfo, Reading};
use evdev::{Device, KeyCode};
use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{fs, thread};

const SEARCH_EVERY: Duration = Duration::from_secs(1);

pub(super) struct System {
    readings: Receiver<(DeviceId, Reading)>,
    /// Dropping it ends the search.
    _alive: Sender<()>,
}

impl System {
    pub fn watch() -> System {
        let ((reading, readings), (alive, dropped)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || search(&reading, &dropped));
        System { readings, _alive: alive }
    }

    pub fn poll(&mut self) -> Vec<(DeviceId, Reading)> {
        self.readings.try_iter().collect()
    }
}

fn search(readings: &Sender<(DeviceId, Reading)>, dropped: &Receiver<()>) {
    // By inode, since a new device often takes the name of one that has gone.
    let mut opened = HashSet::new();
    loop {
        for entry in fs::read_dir("/dev/input").into_iter().flatten().flatten() {
            let Ok(file) = entry.metadata() else { continue };
            let node = (file.ino(), file.created().ok());
            if !entry.file_name().as_encoded_bytes().starts_with(b"event") || opened.contains(&node)
            {
                continue;
            }
            // One that will not open is tried again: permission comes a moment after the device.
            let Ok(device) = Device::open(entry.path()) else { continue };
            opened.insert(node);
            if is_a_pad(&device) {
                let (device_id, readings) = (opened.len(), readings.clone());
                thread::spawn(move || {
                    relay(device, |reading| readings.send((device_id, reading)).ok());
                    _ = readings.send((device_id, Reading::Unplugged));
                });
            }
        }
        if dropped.recv_timeout(SEARCH_EVERY) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

fn is_a_pad(device: &Device) -> bool {
    let has = |key| device.supported_keys().is_some_and(|keys| keys.contains(key));
    has(KeyCode::BTN_SOUTH) || has(KeyCode::BTN_TRIGGER)
}

/// Returns when the pad is gone, or when nobody is listening.
fn relay(mut device: Device, send: impl Fn(Reading) -> Option<()>) -> Option<()> {
    // Until a pad has reported once, the kernel has 0 for each axis and not its resting value.
    let mut events: Vec<_> = device.fetch_events().ok()?.collect();
    let axes = device.get_absinfo().ok()?.map(|(code, info)| AxisInfo {
        code,
        least: info.minimum(),
        greatest: info.maximum(),
        resting: info.value(),
    });
    let axes = axes.collect();
    let mut info = PadInfo {
        vendor: device.input_id().vendor(),
        product: device.input_id().product(),
        serial: device.unique_name().unwrap_or_default().to_owned(),
        socket: device.physical_path().unwrap_or_default().to_owned(),
        is_for_playstation: false,
    };
    let mapping = PadMapping::new(info.style(), axes);
    info.is_for_playstation = mapping.is_plain_playstation();
    send(Reading::Plugged(info))?;
    loop {
        events.drain(..).flat_map(|event| mapping.read(event)).try_for_each(&send)?;
        events.extend(device.fetch_events().ok()?);
    }
}
