//! What a Linux pad's event codes mean. Drivers differ, but a pad's make and axes tell them apart.

use cub3d_input::pads::Reading;
use cub3d_input::{PadButton, PadStyle, Stick};
use evdev::{AbsoluteAxisCode as Axis, EventSummary, InputEvent, KeyCode};

/// Pads with no driver of their own number their buttons from `BTN_TRIGGER`, mostly in this order.
const NUMBERED: [PadButton; 12] = {
    use PadButton::*;
    [
        North,
        East,
        South,
        West,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        Back,
        Start,
        LeftStick,
        RightStick,
    ]
};

/// A PlayStation pad that Sony's driver does not take numbers them from `BTN_SOUTH`, in this order.
const PLAYSTATION: [PadButton; 13] = {
    use PadButton::*;
    [
        West,
        South,
        East,
        North,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        Back,
        Start,
        LeftStick,
        RightStick,
        Guide,
    ]
};

pub(super) struct AxisInfo {
    pub code: Axis,
    pub least: i32,
    pub greatest: i32,
    pub resting: i32,
}

impl AxisInfo {
    /// From 0 to 1.
    fn depth(&self, value: i32) -> f32 {
        let (least, greatest) = (self.least as f32, self.greatest as f32);
        ((value as f32 - least) / (greatest - least)).clamp(0.0, 1.0)
    }
}

pub(super) struct PadMapping {
    style: PadStyle,
    axes: Vec<AxisInfo>,
}

impl PadMapping {
    pub fn new(style: PadStyle, axes: Vec<AxisInfo>) -> PadMapping {
        PadMapping { style, axes }
    }

    /// Other makers' PlayStation pads have the same six axes as Sony's, but with the right stick on
    /// Z and RZ and the triggers on RX and RY. A stick rests in the middle, and a trigger at an end.
    pub fn is_plain_playstation(&self) -> bool {
        let rest = |code| self.find(code).map(|axis| axis.depth(axis.resting));
        let is_stick = |code| rest(code).is_some_and(|depth| (0.25..0.75).contains(&depth));
        let is_trigger = |code| rest(code).is_some_and(|depth| depth < 0.05);
        // Only one of them need be at rest, since the player may be pulling the other.
        [Axis::ABS_Z, Axis::ABS_RZ].into_iter().all(is_stick)
            && [Axis::ABS_RX, Axis::ABS_RY].into_iter().any(is_trigger)
    }

