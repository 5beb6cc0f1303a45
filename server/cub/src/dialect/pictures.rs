//! Matches the header's pictures to the symbols that they are named for.

use super::header::{announce, define};
use super::symbols::{Guess, Guesses};
use super::words::Caption;
use crate::legend::Legend;
use crate::text::Type;
use crate::{FloorPlan, LoadReport};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The subject's key for the picture of `2`.
pub const SPRITE_KEY: &str = "S";

pub struct Pictures {
    /// Those that are not known to be for anything.
    unmatched: Vec<Caption>,
    /// The grid's symbols that could still take a picture.
    wanting: BTreeSet<char>,
    matched: BTreeMap<char, Caption>,
}

impl Pictures {
    /// Matches the keys that hold a symbol, such as `SP M`, `M`, `B_M`, `M1` and `W2`.
    pub fn new(captions: Vec<Caption>, plan: &FloorPlan, legend: &Legend) -> Pictures {
        let is_wanting = plan.table(|symbol| {
            let is_typed = legend.definitions.get(Some(symbol.into()), "TYPE").is_some();
            !(" 01NSEW".contains(symbol) || is_typed || legend.keys(symbol).has_own_picture())
        });
        let wanting = ('!'..='~').filter(|symbol| is_wanting[*symbol as usize]).collect();
        let mut pictures = Pictures { unmatched: captions, wanting, matched: BTreeMap::new() };
        for symbol in pictures.wanting.clone() {
            pictures.claim(symbol, |it| it.line.symbol == Some(symbol));
            pictures.claim(symbol, |it| {
                let before = it.word().strip_suffix(symbol).filter(|_| it.line.symbol.is_none());
                before.is_some_and(|it| it.is_empty() || it.ends_with('_'))
            });
            pictures.claim(symbol, |it| {
                let is_frame = it.numbered().is_some_and(|(stem, _)| stem.parse() == Ok(symbol));
                is_frame && !it.is_numbered_wall() && !it.is_later_state()
            });
        }
        for symbol in pictures.wanting.clone().into_iter().filter(char::is_ascii_lowercase) {
            let capital = symbol.to_ascii_uppercase().to_string();
            pictures.claim(symbol, |it| {
                it.word() == capital && capital != SPRITE_KEY && !it.is_for_screen()
            });
        }
        let has_sprite = pictures.unmatched.iter().any(|it| it.word() == SPRITE_KEY);
        pictures.claim('2', |it| it.word() == SPRITE_KEY);
        pictures.match_series(has_sprite);
        pictures
    }

    pub fn shows(&self, symbol: char) -> bool {
        self.matched.contains_key(&symbol)
    }

    fn claim(&mut self, symbol: char, is_for_it: impl Fn(&Caption) -> bool) {
        let found = self.unmatched.iter().position(is_for_it);
        if let Some(at) = found.filter(|_| self.wanting.remove(&symbol)) {
            self.matched.insert(symbol, self.unmatched.remove(at));
        }
    }

    /// `W2` is the wall 2, but sprites may count from the first digit that is free for them. The
    /// series that fits the most digits goes first.
    fn match_series(&mut self, has_sprite: bool) {
        let mut series = BTreeMap::<(String, u32), BTreeSet<char>>::new();
        for caption in self.unmatched.iter().filter(|it| !it.is_for_screen()) {
            let Some((stem, number)) = caption.numbered() else { continue };
            let offsets = match stem.starts_with('S') {
                _ if caption.is_numbered_wall() => 0..=0,
                true if has_sprite && number == 1 => 2..=2,
                true => 0..=2,
                false => 0..=0,
            };
            for offset in offsets {
                let digit =
                    char::from_digit(number + offset, 10).filter(|it| self.wanting.contains(it));
                series.entry((stem.to_owned(), offset)).or_default().extend(digit);
            }
        }
        let mut series = Vec::from_iter(series);
        series.sort_by_key(|((stem, _), digits)| {
            (Reverse(digits.len()), !stem.starts_with(['W', 'S']))
        });
        for ((stem, offset), digits) in series {
            for digit in digits {
                let number = digit.to_digit(10).map(|digit| digit - offset);
                self.claim(digit, |it| {
                    it.numbered() == number.map(|number| (stem.as_str(), number))
                });
            }
        }
    }

