//! Reads a map and the files that it includes, as far as definitions and rows of text.

mod definitions;
mod document;
mod header;
mod id;
mod key_line;
mod rows;
mod schema;
mod split;
mod strip;

pub use definitions::{Definition, Definitions, Key, KeyTable};
pub use document::{Author, Document, Span, is_blank, is_space};
pub use header::{ForeignLine, report_unknown_key};
pub use id::Id;
pub use key_line::{Grammar, is_comment, nearest};
pub use rows::{Rows, Spacing};
pub use schema::{FACES, KeySpec, POWERS, SLOT_KEYS, TACTICS, TEAMS, Type, Value};
pub use strip::Strip;

use crate::diagnostic::quote;
use crate::kit::KIT;
use crate::limits::{MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_TEXT_BYTES};
use crate::search::Search;
use crate::{Code, LoadReport, Project, Rules, Source};
use split::Splitter;
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextKind {
    Map,
    BareGrid,
    /// The fallback kit, which sees built-in files alone.
    Kit,
}

pub struct MapText {
    pub definitions: Definitions,
    pub rows: Rows,
    /// The last line can only be a row.
    pub has_grid: bool,
    pub alphabet: Alphabet,
    pub foreign: Vec<ForeignLine>,
    /// The map's names and the kit's.
    pub names: BTreeSet<Id>,
}

/// What a map means by the symbols that it does not declare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    /// The map may be another project's, so its symbols and its header are guessed at.
    Guessed,
    /// The fixed alphabet of bonus maps.
    Bonus,
}

/// None if the file cannot be read at all.
pub fn read(
    kind: TextKind,
    source: &Source,
    project: Project,
    report: &mut LoadReport,
) -> Option<MapText> {
    report.inputs.extend(source.path().map(Into::into));
    let search = Search::for_map(source, project);
    let mut parser = Parser {
        report,
        kind,
        bytes_left: MAX_TEXT_BYTES,
        includes_left: MAX_INCLUDES,
        open_files: Vec::new(),
        names: if kind == TextKind::Kit { BTreeSet::new() } else { KIT.names().collect() },
        includes_kit: false,
    };
    let document = parser.open(source, search, None)?;
    if kind == TextKind::BareGrid {
        return Some(bare_grid(document, report));
    }
    let is_named_well =
        matches!(source, Source::Text { .. }) || source.file_name().ends_with(".cub");
    if parser.report.rules.is_strict() && !is_named_well {
        let message = "this is not named like a map";
        parser.report.at(None, Code::Extension, message, "rename it NAME.cub");
    }
    let text = parser.parse(document);
    Some(MapText { names: parser.names, ..text })
}

fn bare_grid(document: Arc<Document>, report: &mut LoadReport) -> MapText {
    let is_written = |line: &usize| !is_blank(document.line(*line));
    let mut written = (0..document.line_count()).filter(is_written);
    let first = written.next();
    let lines = first.map_or(0..0, |first| first..written.next_back().unwrap_or(first) + 1);
    if let Some(blank) = lines.clone().find(|line| !is_written(line)) {
        let span = document.span(document.line(blank));
        report.at(&span, Code::BlankInGrid, "this blank line is inside the grid", "delete it");
    }
    let (definitions, foreign, names) = Default::default();
    let (rows, alphabet) = (Rows::new(document, lines), Alphabet::Bonus);
    MapText { definitions, rows, has_grid: true, alphabet, foreign, names }
}

struct Parser<'a> {
    report: &'a mut LoadReport,
    kind: TextKind,
    bytes_left: usize,
    includes_left: usize,
    /// The chain of includes that leads to the file being read.
    open_files: Vec<Source>,
    /// Those that are declared so far, in any file.
    names: BTreeSet<Id>,
    includes_kit: bool,
}

