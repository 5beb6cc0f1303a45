//! Text from the other side ends up in logs and terminals, where it must stay text.

/// At most `max_chars` of `text`, with a space for each character that steers a terminal or
/// reorders a line.
pub fn plain_text(text: &str, max_chars: usize) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let plain = text.trim().chars().take(max_chars).map(|c| if steers(c) { ' ' } else { c });
    plain.collect::<String>().trim().to_owned()
}
