//! Takes a header line apart, and keeps the lines by identifier and key.

use super::document::{Author, Span};
use super::schema::{FACES, KeySpec, Type, Value, ValueType};
use cub3d_protocol::limits::MAX_DIRECTIONS;
use cub3d_sim::SLOTS;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Longer than any key, so that a grid row is dismissed at a glance.
const MAX_KEY_BYTES: usize = 48;

/// A known key, less the identifier that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// As the schema spells it.
    pub name: &'static str,
    pub item: Option<char>,
    pub number: u16,
    /// Such as `_LOOP`, or empty.
    pub modifier: &'static str,
}

impl From<&'static str> for Key {
    fn from(name: &'static str) -> Key {
        Key { name, item: None, number: 0, modifier: "" }
    }
}

#[derive(Clone, Copy)]
pub struct KnownKey {
    pub owner: Option<char>,
    pub key: Key,
    pub value_type: ValueType,
}

pub struct KeyLine<'a> {
    pub word: &'a str,
    /// Empty if the word stands alone.
    pub value: &'a str,
    pub comment: Option<&'a str>,
    pub known: Option<KnownKey>,
}

impl KeyLine<'_> {
    /// None for a blank line or a comment.
    pub fn parse(line: &str) -> Option<KeyLine<'_>> {
        let line = line.trim();
        if line.is_empty() || is_comment(line) {
            return None;
        }
        let (word, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        let rest = rest.trim_start();
        let comment = rest.match_indices('#').map(|(at, _)| at).find(|&at| {
            rest[..at].ends_with(char::is_whitespace)
                && rest[at + 1..].chars().next().is_none_or(char::is_whitespace)
        });
        let value = rest[..comment.unwrap_or(rest.len())].trim_end();
        // `S` and `D` are also cells, so they are keys only with a picture after them.
        let known = recognise(word).filter(|known| {
            known.value_type != ValueType::Picture || known.value_type.parse(value).is_some()
        });
        Some(KeyLine { word, value, comment: comment.map(|at| &rest[at..]), known })
    }

    /// The value, if the key is known and the value has the right form.
    pub fn parsed(&self) -> Option<Value> {
        self.known?.value_type.parse(self.value)
    }

    /// The known key that an unknown one most resembles.
    pub fn nearest_key(&self) -> Option<String> {
        let word = Some(self.word).filter(|word| word.len() <= MAX_KEY_BYTES)?;
        let (owner, name) = split_owner(word);
        let upper = name.to_ascii_uppercase();
        let number = upper.split('_').find(|part| part.parse::<u16>().is_ok()).unwrap_or("1");
        let names = SPELLINGS.keys().map(|name| name.replace("<n>", number));
        let scored = names.map(|name| (strsim::damerau_levenshtein(&name, &upper), name));
        let (distance, nearest) = scored.min()?;
        let prefix = owner.map(|owner| format!("{owner}_")).unwrap_or_default();
        (1..=upper.len() / 2).contains(&distance).then(|| prefix + &nearest)
    }
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('#') && !line.starts_with("#_")
}

fn split_owner(word: &str) -> (Option<char>, &str) {
    let is_unprefixed = |key: &str| word[1..].eq_ignore_ascii_case(key);
    match word.as_bytes() {
        [b'0'..=b'9', ..] if is_unprefixed("_INVENTORY") => (None, word),
        [b'Y' | b'y', ..] if is_unprefixed("_CENTERED") => (None, word),
        [owner, b'_', _, ..] if owner.is_ascii_graphic() => (Some(char::from(*owner)), &word[2..]),
        _ => (None, word),
    }
}

fn recognise(word: &str) -> Option<KnownKey> {
    if word.len() > MAX_KEY_BYTES || !word.is_ascii() || !word.contains(char::is_alphabetic) {
        return None;
    }
    let (owner, written) = split_owner(word);
    let mut name = written.to_ascii_uppercase();
    let mut item = None;
    if name.starts_with("USING_") && name.get(7..8) == Some("_") {
        item = written[6..].chars().next();
        name.replace_range(6..7, "<id>");
    }
    let mut number = 0;
    if let Some(start) = name.find(|c: char| c.is_ascii_digit()) {
        let end = start + name[start..].find('_')?;
        let allowed = if start == 0 { 0..=SLOTS - 1 } else { 1..=MAX_DIRECTIONS };
        number = name[start..end].parse().ok().filter(|it| allowed.contains(&usize::from(*it)))?;
        name.replace_range(start..end, "<n>");
    }
    // The schema's placeholders are in lower case, so no map can write them itself.
    let &(key, value_type) = SPELLINGS.get(&name)?;
    Some(KnownKey { owner, key: Key { item, number, ..key }, value_type })
}

/// Every way to write a key, in capitals and with no prefix.
static SPELLINGS: LazyLock<BTreeMap<String, (Key, ValueType)>> = LazyLock::new(|| {
    let mut spellings = BTreeMap::new();
    for spec in KeySpec::all() {
        let alias = match spec.name {
            "DO" => Some("D".to_owned()),
            face if FACES.contains(&face) => Some(format!("{face}_SPRITE")),
            _ => None,
        };
        for name in alias.iter().map(String::as_str).chain([spec.name]) {
            for &(modifier, value_type) in spec.modifiers().iter().chain(&[("", spec.value_type)]) {
                let key = Key { modifier, ..spec.name.into() };
                spellings.insert(format!("{name}{modifier}"), (key, value_type));
            }
        }
    }
    spellings
});

/// One line of a header.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The key as written.
    pub word: Span,
    /// The value as written.
    pub span: Span,
    pub value: Value,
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
pub struct Definitions(pub BTreeMap<Option<char>, KeyTable>);

impl Definitions {
    pub fn table(&self, owner: Option<char>) -> &KeyTable {
        static EMPTY: KeyTable = KeyTable::new();
        self.0.get(&owner).unwrap_or(&EMPTY)
    }

    pub fn get(&self, owner: Option<char>, name: &'static str) -> Option<&Definition> {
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