impl Parser<'_> {
    fn open(&mut self, file: &Source, search: Search, by: Option<&Span>) -> Option<Arc<Document>> {
        // Diagnostics quote the text, so any other file would end up in a log.
        if self.kind != TextKind::BareGrid && file.is_other_than_a_map(search.project.files) {
            let subject = by.map_or("this".into(), |path| quote(path.text()));
            let message = format!("{subject} is not named like a map, and was not opened");
            self.report.at(by, Code::Extension, message, "rename it NAME.cub; a link's target too");
            return None;
        }
        match file.read(self.bytes_left, search.project.files) {
            Ok(bytes) => {
                self.bytes_left -= bytes.len();
                let author = match by.and_then(|path| Source::builtin(&path.text().to_lowercase()))
                {
                    _ if self.kind == TextKind::Kit => Author::FallbackKit,
                    Some(namesake) if namesake.is_builtin_under("assets/") => Author::IncludedKit,
                    _ => Author::Map,
                };
                self.includes_kit |= author != Author::Map;
                return Some(Document::new(file.clone(), search, author, &bytes));
            }
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                let help = format!("a map and its includes may hold {} MiB", MAX_TEXT_BYTES >> 20);
                self.report.at(by, Code::Limit, "the map's text is too large", help)
            }
            Err(error) => {
                let message = format!("cannot read the file: {error}");
                self.report.at(by, Code::Unreadable, message, "check its path and permissions")
            }
        };
        None
    }

    fn parse(&mut self, document: Arc<Document>) -> MapText {
        // The grid cannot be told from the header until every identifier is known.
        let grammar = Grammar { names: &BTreeSet::new(), is_lenient: false };
        let (mut declared, mut includes, mut alphabet) = (BTreeMap::new(), Vec::new(), None);
        for line in (0..document.line_count()).filter_map(|at| grammar.parse(document.line(at))) {
            self.names.extend(line.declared_name());
            let Some((known, value)) = line.known.zip(line.parsed) else { continue };
            match (known.owner, known.key.name) {
                (Some(Id::Symbol(it)), "TYPE" | "LIKE") => {
                    _ = declared.insert(it, value.type_name())
                }
                (None, "INCLUDE") => includes.push(document.span(line.value)),
                (None, "ALPHABET") => alphabet = Some(value),
                _ => {}
            }
        }
        let mut definitions = Definitions::default();
        for path in &includes {
            definitions.override_with(self.include(path).unwrap_or_default());
        }
        let included = |id: Id| Some((id.symbol()?, definitions.type_of(id)));
        let declared = definitions.declared().filter_map(included).chain(declared).collect();

        // An included file need have no grid, and the strict rules are for the map alone.
        let is_included = !self.open_files.is_empty();
        let rules = if is_included { Rules::Default } else { self.report.rules };
        let alphabet = alphabet.or(definitions.get(None, "ALPHABET").map(|it| it.value));
        let is_ours = alphabet.map_or(self.includes_kit, |it| it == Value::Word("BONUS"));
        let is_lenient = !(is_ours || is_included || rules.is_strict());
        let grammar = Grammar { names: &self.names, is_lenient };
        let splitter = Splitter { document: &document, grammar, declared };
        let lines = splitter.grid();
        let has_grid = lines.clone().last().is_some_and(|at| splitter.is_row(document.line(at)));
        let grid = if is_included && !has_grid { lines.end..lines.end } else { lines.clone() };
        let (own, foreign) = header::read(&splitter, grid, rules, self.report);
        definitions.override_with(own);
        let alphabet = if is_lenient { Alphabet::Guessed } else { Alphabet::Bonus };
        let rows = Rows::new(document, lines);
        MapText { definitions, rows, has_grid, alphabet, foreign, names: BTreeSet::new() }
    }

    fn include(&mut self, path: &Span) -> Option<Definitions> {
        if self.includes_left == 0 || self.open_files.len() == MAX_INCLUDE_DEPTH {
            let help = format!("the limit is {MAX_INCLUDES} files, {MAX_INCLUDE_DEPTH} deep");
            self.report.at(path, Code::Limit, "too many includes", help);
            return None;
        }
        self.includes_left -= 1;
        let Document { source: includer, search, .. } = &*path.document;
        let name = quote(path.text());
        let Some(file) = self.report.find(path.text(), path) else {
            let message = format!("cannot find {name} to include");
            self.report.at(path, Code::Include, message, search.describe(path.text()));
            return None;
        };
        let includer = includer.canonical(search.project.files);
        if file == includer || self.open_files.contains(&file) {
            let message = format!("{name} ends up including itself");
            self.report.at(path, Code::Include, message, "delete this line");
            return None;
        }
        let document = self.open(&file, search.for_include(&file), Some(path))?;
        self.report.includes.push(file);
        self.open_files.push(includer);
        let definitions = self.parse(document).definitions;
        self.open_files.pop();
        Some(definitions)
    }
}
