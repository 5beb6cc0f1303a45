//! The browser's events, as the app's. They wait here for the next frame.

use cub3d_app::AppEvent;
use cub3d_app::input::{Action, TouchEvent};
use cub3d_input::pads::{PadInfo, PadList, Reading};
use cub3d_input::{Button, Key, MouseButton, PadButton, Stick, WindowEvent};
use std::collections::HashMap;
use wasm_bindgen::prelude::*;

/// In the order of the Gamepad API's standard mapping.
const PAD_BUTTONS: [PadButton; 17] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        Back,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
        Guide,
    ]
};

/// Apart from the `Game`, since a request that it makes can raise an event at once.
#[wasm_bindgen]
#[derive(Default)]
pub struct Events {
    queue: Vec<AppEvent>,
    held: Vec<Button>,
    key_names: HashMap<Key, String>,
    pads: PadList,
}

#[wasm_bindgen]
impl Events {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Events {
        Events::default()
    }

    /// False for a key that the game has no name for.
    pub fn key(&mut self, code: &str, is_down: bool) -> bool {
        key_at(code).map(|key| self.button(Button::Key(key), is_down)).is_some()
    }

    /// Tells what the player's keyboard prints on a key.
    #[wasm_bindgen(js_name = nameKey)]
    pub fn name_key(&mut self, code: &str, printed: &str) {
        let name = printed.to_uppercase();
        if let Some(key) = key_at(code).filter(|key| key.us_name().len() == 1)
            && name.chars().count() == 1
            && self.key_names.insert(key, name.clone()) != Some(name)
        {
            self.queue.push(AppEvent::KeyNames(self.key_names.clone()));
        }
    }

    /// `number` is a `MouseEvent`'s `button`.
    #[wasm_bindgen(js_name = mouseButton)]
    pub fn mouse_button(&mut self, number: usize, is_down: bool) {
        MouseButton::ALL.get(number).inspect(|it| self.button(Button::Mouse(**it), is_down));
    }

    pub fn pointer(&mut self, x: i32, y: i32) {
        self.queue.push(AppEvent::Pointer((x, y)));
    }

    pub fn motion(&mut self, right: f64, down: f64) {
        self.window(WindowEvent::Motion { right, down });
    }

    pub fn wheel(&mut self, notches: i32) {
        self.window(WindowEvent::Wheel(notches));
    }

    pub fn text(&mut self, typed: &str) {
        let letters = typed.chars().filter(|letter| !letter.is_control());
        letters.for_each(|letter| self.window(WindowEvent::Text(letter)));
    }

    pub fn pasted(&mut self, text: String) {
        self.queue.push(AppEvent::Pasted(text));
    }

    pub fn focus(&mut self, has_focus: bool) {
        self.queue.push(AppEvent::HasFocus(has_focus));
        if !has_focus {
            self.held.clone().into_iter().for_each(|button| self.button(button, false));
            self.window(WindowEvent::FocusLost);
        }
    }

    #[wasm_bindgen(js_name = pointerFreed)]
    pub fn pointer_freed(&mut self) {
        self.queue.push(AppEvent::PointerFreed);
    }

    #[wasm_bindgen(js_name = leftFullscreen)]
    pub fn left_fullscreen(&mut self) {
        self.queue.push(AppEvent::LeftFullscreen);
    }

    #[wasm_bindgen(js_name = touchShown)]
    pub fn touch_shown(&mut self) {
        self.queue.push(AppEvent::Touch(TouchEvent::Shown));
    }

    /// `name` is the action's, as the Controls page gives it, or `Menu`.
    #[wasm_bindgen(js_name = touchButton)]
    pub fn touch_button(&mut self, name: &str, is_down: bool) {
        let mut actions = Action::named().map(|(action, _)| action).chain([Action::Menu]);
        let event = if is_down { TouchEvent::Pressed } else { TouchEvent::Released };
        self.queue.extend(actions.find(|it| it.name() == name).map(event).map(AppEvent::Touch));
    }

    #[wasm_bindgen(js_name = touchStick)]
    pub fn touch_stick(&mut self, right: f64, up: f64) {
        self.queue.push(AppEvent::Touch(TouchEvent::Walk { right, up }));
    }

    #[wasm_bindgen(js_name = touchScroll)]
    pub fn touch_scroll(&mut self, rows: isize) {
        self.queue.push(AppEvent::Touch(TouchEvent::Scroll(rows)));
    }

    /// A pad's whole state, in the standard mapping.
    pub fn pad(&mut self, index: usize, id: &str, buttons: &[f32], axes: &[f32]) {
        let info = PadInfo { vendor: vendor(id), serial: id.to_owned(), ..PadInfo::default() };
        let buttons =
            PAD_BUTTONS.iter().zip(buttons).map(|(it, depth)| Reading::Button(*it, *depth));
        let sticks = [Stick::Left, Stick::Right].into_iter().zip(axes.as_chunks().0);
        let sticks = sticks.flat_map(|(stick, &[right, down])| {
            [Reading::Rightward(stick, right), Reading::Upward(stick, -down)]
        });
        for reading in [Reading::Plugged(info)].into_iter().chain(buttons).chain(sticks) {
            self.read_pad(index, reading);
        }
    }

