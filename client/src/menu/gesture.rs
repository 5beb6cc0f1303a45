//! What a key, the mouse or a gamepad means in a menu.

use crate::input::Control;
use cub3d_platform::{Button, Event, Key, MouseButton, PadButton, PadEvent, PadId, Stick};
use std::time::Duration;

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
    /// With the clipboard's text.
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
    /// The one that was used last, unless the keyboard or mouse has been since.
    pub pad: Option<PadId>,
    /// With the time until it repeats.
    held: Option<(Gesture, Duration)>,
    pointer: Option<(i32, i32)>,
    dragging: bool,
}

impl Gestures {
    /// Starts with nothing held. A pointer that lies still selects nothing.
    pub fn new(pad: Option<PadId>) -> Gestures {
        Gestures { pad, ..Gestures::default() }
    }

    pub fn window(&mut self, event: Event, paste: impl FnOnce() -> String) -> Option<Gesture> {
        if matches!(event, Event::Pressed(_)) {
            self.pad = None;
        }
        match event {
            Event::Pressed(Button::Key(Key::Enter | Key::NumPadEnter)) => Some(Gesture::Accept),
            Event::Pressed(Button::Key(Key::Escape) | Button::Mouse(MouseButton::Back)) => {
                Some(Gesture::Back)
            }
            Event::Pressed(Button::Key(key)) | Event::Repeated(Button::Key(key)) => repeating(key),
            Event::Pressed(Button::Mouse(MouseButton::Left)) => {
                self.dragging = true;
                self.pointer.map(Gesture::Click)
            }
            Event::Released(Button::Mouse(MouseButton::Left)) => {
                self.dragging = false;
                None
            }
            Event::Paste | Event::Pressed(Button::Mouse(MouseButton::Right)) => {
                Some(Gesture::Paste(paste()))
            }
            // No release would be heard.
            Event::FocusLost => {
                (self.held, self.dragging) = (None, false);
                None
            }
            Event::Text(character) => Some(Gesture::Type(character)),
            Event::Wheel(notches) => Some(if notches > 0 { Gesture::Up } else { Gesture::Down }),
            _ => None,
        }
    }

    pub fn point(&mut self, pointer: (i32, i32)) -> Option<Gesture> {
        self.pointer.replace(pointer).filter(|last| *last != pointer)?;
        Some(if self.dragging { Gesture::Drag(pointer) } else { Gesture::Point(pointer) })
    }

    pub fn gamepad(
        &mut self,
        pad: PadId,
        event: PadEvent,
        paste: impl FnOnce() -> String,
    ) -> Option<Gesture> {
        let gesture = match event {
            PadEvent::Pressed(PadButton::South) => Some(Gesture::Press),
            PadEvent::Pressed(PadButton::East) => Some(Gesture::Back),
            PadEvent::Pressed(PadButton::West) => Some(Gesture::Delete),
            PadEvent::Pressed(PadButton::North) => Some(Gesture::Paste(paste())),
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
