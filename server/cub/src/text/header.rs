//! Turns one file's header lines into definitions, and reports those that are wrong.

use super::document::Document;
use super::key::{KeyLine, Known, is_comment};
use super::schema::FACES;
use super::split::Splitter;
use super::{Definitions, Entry, Shape, Value};
use crate::diagnostic::quote;
use crate::{Code, LoadReport, Rules};
use std::sync::Arc;

/// Reads the lines above `end`.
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
    fn define(&mut self, line: &KeyLine, known: Known) {
        let (word, value) = (line.word, line.parsed());
        if value.is_none() {
            self.report_malformed(line, known.shape);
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
        table.insert(known.key, Entry { word, span, value: value.unwrap_or(Value::Malformed) });
    }

    fn report_malformed(&mut self, &KeyLine { word, value, .. }: &KeyLine, shape: Shape) {
        let mut help = format!("write {}", shape.expectation());
        if value.is_empty() {
            return self.fault(word, Code::NoValue, &format!("`{word}` has no value"), &help);
        }
        if value.contains(" #") {
            help += "; a comment needs a space after its #";
        }
        let code = if shape == Shape::Flag { Code::BadFlag } else { Code::BadValue };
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
