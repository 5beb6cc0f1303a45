//! Finds where the header ends and the grid starts.
//!
//! Shape alone cannot tell: `f   ff .` is a row of a real map, and many maps have no blank line
//! above the grid. So a line is judged by whether its characters could all be cells.

use super::document::{Document, is_blank, is_space};
use super::key::{KeyLine, is_comment};
use super::{Span, Type};
use crate::{Code, LoadReport, kit};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// The lines that make up a grid.
pub struct Rows {
    pub document: Arc<Document>,
    pub lines: Range<usize>,
}

impl Rows {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.lines.clone().map(|line| self.document.line(line))
    }

    /// A cell's character, or the end of its row if that is shorter.
    pub fn span(&self, x: usize, y: usize) -> Span {
        let row = self.document.line(self.lines.start + y);
        let (start, length) =
            row.char_indices().nth(x).map_or((row.len(), 0), |(at, c)| (at, c.len_utf8()));
        self.document.span(&row[start..start + length])
    }
}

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
    pub fn explain_stray_row(&self, stray: usize, report: &mut LoadReport) {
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
            let is_no_cell = |c| self.is_undeclared(c) && kit::stand_in(c).is_none();
            let looks_like_key = key.word.starts_with(char::is_alphabetic)
                && (key.known.is_some() || !key.value.is_empty());
            key.parsed().is_some() || (looks_like_key && key.word.chars().any(is_no_cell))
        })
    }
}
