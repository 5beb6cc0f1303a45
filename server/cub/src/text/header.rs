//! Reads one file's header, and reports the lines that are wrong.

use super::definitions::{Definition, Definitions, Key};
use super::document::{Author, Document, Span, is_blank};
use super::id::Id;
use super::key_line::{Grammar, KeyLine, KnownKey, is_comment};
use super::schema::{FACES, Value, ValueType};
use super::split::Splitter;
use super::strip::{Strip, names_a_file};
use crate::diagnostic::quote;
use crate::{Code, LoadReport, Rules};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// So many keys such as `FA` and `FB`, with pictures from one folder, are a font.
const FONT_GLYPHS: usize = 26;

/// A picture under a key that is not ours.
#[derive(Clone)]
pub struct ForeignLine {
    pub word: Span,
    /// The `M` of `SP M monster.png`.
    pub symbol: Option<char>,
    pub strip: Strip,
}

/// Turns the lines above `grid` into definitions, and gives those that are left to be guessed at.
pub fn read(
    splitter: &Splitter,
    grid: Range<usize>,
    rules: Rules,
    report: &mut LoadReport,
) -> (Definitions, Vec<ForeignLine>) {
    let Splitter { document, grammar, .. } = *splitter;
    let (definitions, foreign) = Default::default();
    let mut header = Header { document, grammar, rules, report, definitions, foreign, above: None };
    let lines = || (0..grid.start).filter_map(|index| grammar.parse(document.line(index)));
    let font = font_folder(lines().filter(|_| grammar.is_lenient));
    let mut below_stray_row = false;
    for index in 0..grid.start {
        let text = document.line(index);
        if is_comment(text) {
            header.refuse_comment(text.trim());
        }
        let Some(line) = grammar.parse(text) else { continue };
        if !below_stray_row && splitter.is_row(text) {
            splitter.explain_stray_row(index, header.report);
            below_stray_row = true;
        }
        match line.known {
            _ if font.is_some() && glyph_folder(&line) == font => header.report_unknown(&line),
            Some(known) => header.define(&line, known),
            // Most likely more of the same grid.
            None if below_stray_row => {}
            None if grammar.is_lenient => header.read_foreign(&line, text.trim()),
            None => header.report_unknown(&line),
        }
    }
    let below = (grid.end..document.line_count()).map(|index| document.line(index));
    for note in below.filter(|line| !is_blank(line) && !is_comment(line)) {
        header.report_free_text(note.trim());
    }
    (header.definitions, header.foreign)
}

/// In a font, `F` followed by a space is the glyph of the space, and `FT` is that of a T.
fn font_folder<'a>(lines: impl Iterator<Item = KeyLine<'a>>) -> Option<&'a str> {
    let mut glyphs = BTreeMap::new();
    for folder in lines.filter_map(|line| glyph_folder(&line)) {
        *glyphs.entry(folder).or_insert(0) += 1;
    }
    glyphs.into_iter().find(|(_, count)| *count >= FONT_GLYPHS).map(|(folder, _)| folder)
}

fn glyph_folder<'a>(line: &KeyLine<'a>) -> Option<&'a str> {
    let (folder, _) = line.value.rsplit_once('/')?;
    (line.word.starts_with('F') && line.word.len() <= 2).then_some(folder)
}

/// The line that a path on a line of its own continues.
#[derive(Clone, Copy)]
enum Above {
    Known(Option<Id>, Key),
    Foreign,
}

struct Header<'a> {
    document: &'a Arc<Document>,
    grammar: Grammar<'a>,
    rules: Rules,
    report: &'a mut LoadReport,
    definitions: Definitions,
    foreign: Vec<ForeignLine>,
    above: Option<Above>,
}

