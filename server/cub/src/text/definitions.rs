//! The keys of a map and its includes, by the identifier that they belong to.

use super::{Author, Key, Span, Type, Value};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Entry {
    /// The key as written.
    pub word: Span,
    /// The value as written.
    pub span: Span,
    pub value: Value,
}

impl Entry {
    pub fn is_fallback(&self) -> bool {
        self.span.document.author == Author::FallbackKit
    }

    /// It comes from the kit, as a fallback or through an `INCLUDE`.
    pub fn is_from_kit(&self) -> bool {
        self.span.document.author != Author::Map
    }
}

pub type Table = BTreeMap<Key, Entry>;

/// The keys with no prefix are under `None`.
#[derive(Default)]
pub struct Definitions(pub BTreeMap<Option<char>, Table>);

impl Definitions {
    pub fn table(&self, owner: Option<char>) -> &Table {
        static EMPTY: Table = Table::new();
        self.0.get(&owner).unwrap_or(&EMPTY)
    }

    pub fn get(&self, owner: Option<char>, name: &'static str) -> Option<&Entry> {
        self.table(owner).get(&name.into())
    }

    pub fn type_of(&self, symbol: char) -> Option<Type> {
        match self.get(Some(symbol), "TYPE")?.value {
            Value::Type(declared) => Some(declared),
            _ => None,
        }
    }

    pub fn declared(&self) -> impl Iterator<Item = (char, Type)> {
        self.0.keys().flatten().filter_map(|&symbol| Some((symbol, self.type_of(symbol)?)))
    }

    /// An identifier that `later` declares as another type keeps none of its earlier keys.
    pub fn override_with(&mut self, later: Definitions) {
        for (symbol, declared) in later.declared() {
            if self.type_of(symbol).is_some_and(|earlier| earlier != declared) {
                self.0.remove(&Some(symbol));
            }
        }
        for (owner, mut table) in later.0 {
            self.0.entry(owner).or_default().append(&mut table);
        }
    }
}
