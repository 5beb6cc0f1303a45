//! A host's name at a meeting point: enough of its key's hash that nobody else can claim it.

use cub3d_protocol::Hash;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// No two of these look alike: there is no 0, 1, B, G, I, L, O, Q, S, U or Z.
const SYMBOLS: &[u8; 25] = b"23456789ACDEFHJKMNPRTVWXY";
/// A letter that is not a symbol can only be a misreading of the symbol beside it here.
const MISREADINGS: [(u8, u8); 5] =
    [(b'B', b'8'), (b'G', b'6'), (b'S', b'5'), (b'U', b'V'), (b'Z', b'2')];
const LENGTH: usize = 24;
const GROUP: usize = 4;
const _: () = assert!((SYMBOLS.len() as u128).pow(LENGTH as u32) > 1 << 111);

/// Shown as six groups of four symbols, which hold 111 bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct JoinCode([u8; LENGTH]);

impl JoinCode {
    /// The fingerprint's first 128 bits in base 25, from the lowest digit.
    pub fn of(fingerprint: Hash) -> JoinCode {
        let bytes = <[u8; 32]>::from(fingerprint);
        let number = bytes[..16].iter().fold(0, |number, byte| number << 8 | u128::from(*byte));
        let base = SYMBOLS.len() as u128;
        JoinCode(std::array::from_fn(|at| SYMBOLS[(number / base.pow(at as u32) % base) as usize]))
    }
}

impl fmt::Display for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let groups: Vec<_> = self.0.chunks(GROUP).map(String::from_utf8_lossy).collect();
        f.write_str(&groups.join("-"))
    }
}

impl fmt::Debug for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for JoinCode {
    type Err = String;

    /// Case, spaces and dashes do not count, whichever dash a chat program has made of them.
    fn from_str(text: &str) -> Result<JoinCode, String> {
        let is_filler = |c: &char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}');
        let symbols = text.chars().filter(|c| !is_filler(c)).map(|typed| {
            let byte = u8::try_from(typed.to_ascii_uppercase()).unwrap_or_default();
            let meant = MISREADINGS.iter().find(|(read, _)| *read == byte).map_or(byte, |it| it.1);
            SYMBOLS.contains(&meant).then_some(meant).ok_or(format!("no join code has {typed:?}"))
        });
        let symbols = symbols.collect::<Result<Vec<u8>, _>>()?;
        symbols.try_into().map(JoinCode).map_err(|symbols: Vec<u8>| {
            let count = symbols.len();
            format!("a join code has {LENGTH} letters and digits before its @, not {count}")
        })
    }
}

impl TryFrom<String> for JoinCode {
    type Error = String;
    fn try_from(text: String) -> Result<JoinCode, String> {
        text.parse()
    }
}

impl From<JoinCode> for String {
    fn from(code: JoinCode) -> String {
        code.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Players keep codes, so this never changes.
    const CODE: &str = "RJEP-H9Y9-X4PA-83A2-NHRC-V37A";

    #[test]
    fn a_key_always_has_the_same_code() {
        assert_eq!(JoinCode::of(Hash::of(b"key")).to_string(), CODE);
    }

    #[test]
    fn each_of_the_first_128_bits_counts() {
        let flipped = |bit: usize| {
            let mut bytes = <[u8; 32]>::from(Hash::of(b"key"));
            bytes[bit / 8] ^= 1 << (bit % 8);
            JoinCode::of(bytes.into()).to_string()
        };
        assert!((0..128).all(|bit| flipped(bit) != CODE));
    }

    #[test]
    fn it_is_read_as_people_type_it() {
        let meant: JoinCode = "2568-VVVV-ACDE-FHJK-MNPR-TWXY".parse().unwrap();
        for typed in ["2568vvvvacdefhjkmnprtwxy", " ZSGB UuVV ACDE–FHJK‑MNPR-TWXY\u{A0}"] {
            assert_eq!(typed.parse(), Ok(meant));
        }
        assert!(CODE[1..].parse::<JoinCode>().unwrap_err().contains("not 23"));
        assert_eq!("O".parse::<JoinCode>().unwrap_err(), "no join code has 'O'");
        assert_eq!("Ł".parse::<JoinCode>().unwrap_err(), "no join code has 'Ł'");
    }
}
