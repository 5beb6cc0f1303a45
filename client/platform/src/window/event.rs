//! What the keyboard and mouse did, in order, so that a tap shorter than a frame still counts.

use cub3d_input::{Button, WindowEvent};
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// macOS types one of these for each arrow and function key.
const FUNCTION_KEYS: RangeInclusive<char> = '\u{F700}'..='\u{F8FF}';

/// Pairs each press with one release, whatever the system reports.
#[derive(Default)]
pub(super) struct WindowEvents {
    held: Vec<Button>,
    ready: Vec<WindowEvent>,
    focused: bool,
    /// Whether each of a Mac's two Command keys is down.
    pub command_keys: [bool; 2],
    /// Windows and macOS type in UTF-16, where an emoji comes in two halves.
    first_half: Option<u16>,
    /// The last file that was dropped on the window.
    pub dropped: Option<PathBuf>,
    /// The system has asked the program to end.
    pub is_quitting: bool,
}

impl Extend<WindowEvent> for WindowEvents {
    fn extend<T: IntoIterator<Item = WindowEvent>>(&mut self, events: T) {
        events.into_iter().for_each(|event| self.push(event));
    }
}

impl WindowEvents {
    pub fn push(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::Pressed(button) if self.held.contains(&button) => {
                return self.ready.push(WindowEvent::Repeated(button));
            }
            WindowEvent::Pressed(button) => self.held.push(button),
            WindowEvent::Released(button) if !self.held.contains(&button) => return,
            WindowEvent::Released(button) => self.held.retain(|held| *held != button),
            WindowEvent::FocusLost if !std::mem::take(&mut self.focused) => return,
            // The real releases will go to another window.
            WindowEvent::FocusLost => {
                self.command_keys = [false; 2];
                self.release(|_| true);
            }
            WindowEvent::Text(letter) if self.command_keys.contains(&true) => {
                return self
                    .ready
                    .extend(matches!(letter, 'v' | 'V').then_some(WindowEvent::Paste));
            }
            WindowEvent::Text(character) if FUNCTION_KEYS.contains(&character) => return,
            WindowEvent::Text('\u{16}') => return self.ready.push(WindowEvent::Paste),
            WindowEvent::Text(character) if character.is_control() => return,
            _ => {}
        }
        self.ready.push(event);
    }

    /// `code` is a character, or half of one.
    pub fn type_code(&mut self, code: u32) {
        let joined = |first| char::decode_utf16([first, code as u16]).next()?.ok();
        match (char::from_u32(code), self.first_half.take()) {
            (Some(character), _) => self.push(WindowEvent::Text(character)),
            (None, first) if let Some(it) = first.and_then(joined) => {
                self.push(WindowEvent::Text(it))
            }
            (None, _) => self.first_half = Some(code as u16),
        }
    }

    /// Lets go of buttons whose real release will not be reported.
    pub fn release(&mut self, is_up: impl Fn(Button) -> bool) {
        let released = self.held.extract_if(.., |button| is_up(*button));
        self.ready.extend(released.map(WindowEvent::Released));
    }

    pub fn set_focus(&mut self, focused: bool) {
        if !focused {
            self.push(WindowEvent::FocusLost);
        }
        self.focused = focused;
    }

    pub fn has_focus(&self) -> bool {
        self.focused
    }

    pub fn take(&mut self) -> Vec<WindowEvent> {
        std::mem::take(&mut self.ready)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_input::WindowEvent::*;
    use cub3d_input::{Key, MouseButton};

    const W: Button = Button::Key(Key::W);
    const CLICK: Button = Button::Mouse(MouseButton::Left);

    fn tidied(reported: &[WindowEvent]) -> Vec<WindowEvent> {
        let mut events = WindowEvents::default();
        // A window has no focus to lose until it is shown.
        events.set_focus(false);
        events.set_focus(true);
        reported.iter().for_each(|event| events.push(*event));
        events.take()
    }

    #[test]
    fn a_held_key_is_pressed_once() {
        let reported = [Pressed(W), Pressed(W), Released(W), Pressed(W)];
        assert_eq!(tidied(&reported), [Pressed(W), Repeated(W), Released(W), Pressed(W)]);
    }

    #[test]
    fn losing_focus_releases_everything_once() {
        assert_eq!(
            tidied(&[Pressed(W), Pressed(CLICK), FocusLost, FocusLost, Released(W)]),
            [Pressed(W), Pressed(CLICK), Released(W), Released(CLICK), FocusLost]
        );
    }

    #[test]
    fn control_characters_are_not_text() {
        assert_eq!(tidied(&[Text('\u{1b}'), Text('é'), Text('\r')]), [Text('é')]);
        assert_eq!(tidied(&[Text('\u{16}')]), [Paste]);
    }

    #[test]
    fn a_macs_arrow_and_function_keys_are_not_text() {
        assert_eq!(tidied(&[Text('\u{F700}'), Text('ﬁ'), Text('\u{F728}')]), [Text('ﬁ')]);
    }

    #[test]
    fn command_and_v_pastes_and_command_types_nothing_until_the_focus_goes() {
        let mut events = WindowEvents { command_keys: [true, false], ..WindowEvents::default() };
        events.set_focus(true);
        events.extend([Text('v'), Text('c'), FocusLost, Text('v')]);
        assert_eq!(events.take(), [Paste, FocusLost, Text('v')]);
    }

    #[test]
    fn the_halves_of_a_character_are_joined_and_a_lone_one_is_dropped() {
        let mut events = WindowEvents::default();
        for code in [0xDE00, 0xD83D, 0xDE00, 0xD83D, 0x61, 0xDE00, 0x1F600] {
            events.type_code(code);
        }
        assert_eq!(events.take(), [Text('😀'), Text('a'), Text('😀')]);
    }
}