    /// What each symbol's picture seems to show.
    pub fn meanings(&self) -> Guesses {
        let shown = |(symbol, it): (&char, &Caption)| {
            let is_sprite =
                it.line.symbol.is_some() || it.numbered().is_some_and(|it| it.0.starts_with('S'));
            let guess = match it.meaning() {
                _ if it.word() == SPRITE_KEY => Guess::Prop,
                Some(Guess::Door) => Guess::Door,
                _ if it.is_numbered_wall() => Guess::Wall,
                meaning => meaning.or(is_sprite.then_some(Guess::Prop))?,
            };
            Some((*symbol, guess))
        };
        self.matched.iter().filter_map(shown).collect()
    }

    /// A prop with no picture takes one whose key starts with its letter, as `i` takes `IMP_WALK`.
    /// The only such prop takes the only picture that could be of it.
    pub fn match_loosely(&mut self, guesses: &mut Guesses, legend: &Legend) {
        let is_thing = |symbol: &char| {
            let is_declared_so =
                [Type::Billboard, Type::Character].iter().any(|is| legend.is(*symbol, *is));
            guesses.get(symbol).map_or(is_declared_so, |guess| *guess == Guess::Prop)
        };
        let things: Vec<char> = self.wanting.iter().copied().filter(is_thing).collect();
        let may_be_figure = |it: &Caption| {
            let is_surface = matches!(it.meaning(), Some(Guess::Wall | Guess::Door));
            !(is_surface || it.line.symbol.is_some() || it.is_later_state() || it.is_for_screen())
        };
        let is_figure =
            |it: &Caption| may_be_figure(it) && (it.meaning().is_some() || it.word() == SPRITE_KEY);
        for &symbol in &things {
            if things.iter().filter(|other| other.eq_ignore_ascii_case(&symbol)).count() == 1 {
                self.claim(symbol, |it| {
                    is_figure(it) && it.initial() == Some(symbol.to_ascii_lowercase())
                });
            }
        }
        if let [symbol] =
            things.iter().copied().filter(|it| !self.shows(*it)).collect::<Vec<_>>()[..]
        {
            for fits in [&is_figure as &dyn Fn(&Caption) -> bool, &may_be_figure] {
                if self.unmatched.iter().filter(|it| fits(it)).count() == 1 {
                    self.claim(symbol, fits);
                }
            }
        }
        let meanings = self.meanings().into_iter().filter(|(symbol, _)| things.contains(symbol));
        for (symbol, shown) in meanings {
            guesses.entry(symbol).and_modify(|guess| *guess = shown);
        }
    }

    /// Defines each picture under the key that its symbol has for one. Gives those that are left.
    pub fn define(self, legend: &mut Legend, report: &mut LoadReport) -> Vec<Caption> {
        let mut unmatched = self.unmatched;
        for (symbol, caption) in self.matched {
            let (key, is_figure) = match legend.meaning(symbol).map(|meaning| meaning.is) {
                Some(is) if is.is_wall() => ("NO", false),
                Some(Type::Door) => ("DOOR_SPRITE", false),
                Some(Type::Billboard | Type::Character) => ("STILL_SPRITE", true),
                Some(Type::Drop) => ("ICON_SPRITE", true),
                _ => {
                    unmatched.push(caption);
                    continue;
                }
            };
            if (caption.word(), symbol) != (SPRITE_KEY, '2') {
                announce(&caption.line, &format!("`{symbol}`"), &format!("{symbol}_{key}"), report);
            }
            let mut line = caption.line;
            line.strip.is_figure = is_figure;
            define(Some(symbol.into()), key, line, legend);
        }
        unmatched
    }
}
