//! The line of chat that is being typed.

use crate::menu::{Caret, Gesture};
use cub3d_hud::TextField;
use cub3d_platform::Button;
use cub3d_protocol::limits::MAX_CHAT_CHARS;

pub struct Chat {
    pub seat: u8,
    pub text: String,
    caret: Caret,
    /// The key that opened it and its name, while it is held. Its letter may come after its press.
    opener: Option<(Button, String)>,
}

impl Chat {
    pub fn open(seat: u8, opener: Option<(Button, String)>) -> Chat {
        Chat { seat, text: String::new(), caret: Caret::default(), opener }
    }

    pub fn release(&mut self, button: Button) {
        self.opener.take_if(|(opener, _)| *opener == button);
    }

    pub fn edit(&mut self, gesture: &Gesture) {
        let is_echo = match (gesture, &self.opener) {
            (Gesture::Type(letter), Some((_, name))) => letter.to_uppercase().eq(name.chars()),
            _ => false,
        };
        if !is_echo {
            self.caret.edit(&mut self.text, MAX_CHAT_CHARS, gesture);
        }
    }

    pub fn entry(&self) -> TextField {
        self.caret.entry(&self.text, "Enter sends, Esc cancels")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_platform::Key;

    #[test]
    fn the_key_that_opens_it_types_only_once_it_is_pressed_again() {
        let mut chat = Chat::open(0, Some((Button::Key(Key::T), "T".into())));
        "tté".chars().for_each(|letter| chat.edit(&Gesture::Type(letter)));
        chat.release(Button::Key(Key::T));
        "té".chars().for_each(|letter| chat.edit(&Gesture::Type(letter)));
        assert_eq!(chat.text, "été");
    }
}
