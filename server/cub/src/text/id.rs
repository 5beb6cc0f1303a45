//! Identifiers: what a key's prefix stands for.

use crate::limits::MAX_NAME_BYTES;
use arrayvec::ArrayString;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Id {
    /// One character, which can be written in the grid.
    Symbol(char),
    /// A word, which takes no symbol.
    Name(ArrayString<MAX_NAME_BYTES>),
    /// A symbol of the built-in kit. These have a namespace of their own, so the kit's item `P`
    /// never meets a map's wall `P`.
    Kit(char),
}

impl Id {
    pub fn parse(text: &str) -> Option<Id> {
        let is_name = text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        let name = || ArrayString::from(text).ok().filter(|_| is_name).map(Id::Name);
        text.parse().ok().map(Id::Symbol).or_else(name)
    }

    /// One of the kit's names.
    pub fn named(name: &'static str) -> Id {
        Id::Name(ArrayString::from(name).expect("the kit's names are short"))
    }

    /// The symbol, or a name's first letter.
    pub fn initial(self) -> char {
        match self {
            Id::Symbol(symbol) | Id::Kit(symbol) => symbol,
            Id::Name(name) => name.chars().next().unwrap_or_default(),
        }
    }

    pub fn symbol(self) -> Option<char> {
        if let Id::Symbol(symbol) = self { Some(symbol) } else { None }
    }
}

impl From<char> for Id {
    fn from(symbol: char) -> Id {
        Id::Symbol(symbol)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Id::Symbol(symbol) | Id::Kit(symbol) => symbol.fmt(f),
            Id::Name(name) => name.fmt(f),
        }
    }
}
