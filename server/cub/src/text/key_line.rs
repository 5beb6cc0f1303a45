//! Takes a header line apart.

use super::definitions::Key;
use super::id::Id;
use super::schema::{FACES, KeySpec, Value, ValueType};
use super::strip::{names_a_file, names_a_picture};
use crate::limits::MAX_NAME_BYTES;
use cub3d_protocol::limits::MAX_DIRECTIONS;
use cub3d_sim::SLOTS;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// Longer than any key, so that a grid row is dismissed at a glance.
const MAX_KEY_BYTES: usize = 48 + 2 * MAX_NAME_BYTES;

/// What decides how a line is read.
#[derive(Clone, Copy)]
pub struct Grammar<'a> {
    /// The names that are declared. Any other prefix is part of an unknown key.
    pub names: &'a BTreeSet<Id>,
    /// The file may be written for another project's game.
    pub is_lenient: bool,
}

#[derive(Clone, Copy)]
pub struct KnownKey {
    pub owner: Option<Id>,
    pub key: Key,
    pub value_type: ValueType,
}

pub struct KeyLine<'a> {
    pub word: &'a str,
    /// Empty if the word stands alone.
    pub value: &'a str,
    pub comment: Option<&'a str>,
    pub known: Option<KnownKey>,
    /// The value, if the key is known and the value has the right form.
    pub parsed: Option<Value>,
}

impl Grammar<'_> {
    /// None for a blank line or a comment.
    pub fn parse(self, line: &str) -> Option<KeyLine<'_>> {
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
        let known = self.recognise(word);
        let parsed = known.and_then(|known| self.value(known, value));
        let known = known.filter(|known| {
            // `S` and `D` are also cells, so they are keys only with a picture after them.
            let is_cell = known.value_type == ValueType::Picture && parsed.is_none();
            !(is_cell || self.is_lenient && is_namesake(*known, word, value, parsed))
        });
        let comment = comment.map(|at| &rest[at..]);
        Some(KeyLine { word, value, comment, known, parsed: known.and(parsed) })
    }

    fn value(self, known: KnownKey, text: &str) -> Option<Value> {
        if self.is_lenient && known.value_type.is_picture() && names_a_picture(text) {
            return Some(Value::Text);
        }
        known.value_type.parse(text).filter(|value| match value {
            Value::Id(name @ Id::Name(_)) => known.key.name == "LIKE" || self.names.contains(name),
            _ => true,
        })
    }

    fn recognise(self, word: &str) -> Option<KnownKey> {
        if word.len() > MAX_KEY_BYTES || !word.is_ascii() || !word.contains(char::is_alphabetic) {
            return None;
        }
        self.readings(word).find_map(|(owner, written)| recognise(owner, written))
    }

    /// Each way to part `word` into an identifier and a key, the longest name first.
    fn readings(self, word: &str) -> impl Iterator<Item = (Option<Id>, &str)> {
        let named = word.rmatch_indices('_').filter_map(move |(at, _)| {
            let name = Id::parse(&word[..at]).filter(|name| self.names.contains(name))?;
            Some((Some(name), &word[at + 1..]))
        });
        named.chain([split_symbol(word)])
    }

    /// The known key that an unknown one most resembles.
    pub fn nearest_key(self, word: &str) -> Option<String> {
        let (owner, name) = self.readings(word).next().filter(|_| word.len() <= MAX_KEY_BYTES)?;
        let upper = name.to_ascii_uppercase();
        let number = upper.split('_').find(|part| part.parse::<u16>().is_ok()).unwrap_or("1");
        let names = SPELLINGS.keys().map(|name| name.replace("<n>", number));
        let prefix = owner.map(|owner| format!("{owner}_")).unwrap_or_default();
        nearest(&upper, names).map(|key| prefix + &key)
    }
}

impl KeyLine<'_> {
    /// The name that the line declares. Another project's `ENEMY_TYPE 3` declares none, and nor
    /// does `gun_AMMO_TYPE shells`.
    pub fn declared_name(&self) -> Option<Id> {
        let (name, key) = self.word.rsplit_once('_')?;
        let is_misspelt = name.contains(char::is_lowercase)
            && self.value.starts_with(|c: char| c.is_ascii_alphabetic())
            && !name.to_ascii_uppercase().ends_with("_AMMO");
        let is_type = || is_misspelt || ValueType::TypeName.parse(self.value).is_some();
        let declares =
            key.eq_ignore_ascii_case("LIKE") || (key.eq_ignore_ascii_case("TYPE") && is_type());
        Id::parse(name).filter(|name| declares && name.symbol().is_none())
    }
}

/// The choice that `word` is most likely a misspelling of.
pub fn nearest(word: &str, choices: impl Iterator<Item = String>) -> Option<String> {
    let (distance, nearest) =
        choices.map(|it| (strsim::damerau_levenshtein(&it, word), it)).min()?;
    (1..=word.len() / 2).contains(&distance).then_some(nearest)
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('#') && !line.starts_with("#_")
}

/// Whether a word is one of our keys only by chance, as in `LIGHT lamp.xpm` or `No way out`.
fn is_namesake(known: KnownKey, word: &str, value: &str, parsed: Option<Value>) -> bool {
    let is_word = |part: &&str| part.starts_with(char::is_alphabetic);
    let is_prose = known.owner.is_none()
        && word.contains(char::is_lowercase)
        && (parsed.is_none() || known.value_type.is_picture())
        && !(names_a_file(value) || value.contains(['/', '\\']))
        && value.split_whitespace().filter(is_word).count() > 1;
    let is_for_nothing = || {
        known.owner.is_none()
            && KeySpec::named(known.key.name).is_some_and(|spec| !spec.applies_unprefixed())
    };
    is_prose || (parsed.is_none() && !value.is_empty() && (names_a_file(value) || is_for_nothing()))
}

fn split_symbol(word: &str) -> (Option<Id>, &str) {
    let is_unprefixed = |key: &str| word[1..].eq_ignore_ascii_case(key);
    match word.as_bytes() {
        [b'0'..=b'9', ..] if is_unprefixed("_INVENTORY") => (None, word),
        [b'Y' | b'y', ..] if is_unprefixed("_CENTERED") => (None, word),
        [owner, b'_', _, ..] if owner.is_ascii_graphic() => {
            (Some(char::from(*owner).into()), &word[2..])
        }
        _ => (None, word),
    }
}

/// `written` is ASCII.
fn recognise(owner: Option<Id>, written: &str) -> Option<KnownKey> {
    let mut name = written.to_ascii_uppercase();
    let mut item = None;
    if name.starts_with("USING_") {
        // The item's identifier runs up to the last number.
        let end = name.rfind(|c: char| c.is_ascii_digit()).and_then(|at| name[..at].rfind('_'))?;
        item = Some(Id::parse(written.get(6..end)?)?);
        name.replace_range(6..end, "<id>");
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
