//! What a key, the mouse or a gamepad means in a menu or in a line of text.

use crate::input::Control;
use cub3d_hud::TextField;
use cub3d_input::{Button, Key, MouseButton, PadButton, PadEvent, PadId, Stick, WindowEvent};
use cub3d_protocol::plain_text;
use std::time::Duration;
use unicode_normalization::UnicodeNormalization;

/// A direction that is held on a pad repeats, as a key does.
const FIRST_REPEAT: Duration = Duration::from_millis(400);
const LATER_REPEATS: Duration = Duration::from_millis(90);
const FIRM_TILT: f32 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    Accept,
    /// A gamepad's `Accept`, which on a line of text starts to spell.
    Press,
    Back,
    /// Leaves the menu from any page.
    Close,
    Type(char),
    Erase,
    Delete,
    /// The shell is asked for the clipboard's text, which comes back as `Paste`.
    WantPaste,
    Paste(String),
    Point((i32, i32)),
    Click((i32, i32)),
    Drag((i32, i32)),
    /// A click or a drag on the selected row, as far along as `MenuLayout::along_gauge` says.
    Touch {
        along: f64,
        is_click: bool,
    },
    Bind(Control),
}

#[derive(Default)]
pub struct Gestures {
    /// The pad that was used last, unless the keyboard or mouse has been since.
    pub pad: Option<PadId>,
    /// The direction that is held, and the time until it repeats.
    held: Option<(Gesture, Duration)>,
    pointer: Option<(i32, i32)>,
    dragging: bool,
}

impl Gestures {
    /// Starts with nothing held. A pointer that lies still selects nothing.
    pub fn new(pad: Option<PadId>) -> Gestures {
        Gestures { pad, ..Gestures::default() }
    }

    pub fn window(&mut self, event: WindowEvent) -> Option<Gesture> {
        if matches!(event, WindowEvent::Pressed(_)) {
            self.pad = None;
        }
        match event {
            WindowEvent::Pressed(Button::Key(Key::Enter | Key::NumPadEnter)) => {
                Some(Gesture::Accept)
            }
            WindowEvent::Pressed(Button::Key(Key::Escape) | Button::Mouse(MouseButton::Back)) => {
                Some(Gesture::Back)
            }
            WindowEvent::Pressed(Button::Key(key)) | WindowEvent::Repeated(Button::Key(key)) => {
                repeating(key)
            }
            WindowEvent::Pressed(Button::Mouse(MouseButton::Left)) => {
                self.dragging = true;
                self.pointer.map(Gesture::Click)
            }
            WindowEvent::Released(Button::Mouse(MouseButton::Left)) => {
                self.dragging = false;
                None
            }
            WindowEvent::Paste | WindowEvent::Pressed(Button::Mouse(MouseButton::Right)) => {
                Some(Gesture::WantPaste)
            }
            // No release would be heard.
            WindowEvent::FocusLost => {
                (self.held, self.dragging) = (None, false);
                None
            }
            WindowEvent::Text(character) => Some(Gesture::Type(character)),
            WindowEvent::Wheel(notches) => {
                Some(if notches > 0 { Gesture::Up } else { Gesture::Down })
            }
            _ => None,
        }
    }

    pub fn point(&mut self, pointer: (i32, i32)) -> Option<Gesture> {
        self.pointer.replace(pointer).filter(|last| *last != pointer)?;
        Some(if self.dragging { Gesture::Drag(pointer) } else { Gesture::Point(pointer) })
    }

    pub fn gamepad(&mut self, pad: PadId, event: PadEvent) -> Option<Gesture> {
        let gesture = match event {
            PadEvent::Pressed(PadButton::South) => Some(Gesture::Press),
            PadEvent::Pressed(PadButton::East) => Some(Gesture::Back),
            PadEvent::Pressed(PadButton::West) => Some(Gesture::Delete),
            PadEvent::Pressed(PadButton::North) => Some(Gesture::WantPaste),
            PadEvent::Pressed(PadButton::Start) => Some(Gesture::Close),
            PadEvent::Moved { stick: Stick::Right, .. } => None,
            _ => self.hold(direction(event)),
        };
        if gesture.is_some() {
            self.pad = Some(pad);
        }
        gesture
    }

    /// Call once a frame.
    pub fn repeat(&mut self, elapsed: Duration) -> Option<Gesture> {
        let (gesture, wait) = self.held.as_mut()?;
        *wait = wait.saturating_sub(elapsed);
        wait.is_zero().then(|| {
            *wait = LATER_REPEATS;
            gesture.clone()
        })
    }

    /// Returns the direction if it is a new one.
    fn hold(&mut self, direction: Option<Gesture>) -> Option<Gesture> {
        if self.held.as_ref().map(|(held, _)| held) == direction.as_ref() {
            return None;
        }
        self.held = direction.clone().map(|direction| (direction, FIRST_REPEAT));
        direction
    }
}

