//! What each symbol means in one map, whether the map declares it or the kit stands in.

use crate::text::{self, Definitions, FACES, KIT_DOOR, KeySpec, TextKind, Type, Value, stand_in};
use crate::{Code, FloorPlan, LoadReport, Options, Project, Source, UnknownAs};
use std::sync::LazyLock;

/// The built-in definitions that stand in for what a map leaves undefined. They have a namespace
/// of their own, so the kit's item `P` never meets a map's wall `P`.
pub static KIT: LazyLock<Definitions> = LazyLock::new(|| {
    let text = "INCLUDE assets/kit/player.cub\nINCLUDE assets/kit/classic.cub".to_owned();
    let source = Source::Text { name: "kit".into(), text };
    let kit = text::read(TextKind::Kit, &source, Project::default(), &mut LoadReport::default());
    kit.map(|kit| kit.definitions).unwrap_or_default()
});

/// Where a symbol gets its meaning from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    BuiltIn,
    Declared,
    /// Undeclared, so this symbol of the kit stands in.
    Kit(char),
    /// An undeclared `2` in a map with an `S` picture.
    LegacyProp,
    /// Undeclared, and settled by `--unknown-as`.
    Flag,
}

#[derive(Clone, Copy)]
pub struct Meaning {
    pub is: Type,
    pub basis: Basis,
}

pub struct Legend<'a> {
    pub definitions: &'a Definitions,
    pub options: &'a Options,
}

impl Legend<'_> {
    pub fn meaning(&self, symbol: char) -> Option<Meaning> {
        let (is, basis) = match (symbol, self.definitions.type_of(symbol), stand_in(symbol)) {
            ('0' | ' ', ..) => (Type::Air, Basis::BuiltIn),
            ('1', ..) => (Type::Wall, Basis::BuiltIn),
            ('N' | 'S' | 'E' | 'W', ..) => (Type::Player, Basis::BuiltIn),
            (_, Some(Type::Character), _)
                if self.value(symbol, "CONTROLLER") == Some(Value::Word("PLAYER")) =>
            {
                (Type::Player, Basis::Declared)
            }
            (_, Some(declared), _) => (declared, Basis::Declared),
            ('2', ..) if self.definitions.get(None, "S").is_some() => {
                (Type::Billboard, Basis::LegacyProp)
            }
            (.., Some(KIT_DOOR)) => (Type::Door, Basis::Kit(KIT_DOOR)),
            ('*' | '@' | ')' | '/', ..) => (Type::Drop, Basis::Kit(symbol)),
            (.., Some(wall)) => (Type::Wall, Basis::Kit(wall)),
            _ => match self.options.unknown_as? {
                UnknownAs::Floor => (Type::Air, Basis::Flag),
                UnknownAs::Wall => (Type::Wall, Basis::Flag),
            },
        };
        Some(Meaning { is, basis })
    }

    pub fn is(&self, symbol: char, wanted: Type) -> bool {
        self.meaning(symbol).is_some_and(|meaning| meaning.is == wanted)
    }

    /// The value that the map itself gives to a symbol's key.
    pub fn value(&self, symbol: char, key: &'static str) -> Option<Value> {
        Some(self.definitions.get(Some(symbol), key)?.value)
    }

    /// Reports keys that their identifier has no use for, and those that it cannot do without.
    pub fn check_keys(&self, report: &mut LoadReport) {
        for (&owner, table) in &self.definitions.0 {
            // A bad `TYPE` has been reported, and leaves nothing to judge the other keys by.
            if self.definitions.get(owner, "TYPE").is_some_and(|it| it.value == Value::Malformed) {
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
        let strict = report.rules.is_strict();
        let has_walls = plan.is_some_and(|plan| plan.symbols.contains(&b'1'));
        let faces =
            FACES.into_iter().filter(|face| strict || (has_walls && lacks(Some('1'), face)));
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
    fn why_ignored(&self, owner: Option<char>, name: &str, word: &str) -> Option<(String, String)> {
        let spec = KeySpec::named(name)?;
        Some(match owner.map(|symbol| (symbol, self.meaning(symbol))) {
            None if spec.applies_unprefixed() => return None,
            Some((_, Some(meaning))) if spec.applies_to(meaning.is) => return None,
            None => (
                "it is not for the map or its players".to_owned(),
                format!("put an identifier before it, as in `x_{word}`"),
            ),
            Some((symbol, Some(Meaning { is, basis: Basis::BuiltIn | Basis::Declared }))) => (
                format!("`{symbol}` is of type {}", is.name()),
                "delete the line, or give it to another identifier".to_owned(),
            ),
            Some((symbol, _)) => (
                format!("`{symbol}` is not declared"),
                format!("add a line that starts `{symbol}_TYPE`"),
            ),
        })
    }
}