    #[wasm_bindgen(js_name = padUnplugged)]
    pub fn pad_unplugged(&mut self, index: usize) {
        self.read_pad(index, Reading::Unplugged);
    }
}

impl Events {
    pub(crate) fn take(&mut self) -> Vec<AppEvent> {
        std::mem::take(&mut self.queue)
    }

    fn window(&mut self, event: WindowEvent) {
        self.queue.push(AppEvent::Window(event));
    }

    fn button(&mut self, button: Button, is_down: bool) {
        let was_down = self.held.contains(&button);
        self.held.retain(|held| *held != button);
        self.held.extend(is_down.then_some(button));
        match (was_down, is_down) {
            (false, false) => {}
            (true, true) => self.window(WindowEvent::Repeated(button)),
            _ => self.window(WindowEvent::button(button, is_down)),
        }
    }

    fn read_pad(&mut self, index: usize, reading: Reading) {
        let event = self.pads.take(index, reading);
        self.queue.extend(event.map(|(pad, event)| AppEvent::Pad(pad, event)));
    }
}

/// Chromium writes `Name (Vendor: 054c Product: 09cc)`, and Firefox `054c-09cc-Name`.
fn vendor(id: &str) -> u16 {
    let digits = id.split_once("Vendor: ").map_or(id, |(_, rest)| rest).split([' ', '-']).next();
    digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()).unwrap_or(0)
}

/// The key that a `KeyboardEvent`'s `code` stands for. Most have the name of our variant.
fn key_at(code: &str) -> Option<Key> {
    let name = match code {
        "Quote" => "Apostrophe",
        "BracketLeft" => "LeftBracket",
        "BracketRight" => "RightBracket",
        "ShiftLeft" => "LeftShift",
        "ShiftRight" => "RightShift",
        "ControlLeft" => "LeftCtrl",
        "ControlRight" => "RightCtrl",
        "AltLeft" => "LeftAlt",
        "AltRight" => "RightAlt",
        "NumpadDecimal" => "NumPadDot",
        "NumpadDivide" => "NumPadSlash",
        "NumpadMultiply" => "NumPadAsterisk",
        "NumpadSubtract" => "NumPadMinus",
        "NumpadAdd" => "NumPadPlus",
        _ => &[("Key", ""), ("Digit", "Key"), ("Arrow", ""), ("Numpad", "NumPad")]
            .iter()
            .fold(code.to_owned(), |name, (theirs, ours)| name.replace(theirs, ours)),
    };
    Key::ALL.iter().copied().find(|key| format!("{key:?}") == name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_input::{PadEvent, PadStyle};

    #[test]
    fn every_key_has_its_code() {
        let named = "Escape Backquote Minus Equal Backspace Tab BracketLeft BracketRight Backslash \
            CapsLock Semicolon Quote Enter ShiftLeft Comma Period Slash ShiftRight ControlLeft \
            AltLeft Space AltRight ControlRight Insert Delete Home End PageUp PageDown ArrowUp \
            ArrowLeft ArrowDown ArrowRight NumpadDecimal NumpadDivide NumpadMultiply \
            NumpadSubtract NumpadAdd NumpadEnter";
        let codes = (named.split(' ').map(String::from))
            .chain(('A'..='Z').map(|letter| format!("Key{letter}")))
            .chain((0..10).flat_map(|digit| [format!("Digit{digit}"), format!("Numpad{digit}")]))
            .chain((1..=12).map(|number| format!("F{number}")));
        let keys: Vec<_> = codes.map(|code| key_at(&code).expect(&code)).collect();
        assert!(Key::ALL.iter().all(|key| keys.contains(key)));
        assert_eq!([key_at("Digit1"), key_at("MetaLeft")], [Some(Key::Key1), None]);
    }

    #[test]
    fn a_held_key_repeats_and_is_released_when_the_focus_goes() {
        let (mut events, w) = (Events::new(), Button::Key(Key::W));
        assert!(events.key("KeyW", true) && events.key("KeyW", true));
        events.focus(false);
        events.key("KeyW", false);
        let window = |event| if let AppEvent::Window(event) = event { Some(event) } else { None };
        let seen: Vec<_> = events.take().into_iter().filter_map(window).collect();
        use WindowEvent::*;
        assert_eq!(seen, [Pressed(w), Repeated(w), Released(w), FocusLost]);
    }

    #[test]
    fn a_pad_gives_only_its_changes_and_is_known_by_either_browsers_name_for_it() {
        for id in ["Pad (STANDARD GAMEPAD Vendor: 054c Product: 09cc)", "54c-9cc-Pad"] {
            let mut events = Events::new();
            (0..2).for_each(|_| events.pad(0, id, &[0.0, 1.0], &[0.0, -1.0, 0.1, 0.0]));
            let [AppEvent::Pad(pad, pressed), AppEvent::Pad(_, moved)] = events.take()[..] else {
                panic!("not two events");
            };
            assert_eq!(
                (pad.style, pressed),
                (PadStyle::PlayStation, PadEvent::Pressed(PadButton::East))
            );
            assert_eq!(moved, PadEvent::Moved { stick: Stick::Left, right: 0.0, up: 1.0 });
        }
    }
}
