//! Which pad is which, and what its raw readings amount to.

use crate::{PadButton, PadEvent, PadId, PadStyle, Stick};

/// The share of a stick's travel that is ignored, since no stick rests at its very centre.
const DEAD_ZONE: f32 = 8000.0 / 32767.0;
/// An analogue trigger is pressed from the first, and released below the second.
const PRESS_FROM: f32 = 0.8;
const RELEASE_BELOW: f32 = 0.7;

const SONY: u16 = 0x054C;
const NINTENDO: u16 = 0x057E;

/// The system's number for a pad while it stays plugged in.
pub type DeviceId = usize;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadInfo {
    pub vendor: u16,
    pub product: u16,
    /// Empty on most wired pads.
    pub serial: String,
    pub socket: String,
    /// Whoever made it, it is laid out as a pad for a PlayStation.
    pub is_for_playstation: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    Plugged(PadInfo),
    /// From 0 to 1.
    Button(PadButton, f32),
    /// From -1 to 1.
    Rightward(Stick, f32),
    Upward(Stick, f32),
    Unplugged,
}

impl PadInfo {
    pub fn style(&self) -> PadStyle {
        match self.vendor {
            _ if self.is_for_playstation => PadStyle::PlayStation,
            SONY => PadStyle::PlayStation,
            NINTENDO => PadStyle::Nintendo,
            _ => PadStyle::Xbox,
        }
    }

    fn could_be(&self, other: &PadInfo) -> bool {
        (self.vendor, self.product, &self.serial) == (other.vendor, other.product, &other.serial)
    }
}

#[derive(Default)]
struct Pad {
    info: PadInfo,
    device_id: Option<DeviceId>,
    held: Vec<PadButton>,
    /// Right and up, for each stick, as read.
    sticks: [(f32, f32); 2],
}

/// Every pad seen so far, plugged in or not.
#[derive(Default)]
pub struct PadList {
    pads: Vec<Pad>,
}

impl PadList {
    pub fn take(&mut self, device_id: DeviceId, reading: Reading) -> Option<(PadId, PadEvent)> {
        if let Reading::Plugged(info) = reading {
            self.plug(device_id, info);
            return None;
        }
        let number = self.pads.iter().position(|pad| pad.device_id == Some(device_id))?;
        let pad = &mut self.pads[number];
        let event = match reading {
            Reading::Button(button, depth) => pad.press(button, depth)?,
            Reading::Rightward(stick, right) => {
                pad.tilt(stick, (right, pad.sticks[stick as usize].1))?
            }
            Reading::Upward(stick, up) => pad.tilt(stick, (pad.sticks[stick as usize].0, up))?,
            Reading::Plugged(_) | Reading::Unplugged => {
                pad.device_id = None;
                PadEvent::Unplugged
            }
        };
        Some((PadId { number, style: pad.info.style() }, event))
    }

    /// A missing pad of the same make is taken to have come back, in its old socket for choice.
    fn plug(&mut self, device_id: DeviceId, info: PadInfo) {
        if self.pads.iter().any(|pad| pad.device_id == Some(device_id)) {
            return;
        }
        let missing = self.pads.iter_mut().filter(|pad| pad.device_id.is_none());
        let same = missing.filter(|pad| pad.info.could_be(&info));
        let returned = same.min_by_key(|pad| pad.info.socket != info.socket);
        let pad = Pad { info, device_id: Some(device_id), ..Pad::default() };
        match returned {
            Some(place) => *place = pad,
            None => self.pads.push(pad),
        }
    }
}

impl Pad {
    fn press(&mut self, button: PadButton, depth: f32) -> Option<PadEvent> {
        match self.held.iter().position(|held| *held == button) {
            None if depth >= PRESS_FROM => {
                self.held.push(button);
                Some(PadEvent::Pressed(button))
            }
            Some(index) if depth < RELEASE_BELOW => {
                Some(PadEvent::Released(self.held.remove(index)))
            }
            _ => None,
        }
    }

    fn tilt(&mut self, stick: Stick, to: (f32, f32)) -> Option<PadEvent> {
        let from = std::mem::replace(&mut self.sticks[stick as usize], to);
        let (right, up) = past_dead_zone(to);
        (past_dead_zone(from) != (right, up)).then_some(PadEvent::Moved { stick, right, up })
    }
}

/// The zone is round, so that it does not pull a stick toward the four straight directions.
fn past_dead_zone((right, up): (f32, f32)) -> (f32, f32) {
    let length = right.hypot(up);
    if length <= DEAD_ZONE {
        return (0.0, 0.0);
    }
    let scale = (length.min(1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE) / length;
    (right * scale, up * scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plugs a pad in and returns the number that it is given.
    fn plug(pads: &mut PadList, device_id: DeviceId, serial: &str, socket: &str) -> usize {
        let info = PadInfo { serial: serial.into(), socket: socket.into(), ..PadInfo::default() };
        pads.take(device_id, Reading::Plugged(info));
        pads.take(device_id, Reading::Button(PadButton::Start, 1.0)).unwrap().0.number
    }

    #[test]
    fn twin_pads_are_told_apart_by_socket_and_may_change_it() {
        let mut pads = PadList::default();
        assert_eq!([plug(&mut pads, 0, "", "front"), plug(&mut pads, 1, "", "back")], [0, 1]);
        for device_id in [0, 1] {
            assert_eq!(pads.take(device_id, Reading::Unplugged).unwrap().1, PadEvent::Unplugged);
        }
        assert_eq!([plug(&mut pads, 2, "", "back"), plug(&mut pads, 3, "", "hub")], [1, 0]);
    }

    #[test]
    fn a_pad_with_another_serial_number_is_another_pad() {
        let mut pads = PadList::default();
        plug(&mut pads, 0, "aa:01", "radio");
        pads.take(0, Reading::Unplugged);
        assert_eq!(plug(&mut pads, 1, "aa:02", "radio"), 1);
        assert_eq!(plug(&mut pads, 2, "aa:01", "radio"), 0);
    }
}