    pub fn read(&self, event: InputEvent) -> Vec<Reading> {
        match event.destructure() {
            EventSummary::Key(_, code, value) => {
                let depth = f32::from(value != 0);
                self.button(code).map(|button| Reading::Button(button, depth)).into_iter().collect()
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.axis(axis, value),
            _ => Vec::new(),
        }
    }

    fn find(&self, code: Axis) -> Option<&AxisInfo> {
        self.axes.iter().find(|axis| axis.code == code && axis.least < axis.greatest)
    }

    /// Without RX, Z and RZ are the right stick. With it, they are mostly the triggers.
    fn z_is_a_stick(&self) -> bool {
        self.find(Axis::ABS_RX).is_none() || self.is_plain_playstation()
    }

    fn axis(&self, axis: Axis, value: i32) -> Vec<Reading> {
        let Some(depth) = self.find(axis).map(|info| info.depth(value)) else { return Vec::new() };
        let tilt = depth * 2.0 - 1.0;
        let hat = |less, more| vec![Reading::Button(less, -tilt), Reading::Button(more, tilt)];
        vec![match axis {
            Axis::ABS_X => Reading::Rightward(Stick::Left, tilt),
            Axis::ABS_Y => Reading::Upward(Stick::Left, -tilt),
            Axis::ABS_RX if self.z_is_a_stick() => Reading::Button(PadButton::LeftTrigger, depth),
            Axis::ABS_RY if self.is_plain_playstation() => {
                Reading::Button(PadButton::RightTrigger, depth)
            }
            Axis::ABS_RX => Reading::Rightward(Stick::Right, tilt),
            Axis::ABS_RY => Reading::Upward(Stick::Right, -tilt),
            Axis::ABS_Z if self.z_is_a_stick() => Reading::Rightward(Stick::Right, tilt),
            Axis::ABS_RZ if self.z_is_a_stick() => Reading::Upward(Stick::Right, -tilt),
            Axis::ABS_Z | Axis::ABS_BRAKE => Reading::Button(PadButton::LeftTrigger, depth),
            Axis::ABS_RZ | Axis::ABS_GAS => Reading::Button(PadButton::RightTrigger, depth),
            Axis::ABS_HAT0X => return hat(PadButton::Left, PadButton::Right),
            Axis::ABS_HAT0Y => return hat(PadButton::Up, PadButton::Down),
            _ => return Vec::new(),
        }]
    }

    fn button(&self, code: KeyCode) -> Option<PadButton> {
        // An analogue trigger may also report a button, from its lightest touch.
        if self.is_plain_playstation() {
            let first =
                if code < KeyCode::BTN_SOUTH { KeyCode::BTN_TRIGGER } else { KeyCode::BTN_SOUTH };
            let button = *PLAYSTATION.get(usize::from(code.0.checked_sub(first.0)?))?;
            return (!matches!(button, PadButton::LeftTrigger | PadButton::RightTrigger))
                .then_some(button);
        }
        let analogue = if self.z_is_a_stick() { Axis::ABS_GAS } else { Axis::ABS_RZ };
        let plain_triggers = self.find(analogue).is_none();
        Some(match code {
            KeyCode::BTN_SOUTH => PadButton::South,
            KeyCode::BTN_EAST => PadButton::East,
            // These two codes also stand for the letters X and Y, which an Xbox pad has elsewhere.
            KeyCode::BTN_NORTH if self.style == PadStyle::Xbox => PadButton::West,
            KeyCode::BTN_WEST if self.style == PadStyle::Xbox => PadButton::North,
            KeyCode::BTN_NORTH => PadButton::North,
            KeyCode::BTN_WEST => PadButton::West,
            KeyCode::BTN_TL => PadButton::LeftBumper,
            KeyCode::BTN_TR => PadButton::RightBumper,
            KeyCode::BTN_TL2 if plain_triggers => PadButton::LeftTrigger,
            KeyCode::BTN_TR2 if plain_triggers => PadButton::RightTrigger,
            KeyCode::BTN_THUMBL => PadButton::LeftStick,
            KeyCode::BTN_THUMBR => PadButton::RightStick,
            KeyCode::BTN_SELECT | KeyCode::KEY_BACK => PadButton::Back,
            KeyCode::BTN_START => PadButton::Start,
            KeyCode::BTN_MODE => PadButton::Guide,
            KeyCode::BTN_DPAD_LEFT | KeyCode::BTN_TRIGGER_HAPPY1 => PadButton::Left,
            KeyCode::BTN_DPAD_RIGHT | KeyCode::BTN_TRIGGER_HAPPY2 => PadButton::Right,
            KeyCode::BTN_DPAD_UP | KeyCode::BTN_TRIGGER_HAPPY3 => PadButton::Up,
            KeyCode::BTN_DPAD_DOWN | KeyCode::BTN_TRIGGER_HAPPY4 => PadButton::Down,
            _ => *NUMBERED.get(usize::from(code.0.checked_sub(KeyCode::BTN_TRIGGER.0)?))?,
        })
    }
}

/// Unless a test names a recording, its events are made up from the codes and ranges that the
/// pad's kernel driver reports.
#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_input::PadButton::*;
    use cub3d_input::PadEvent::{self, Moved, Pressed, Released};
    use cub3d_input::pads::{PadInfo, PadList};

    const KEY: u16 = 1;
    const ABS: u16 = 3;

    /// Each axis is a code and its range; each event is a type, a code and a value.
    fn replay(vendor: u16, axes: &[(u16, i32, i32)], events: &[(u16, u16, i32)]) -> Vec<PadEvent> {
        replay_resting(vendor, axes, &[], events)
    }

