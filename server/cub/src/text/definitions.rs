//! The lines of a header, kept by identifier and key.

use super::document::{Author, Span};
use super::id::Id;
use super::schema::{Type, Value};
use super::strip::Strip;
use std::collections::BTreeMap;

/// A known key, less the identifier that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// As the schema spells it.
    pub name: &'static str,
    pub item: Option<Id>,
    pub number: u16,
    /// Such as `_LOOP`, or empty.
    pub modifier: &'static str,
}

impl From<&'static str> for Key {
    fn from(name: &'static str) -> Key {
        Key { name, item: None, number: 0, modifier: "" }
    }
}

/// One line of a header.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The key as written.
    pub word: Span,
    /// The value as written.
    pub span: Span,
    pub value: Value,
    /// The pictures, where they are not written our way.
    pub strip: Option<Strip>,
}

impl Definition {
    pub fn is_fallback(&self) -> bool {
        self.span.document.author == Author::FallbackKit
    }

    /// Whether the line comes from the kit, as a fallback or through an `INCLUDE`.
    pub fn is_from_kit(&self) -> bool {
        self.span.document.author != Author::Map
    }
}

pub type KeyTable = BTreeMap<Key, Definition>;

/// The keys of a map and its includes, by identifier. Those with no prefix are under `None`.
#[derive(Default)]
pub struct Definitions(pub BTreeMap<Option<Id>, KeyTable>);

impl Definitions {
    pub fn table(&self, owner: Option<Id>) -> &KeyTable {
        static EMPTY: KeyTable = KeyTable::new();
        self.0.get(&owner).unwrap_or(&EMPTY)
    }

    pub fn get(&self, owner: Option<Id>, name: &'static str) -> Option<&Definition> {
        self.table(owner).get(&name.into())
    }

    /// The identifier's own `TYPE`.
    pub fn type_of(&self, id: Id) -> Option<Type> {
        self.get(Some(id), "TYPE")?.value.type_name()
    }

    /// What the identifier is `LIKE`.
    pub fn model_of(&self, id: Id) -> Option<Id> {
        self.get(Some(id), "LIKE")?.value.id()
    }

    /// Whether the identifier has a `TYPE` or a `LIKE`, even a wrong one.
    pub fn declares(&self, id: Id) -> bool {
        ["TYPE", "LIKE"].into_iter().any(|key| self.get(Some(id), key).is_some())
    }

    pub fn declared(&self) -> impl Iterator<Item = Id> {
        self.0.keys().flatten().copied().filter(|id| self.declares(*id))
    }

    /// An identifier that `later` declares as something else keeps none of its earlier keys.
    pub fn override_with(&mut self, later: Definitions) {
        for id in later.declared() {
            let declaration = |it: &Definitions| (it.type_of(id), it.model_of(id));
            let (before, after) = (declaration(self), declaration(&later));
            if before != after && before != (None, None) && after != (None, None) {
                self.0.remove(&Some(id));
            }
        }
        for (owner, mut table) in later.0 {
            self.0.entry(owner).or_default().append(&mut table);
        }
    }
}
