//! Pictures as other projects write them: several paths in a row, with numbers after them.

use super::document::{Document, Span};
use std::sync::Arc;

const PICTURE_ENDINGS: [&str; 6] = [".xpm", ".xpm42", ".png", ".bmp", ".jpg", ".jpeg"];
const SOUND_ENDINGS: [&str; 5] = [".wav", ".mp3", ".ogg", ".flac", ".score"];

/// The frames of one picture.
#[derive(Clone, Debug)]
pub struct Strip {
    /// Never empty.
    pub paths: Vec<Span>,
    /// Those after the last path, such as a frame's size and its delay.
    pub numbers: Vec<u32>,
    /// It shows a thing that stands on the floor, and so may have a backdrop to clear.
    pub is_figure: bool,
}

impl Strip {
    /// None if `value`, a slice of the document, names no picture.
    pub fn parse(value: &str, document: &Arc<Document>) -> Option<Strip> {
        let (mut paths, mut start) = (Vec::new(), 0);
        for end in path_ends(value, &PICTURE_ENDINGS) {
            paths.push(document.span(value[start..end].trim_start_matches(is_separator)));
            start = end;
        }
        let numbers = value[start..].split(|c: char| !c.is_ascii_digit() && c != '.');
        let numbers = numbers.filter_map(|digits| digits.parse().ok()).take(3).collect();
        (!paths.is_empty()).then_some(Strip { paths, numbers, is_figure: false })
    }

    /// The first path.
    pub fn path(&self) -> &str {
        self.paths[0].text()
    }
}

pub fn names_a_picture(text: &str) -> bool {
    path_ends(text, &PICTURE_ENDINGS).next().is_some()
}

pub fn names_a_file(text: &str) -> bool {
    names_a_picture(text) || path_ends(text, &SOUND_ENDINGS).next().is_some()
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'' | '=')
}

/// A path may hold spaces, so it is known by its ending.
fn path_ends<'a>(text: &'a str, endings: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
    text.match_indices('.').filter_map(|(dot, _)| {
        let ends = endings.iter().map(|ending| (dot + ending.len(), ending));
        let mut ends = ends.filter(|(end, ending)| {
            text.get(dot..*end).is_some_and(|it| it.eq_ignore_ascii_case(ending))
                && text[*end..].chars().next().is_none_or(is_separator)
        });
        ends.next().map(|(end, _)| end)
    })
}
