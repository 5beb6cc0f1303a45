//! The forms that a key's value can take.

use super::schema::{TYPES, Type};
use cub3d_protocol::level::Rgb;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Flag,
    Int,
    Number,
    /// A number in this range.
    Within(&'static RangeInclusive<f32>),
    Colour,
    /// A colour, or a picture's path.
    Surface,
    Picture,
    Id,
    TypeName,
    Word(&'static [&'static str]),
    Sprite,
    Sound,
    Path,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Flag(bool),
    Number(f64),
    Colour(Rgb),
    Id(char),
    Type(Type),
    Word(&'static str),
    /// It means what is written.
    Text,
    /// Already reported. It is kept so that the key is not reported as missing too.
    Malformed,
}

impl Shape {
    pub fn parse(self, text: &str) -> Option<Value> {
        let is = |word: &str| word.eq_ignore_ascii_case(text);
        match self {
            _ if text.is_empty() => None,
            Shape::Flag => (is("TRUE") || is("FALSE")).then(|| Value::Flag(is("TRUE"))),
            Shape::Int => text.parse::<i32>().ok().map(|int| Value::Number(int.into())),
            Shape::Number => {
                let is_decimal = !text.contains(char::is_alphabetic);
                text.parse().ok().filter(|n: &f64| is_decimal && n.is_finite()).map(Value::Number)
            }
            Shape::Within(range) => {
                let number = Shape::Number.parse(text)?.number()?;
                // What is a hair outside passes as an f32, and must not stay outside.
                let inside = number.clamp((*range.start()).into(), (*range.end()).into());
                range.contains(&(number as f32)).then_some(Value::Number(inside))
            }
            Shape::Colour => colour(text).map(Value::Colour),
            Shape::Surface => Shape::Colour.parse(text).or(Shape::Picture.parse(text)),
            Shape::Picture => {
                let is_path = text.contains(char::is_alphabetic) && text.contains(['.', '/', '\\']);
                (is_path && !text.contains(',')).then_some(Value::Text)
            }
            Shape::Id => text.parse().ok().map(Value::Id),
            Shape::TypeName => TYPES.iter().find(|(name, _)| is(name)).map(|it| Value::Type(it.1)),
            Shape::Word(words) => words.iter().copied().find(|word| is(word)).map(Value::Word),
            Shape::Sprite | Shape::Sound | Shape::Path | Shape::Text => Some(Value::Text),
        }
    }

    /// Finishes the sentence "write ...".
    pub fn expectation(self) -> String {
        match self {
            Shape::Flag => "TRUE or FALSE".into(),
            Shape::Int => "a whole number, no further than 2147483647 from 0".into(),
            Shape::Number => "a number, such as 2 or 0.5".into(),
            Shape::Within(range) => format!("a number from {} to {}", range.start(), range.end()),
            Shape::Colour => "three numbers from 0 to 255, such as 90,60,30".into(),
            Shape::Surface => Shape::Colour.expectation() + ", or a picture's path",
            Shape::Id => "one character, the identifier".into(),
            Shape::TypeName => format!("one of {}", TYPES.map(|(name, _)| name).join(", ")),
            Shape::Word(words) => format!("one of {}", words.join(", ")),
            Shape::Picture | Shape::Sprite => "a picture's path".into(),
            Shape::Sound => "a sound's path".into(),
            Shape::Path => "a path".into(),
            Shape::Text => "some text".into(),
        }
    }
}

fn colour(text: &str) -> Option<Rgb> {
    let mut parts = text.split(',').map(str::trim);
    let mut channel = || parts.next().filter(|part| !part.starts_with('+'))?.parse().ok();
    let colour = Rgb(channel()?, channel()?, channel()?);
    parts.next().is_none().then_some(colour)
}

impl Value {
    pub fn flag(self) -> Option<bool> {
        if let Value::Flag(flag) = self { Some(flag) } else { None }
    }

    pub fn number(self) -> Option<f64> {
        if let Value::Number(number) = self { Some(number) } else { None }
    }

    pub fn colour(self) -> Option<Rgb> {
        if let Value::Colour(colour) = self { Some(colour) } else { None }
    }

    pub fn id(self) -> Option<char> {
        if let Value::Id(symbol) = self { Some(symbol) } else { None }
    }

    pub fn word(self) -> Option<&'static str> {
        if let Value::Word(word) = self { Some(word) } else { None }
    }
}
