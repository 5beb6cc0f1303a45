//! What the keyboard and mouse did, in order, so that a tap shorter than a frame still counts.

use cub3d_input::{Button, WindowEvent};

/// Pairs each press with one release, whatever the system reports.
#[derive(Default)]
pub(super) struct WindowEvents {
    held: Vec<Button>,
    ready: Vec<WindowEvent>,
    focused: bool,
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
                self.ready.extend(self.held.drain(..).map(WindowEvent::Released))
            }
            WindowEvent::Text('\u{16}') => return self.ready.push(WindowEvent::Paste),
            WindowEvent::Text(character) if character.is_control() => return,
            _ => {}
        }
        self.ready.push(event);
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
}