    /// The axes in `centred` rest at 128, and the others at 0.
    fn replay_resting(
        vendor: u16,
        axes: &[(u16, i32, i32)],
        centred: &[u16],
        events: &[(u16, u16, i32)],
    ) -> Vec<PadEvent> {
        let info = PadInfo { vendor, ..PadInfo::default() };
        let axes = axes.iter().map(|&(code, least, greatest)| {
            let resting = if centred.contains(&code) { 128 } else { 0 };
            AxisInfo { code: Axis(code), least, greatest, resting }
        });
        let mapping = PadMapping::new(info.style(), axes.collect());
        let mut pads = PadList::default();
        pads.take(0, Reading::Plugged(info));
        let events = events.iter().map(|(kind, code, value)| InputEvent::new(*kind, *code, *value));
        let readings = events.flat_map(|event| mapping.read(event));
        readings.filter_map(|reading| pads.take(0, reading)).map(|(_, event)| event).collect()
    }

    fn wired_xbox(events: &[(u16, u16, i32)]) -> Vec<PadEvent> {
        let sticks = [0, 1, 3, 4].map(|code| (code, -32768, 32767));
        let others = [(2, 0, 255), (5, 0, 255), (16, -1, 1), (17, -1, 1)];
        replay(0x045E, &[sticks, others].concat(), events)
    }

    /// Recorded with evtest by 7hunderbug: github.com/moonlight-stream/moonlight-embedded/issues/111
    #[test]
    fn a_recorded_pull_on_an_xbox_360_stick_grows_smoothly() {
        let recorded = [10840, 13260, 13830, 14684, 18244, 20664, 21376, 21946, 24936];
        let events = wired_xbox(&recorded.map(|value| (ABS, 4, value)));
        let downs = events.iter().map(|event| match event {
            Moved { stick: Stick::Right, right: 0.0, up } => (up * -100.0).round() as i32,
            other => panic!("{other:?}"),
        });
        assert_eq!(downs.collect::<Vec<_>>(), [11, 21, 24, 27, 41, 51, 54, 56, 68]);
    }

    /// Recorded with evtest by superluig164: github.com/atar-axis/xpadneo/issues/77
    #[test]
    fn a_recorded_xbox_one_pad_that_rests_off_centre_is_still() {
        let sticks = [0, 1, 3, 4].map(|code| (code, -32768, 32767));
        let axes = [&sticks[..], &[(2, 0, 1023), (5, 0, 1023)]].concat();
        let recorded = [(0, 2765), (1, 825), (2, 1), (3, -152), (4, 1338), (5, 0)];
        assert_eq!(replay(0x045E, &axes, &recorded.map(|(code, value)| (ABS, code, value))), []);
    }

    /// Recorded with evtest by inukaze: github.com/DIGImend/usbhid-dump/issues/12
    #[test]
    fn a_recorded_round_of_the_hat_and_a_button_gives_each_once() {
        let hat = [(17, 1), (17, 0), (16, -1), (16, 0), (16, 1), (16, 0)];
        let hat = hat.map(|(code, value)| (ABS, code, value));
        let events = wired_xbox(&[&hat[..], &[(KEY, 304, 1), (KEY, 304, 0)]].concat());
        assert_eq!(
            events,
            [Down, Left, Right, South].map(|it| [Pressed(it), Released(it)]).concat()
        );
    }

    #[test]
    fn x_is_on_the_left_of_an_xbox_pad_and_triangle_on_top_of_a_dualshock() {
        let events = [(KEY, 0x133, 1), (0, 0, 0), (KEY, 0x133, 0), (KEY, 0x13B, 1)];
        assert_eq!(wired_xbox(&events), [Pressed(West), Released(West), Pressed(Start)]);
        assert_eq!(replay(0x054C, &[], &events), [Pressed(North), Released(North), Pressed(Start)]);
    }