impl Header<'_> {
    fn define(&mut self, line: &KeyLine, known: KnownKey) {
        let (word, KnownKey { owner, key, value_type }) = (line.word, known);
        if line.parsed.is_none() {
            self.report_malformed(line, value_type);
        }
        if self.rules.is_strict() {
            self.apply_strict_rules(line, line.parsed);
        }
        if let (Some(symbol @ ('0' | '1' | 'N' | 'S' | 'E' | 'W')), "TYPE")
        | (Some(symbol @ ('0' | '1')), "LIKE") = (owner.and_then(Id::symbol), key.name)
        {
            let message = format!("`{symbol}` is built in, and cannot be declared");
            let help = "delete this line, or choose another symbol";
            return self.fault(word, Code::BuiltInSymbol, &message, help);
        }
        if owner.is_none() && key.name == "INCLUDE" {
            return;
        }
        let scoped = |id| match id {
            Id::Symbol(symbol) if self.document.author == Author::FallbackKit => Id::Kit(symbol),
            id => id,
        };
        let owner = owner.map(scoped);
        let value = line.parsed.unwrap_or(Value::Malformed);
        let value = value.id().map_or(value, |id| Value::Id(scoped(id)));
        let table = self.definitions.0.entry(owner).or_default();
        if let Some(first) = table.get(&key) {
            let help = format!("delete this line or line {}", first.word.line().0 + 1);
            return self.fault(word, Code::RepeatedKey, &format!("`{word}` is set twice"), &help);
        }
        let strip = Strip::parse(line.value, self.document).filter(|strip| {
            // Frames that colons join are our own kind of list, also with spaces round them.
            let is_ours = strip.path() == line.value
                || strip.paths.iter().any(|it| it.text().starts_with(':'));
            self.grammar.is_lenient && value_type.is_picture() && !is_ours
        });
        let (word, span) = (self.document.span(word), self.document.span(line.value));
        table.insert(key, Definition { word, span, value, strip });
        self.above = value_type.is_picture().then_some(Above::Known(owner, key));
    }

    /// `text` is the whole line.
    fn read_foreign(&mut self, line: &KeyLine, text: &str) {
        let KeyLine { word, value, .. } = *line;
        // `NO./wall.xpm` and `F220,100,0` lack a space.
        let rest = FACES.iter().chain(&["F", "C"]).find_map(|key| text.strip_prefix(key));
        if rest.is_some_and(|it| it.starts_with('.') || ValueType::Colour.parse(it).is_some()) {
            return self.report_lone_word(word);
        }
        if names_a_file(word) {
            return self.continue_above(text);
        }
        let (symbol, value) = match value.split_once(char::is_whitespace) {
            Some((symbol, rest)) if symbol.len() == 1 => (symbol.chars().next(), rest),
            _ => (None, value),
        };
        self.above = None;
        if let Some(strip) = Strip::parse(value, self.document) {
            self.foreign.push(ForeignLine { word: self.document.span(word), symbol, strip });
            self.above = Some(Above::Foreign);
        } else if !value.is_empty() && (word.contains('_') || !is_prose(text)) {
            self.report_unknown(line);
        } else {
            self.report_free_text(text);
        }
    }

    fn continue_above(&mut self, text: &str) {
        let strip = match self.above {
            Some(Above::Foreign) => self.foreign.last_mut().map(|line| &mut line.strip),
            Some(Above::Known(owner, key)) => {
                let table = self.definitions.0.get_mut(&owner);
                table.and_then(|table| table.get_mut(&key)).and_then(|entry| {
                    let first = || Strip::parse(entry.span.text(), &entry.span.document);
                    entry.strip = entry.strip.take().or_else(first);
                    entry.strip.as_mut()
                })
            }
            None => None,
        };
        match strip.zip(Strip::parse(text, self.document)) {
            Some((strip, more)) => strip.paths.extend(more.paths),
            None => self.report_free_text(text),
        }
    }

    fn report_free_text(&mut self, text: &str) {
        self.fault(text, Code::FreeText, "this line is taken for a note", "put # before it");
    }

    fn report_lone_word(&mut self, word: &str) {
        let help = "put a space between a key and its value, or # before a note";
        let message = format!("{} is not a key with a value", quote(word));
        self.fault(word, Code::LoneWord, &message, help);
    }

    fn report_malformed(&mut self, &KeyLine { word, value, .. }: &KeyLine, value_type: ValueType) {
        let mut help = format!("write {}", value_type.expectation());
        if value.is_empty() {
            return self.fault(word, Code::NoValue, &format!("`{word}` has no value"), &help);
        }
        if value.contains(" #") {
            help += "; a comment needs a space after its #";
        }
        let code = if value_type == ValueType::Flag { Code::BadFlag } else { Code::BadValue };
        self.fault(value, code, &format!("`{word}` cannot be {}", quote(value)), &help);
    }

    fn report_unknown(&mut self, line: &KeyLine) {
        if line.value.is_empty() {
            return self.report_lone_word(line.word);
        }
        // Older maps set the size of the window with `R`.
        if line.word.eq_ignore_ascii_case("R") && !self.rules.is_strict() {
            return;
        }
        report_unknown_key(&self.document.span(line.word), self.grammar, self.rules, self.report);
    }

    fn apply_strict_rules(&mut self, line: &KeyLine, value: Option<Value>) {
        let KeyLine { word, comment, known, .. } = *line;
        if let Some(comment) = comment {
            self.refuse_comment(comment);
        }
        let lower_case = |text: &str| text.chars().filter(char::is_ascii_lowercase).count();
        let symbols =
            known.into_iter().flat_map(|known| known.owner.into_iter().chain(known.key.item));
        let symbols: String = symbols.map(|id| id.to_string()).collect();
        let capitals = "the strict rules want this in capitals";
        if lower_case(word) > lower_case(&symbols) {
            let help = "only an identifier may be in lower case";
            return self.fault(word, Code::NotStrict, capitals, help);
        }
        let is_word = matches!(value, Some(Value::Flag(_) | Value::Type(_) | Value::Word(_)));
        if is_word && lower_case(line.value) > 0 {
            let help = format!("write {}", line.value.to_ascii_uppercase());
            self.fault(line.value, Code::NotStrict, capitals, &help);
        }
        if self.rules == Rules::Strict {
            if !FACES.contains(&word) && word != "F" && word != "C" {
                let message = format!("the strict rules have no key `{word}`");
                let help = "they take NO, SO, WE, EA, F and C; --strict=bonus takes the others";
                self.fault(word, Code::UnknownKey, &message, help);
            } else if !FACES.contains(&word) && value == Some(Value::Text) {
                let message = format!("the strict rules want a colour for `{word}`");
                let help = "write three numbers from 0 to 255; --strict=bonus takes a picture";
                self.fault(line.value, Code::NotStrict, &message, help);
            } else if line.value.eq_ignore_ascii_case("NULL") {
                let message = "the strict rules allow no invisible wall";
                self.fault(line.value, Code::NotStrict, message, "write a picture's path");
            }
        }
    }

    fn refuse_comment(&mut self, comment: &str) {
        if self.rules.is_strict() {
            self.fault(comment, Code::NotStrict, "the strict rules allow no comments", "delete it");
        }
    }

    fn fault(&mut self, part: &str, code: Code, message: &str, help: &str) {
        self.report.at(&self.document.span(part), code, message, help);
    }
}

/// A key is a word in capitals, or has one word for its value.
fn is_prose(line: &str) -> bool {
    let is_word = |part: &&str| part.contains(char::is_alphabetic);
    let key = line.split_whitespace().next().unwrap_or_default();
    !key.starts_with(char::is_alphanumeric)
        || (key.contains(char::is_lowercase) && line.split_whitespace().filter(is_word).count() > 2)
}

pub fn report_unknown_key(word: &Span, grammar: Grammar, rules: Rules, report: &mut LoadReport) {
    let nearest = report.has_room_for(Code::UnknownKey).then(|| grammar.nearest_key(word.text()));
    let help = match nearest.flatten() {
        Some(nearest) if rules != Rules::Strict => format!("did you mean `{nearest}`?"),
        _ => "delete the line".into(),
    };
    report.at(word, Code::UnknownKey, format!("unknown key {}", quote(word.text())), help);
}