fn repeating(key: Key) -> Option<Gesture> {
    Some(match key {
        Key::Up => Gesture::Up,
        Key::Down | Key::Tab => Gesture::Down,
        Key::Left => Gesture::Left,
        Key::Right => Gesture::Right,
        Key::Home => Gesture::Home,
        Key::End => Gesture::End,
        Key::Backspace => Gesture::Erase,
        Key::Delete => Gesture::Delete,
        _ => return None,
    })
}

fn direction(event: PadEvent) -> Option<Gesture> {
    Some(match event {
        PadEvent::Pressed(PadButton::Up) => Gesture::Up,
        PadEvent::Pressed(PadButton::Down) => Gesture::Down,
        PadEvent::Pressed(PadButton::Left) => Gesture::Left,
        PadEvent::Pressed(PadButton::Right) => Gesture::Right,
        PadEvent::Moved { up, .. } if up > FIRM_TILT => Gesture::Up,
        PadEvent::Moved { up, .. } if up < -FIRM_TILT => Gesture::Down,
        PadEvent::Moved { right, .. } if right < -FIRM_TILT => Gesture::Left,
        PadEvent::Moved { right, .. } if right > FIRM_TILT => Gesture::Right,
        _ => return None,
    })
}

/// What a gamepad can spell: enough for a name or an address.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789.:- ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A place in a line of text, counted in characters from the end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Caret(usize);

impl Caret {
    pub fn edit(&mut self, text: &mut String, max_chars: usize, gesture: &Gesture) {
        let TextField { before_caret: mut before, after_caret: mut after, .. } =
            self.text_field(text, "");
        let room = max_chars.saturating_sub(text.chars().count());
        match gesture {
            Gesture::Type(character) if room > 0 => before.push(*character),
            Gesture::Paste(pasted) => before.push_str(&plain_text(pasted, room)),
            Gesture::Erase => _ = before.pop(),
            Gesture::Delete => after = after.chars().skip(1).collect(),
            _ => {}
        }
        // A letter and the accent that follows it are one character to draw and to erase.
        *text = before.nfc().chain(after.chars()).collect();
        let (behind, length) = (after.chars().count(), text.chars().count());
        self.0 = match gesture {
            Gesture::Left => (behind + 1).min(length),
            Gesture::Right => behind.saturating_sub(1),
            Gesture::Home => length,
            Gesture::End => 0,
            _ => behind,
        };
    }

    pub fn text_field(self, text: &str, example: &str) -> TextField {
        let before = text.chars().count().saturating_sub(self.0);
        TextField {
            before_caret: text.chars().take(before).collect(),
            after_caret: text.chars().skip(before).collect(),
            example: example.to_owned(),
        }
    }
}

/// Up and down turn the last letter, right adds another, and left erases it.
pub fn spell(text: &mut String, max_chars: usize, gesture: &Gesture) {
    let step = match gesture {
        Gesture::Up => LETTERS.len() - 1,
        Gesture::Down => 1,
        Gesture::Left => {
            return text.truncate(text.char_indices().last().map_or(0, |(start, _)| start));
        }
        Gesture::Right if text.chars().count() < max_chars => {
            return text.push(text.chars().next_back().unwrap_or('a'));
        }
        _ => return,
    };
    let next = text.pop().and_then(|last| LETTERS.find(last)).map_or(0, |place| place + step);
    text.push(LETTERS.as_bytes()[next % LETTERS.len()].into());
}

#[cfg(test)]
mod tests {
    use super::Gesture::*;
    use super::*;

    fn edited(text: &str, gestures: &[Gesture]) -> String {
        let (mut caret, mut text) = (Caret::default(), text.to_owned());
        gestures.iter().for_each(|gesture| caret.edit(&mut text, 6, gesture));
        text
    }

    #[test]
    fn the_caret_moves_by_whole_letters() {
        assert_eq!(
            edited("Zoë", &[Left, Erase, Type('é'), Home, Left, Delete, End, Type('!')]),
            "éë!"
        );
        assert_eq!(edited("", &[Erase, Delete, Left, Right, Type('a')]), "a");
    }

    #[test]
    fn what_is_pasted_is_plain_composed_and_cut_to_fit() {
        assert_eq!(edited("", &[Paste(" e\u{301}\u{1b}x\r\n".into())]), "é x");
        assert_eq!(edited("abc", &[Paste("defgh".into()), Type('i')]), "abcdef");
    }

    #[test]
    fn a_gamepad_spells() {
        let mut text = String::new();
        [Down, Down, Right, Up, Up, Right, Right, Left]
            .iter()
            .for_each(|it| spell(&mut text, 3, it));
        assert_eq!(text, "bZ");
    }
}
