//! XPM, which is a C array of strings, and XPM42, which is the same strings as plain lines.
//!
//! Many real files were written by hand or by home-made converters, so this reads whatever can
//! be read: the header's count of colours is not trusted, and what is missing is clear.

use super::{CLEAR, OPAQUE, Picture, check_size};
use crate::DecodeError;
use std::collections::HashMap;
use std::sync::LazyLock;

/// A file with no sign of being an XPM this early is not one.
const PREAMBLE_BYTES: usize = 4096;
/// What a colour is for, best first: colour screens, then grey and monochrome ones.
const VISUALS: [&str; 4] = ["c", "g", "g4", "m"];
/// Introduces a name for the colour, which draws nothing.
const SYMBOL: &str = "s";

pub(super) fn decode(file: &[u8]) -> Result<Picture, DecodeError> {
    if is_xpm42(file)? {
        return paint(xpm42_lines(file), xpm42_colour);
    }
    paint(CStrings(file).take_while(|line| !line.starts_with(b"XPMEXT ")), xpm_colour)
}

pub(super) fn measure(file: &[u8]) -> Result<[u32; 2], DecodeError> {
    let first = if is_xpm42(file)? { xpm42_lines(file).next() } else { CStrings(file).next() };
    let [width, height, ..] = first.and_then(header).ok_or(DecodeError::XpmHeader)?;
    check_size(width, height).map(|()| [width, height])
}

/// An error if the file is of neither dialect.
fn is_xpm42(file: &[u8]) -> Result<bool, DecodeError> {
    let preamble = String::from_utf8_lossy(&file[..file.len().min(PREAMBLE_BYTES)]);
    if !preamble.contains("XPM") && !preamble.contains("static char") {
        return Err(DecodeError::NotAPicture);
    }
    Ok(preamble.trim_start_matches('\u{FEFF}').starts_with("!XPM42"))
}

/// A space can be a pixel code, so a blank line counts if it is just as long as a row.
fn xpm42_lines(file: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let is_written = |line: &&[u8]| !line.trim_ascii().is_empty();
    let lines = file.split(|byte| b"\r\n".contains(byte)).skip(1);
    let size = lines.clone().find(is_written).and_then(header);
    let row = size.map(|[width, _, _, code_length]| width.saturating_mul(code_length) as usize);
    lines.filter(move |line| is_written(line) || (!line.is_empty() && Some(line.len()) == row))
}

/// `lines` are the header, the colours and the rows.
fn paint<'a>(
    mut lines: impl Iterator<Item = &'a [u8]> + Clone,
    read_colour: fn(&str) -> Option<u32>,
) -> Result<Picture, DecodeError> {
    let [width, height, _, code_length] =
        lines.next().and_then(header).ok_or(DecodeError::XpmHeader)?;
    check_size(width, height)?;
    if !(1..=4).contains(&code_length) {
        return Err(DecodeError::XpmCodeLength(code_length));
    }
    let code_length = code_length as usize;
    let found = lines.clone().count();
    let colours =
        found.checked_sub(height as usize).ok_or(DecodeError::XpmCutShort { found, height })?;

    let mut palette = HashMap::new();
    for line in lines.by_ref().take(colours) {
        if let Some((code, definition)) = line.split_at_checked(code_length) {
            let colour = read_colour(&String::from_utf8_lossy(definition));
            palette.insert(pack(code), colour.unwrap_or(CLEAR));
        }
    }
    let mut pixels = vec![CLEAR; width as usize * height as usize];
    for (row, line) in pixels.chunks_exact_mut(width as usize).zip(lines) {
        for (pixel, code) in row.iter_mut().zip(line.chunks_exact(code_length)) {
            *pixel = palette.get(&pack(code)).copied().unwrap_or(CLEAR);
        }
    }
    Ok(Picture { width, height, pixels })
}

/// Width, height, colours and characters per pixel.
fn header(line: &[u8]) -> Option<[u32; 4]> {
    let mut words = str::from_utf8(line).ok()?.split_whitespace();
    let mut number = || words.next()?.parse().ok();
    Some([number()?, number()?, number()?, number()?])
}

fn pack(code: &[u8]) -> u32 {
    code.iter().fold(0, |packed, byte| packed << 8 | u32::from(*byte))
}

/// The string literals of C source, outside its comments. A backslash is a pixel code like any
/// other, as it is to the programs that write these files.
#[derive(Clone)]
struct CStrings<'a>(&'a [u8]);

impl<'a> CStrings<'a> {
    /// Skips `opening` bytes, then takes all up to `end` or the end of the file.
    fn take_until(&mut self, opening: usize, end: &[u8]) -> &'a [u8] {
        let text = &self.0[opening..];
        let length = text.windows(end.len()).position(|window| window == end).unwrap_or(text.len());
        self.0 = text.get(length + end.len()..).unwrap_or_default();
        &text[..length]
    }
}

impl<'a> Iterator for CStrings<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        loop {
            match self.0 {
                [] => return None,
                [b'"', ..] => return Some(self.take_until(1, b"\"")),
                [b'/', b'*', ..] => _ = self.take_until(2, b"*/"),
                [b'/', b'/', ..] => _ = self.take_until(2, b"\n"),
                [_, rest @ ..] => self.0 = rest,
            }
        }
    }
}

static X11_NAMES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let mut words = include_str!("x11_colours.txt").split_whitespace();
    std::iter::from_fn(|| words.next().zip(words.next())).collect()
});

/// Reads what follows a pixel code, such as `c light blue m white`. `None` is no colour.
fn xpm_colour(definition: &str) -> Option<u32> {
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
fn xpm42_colour(definition: &str) -> Option<u32> {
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
