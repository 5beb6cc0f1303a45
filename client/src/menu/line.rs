//! Editing a line of text, by keyboard or with a gamepad.

use super::Gesture;
use cub3d_hud::TextField;
use cub3d_protocol::plain_text;
use unicode_normalization::UnicodeNormalization;

/// What a gamepad can spell: enough for a name or an address.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789.:- ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// It counts the characters after it, so that by default it is at the end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Caret(usize);

impl Caret {
    pub fn edit(&mut self, text: &mut String, max_chars: usize, gesture: &Gesture) {
        let TextField { before_caret: mut before, after_caret: mut after, .. } =
            self.entry(text, "");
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

    pub fn entry(self, text: &str, example: &str) -> TextField {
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
