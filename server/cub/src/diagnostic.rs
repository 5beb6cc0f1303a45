//! One fault in a map, shown as a compiler would show it.

use crate::text::Span;
use crate::{Code, Severity, printable};
use cub3d_sim::Cell;
use std::fmt;

/// A long line is shown only this far to either side of the caret.
const EXCERPT_REACH: usize = 70;
const MAX_QUOTED_CHARS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    /// The map, or a file that it includes.
    pub file: String,
    pub position: Option<Position>,
    pub message: String,
    /// The remedy.
    pub help: String,
    /// The cells at fault.
    pub cells: Vec<Cell>,
    /// For a leak, the way there from a spawn.
    pub trail: Vec<Cell>,
    /// The grid around those cells, with them marked.
    pub sketch: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    excerpt: String,
    carets: String,
}

impl Position {
    pub(crate) fn of(span: &Span) -> Position {
        let (line, text, offset) = span.line();
        let before = text.get(..offset).unwrap_or(text).chars().count();
        let skipped = before.saturating_sub(EXCERPT_REACH);
        let shown: String = text.chars().skip(skipped).take(2 * EXCERPT_REACH).collect();
        let length = span.text().chars().take(EXCERPT_REACH).count().max(1);
        let carets = " ".repeat(before - skipped) + &"^".repeat(length);
        Position { line: line + 1, column: before + 1, excerpt: printable(&shown), carets }
    }

    /// Points past the end of a short row.
    pub(crate) fn move_to(&mut self, column: usize) {
        self.carets.insert_str(0, &" ".repeat((column - self.column).min(EXCERPT_REACH)));
        self.column = column;
    }
}

impl Diagnostic {
    /// `file:line:column`, as editors understand it.
    pub fn place(&self) -> String {
        match &self.position {
            Some(Position { line, column, .. }) => format!("{}:{line}:{column}", self.file),
            None => self.file.clone(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}[{}]: {}", self.severity, self.code, self.message)?;
        writeln!(f, "     --> {}", self.place())?;
        if let Some(Position { line, excerpt, carets, .. }) = &self.position {
            writeln!(f, "{line:5} | {}", excerpt.trim_end())?;
            writeln!(f, "      | {carets}")?;
        }
        for row in &self.sketch {
            writeln!(f, "{row}")?;
        }
        writeln!(f, "      = {}", self.help)
    }
}

/// A map's own words, for a message.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
