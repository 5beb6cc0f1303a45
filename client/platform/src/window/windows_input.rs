//! Windows: what its reports of keys and of the mouse mean. It calls nothing, so it is tested anywhere.

use cub3d_input::{Key, WindowEvent};

/// Scan codes, with 0x100 added for an extended key.
const LEFT_CTRL: isize = 0x01D;
const LEFT_ALT: isize = 0x038;
const RIGHT_ALT: isize = 0x138;
const F4: isize = 0x03E;
const ALT_IS_DOWN: isize = 1 << 29;

/// A pointer that gives places divides each side of the screen into this many.
const PLACES: i32 = 65_536;
/// Further than this at once is a pen that was lifted, or a pointer that came back into its viewer.
const LONGEST_STEP: i32 = PLACES / 4;

/// The `lParam` of a key's message.
#[derive(Clone, Copy)]
pub(super) struct Keystroke(pub isize);

impl Keystroke {
    fn scan_code(self) -> isize {
        (self.0 >> 16) & 0x1FF
    }

    /// minifb knows neither of these keys.
    pub fn alt_key(self) -> Option<Key> {
        match self.scan_code() {
            LEFT_ALT => Some(Key::LeftAlt),
            RIGHT_ALT => Some(Key::RightAlt),
            _ => None,
        }
    }

    pub fn is_alt_f4(self) -> bool {
        self.scan_code() == F4 && self.0 & ALT_IS_DOWN != 0
    }

    /// Where Right Alt is AltGr, Windows makes up a Left Ctrl before it, at the very same time.
    pub fn is_made_up(self, simultaneous: impl FnOnce() -> Option<Keystroke>) -> bool {
        self.scan_code() == LEFT_CTRL
            && simultaneous().is_some_and(|it| it.scan_code() == RIGHT_ALT)
    }
}

/// A remote desktop, a virtual machine or a tablet reports where its pointer is, not how it moved.
#[derive(Clone, Copy, Default)]
pub(super) struct AbsolutePointer(Option<[i32; 2]>);

impl AbsolutePointer {
    /// `screen` is in pixels, as the motion is.
    pub fn move_to(&mut self, place: [i32; 2], screen: [i32; 2]) -> Option<WindowEvent> {
        let last = self.0.replace(place)?;
        let step = [0, 1].map(|axis| f64::from(place[axis]) - f64::from(last[axis]));
        let [right, down] =
            [0, 1].map(|axis| step[axis] * f64::from(screen[axis]) / f64::from(PLACES));
        let is_near = step.iter().all(|it| it.abs() <= LONGEST_STEP.into());
        is_near.then_some(WindowEvent::Motion { right, down })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_alt_keys_are_known_going_down_and_up() {
        let keys =
            [0x2038_0001, 0x2138_0001, 0x4138_0001, 0x0011_0001].map(|it| Keystroke(it).alt_key());
        assert_eq!(keys, [Some(Key::LeftAlt), Some(Key::RightAlt), Some(Key::RightAlt), None]);
    }

    #[test]
    fn f4_closes_only_with_alt() {
        let closes = [0x203E_0001, 0x003E_0001, 0x203D_0001].map(|it| Keystroke(it).is_alt_f4());
        assert_eq!(closes, [true, false, false]);
    }

    #[test]
    fn the_ctrl_that_comes_with_alt_gr_is_no_key() {
        let [ctrl, alt, alt_gr] = [0x001D_0001, 0x2038_0001, 0x2138_0001].map(Keystroke);
        assert_eq!(
            [Some(alt_gr), Some(alt), None].map(|it| ctrl.is_made_up(|| it)),
            [true, false, false]
        );
        assert!(!alt.is_made_up(|| Some(alt_gr)));
    }

    #[test]
    fn places_turn_by_the_pixels_between_them_but_not_across_a_jump() {
        let mut pointer = AbsolutePointer::default();
        let places = [[32_768, 32_768], [33_088, 32_640], [900, 32_640], [868, 32_640]];
        let by = |right, down| Some(WindowEvent::Motion { right, down });
        let motions = places.map(|place| pointer.move_to(place, [2048, 1024]));
        assert_eq!(motions, [None, by(10.0, -2.0), None, by(-1.0, 0.0)]);
    }
}
