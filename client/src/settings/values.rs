//! The kinds of value that the settings file holds. Each refuses a wrong one in plain words.

use crate::stage::frame_size;
use cub3d_protocol::level::Rgb;
use cub3d_protocol::limits::MAX_NAME_CHARS;
use cub3d_protocol::plain_text;
use serde::{Deserialize, Serialize};

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Within<const LEAST: u16, const MOST: u16>(u16);

impl<const LEAST: u16, const MOST: u16> Within<LEAST, MOST> {
    pub fn clamped(number: i64) -> Self {
        Within(number.clamp(LEAST.into(), MOST.into()) as u16)
    }

    pub fn get(self) -> u16 {
        self.0
    }

    /// A percentage, as a factor.
    pub fn factor(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl<const LEAST: u16, const MOST: u16> TryFrom<i64> for Within<LEAST, MOST> {
    type Error = String;
    fn try_from(number: i64) -> Result<Self, String> {
        let nearest = Some(Self::clamped(number)).filter(|it| i64::from(it.0) == number);
        nearest.ok_or(format!("{number} is not from {LEAST} to {MOST}"))
    }
}

/// `Settings::name` stands in for an empty one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(pub String);

impl From<String> for Name {
    fn from(text: String) -> Name {
        Name(plain_text(&text, MAX_NAME_CHARS))
    }
}

/// With none, the server picks one that is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub Option<Rgb>);

impl TryFrom<String> for Colour {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Colour, Self::Error> {
        if text.eq_ignore_ascii_case("any") {
            return Ok(Colour(None));
        }
        let mut rgb = [0; 3];
        hex::decode_to_slice(text.trim_start_matches('#'), &mut rgb)
            .map_err(|_| r##"write a colour as "#3c8cff", or "any""##)?;
        Ok(Colour(Some(Rgb(rgb[0], rgb[1], rgb[2]))))
    }
}

impl From<Colour> for String {
    fn from(Colour(colour): Colour) -> String {
        colour.map_or("any".into(), |rgb| format!("#{}", hex::encode([rgb.0, rgb.1, rgb.2])))
    }
}

/// Width and height in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Size(pub usize, pub usize);

impl TryFrom<String> for Size {
    type Error = String;
    fn try_from(text: String) -> Result<Size, String> {
        frame_size(&text).map(|(width, height)| Size(width, height))
    }
}

impl From<Size> for String {
    fn from(Size(width, height): Size) -> String {
        format!("{width}x{height}")
    }
}
