//! The ways that an XPM writes a colour.

use super::OPAQUE;
use std::collections::HashMap;
use std::sync::LazyLock;

/// What a colour is for, best first: colour screens, then grey and monochrome ones.
const VISUALS: [&str; 4] = ["c", "g", "g4", "m"];
/// Introduces a name for the colour, which draws nothing.
const SYMBOL: &str = "s";

static X11_NAMES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let mut words = include_str!("x11_colours.txt").split_whitespace();
    std::iter::from_fn(|| words.next().zip(words.next())).collect()
});

/// Reads what follows a pixel code, such as `c light blue m white`. `None` is no colour.
pub(super) fn xpm(definition: &str) -> Option<u32> {
    let is_key = |word: &str| word == SYMBOL || VISUALS.contains(&word);
    let value = VISUALS.iter().find_map(|visual| {
        let mut words = definition.split_whitespace();
        words.find(|word| word == visual)?;
        Some(words.take_while(|word| !is_key(word)).collect::<String>())
    })?;
    match value.strip_prefix('#') {
        Some(digits) => hexadecimal(digits),
        None => hexadecimal(X11_NAMES.get(value.to_lowercase().replace("grey", "gray").as_str())?),
    }
}

/// Reads `#RRGGBBAA`.
pub(super) fn xpm42(definition: &str) -> Option<u32> {
    let digits = definition.trim().strip_prefix('#')?;
    Some(hexadecimal(digits)?.rotate_right(if digits.len() == 8 { 8 } else { 0 }))
}

/// Eight digits are `AARRGGBB`; otherwise red, green and blue have one to four each.
fn hexadecimal(digits: &str) -> Option<u32> {
    let value = u64::from_str_radix(digits, 16).ok()?;
    let bits = match digits.len() {
        8 => return Some(value as u32),
        length @ (3 | 6 | 9 | 12) => length / 3 * 4,
        _ => return None,
    };
    let channel = |place: usize| {
        let level = (value >> (place * bits)) as u32 & ((1 << bits) - 1);
        if bits == 4 { level * 0x11 } else { level >> (bits - 8) }
    };
    Some(OPAQUE | channel(2) << 16 | channel(1) << 8 | channel(0))
}
