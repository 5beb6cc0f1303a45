//! What each identifier means in one map: what the map declares, what that is `LIKE`, and what is
//! assumed of the rest.

use crate::diagnostic::quote;
use crate::keys::Keys;
use crate::kit::{KIT, KIT_DOOR, stand_in};
use crate::limits::MAX_LIKE_DEPTH;
use crate::text::{Alphabet, Definitions, FACES, Id, KeySpec, KeyTable, Type, nearest};
use crate::{Code, FloorPlan, LoadReport, Options, UnknownAs};
use std::collections::{BTreeMap, BTreeSet};

/// Where a symbol gets its meaning from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    BuiltIn,
    Declared,
    /// Undeclared, and taken to be `LIKE` this name.
    Guess(Id),
    /// Undeclared, and in the bonus alphabet.
    Bonus,
    /// In the bonus alphabet, a `2` in a map with an `S` picture.
    BonusProp,
    /// Undeclared, and settled by `--unknown-as`.
    Flag,
}

#[derive(Clone, Copy)]
pub struct Meaning {
    pub is: Type,
    pub basis: Basis,
}

pub struct Legend<'a> {
    pub definitions: Definitions,
    pub alphabet: Alphabet,
    /// The name that each undeclared symbol is taken to be `LIKE`.
    pub guesses: BTreeMap<char, Id>,
    pub options: &'a Options,
}

impl<'a> Legend<'a> {
    pub fn new(definitions: Definitions, alphabet: Alphabet, options: &'a Options) -> Legend<'a> {
        Legend { definitions, alphabet, guesses: BTreeMap::new(), options }
    }

    /// What a symbol is in the grid.
    pub fn meaning(&self, symbol: char) -> Option<Meaning> {
        let (id, guess) = (Id::from(symbol), self.guesses.get(&symbol));
        let is_bonus = self.alphabet == Alphabet::Bonus;
        let (is, basis) = match (symbol, self.stand_in(symbol)) {
            ('0' | ' ', _) => (Type::Air, Basis::BuiltIn),
            ('1', _) => (Type::Wall, Basis::BuiltIn),
            _ if self.definitions.declares(id) || guess.is_some() => {
                (self.placed_type(id)?, guess.map_or(Basis::Declared, |name| Basis::Guess(*name)))
            }
            ('N' | 'S' | 'E' | 'W', _) => (Type::Player, Basis::BuiltIn),
            ('2', None) if is_bonus => (Type::Billboard, Basis::BonusProp),
            (_, Some(stand_in)) => (KIT.definitions.type_of(stand_in)?, Basis::Bonus),
            _ => match self.options.unknown_as? {
                UnknownAs::Floor => (Type::Air, Basis::Flag),
                UnknownAs::Wall => (Type::Wall, Basis::Flag),
            },
        };
        Some(Meaning { is, basis })
    }

    /// What any identifier is when it is put in the world.
    pub fn meaning_of(&self, id: Id) -> Option<Meaning> {
        match id {
            Id::Symbol(symbol) => self.meaning(symbol),
            _ => self.placed_type(id).map(|is| Meaning { is, basis: Basis::Declared }),
        }
    }

    pub fn is(&self, symbol: char, wanted: Type) -> bool {
        self.meaning(symbol).is_some_and(|meaning| meaning.is == wanted)
    }

    /// Its own `TYPE`, or that of what it is like.
    pub fn type_of(&self, id: Id) -> Option<Type> {
        self.keys(id).get("TYPE")?.value.type_name()
    }

    /// What the identifier is when it is put in the world. An item that is named, or is like
    /// another, needs no drop to be declared for it.
    fn placed_type(&self, id: Id) -> Option<Type> {
        let keys = self.keys(id);
        Some(match keys.get("TYPE")?.value.type_name()? {
            Type::Character if keys.word("CONTROLLER") == Some("PLAYER") => Type::Player,
            is if is.is_item() && (id.symbol().is_none() || self.model_of(id).is_some()) => {
                Type::Drop
            }
            is => is,
        })
    }

    /// Whether the symbol is the door that takes the header's picture, and is a mere wall where it
    /// would open on the void.
    pub fn is_plain_door(&self, symbol: char) -> bool {
        let model = self.model_of(symbol.into());
        model == Id::parse("door") || self.stand_in(symbol) == Some(Id::Kit(KIT_DOOR))
    }

    /// The identifier's own keys, and then those of what it is like.
    pub fn keys(&self, id: impl Into<Id>) -> Keys<'_> {
        Keys::new(self.lineage(id.into()).flat_map(|id| self.tables(id)))
    }

