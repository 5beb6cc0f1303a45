//! Finds what each picture under a key that is not ours is for, and defines it under our key.

use super::symbols::{Clues, Guess, Guesses};
use super::words::Words;
use crate::legend::Legend;
use crate::text::{
    Definition, FACES, ForeignLine, Grammar, Id, KeySpec, Strip, Type, Value, report_unknown_key,
};
use crate::{Code, FloorPlan, LoadReport};
use std::collections::{BTreeMap, BTreeSet};

/// One of the pictures that a whole map has.
struct Slot {
    key: &'static str,
    what: &'static str,
    /// Keys that mean nothing else.
    aliases: &'static [&'static str],
    /// In a key, these are enough. In a file's name, the key must start with the same letter.
    nouns: &'static [&'static str],
}

#[rustfmt::skip]
const SLOTS: [Slot; 8] = [
    Slot { key: "F", what: "the floor", aliases: &["FT", "FL", "TF"], nouns: &["floor", "ground"] },
    Slot { key: "C", what: "the ceiling", aliases: &["CT", "CE", "TC"], nouns: &["ceiling", "ceil", "roof"] },
    Slot { key: "DO", what: "the doors", aliases: &["DR", "DT", "WD"], nouns: &["door"] },
    Slot { key: "BACKGROUND_SPRITE", what: "the sky", aliases: &["SK"], nouns: &["sky", "skybox"] },
    Slot { key: "NO", what: "the north face", aliases: &["N"], nouns: &["north"] },
    Slot { key: "SO", what: "the south face", aliases: &[], nouns: &["south"] },
    Slot { key: "EA", what: "the east face", aliases: &["E"], nouns: &["east"] },
    Slot { key: "WE", what: "the west face", aliases: &["W"], nouns: &["west"] },
];
/// Keys for the picture of the wall `1`.
const WALL_ALIASES: [&str; 6] = ["1", "W1", "T1", "WALL", "WALL1", "WALL_1"];
/// Such a picture is a later state of its thing.
const LATER_STATES: [&str; 9] =
    ["open", "opened", "dead", "death", "die", "pain", "hit", "projectile", "frame"];

pub struct Pictures {
    /// Those that are not yet known to be for anything.
    lines: Vec<ForeignLine>,
    /// The grid's symbols that could take a picture.
    wanting: BTreeSet<char>,
    matched: BTreeMap<char, ForeignLine>,
}

impl Pictures {
    pub fn new(lines: Vec<ForeignLine>, plan: Option<&FloorPlan>, legend: &Legend) -> Pictures {
        let is_wanting = |symbol: char| {
            let has_own = legend.keys(symbol).has_own_picture();
            let is_built_in = " 01NSEW".contains(symbol);
            !is_built_in
                && !has_own
                && legend.definitions.get(Some(symbol.into()), "TYPE").is_none()
        };
        let is_wanting = plan.map_or([false; 128], |plan| plan.table(is_wanting));
        let wanting = ('!'..='~').filter(|symbol| is_wanting[*symbol as usize]).collect();
        let mut pictures = Pictures { lines, wanting, matched: BTreeMap::new() };
        pictures.match_exactly(legend);
        pictures
    }

    pub fn shows(&self, symbol: char) -> bool {
        self.matched.contains_key(&symbol)
    }

    fn claim(&mut self, symbol: char, is_for_it: impl Fn(&ForeignLine) -> bool) {
        if let Some(at) =
            self.lines.iter().position(is_for_it).filter(|_| self.wanting.remove(&symbol))
        {
            self.matched.insert(symbol, self.lines.remove(at));
        }
    }

    /// The lines that hold a symbol: `SP M`, `M`, `B_M`, `W2`, and `S` for the subject's `2`.
    fn match_exactly(&mut self, legend: &Legend) {
        for symbol in self.wanting.clone() {
            self.claim(symbol, |line| {
                let (key, last) = (line.word.text(), line.word.text().strip_suffix(symbol));
                let holds_it = last.is_some_and(|start| start.is_empty() || start.ends_with('_'));
                line.symbol.map_or(holds_it && key != "1", |written| written == symbol)
            });
        }
        let sprite = legend.definitions.get(None, "S").and_then(|entry| {
            let strip = entry
                .strip
                .clone()
                .or_else(|| Strip::parse(entry.span.text(), &entry.span.document));
            Some(ForeignLine { word: entry.word.clone(), symbol: None, strip: strip? })
        });
        let has_sprite = sprite.is_some();
        self.lines.extend(sprite);
        self.claim('2', |line| line.word.text() == "S");

        let stems = self.lines.iter().filter_map(|line| Some(numbered(line)?.0.to_owned()));
        let mut stems = Vec::from_iter(BTreeSet::from_iter(stems));
        stems.sort_by_key(|stem| !is_wall_stem(stem));
        for stem in stems {
            // `W2` is the wall 2. Sprites may count from the first digit that is free for them.
            let offsets = match stem.as_str() {
                _ if is_wall_stem(&stem) => 0..=0,
                "S" if has_sprite => 2..=2,
                _ => 0..=2,
            };
            let digit = |line: &ForeignLine, offset| {
                let (_, number) = numbered(line).filter(|(other, _)| *other == stem)?;
                char::from_digit(number + offset, 10).filter(|_| slot_for(line).is_none())
            };
            let hits = |offset: &u32| {
                let digits = self.lines.iter().filter_map(|line| digit(line, *offset));
                digits.filter(|digit| self.wanting.contains(digit)).count()
            };
            let offset = offsets.rev().max_by_key(hits).unwrap_or(0);
            for symbol in '2'..='9' {
                self.claim(symbol, |line| digit(line, offset) == Some(symbol));
            }
        }
    }

