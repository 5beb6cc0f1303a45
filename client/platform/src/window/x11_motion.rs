//! X11: how far the captured pointer has moved.
//!
//! A mouse's raw events hold distances. Those of a tablet, a virtual machine or a VNC viewer hold
//! places, and not every such device says so. The pointer's own event, which comes straight after,
//! tells them apart: only a place is where the pointer then is.

use cub3d_input::WindowEvent;
use x11rb::protocol::xinput::RawMotionEvent;

/// On the screen, in pixels.
pub(super) type ScreenPoint = [i16; 2];

#[derive(Default)]
pub(super) struct Motion {
    /// The first and the last pixel of the window, while the pointer is held within it.
    pub fence: Option<[ScreenPoint; 2]>,
    pub last_place: Option<ScreenPoint>,
    waiting: Option<Raw>,
}

enum Raw {
    /// In the device's own units.
    ScreenPoint,
    DistanceOrPlace([f64; 2]),
}

impl Motion {
    /// Whether the last raw event has yet to be judged.
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn raw(&mut self, event: &RawMotionEvent, says_places: bool) -> Option<WindowEvent> {
        match axes(event) {
            _ if says_places => self.waiting = Some(Raw::ScreenPoint),
            [Some(x), Some(y)] if x >= 0.0 && y >= 0.0 => {
                self.waiting = Some(Raw::DistanceOrPlace([x, y]));
            }
            moved => return Some(by(moved.map(Option::unwrap_or_default))),
        }
        None
    }

    pub fn arrived(&mut self, place: ScreenPoint) -> Option<WindowEvent> {
        let last = self.last_place.replace(place);
        match self.waiting.take()? {
            Raw::DistanceOrPlace(raw) if !self.leads_to(raw, place) => Some(by(raw)),
            _ => last
                .map(|last| by([0, 1].map(|axis| f64::from(place[axis]) - f64::from(last[axis])))),
        }
    }

    /// The pointer's own event has not come. Either XWayland has locked it, and gives distances,
    /// or it is still loose in another window.
    pub fn did_not_arrive(&mut self) -> Option<WindowEvent> {
        match self.waiting.take()? {
            Raw::DistanceOrPlace(raw) => self.fence.map(|_| by(raw)),
            Raw::ScreenPoint => None,
        }
    }

    fn leads_to(&self, raw: [f64; 2], place: ScreenPoint) -> bool {
        let [first, last] = self.fence.unwrap_or([[i16::MIN; 2], [i16::MAX; 2]]);
        (0..2).all(|axis| (raw[axis] as i16).max(first[axis]).min(last[axis]) == place[axis])
    }
}

fn by([right, down]: [f64; 2]) -> WindowEvent {
    WindowEvent::Motion { right, down }
}

/// The event lists only the axes that moved, before any acceleration.
fn axes(event: &RawMotionEvent) -> [Option<f64>; 2] {
    let moved = event.valuator_mask.first().copied().unwrap_or(0);
    let mut values = event.axisvalues_raw.iter();
    [0, 1].map(|axis| {
        let value = if moved & (1 << axis) == 0 { None } else { values.next() };
        value.map(|value| f64::from(value.integral) + f64::from(value.frac) / 2f64.powi(32))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use x11rb::protocol::xinput::Fp3232;

    fn raw(values: [i32; 2]) -> RawMotionEvent {
        let axisvalues_raw = values.map(|integral| Fp3232 { integral, frac: 0 }).into();
        RawMotionEvent { valuator_mask: vec![0b11], axisvalues_raw, ..RawMotionEvent::default() }
    }

    fn held() -> Motion {
        Motion { fence: Some([[0, 0], [99, 99]]), last_place: Some([50, 50]), waiting: None }
    }

    #[test]
    fn a_locked_pointer_gives_distances_without_moving() {
        let mut motion = held();
        assert_eq!(motion.raw(&raw([3, 4]), false), None);
        assert_eq!(motion.did_not_arrive(), Some(by([3.0, 4.0])));
    }

    #[test]
    fn a_tablet_is_followed_in_pixels_and_not_in_its_own_units() {
        let mut motion = held();
        assert_eq!(motion.raw(&raw([17_000, 16_000]), true), None);
        assert_eq!(motion.arrived([52, 49]), Some(by([2.0, -1.0])));
    }
}