    /// The identifier, what that is like, and so on.
    pub fn lineage(&self, id: Id) -> impl Iterator<Item = Id> {
        let first = if let Id::Name(_) = id { self.referent(id) } else { id };
        std::iter::successors(Some(first), |id| self.model_of(*id)).take(1 + MAX_LIKE_DEPTH)
    }

    /// An item that changes nothing is the very item that it is like, so that a key fits its lock
    /// and a gun is not held twice.
    pub fn original(&self, id: Id, is: Type) -> Id {
        let id = self.referent(id);
        let is_change =
            |name| name != "LIKE" && KeySpec::named(name).is_some_and(|it| it.applies_to(is));
        let differs =
            |id: &Id| self.tables(*id).flat_map(KeyTable::keys).any(|it| is_change(it.name));
        self.lineage(id).find(differs).unwrap_or(id)
    }

    /// The identifier that a key's value stands for. Where the map has included a part of the kit,
    /// the kit's names lead to the map's copy of it.
    pub fn referent(&self, id: Id) -> Id {
        let symbol = match id {
            Id::Kit(symbol) => Some(symbol),
            Id::Name(_) if !self.definitions.declares(id) => KIT.symbol_named(id),
            _ => None,
        };
        symbol.map_or(id, |it| if self.has_included(it) { Id::Symbol(it) } else { Id::Kit(it) })
    }

    /// What a key that names something to put in the world stands for. An item's name brings its own
    /// drop, which the symbol of an included item does not.
    pub fn placeable(&self, id: Id) -> Id {
        let referent = self.referent(id);
        if self.meaning_of(referent).is_some_and(|it| it.is.is_item()) { id } else { referent }
    }

    /// Whether the symbol is one of the kit's, which the map has included.
    pub fn has_included(&self, symbol: char) -> bool {
        self.definitions.get(Some(symbol.into()), "TYPE").is_some_and(|it| it.is_from_kit())
    }

    /// The keys that are set for this identifier itself, the map's first.
    fn tables(&self, id: Id) -> impl Iterator<Item = &KeyTable> {
        let name = match id {
            Id::Kit(symbol) => KIT.name_of(symbol),
            Id::Symbol(symbol) if self.has_included(symbol) => KIT.name_of(symbol),
            _ => None,
        };
        let own = name.filter(|name| !self.definitions.declares(*name)).into_iter().chain([id]);
        let kit = (!self.definitions.declares(id)).then(|| KIT.definitions.table(Some(id)));
        own.map(|id| self.definitions.table(Some(id))).chain(kit).filter(|it| !it.is_empty())
    }

    fn model_of(&self, id: Id) -> Option<Id> {
        if self.definitions.declares(id) {
            return self.definitions.model_of(id).map(|model| self.referent(model));
        }
        let guess = id.symbol().and_then(|symbol| self.guesses.get(&symbol)).copied();
        let model = guess.or(KIT.definitions.model_of(id)).map(|model| self.referent(model));
        model.or_else(|| self.stand_in(id.symbol()?))
    }

    fn stand_in(&self, symbol: char) -> Option<Id> {
        let is_prop = symbol == '2' && self.definitions.get(None, "S").is_some();
        let is_open = self.alphabet == Alphabet::Bonus && !self.definitions.declares(symbol.into());
        stand_in(symbol).filter(|_| is_open && !is_prop).map(Id::Kit)
    }

