//! Gamepads, which may come and go at any time.

#[cfg(target_os = "linux")]
mod mapping;
#[cfg_attr(target_os = "linux", path = "evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gilrs.rs")]
mod system;

use cub3d_input::pads::PadList;
use cub3d_input::{PadEvent, PadId};

/// Every pad on this machine.
pub struct Gamepads {
    system: system::System,
    pads: PadList,
}

impl Gamepads {
    /// Starts looking for pads, and keeps looking.
    pub fn watch() -> Gamepads {
        Gamepads { system: system::System::watch(), pads: PadList::default() }
    }

    /// The events since the last call.
    pub fn poll(&mut self) -> Vec<(PadId, PadEvent)> {
        let readings = self.system.poll();
        readings
            .into_iter()
            .filter_map(|(device_id, reading)| self.pads.take(device_id, reading))
            .collect()
    }
}
