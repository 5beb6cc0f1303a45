//! Finds where a file's header ends and its grid starts. Shape alone cannot tell: `f   ff .` is a
//! row of a real map, and many maps have no blank line above the grid. So a line is judged by
//! whether its characters could all be cells.

use super::document::{Document, is_blank, is_space};
use super::key_line::{Grammar, is_comment};
use super::schema::{Type, ValueType};
use super::strip::names_a_file;
use crate::kit::stand_in;
use crate::{Code, LoadReport};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

pub struct Splitter<'a> {
    pub document: &'a Arc<Document>,
    pub grammar: Grammar<'a>,
    /// With no type, the symbol is `LIKE` something.
    pub declared: BTreeMap<char, Option<Type>>,
}

impl Splitter<'_> {
    /// The lines of the grid. All above them is the header, and all below is free text.
    pub fn grid(&self) -> Range<usize> {
        let line = |index| self.document.line(index);
        let Some(last) = (0..self.document.line_count()).rfind(|&at| !is_blank(line(at))) else {
            return 0..0;
        };
        let ends_header = |at| self.is_sure_key(line(at));
        let hash_is_cell = self.declared.contains_key(&'#') || line(last).contains('#');
        if self.grammar.is_lenient {
            let start = (0..=last).rfind(|&at| ends_header(at)).map_or(0, |above| above + 1);
            // A key can be spelt wholly in symbols that the map declares.
            let is_key = |at: &usize| self.grammar.parse(line(*at)).map(|it| it.parsed.is_some());
            let keys = (start..=last).take_while(|at| is_key(at) != Some(false));
            let start = keys.filter(|at| is_key(at).is_some()).last().map_or(start, |at| at + 1);
            return self.grid_among(start..last + 1, hash_is_cell);
        }
        let above = (0..=last).rfind(|&at| is_blank(line(at)) || ends_header(at));
        let first = (above.map_or(0, |above| above + 1)..=last)
            .find(|&at| !self.belongs_to_header(line(at), hash_is_cell));
        first.unwrap_or(last + 1)..last + 1
    }

    /// Another project's grid may have any alphabet, several blocks, and notes above and below. It
    /// is grown from the lines that are plainly rows, or else from the last line.
    fn grid_among(&self, lines: Range<usize>, hash_is_cell: bool) -> Range<usize> {
        let line = |index| self.document.line(index).trim_matches(is_space);
        let is_plain = |at: &usize| {
            (hash_is_cell || !is_comment(line(*at))) && self.is_plainly_a_row(line(*at))
        };
        let is_no_row = |line: &str| {
            let is_word = |it: &&str| it.len() > 1 && it.chars().all(char::is_lowercase);
            self.is_key_and_numbers(line) || line.split_whitespace().filter(is_word).count() > 2
        };
        let mut grid = match (lines.clone().find(is_plain), lines.clone().rfind(is_plain)) {
            (Some(first), Some(last)) => first..last + 1,
            _ if lines.is_empty() || is_no_row(line(lines.end - 1)) => {
                return lines.end..lines.end;
            }
            _ => lines.end - 1..lines.end,
        };
        let mut cells: BTreeSet<char> = self.declared.keys().copied().chain(['0', '1']).collect();
        let mut ends = BTreeSet::new();
        for row in grid.clone().map(line) {
            // Each row's walls are known, and they are most of a large grid.
            cells.extend(row.chars().filter(|c| !matches!(c, '0' | '1')));
            ends.extend(row.chars().take(1).chain(row.chars().next_back()));
        }
        let mut joins = |row: &str, inner: &str| {
            let is_end = |end: Option<char>| end.is_some_and(|c| ends.contains(&c));
            let is_needed = inner.contains('0') && (cells.contains(&'#') || !is_comment(row));
            // Beside a row that is not all wall, a few capitals are more likely to be cells.
            let is_sealed = inner.chars().all(|c| c == '1' || is_space(c));
            let is_word = |run: &str| {
                (is_sealed || run.contains(char::is_lowercase))
                    && BTreeSet::from_iter(run.chars()).len() > 2
            };
            let may_have_gaps = row.contains(['0', '1']) && !self.is_key_and_numbers(row);
            let is_text = (is_comment(row) && (is_sealed || row.starts_with("# ")))
                || (row.contains(is_space) && !may_have_gaps)
                || row.split(|c: char| !c.is_alphabetic()).any(is_word);
            let joins = !row.is_empty()
                && (is_needed
                    || !is_text
                    || row.chars().all(|c| is_space(c) || cells.contains(&c))
                    || (is_end(row.chars().next()) && is_end(row.chars().next_back())));
            cells.extend(row.chars().filter(|_| joins));
            joins
        };
        while grid.end < lines.end && joins(line(grid.end), line(grid.end - 1)) {
            grid.end += 1;
        }
        while grid.start > lines.start && joins(line(grid.start - 1), line(grid.start)) {
            grid.start -= 1;
        }
        grid
    }

    /// `line` is trimmed.
    fn is_plainly_a_row(&self, line: &str) -> bool {
        let cells = || line.chars().filter(|c| !is_space(*c));
        let plain = cells().filter(|c| c.is_ascii_digit() || self.declared.contains_key(c)).count();
        let is_walled = line.starts_with('1') && line.ends_with('1');
        (is_walled || plain * 2 > cells().count()) && !self.is_key_and_numbers(line)
    }

    /// Such as `R 1920 1080`.
    fn is_key_and_numbers(&self, line: &str) -> bool {
        self.grammar.parse(line).is_some_and(|key| {
            key.word.starts_with(|c: char| c.is_alphabetic() && self.is_undeclared(c))
                && !key.word.contains('0')
                && !key.value.is_empty()
                && key
                    .value
                    .chars()
                    .all(|c| c.is_ascii_digit() || is_space(c) || ",.-x".contains(c))
        })
    }

    /// Whether a line could only be a row of walls and floor.
    pub fn is_row(&self, line: &str) -> bool {
        let is_cell = |c| {
            matches!(c, '0' | '1')
                || is_space(c)
                || self.declared.get(&c).is_some_and(|it| it.is_some_and(Type::fills_cell))
        };
        line.chars().all(is_cell) && self.grammar.parse(line).is_some_and(|it| it.parsed.is_none())
    }

    /// Reports what cut the row at line `stray` off from the grid.
    pub fn explain_stray_row(&self, stray: usize, report: &mut LoadReport) {
        let line = |index| self.document.line(index);
        let end = self.document.line_count();
        let is_cut = |at| !self.grammar.is_lenient && is_blank(line(at));
        let cut = (stray..end).find(|&at| is_cut(at) || self.is_sure_key(line(at)));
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
        self.grammar.parse(line).is_some_and(|key| {
            let colour = line.trim().strip_prefix(['F', 'C']);
            let is_colour = |text: &str| ValueType::Colour.parse(text.trim()).is_some();
            let is_foreign =
                || names_a_file(line) || is_colour(key.value) || colour.is_some_and(is_colour);
            (key.parsed.is_some() || (self.grammar.is_lenient && is_foreign()))
                && line.chars().any(|c| self.is_undeclared(c))
        })
    }

    fn belongs_to_header(&self, line: &str, hash_is_cell: bool) -> bool {
        if is_comment(line) {
            return !hash_is_cell
                || line.chars().any(|c| c.is_alphabetic() && self.is_undeclared(c));
        }
        self.grammar.parse(line).is_some_and(|key| {
            let is_no_cell = |c| self.is_undeclared(c) && stand_in(c).is_none();
            let looks_like_key = key.word.starts_with(char::is_alphabetic)
                && (key.known.is_some() || !key.value.is_empty());
            key.parsed.is_some() || (looks_like_key && key.word.chars().any(is_no_cell))
        })
    }
}
