//! What is asked before a step that one stray key must not take.

use super::seats::Seats;
use crate::input::Control;
use cub3d_platform::{Button, Key, MouseButton, PadButton, PadId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Gives up the seat of whoever was asked.
    Leave,
    FirstMap,
    Restart,
}

/// Only the device that raised it can answer, so the other seats play on.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub step: Step,
    /// In whose view it shows.
    pub seat: u8,
    /// With none, the keyboard.
    pub pad: Option<PadId>,
}

impl Question {
    pub fn title(self, seats: &Seats) -> String {
        match self.step {
            Step::Leave => format!("Does {} leave?", seats.name(self.seat)),
            Step::FirstMap => "Return to the first map?".into(),
            Step::Restart => "Restart the map?".into(),
        }
    }

    pub fn hint(self) -> String {
        let [yes, no] = match self.pad {
            Some(pad) => [PadButton::South, PadButton::East].map(|button| pad.style.name(button)),
            None => [Key::Enter, Key::Escape].map(Key::us_name),
        };
        format!("{yes}: yes      {no}: no")
    }

    /// Not any press, since the player may be in the middle of a fight when a message comes.
    pub fn closes_a_message(pressed: Control) -> bool {
        matches!(
            pressed,
            Control::Button(Button::Key(Key::Escape)) | Control::Pad(_, PadButton::Start)
        )
    }

    /// None if this press is no answer.
    pub fn answer(self, pressed: Control) -> Option<bool> {
        match (self.pad, pressed) {
            (None, Control::Button(Button::Key(Key::Enter | Key::NumPadEnter))) => Some(true),
            (Some(asked), Control::Pad(pad, PadButton::South)) if pad == asked => Some(true),
            (Some(asked), Control::Pad(pad, PadButton::East | PadButton::Start))
                if pad == asked =>
            {
                Some(false)
            }
            // This answers for a pad too, in case it has been unplugged.
            (_, Control::Button(Button::Key(Key::Escape))) => Some(false),
            (None, Control::Button(Button::Mouse(MouseButton::Left))) => Some(false),
            _ => None,
        }
    }
}