    /// Floors, ceilings, doors, the sky and the faces of `1`, where the map has no picture for them.
    pub fn take_for_map(&mut self, legend: &mut Legend, report: &mut LoadReport) {
        for slot in &SLOTS {
            let has_ceiling = legend.definitions.get(None, "C").is_some_and(is_picture);
            let is_taken = legend.definitions.get(None, slot.key).is_some_and(is_picture)
                || (slot.key == "BACKGROUND_SPRITE" && has_ceiling);
            let fits = |line: &ForeignLine| slot_for(line).is_some_and(|it| it.key == slot.key);
            if let Some(at) = self.lines.iter().position(fits).filter(|_| !is_taken) {
                let line = self.lines.remove(at);
                announce(&line, slot.what, slot.key, report);
                define(None, slot.key, line, legend);
            }
        }
        let lacks = |face: &&'static str| legend.definitions.get(None, face).is_none();
        let bare: Vec<&str> = FACES.into_iter().filter(lacks).collect();
        let is_wall = |line: &ForeignLine| {
            WALL_ALIASES.iter().any(|it| line.word.text().eq_ignore_ascii_case(it))
        };
        // Beside `N`, `E` and `W`, an `S` is no sprite.
        let is_south = |line: &ForeignLine| bare == ["SO"] && line.word.text() == "S";
        if let Some(at) = self
            .lines
            .iter()
            .position(|it| is_wall(it) || is_south(it))
            .filter(|_| !bare.is_empty())
        {
            let line = self.lines.remove(at);
            announce(&line, "the walls", bare[0], report);
            bare.into_iter().for_each(|face| define(None, face, line.clone(), legend));
        }
    }

    pub fn clues(&self, legend: &Legend) -> Clues {
        let shown = |(symbol, line): (&char, &ForeignLine)| {
            let stem = numbered(line).map(|(stem, _)| stem);
            let by_key = match line.word.text() {
                "S" => Some(Guess::Prop),
                _ => Words::of(line.word.text()).meaning().filter(|it| *it != Guess::Prop),
            };
            let by_stem = stem.filter(|stem| is_wall_stem(stem)).map(|_| Guess::Wall);
            let is_sprite = line.symbol.is_some() || stem.is_some_and(|it| it.starts_with('S'));
            let by_file = Words::of_file(line.strip.path()).meaning();
            let by_file = by_file.filter(|it| by_stem.is_none() || *it == Guess::Door);
            let guess = by_key.or(by_file).or(by_stem).or_else(|| meaning(line));
            Some((*symbol, guess.or(is_sprite.then_some(Guess::Prop))?))
        };
        let certain = |symbol: char| {
            let keys = legend.definitions.table(Some(symbol.into())).keys();
            let specs: Vec<KeySpec> = keys.filter_map(|key| KeySpec::named(key.name)).collect();
            let types = [
                (Type::Wall, Guess::Wall),
                (Type::Door, Guess::Door),
                (Type::Billboard, Guess::Prop),
            ];
            let mut fitting =
                types.into_iter().filter(|(is, _)| specs.iter().all(|it| it.applies_to(*is)));
            fitting.next().filter(|_| fitting.next().is_none()).map(|(_, guess)| (symbol, guess))
        };
        let keyed = legend.definitions.0.keys().filter_map(|owner| owner.as_ref()?.symbol());
        Clues {
            certain: keyed.filter_map(certain).collect(),
            pictured: self.matched.iter().filter_map(shown).collect(),
            has_door_picture: legend.definitions.get(None, "DO").is_some(),
        }
    }

