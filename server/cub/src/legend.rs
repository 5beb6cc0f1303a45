//! What each symbol means in one map.

use crate::text::{Definitions, Entry, FACES, Spec, Type, Value};
use crate::{Code, FloorPlan, LoadReport, Options, Rules, UnknownAs, kit};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    Declared,
    /// Undeclared, so this symbol of the kit stands in.
    Kit(char),
    /// An undeclared `2` in a map with an `S` picture.
    OldProp,
    /// Undeclared, and settled by `--unknown-as`.
    Flag,
}

#[derive(Clone, Copy)]
pub struct Meaning {
    pub is: Type,
    pub origin: Origin,
}

pub struct Legend<'a> {
    pub definitions: &'a Definitions,
    unknown_as: Option<UnknownAs>,
}

impl<'a> Legend<'a> {
    pub fn new(definitions: &'a Definitions, options: &Options) -> Legend<'a> {
        Legend { definitions, unknown_as: options.unknown_as }
    }

    pub fn meaning(&self, symbol: char) -> Option<Meaning> {
        let (is, origin) = match (symbol, self.definitions.type_of(symbol), kit::stand_in(symbol)) {
            ('0' | ' ', ..) => (Type::Air, Origin::BuiltIn),
            ('1', ..) => (Type::Wall, Origin::BuiltIn),
            ('N' | 'S' | 'E' | 'W', ..) => (Type::Player, Origin::BuiltIn),
            (_, Some(Type::Character), _)
                if self.value(symbol, "CONTROLLER") == Some(Value::Word("PLAYER")) =>
            {
                (Type::Player, Origin::Declared)
            }
            (_, Some(declared), _) => (declared, Origin::Declared),
            ('2', ..) if self.definitions.get(None, "S").is_some() => {
                (Type::Billboard, Origin::OldProp)
            }
            (.., Some(kit::DOOR)) => (Type::Door, Origin::Kit(kit::DOOR)),
            ('*' | '@' | ')' | '/', ..) => (Type::Drop, Origin::Kit(symbol)),
            (.., Some(wall)) => (Type::Wall, Origin::Kit(wall)),
            _ => match self.unknown_as? {
                UnknownAs::Floor => (Type::Air, Origin::Flag),
                UnknownAs::Wall => (Type::Wall, Origin::Flag),
            },
        };
        Some(Meaning { is, origin })
    }

    pub fn is(&self, symbol: char, wanted: Type) -> bool {
        self.meaning(symbol).is_some_and(|meaning| meaning.is == wanted)
    }

    /// The value that the map itself gives to a symbol's key.
    pub fn value(&self, symbol: char, key: &'static str) -> Option<Value> {
        Some(self.definitions.get(Some(symbol), key)?.value)
    }

    /// Reports keys that their identifier has no use for, and those that it cannot do without.
    pub fn review(&self, report: &mut LoadReport) {
        for (&owner, table) in &self.definitions.0 {
            // A bad `TYPE` has been reported, and leaves nothing to judge the other keys by.
            if self.definitions.get(owner, "TYPE").is_some_and(|it| it.value == Value::Malformed) {
                continue;
            }
            for (key, entry) in table {
                if let Some(spec) = Spec::named(key.name) {
                    self.review_key(owner, spec, entry, report);
                }
            }
        }
        for (door, _) in self.definitions.declared().filter(|(_, is)| *is == Type::Door) {
            for (key, example) in [("DIRECTION", "NORTH"), ("DOOR_SPRITE", "door.png")] {
                if self.definitions.get(Some(door), key).is_none() {
                    let span = self.definitions.get(Some(door), "TYPE").map(|entry| &entry.word);
                    let message = format!("the door `{door}` has no {key}");
                    let help = format!("add a line such as `{door}_{key} {example}`");
                    report.at(span, Code::RequiredKey, message, help);
                }
            }
        }
    }

    /// Reports which of the six classic keys the map needs and lacks.
    pub fn require_classic_keys(&self, plan: Option<&FloorPlan>, report: &mut LoadReport) {
        let lacks = |owner, key| self.definitions.get(owner, key).is_none();
        let strict = report.rules != Rules::Default;
        let has_walls = plan.is_some_and(|plan| plan.symbols.contains(&b'1'));
        let faces =
            FACES.into_iter().filter(|face| strict || (has_walls && lacks(Some('1'), face)));
        let needed =
            faces.map(|face| (face, "wall.png")).chain([("F", "90,60,30"), ("C", "0,0,60")]);
        for (key, example) in needed.filter(|(key, _)| lacks(None, key)) {
            let otherwise = if strict { "" } else { ", so the built-in one is used" };
            let message = format!("the map has no `{key}`{otherwise}");
            report.at(
                None,
                Code::MissingKey,
                message,
                format!("add a line such as `{key} {example}`"),
            );
        }
    }

    fn review_key(&self, owner: Option<char>, spec: Spec, entry: &Entry, report: &mut LoadReport) {
        let (why, help) = match owner.map(|symbol| (symbol, self.meaning(symbol))) {
            None if spec.applies_unprefixed() => return,
            Some((_, Some(meaning))) if spec.applies_to(meaning.is) => return,
            None => (
                "it is not for the map or its players".to_owned(),
                format!("put an identifier before it, as in `x_{}`", entry.word.text()),
            ),
            Some((symbol, Some(Meaning { is, origin: Origin::BuiltIn | Origin::Declared }))) => (
                format!("`{symbol}` is of type {}", is.name()),
                "delete the line, or give it to another identifier".to_owned(),
            ),
            Some((symbol, _)) => (
                format!("`{symbol}` is not declared"),
                format!("add a line that starts `{symbol}_TYPE`"),
            ),
        };
        let message = format!("`{}` is ignored, since {why}", entry.word.text());
        report.at(&entry.word, Code::IgnoredKey, message, help);
    }
}
