//! Windows and macOS: gilrs finds pads and knows their layouts.

use cub3d_input::pads::{DeviceId, PadInfo, Reading};
use cub3d_input::{PadButton, Stick};
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder};

pub(super) struct System {
    gilrs: Option<Gilrs>,
    readings: Vec<(DeviceId, Reading)>,
}

impl System {
    pub fn watch() -> System {
        // gilrs's filters would add a second dead zone to ours.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build();
        let gilrs = gilrs.map_err(|error| tracing::warn!("playing without gamepads: {error}")).ok();
        let present = gilrs.iter().flat_map(Gilrs::gamepads);
        let readings = present.map(|(id, pad)| (id.into(), plugged(&pad))).collect();
        System { gilrs, readings }
    }

    pub fn poll(&mut self) -> Vec<(DeviceId, Reading)> {
        use gilrs::ev::filter::{Filter, axis_dpad_to_button};
        let mut readings = std::mem::take(&mut self.readings);
        let Some(gilrs) = &mut self.gilrs else { return readings };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            let reading = match event.event {
                EventType::Connected => Some(plugged(&gilrs.gamepad(event.id))),
                EventType::Disconnected => Some(Reading::Unplugged),
                EventType::ButtonChanged(changed, depth, _) => {
                    button(changed).map(|button| Reading::Button(button, depth))
                }
                EventType::AxisChanged(axis, value, _) => tilt(axis, value),
                _ => None,
            };
            readings.extend(reading.map(|reading| (event.id.into(), reading)));
        }
        readings
    }
}

fn plugged(pad: &Gamepad) -> Reading {
    Reading::Plugged(PadInfo {
        vendor: pad.vendor_id().unwrap_or(0),
        product: pad.product_id().unwrap_or(0),
        serial: String::new(),
        // gilrs gives a pad that it recognises its old number again.
        socket: pad.id().to_string(),
        is_for_playstation: false,
    })
}

fn tilt(axis: Axis, value: f32) -> Option<Reading> {
    Some(match axis {
        Axis::LeftStickX => Reading::Rightward(Stick::Left, value),
        Axis::LeftStickY => Reading::Upward(Stick::Left, value),
        Axis::RightStickX => Reading::Rightward(Stick::Right, value),
        Axis::RightStickY => Reading::Upward(Stick::Right, value),
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Back,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Guide,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}
