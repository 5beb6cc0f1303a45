//! What the keyboard and mouse did, in order, so that a tap shorter than a frame still counts.

use super::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
    Back,
    Forward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    Key(Key),
    Mouse(MouseButton),
}

impl MouseButton {
    pub const ALL: [MouseButton; 5] =
        [Self::Left, Self::Middle, Self::Right, Self::Back, Self::Forward];
}

impl Button {
    /// `Window::key_name` knows the player's own layout.
    pub fn us_name(self) -> &'static str {
        match self {
            Button::Key(key) => key.us_name(),
            Button::Mouse(MouseButton::Left) => "Left Click",
            Button::Mouse(MouseButton::Middle) => "Middle Click",
            Button::Mouse(MouseButton::Right) => "Right Click",
            Button::Mouse(MouseButton::Back) => "Mouse Back",
            Button::Mouse(MouseButton::Forward) => "Mouse Forward",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Always followed by its `Released` in the end, even if the window loses focus first.
    Pressed(Button),
    /// The system repeats a key that is held.
    Repeated(Button),
    Released(Button),
    /// As typed on the player's layout. Never a control character.
    Text(char),
    /// Ctrl+V, wherever the layout has its V.
    Paste,
    /// Of the captured pointer, in pixels, with no edge to stop at.
    Motion {
        right: f64,
        down: f64,
    },
    /// In notches; positive is away from the player.
    Wheel(i32),
    FocusLost,
}

impl Event {
    pub(super) fn button(button: Button, down: bool) -> Event {
        if down { Event::Pressed(button) } else { Event::Released(button) }
    }
}

/// Pairs each press with one release, whatever the system reports.
#[derive(Default)]
pub(super) struct Events {
    held: Vec<Button>,
    ready: Vec<Event>,
    focused: bool,
}

impl Extend<Event> for Events {
    fn extend<T: IntoIterator<Item = Event>>(&mut self, events: T) {
        events.into_iter().for_each(|event| self.push(event));
    }
}

impl Events {
    pub fn push(&mut self, event: Event) {
        match event {
            Event::Pressed(button) if self.held.contains(&button) => {
                return self.ready.push(Event::Repeated(button));
            }
            Event::Pressed(button) => self.held.push(button),
            Event::Released(button) if !self.held.contains(&button) => return,
            Event::Released(button) => self.held.retain(|held| *held != button),
            Event::FocusLost if !std::mem::take(&mut self.focused) => return,
            // The real releases will go to another window.
            Event::FocusLost => self.ready.extend(self.held.drain(..).map(Event::Released)),
            Event::Text('\u{16}') => return self.ready.push(Event::Paste),
            Event::Text(character) if character.is_control() => return,
            _ => {}
        }
        self.ready.push(event);
    }

    pub fn set_focus(&mut self, focused: bool) {
        if !focused {
            self.push(Event::FocusLost);
        }
        self.focused = focused;
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held.contains(&button)
    }

    pub fn has_focus(&self) -> bool {
        self.focused
    }

    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.ready)
    }
}

#[cfg(test)]
mod tests {
    use super::Event::*;
    use super::*;

    const W: Button = Button::Key(Key::W);
    const CLICK: Button = Button::Mouse(MouseButton::Left);

    fn tidied(reported: &[Event]) -> Vec<Event> {
        let mut events = Events::default();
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
