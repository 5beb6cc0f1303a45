//! Players' names. None may pass for a number in a command, for the server, or for another's.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const DEFAULT_NAME: &str = "Player";
/// A player of this name would be taken for the console.
const SERVER_NAME: &str = "server";

/// The name that a player who asks for `wished` gets, unless somebody has it.
pub fn allowed(wished: &str) -> String {
    let is_bad_start = |c: char| {
        let is_hash = appearance(&c.to_string()).starts_with(['#', '♯']);
        is_hash || is_blank(c) || is_invisible(c) || is_combining_mark(c)
    };
    let name: String =
        wished.trim_start_matches(is_bad_start).chars().map(space_for_blank).collect();
    let name = name.trim_end();
    // What comes before a colon reads as the speaker.
    let is_server = [name.to_owned(), name.to_lowercase()].iter().any(|spelling| {
        let seen = appearance(spelling).to_lowercase();
        let speaker = seen.split(':').next().unwrap_or_default();
        speaker.chars().filter(|c| c.is_alphanumeric()).eq(SERVER_NAME.chars())
    });
    if name.is_empty() || is_server { DEFAULT_NAME } else { name }.to_owned()
}

/// Equal for names that look the same. It is the skeleton of Unicode's report 39.
pub fn appearance(name: &str) -> String {
    let seen: String =
        name.chars().map(space_for_blank).filter(|c| !is_invisible(*c)).nfkc().collect();
    unicode_security::skeleton(&seen.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn space_for_blank(c: char) -> char {
    if is_blank(c) { ' ' } else { c }
}

/// Spaces, the Hangul fillers, the empty Braille cell and the empty note head.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}' | '\u{2800}' | '\u{1D159}')
}

/// Unicode's default ignorable code points. They stay in a name, since Persian and emoji need some.
fn is_invisible(c: char) -> bool {
    matches!(u32::from(c),
        0xAD | 0x34F | 0x61C | 0x17B4..=0x17B5 | 0x180B..=0x180F | 0x200B..=0x200F
        | 0x202A..=0x202E | 0x2060..=0x206F | 0xFE00..=0xFE0F | 0xFEFF | 0xFFF0..=0xFFFC
        | 0x1BCA0..=0x1BCA3 | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF)
}
