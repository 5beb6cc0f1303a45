//! Values to bytes and back, and text made safe on arrival. Only this file knows of bincode.

use bincode::config::standard;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What was wrong with bytes from the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("malformed message: {0}")]
pub struct Malformed(pub &'static str);

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<(), Malformed> {
    if holds { Ok(()) } else { Err(Malformed(otherwise)) }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, standard()).expect("our types all have an encoding")
}

/// bincode allocates what a string claims to need, up to `MEMORY`. It counts numbers at their
/// size in memory, so `MEMORY` should be eight times `max_bytes`.
pub(crate) fn decode<T: DeserializeOwned, const MEMORY: usize>(
    bytes: &[u8],
    max_bytes: usize,
) -> Result<T, Malformed> {
    require(bytes.len() <= max_bytes, "it is too long")?;
    let (value, length) =
        bincode::serde::decode_from_slice(bytes, standard().with_limit::<MEMORY>())
            .map_err(|_| Malformed("it does not decode"))?;
    require(length == bytes.len(), "it has bytes to spare")?;
    Ok(value)
}

/// At most `max_chars` of `text`, with a space for each character that steers a terminal or
/// reorders a line. Text from the other side ends up in logs and terminals.
pub fn plain_text(text: &str, max_chars: usize) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let plain = text.trim().chars().take(max_chars).map(|c| if steers(c) { ' ' } else { c });
    plain.collect::<String>().trim().to_owned()
}
