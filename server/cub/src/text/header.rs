//! Tells one file's header from its grid, and reads the header.

use super::definitions::{Definition, Definitions, KeyLine, KnownKey, is_comment};
use super::document::{Document, is_blank, is_space};
use super::schema::{FACES, Type, Value, ValueType, stand_in};
use crate::diagnostic::quote;
use crate::{Code, LoadReport, Rules};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// Finds where the header ends and the grid starts. Shape alone cannot tell: `f   ff .` is a row of
/// a real map, and many maps have no blank line above the grid. So a line is judged by whether its
/// characters could all be cells.
pub struct Splitter<'a> {
    pub document: &'a Arc<Document>,
    pub declared: BTreeMap<char, Type>,
}

impl Splitter<'_> {
    /// The lines of the grid. All above them is the header.
    pub fn grid(&self) -> Range<usize> {
        let line = |index| self.document.line(index);
        let Some(last) = (0..self.document.line_count()).rfind(|&at| !is_blank(line(at))) else {
            return 0..0;
        };
        let above = (0..=last).rfind(|&at| is_blank(line(at)) || self.is_sure_key(line(at)));
        let hash_is_cell = self.declared.contains_key(&'#') || line(last).contains('#');
        let first = (above.map_or(0, |above| above + 1)..=last)
            .find(|&at| !self.belongs_to_header(line(at), hash_is_cell));
        first.unwrap_or(last + 1)..last + 1
    }

    /// Whether a line could only be a row of walls and floor.
    pub fn is_row(&self, line: &str) -> bool {
        let is_cell = |c| {
            matches!(c, '0' | '1')
                || is_space(c)
                || self.declared.get(&c).is_some_and(|declared| declared.fills_cell())
        };
        line.chars().all(is_cell) && KeyLine::parse(line).is_some_and(|it| it.parsed().is_none())
    }

    /// Reports what cut the row at line `stray` off from the grid.
    fn explain_stray_row(&self, stray: usize, report: &mut LoadReport) {
        let line = |index| self.document.line(index);
        let end = self.document.line_count();
        let cut = (stray..end).find(|&at| is_blank(line(at)) || self.is_sure_key(line(at)));
        let cut = cut.unwrap_or(stray);
        let next = (cut..end).find(|&at| !is_blank(line(at))).unwrap_or(cut);
        let (at, code, message, help) = if self.is_sure_key(line(next)) {
            (next, Code::KeyAfterGrid, "this key comes after the grid", "move it above the grid")
        } else if (next..end).any(|at| self.is_row(line(at))) {
            (cut, Code::BlankInGrid, "this blank line is inside the grid", "delete it")
        } else {
            let help = "delete it, or move it above the grid with # before it";
            (next, Code::TextAfterGrid, "this text comes after the grid", help)
        };
        let help = format!("{help}; the grid starts by line {} and must end the file", stray + 1);
        report.at(&self.document.span(line(at)), code, message, help);
    }

    fn is_undeclared(&self, c: char) -> bool {
        !is_space(c) && !"01NSEW".contains(c) && !self.declared.contains_key(&c)
    }

    fn is_sure_key(&self, line: &str) -> bool {
        KeyLine::parse(line).is_some_and(|key| key.parsed().is_some())
            && line.chars().any(|c| self.is_undeclared(c))
    }

    fn belongs_to_header(&self, line: &str, hash_is_cell: bool) -> bool {
        if is_comment(line) {
            return !hash_is_cell
                || line.chars().any(|c| c.is_alphabetic() && self.is_undeclared(c));
        }
        KeyLine::parse(line).is_some_and(|key| {
            let is_no_cell = |c| self.is_undeclared(c) && stand_in(c).is_none();
            let looks_like_key = key.word.starts_with(char::is_alphabetic)
                && (key.known.is_some() || !key.value.is_empty());
            key.parsed().is_some() || (looks_like_key && key.word.chars().any(is_no_cell))
        })
    }
}

/// Turns the lines above `end` into definitions, and reports those that are wrong.
pub fn read(splitter: &Splitter, end: usize, rules: Rules, report: &mut LoadReport) -> Definitions {
    let document = splitter.document;
    let mut header = Header { document, rules, report, definitions: Definitions::default() };
    let mut below_stray_row = false;
    for index in 0..end {
        let text = document.line(index);
        if is_comment(text) {
            header.refuse_comment(text.trim());
        }
        let Some(line) = KeyLine::parse(text) else { continue };
        if !below_stray_row && splitter.is_row(text) {
            splitter.explain_stray_row(index, header.report);
            below_stray_row = true;
        }
        match line.known {
            Some(known) => header.define(&line, known),
            // Most likely more of the same grid.
            None if below_stray_row => {}
            None => header.report_unknown(&line),
        }
    }
    header.definitions
}

struct Header<'a> {
    document: &'a Arc<Document>,
    rules: Rules,
    report: &'a mut LoadReport,
    definitions: Definitions,
}

impl Header<'_> {
    fn define(&mut self, line: &KeyLine, known: KnownKey) {
        let (word, value) = (line.word, line.parsed());
        if value.is_none() {
            self.report_malformed(line, known.value_type);
        }
        if self.rules.is_strict() {
            self.apply_strict_rules(line, value);
        }
        if let (Some(symbol @ ('0' | '1' | 'N' | 'S' | 'E' | 'W')), "TYPE") =
            (known.owner, known.key.name)
        {
            let message = format!("`{symbol}` is built in, and cannot be declared");
            let help = "delete this line, or choose another symbol";
            return self.fault(word, Code::BuiltInSymbol, &message, help);
        }
        if known.owner.is_none() && known.key.name == "INCLUDE" {
            return;
        }
        let table = self.definitions.0.entry(known.owner).or_default();
        if let Some(first) = table.get(&known.key) {
            let help = format!("delete this line or line {}", first.word.line().0 + 1);
            return self.fault(word, Code::RepeatedKey, &format!("`{word}` is set twice"), &help);
        }
        let (word, span) = (self.document.span(word), self.document.span(line.value));
        table
            .insert(known.key, Definition { word, span, value: value.unwrap_or(Value::Malformed) });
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
        let word = quote(line.word);
        if line.value.is_empty() {
            let help = "put a space between a key and its value, or # before a note";
            let message = format!("{word} is not a key with a value");
            return self.fault(line.word, Code::LoneWord, &message, help);
        }
        // Older maps set the size of the window with `R`.
        if line.word.eq_ignore_ascii_case("R") && !self.rules.is_strict() {
            return;
        }
        let nearest = self.report.has_room_for(Code::UnknownKey).then(|| line.nearest_key());
        let help = match nearest.flatten() {
            Some(nearest) if self.rules != Rules::Strict => format!("did you mean `{nearest}`?"),
            _ => "delete the line".into(),
        };
        self.fault(line.word, Code::UnknownKey, &format!("unknown key {word}"), &help);
    }

    fn apply_strict_rules(&mut self, line: &KeyLine, value: Option<Value>) {
        let KeyLine { word, comment, known, .. } = *line;
        if let Some(comment) = comment {
            self.refuse_comment(comment);
        }
        let lower_case = |text: &str| text.chars().filter(char::is_ascii_lowercase).count();
        let symbols =
            known.into_iter().flat_map(|known| known.owner.into_iter().chain(known.key.item));
        let capitals = "the strict rules want this in capitals";
        if lower_case(word) > lower_case(&symbols.collect::<String>()) {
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
