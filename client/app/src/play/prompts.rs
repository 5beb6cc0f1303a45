//! What takes a player's keys while the game goes on: the chat line, and a question.

use crate::input::{Action, Control};
use crate::menu::{Caret, Gesture};
use crate::settings::UserSettings;
use cub3d_hud::TextField;
use cub3d_input::{Button, Key, MouseButton, PadButton, PadId};
use cub3d_protocol::limits::MAX_CHAT_CHARS;

pub struct Chat {
    pub seat: u8,
    pub text: String,
    pub is_to_team: bool,
    caret: Caret,
    /// The key that opened the chat and its name, while it is held. Its letter may come late.
    opener: Option<(Button, String)>,
}

impl Chat {
    pub fn open(seat: u8, is_to_team: bool, by: Control, name: &str) -> Chat {
        let opener = if let Control::Button(key) = by { Some((key, name.into())) } else { None };
        Chat { seat, text: String::new(), is_to_team, caret: Caret::default(), opener }
    }

    pub fn release(&mut self, button: Button) {
        self.opener.take_if(|(opener, _)| *opener == button);
    }

    pub fn edit(&mut self, gesture: &Gesture) {
        match (gesture, &self.opener) {
            (Gesture::Type(letter), Some((_, name))) if letter.to_uppercase().eq(name.chars()) => {}
            _ => self.caret.edit(&mut self.text, MAX_CHAT_CHARS, gesture),
        }
    }

    pub fn text_field(&self) -> TextField {
        self.caret.text_field(&self.text, "Enter sends, Esc cancels, ↑↓ scroll, /help")
    }
}

/// Asked before an action that one stray key must not take. Only the device that raised the
/// question can answer, so the other seats play on.
#[derive(Clone, Copy, Debug)]
pub struct Confirmation {
    /// `FirstMap`, `Restart`, or `Leave`, which gives up `seat`.
    pub action: Action,
    /// The seat in whose view the question shows.
    pub seat: u8,
    /// With no pad, the keyboard answers.
    pub pad: Option<PadId>,
}

impl Confirmation {
    /// The title and the hint.
    pub fn banner(self, settings: &UserSettings) -> (String, String) {
        let title = match self.action {
            Action::Leave => format!("Does {} leave?", settings.name(self.seat)),
            Action::FirstMap => "Return to the first map?".into(),
            _ => "Restart the map?".into(),
        };
        let [yes, no] = match self.pad {
            Some(pad) => [PadButton::South, PadButton::East].map(|button| pad.style.name(button)),
            None => [Key::Enter, Key::Escape].map(Key::us_name),
        };
        (title, format!("{yes}: yes      {no}: no"))
    }

    /// None if this press is no answer.
    pub fn answer(self, pressed: Control) -> Option<bool> {
        match (self.pad, pressed) {
            (asked, Control::Pad(pad, _)) if asked != Some(pad) => None,
            (_, Control::Pad(_, PadButton::South)) => Some(true),
            (_, Control::Pad(_, PadButton::East | PadButton::Start)) => Some(false),
            (None, Control::Button(Button::Key(Key::Enter | Key::NumPadEnter))) => Some(true),
            // Esc answers for a pad too, in case it has been unplugged.
            (_, Control::Button(Button::Key(Key::Escape))) => Some(false),
            (None, Control::Button(Button::Mouse(MouseButton::Left))) => Some(false),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_that_opens_it_types_only_once_it_is_pressed_again() {
        let mut chat = Chat::open(0, false, Control::Button(Button::Key(Key::T)), "T");
        "tté".chars().for_each(|letter| chat.edit(&Gesture::Type(letter)));
        chat.release(Button::Key(Key::T));
        "té".chars().for_each(|letter| chat.edit(&Gesture::Type(letter)));
        assert_eq!(chat.text, "été");
    }
}