    #[test]
    fn a_stick_is_still_in_its_dead_zone_and_analogue_past_it() {
        assert_eq!(wired_xbox(&[(ABS, 0, 7900), (ABS, 0, -3000), (ABS, 1, 5000)]), []);
        let events = wired_xbox(&[(ABS, 1, -20384), (ABS, 1, -32768), (ABS, 1, 120)]);
        let ups = events.iter().map(|event| match event {
            Moved { stick: Stick::Left, right: 0.0, up } => (up * 100.0).round(),
            other => panic!("{other:?}"),
        });
        assert_eq!(ups.collect::<Vec<_>>(), [50.0, 100.0, 0.0]);
    }

    #[test]
    fn a_stick_in_a_corner_is_no_stronger() {
        let events = wired_xbox(&[(ABS, 3, 32767), (ABS, 4, 32767)]);
        let Moved { stick: Stick::Right, right, up } = events[1] else { panic!("{events:?}") };
        assert!((right - 0.707).abs() < 0.001 && (up + 0.707).abs() < 0.001);
    }

    #[test]
    fn a_trigger_fires_from_four_fifths_and_does_not_flutter() {
        assert_eq!(wired_xbox(&[(ABS, 5, 203)]), []);
        let squeeze = [204, 200, 210, 170].map(|value| (ABS, 5, value));
        assert_eq!(wired_xbox(&squeeze), [Pressed(RightTrigger), Released(RightTrigger)]);
    }

    #[test]
    fn a_hat_is_four_buttons() {
        let events = wired_xbox(&[(ABS, 16, -1), (ABS, 16, 1), (ABS, 16, 0), (ABS, 17, -1)]);
        assert_eq!(
            events,
            [Pressed(Left), Released(Left), Pressed(Right), Released(Right), Pressed(Up)]
        );
    }

    #[test]
    fn a_trigger_that_is_also_a_button_counts_once() {
        let axes = [0, 1, 2, 3, 4, 5].map(|code| (code, 0, 255));
        assert_eq!(replay(0x054C, &axes, &[(KEY, 0x139, 1), (ABS, 5, 12)]), []);
        assert_eq!(
            replay(0x054C, &axes, &[(KEY, 0x139, 1), (ABS, 5, 255)]),
            [Pressed(RightTrigger)]
        );
        let switch_pro = [0, 1, 3, 4].map(|code| (code, -32767, 32767));
        assert_eq!(replay(0x057E, &switch_pro, &[(KEY, 0x139, 1)]), [Pressed(RightTrigger)]);
    }

    #[test]
    fn resting_values_tell_another_makers_playstation_pad_from_sonys() {
        let axes = [0, 1, 2, 3, 4, 5].map(|code| (code, 0, 255));
        let events =
            [(ABS, 2, 255), (ABS, 4, 255), (KEY, 0x137, 1), (KEY, 0x131, 1), (KEY, 0x139, 1)];
        let hori = replay_resting(0x0F0D, &axes, &[0, 1, 2, 5], &events);
        let turn = Moved { stick: Stick::Right, right: 1.0, up: 0.0 };
        assert_eq!(hori, [turn, Pressed(RightTrigger), Pressed(South), Pressed(Start)]);
        let sony = replay_resting(0x054C, &axes, &[0, 1, 3, 4], &events);
        let back = Moved { stick: Stick::Right, right: 0.0, up: -1.0 };
        assert_eq!(sony, [Pressed(LeftTrigger), back, Pressed(RightBumper), Pressed(East)]);
    }

    #[test]
    fn a_bluetooth_xbox_pad_has_its_right_stick_on_z() {
        let axes = [(0, 0, 65535), (2, 0, 65535), (5, 0, 65535), (9, 0, 1023), (10, 0, 1023)];
        assert_eq!(
            replay(0x045E, &axes, &[(ABS, 2, 65535), (ABS, 9, 1023)]),
            [Moved { stick: Stick::Right, right: 1.0, up: 0.0 }, Pressed(RightTrigger)]
        );
    }

    #[test]
    fn a_plain_pad_numbers_its_buttons_and_nonsense_is_ignored() {
        let events = [(KEY, 0x129, 1), (KEY, 0x2FF, 1), (KEY, 1, 1), (ABS, 0, 9), (ABS, 40, 9)];
        assert_eq!(replay(0x0079, &[(0, 5, 5)], &events), [Pressed(Start)]);
    }
}