    /// Reports keys that their identifier has no use for, and those that it cannot do without.
    pub fn check_keys(&self, names: &BTreeSet<Id>, report: &mut LoadReport) {
        for (&owner, table) in &self.definitions.0 {
            // A declaration that gives no type leaves nothing to judge the other keys by.
            if let Some(id) = owner.filter(|id| self.definitions.declares(*id))
                && self.type_of(id).is_none()
            {
                self.check_model(id, names, report);
                continue;
            }
            for (key, entry) in table {
                let word = entry.word.text();
                if let Some((why, help)) = self.why_ignored(owner, key.name, word) {
                    let message = format!("`{word}` is ignored, since {why}");
                    report.at(&entry.word, Code::IgnoredKey, message, help);
                }
            }
        }
        let is_door = |id: &Id| self.definitions.type_of(*id) == Some(Type::Door);
        for door in self.definitions.declared().filter(is_door) {
            for (key, example) in [("DIRECTION", "NORTH"), ("DOOR_SPRITE", "door.png")] {
                if self.keys(door).get(key).is_none() {
                    let span = self.definitions.get(Some(door), "TYPE").map(|entry| &entry.word);
                    let message = format!("the door `{door}` has no {key}");
                    let help = format!("add a line such as `{door}_{key} {example}`");
                    report.at(span, Code::RequiredKey, message, help);
                }
            }
        }
    }

    /// Says why `id`, which is declared, has no type. A bad value has been reported already.
    fn check_model(&self, id: Id, names: &BTreeSet<Id>, report: &mut LoadReport) {
        let Some((entry, model)) = self.definitions.get(Some(id), "LIKE").zip(self.model_of(id))
        else {
            return;
        };
        if self.lineage(id).count() > MAX_LIKE_DEPTH {
            let message = format!("`{id}` ends up being like itself, or through too many others");
            let help = format!("give one of them a TYPE; the limit is {MAX_LIKE_DEPTH} steps");
            report.at(&entry.span, Code::UnknownName, message, help);
        } else if !self.definitions.declares(model) {
            let names = names.iter().map(Id::to_string);
            let has_room = report.has_room_for(Code::UnknownName);
            let help = match has_room.then(|| nearest(entry.span.text(), names)).flatten() {
                Some(name) => format!("did you mean `{name}`?"),
                None => "declare it, or take a name that `cub3d-server check --kit` lists".into(),
            };
            let message = format!("nothing is declared as {}", quote(entry.span.text()));
            report.at(&entry.span, Code::UnknownName, message, help);
        }
    }

    /// Reports which of the six classic keys the map needs and lacks.
    pub fn require_classic_keys(&self, plan: Option<&FloorPlan>, report: &mut LoadReport) {
        let lacks = |owner, key| self.definitions.get(owner, key).is_none();
        let strict = report.rules.is_strict();
        let has_walls = plan.is_some_and(|plan| plan.symbols.contains(&b'1'));
        let faces =
            FACES.into_iter().filter(|face| strict || (has_walls && lacks(Some('1'.into()), face)));
        let needed =
            faces.map(|face| (face, "wall.png")).chain([("F", "90,60,30"), ("C", "0,0,60")]);
        for (key, example) in needed.filter(|(key, _)| lacks(None, key)) {
            let otherwise = if strict { "" } else { ", so the built-in one is used" };
            let message = format!("the map has no `{key}`{otherwise}");
            let help = format!("add a line such as `{key} {example}`");
            report.at(None, Code::MissingKey, message, help);
        }
    }

    /// The reason and the remedy, if the key `name`, written as `word`, is not for its owner.
    fn why_ignored(&self, owner: Option<Id>, name: &str, word: &str) -> Option<(String, String)> {
        let spec = KeySpec::named(name)?;
        let Some(id) = owner else {
            let help = format!("put an identifier before it, as in `x_{word}`");
            let why = "it is not for the map or its players".to_owned();
            return (!spec.applies_unprefixed()).then_some((why, help));
        };
        let item = self.type_of(id).filter(|is| is.is_item());
        Some(match self.meaning_of(id) {
            Some(it) if spec.applies_to(it.is) || item.is_some_and(|is| spec.applies_to(is)) => {
                return None;
            }
            Some(Meaning { is, basis: Basis::BuiltIn | Basis::Declared }) => (
                format!("`{id}` is of type {}", item.unwrap_or(is).name()),
                "delete the line, or give it to another identifier".to_owned(),
            ),
            _ => (format!("`{id}` is not declared"), format!("add a line that starts `{id}_TYPE`")),
        })
    }
}