    /// A thing with no picture takes one whose key starts with its letter, as `i` takes `IMP_WALK`.
    /// The only such thing takes the only picture of a figure.
    pub fn match_loosely(&mut self, guesses: &mut Guesses, legend: &Legend) {
        let is_thing = |symbol: &char| {
            let is_figure =
                [Type::Billboard, Type::Character].iter().any(|is| legend.is(*symbol, *is));
            guesses.get(symbol).map_or(is_figure, |guess| *guess == Guess::Prop)
        };
        let things: Vec<char> = self.wanting.iter().copied().filter(is_thing).collect();
        let is_figure = |line: &ForeignLine| {
            let is_thing = line.word.text() == "S"
                || matches!(meaning(line), Some(Guess::Prop | Guess::Enemy | Guess::Pickup(_)));
            is_thing && line.symbol.is_none() && !is_later_state(line)
        };
        for &symbol in &things {
            let letter = symbol.to_ascii_lowercase();
            if things.iter().filter(|other| other.eq_ignore_ascii_case(&symbol)).count() > 1 {
                continue;
            }
            self.claim(symbol, |line| {
                is_figure(line) && Words::of(line.word.text()).initials().any(|it| it == letter)
            });
        }
        let left: Vec<char> = things.iter().copied().filter(|it| !self.shows(*it)).collect();
        if let ([symbol], 1) = (&left[..], self.lines.iter().filter(|it| is_figure(it)).count()) {
            self.claim(*symbol, is_figure);
        }
        for symbol in things {
            let shown =
                self.matched.get(&symbol).filter(|line| line.word.text() != "S").and_then(meaning);
            if let Some((guess, shown)) = guesses.get_mut(&symbol).zip(shown) {
                *guess = shown;
            }
        }
    }

    /// Also reports the lines that are left over.
    pub fn take_for_symbols(
        self,
        names: &BTreeSet<Id>,
        legend: &mut Legend,
        report: &mut LoadReport,
    ) {
        let mut unused = self.lines;
        for (symbol, mut line) in self.matched {
            let (key, is_figure) = match legend.meaning(symbol).map(|meaning| meaning.is) {
                Some(Type::Wall | Type::Elevator) => ("NO", false),
                Some(Type::Door) => ("DOOR_SPRITE", false),
                Some(Type::Billboard | Type::Character) => ("STILL_SPRITE", true),
                Some(Type::Drop) => ("ICON_SPRITE", true),
                _ => {
                    unused.push(line);
                    continue;
                }
            };
            line.strip.is_figure = is_figure;
            if line.word.text() != "S" {
                announce(&line, &format!("`{symbol}`"), &format!("{symbol}_{key}"), report);
            }
            define(Some(symbol.into()), key, line, legend);
        }
        let grammar = Grammar { names, is_lenient: true };
        // `S` is a key of ours.
        for line in unused.iter().filter(|line| line.word.text() != "S") {
            report_unknown_key(&line.word, grammar, report.rules, report);
        }
    }
}

fn slot_for(line: &ForeignLine) -> Option<&'static Slot> {
    let (key, file) = (line.word.text().to_ascii_uppercase(), Words::of_file(line.strip.path()));
    let fits = |slot: &&Slot| {
        let starts_alike = slot
            .nouns
            .iter()
            .any(|noun| noun[..1].eq_ignore_ascii_case(key.get(..1).unwrap_or("")));
        slot.aliases.contains(&key.as_str())
            || Words::of(&key).has_any(slot.nouns)
            || (starts_alike && file.has_any(slot.nouns))
    };
    let is_later = Words::of(&key).has_any(&LATER_STATES);
    SLOTS.iter().find(fits).filter(|_| line.symbol.is_none() && !is_later)
}

/// The key's stem and its number, as in `W2` and `SPRITE_2`.
fn numbered(line: &ForeignLine) -> Option<(&str, u32)> {
    let key = line.word.text();
    let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = key[stem.len()..].parse().ok().filter(|it| *it < 10 && line.symbol.is_none())?;
    (!stem.is_empty()).then_some((stem.trim_end_matches('_'), number))
}

fn is_wall_stem(stem: &str) -> bool {
    ["W", "T", "WALL", "NO"].iter().any(|it| stem.eq_ignore_ascii_case(it))
}

/// A telling word counts for more than one that only says that the picture is a sprite.
fn meaning(line: &ForeignLine) -> Option<Guess> {
    let path = line.strip.path();
    let all = [Words::of(line.word.text()), Words::of_file(path), Words::of_folder(path)];
    let is_vague =
        |words: &&Words| words.meaning() == Some(Guess::Prop) && words.has_any(&["sprite"]);
    let telling = all.iter().filter(|words| !is_vague(words)).find_map(Words::meaning);
    telling.or_else(|| all.iter().find_map(Words::meaning))
}

fn is_later_state(line: &ForeignLine) -> bool {
    Words::of(line.word.text()).has_any(&LATER_STATES)
}

fn is_picture(entry: &Definition) -> bool {
    entry.value == Value::Text || entry.strip.is_some()
}

fn announce(line: &ForeignLine, what: &str, key: &str, report: &mut LoadReport) {
    let message = format!("this is taken for the picture of {what}");
    let help = format!("to settle it, write `{key} {}`", line.strip.path());
    report.at(&line.word, Code::AssumedKey, message, help);
}

/// A colour under the same key stays, to stand in for a picture that is lost.
fn define(owner: Option<Id>, key: &'static str, line: ForeignLine, legend: &mut Legend) {
    let value = legend.definitions.get(owner, key).map_or(Value::Text, |colour| colour.value);
    let span = line.strip.paths[0].clone();
    let entry = Definition { word: line.word, span, value, strip: Some(line.strip) };
    legend.definitions.0.entry(owner).or_default().insert(key.into(), entry);
}
