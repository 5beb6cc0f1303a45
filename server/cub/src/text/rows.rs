//! The lines that make up a grid, and where each cell is written in them.

use super::document::{Document, Span, is_blank, is_space};
use std::ops::Range;
use std::sync::Arc;

/// How a row's characters make cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// A tab is always so many cells.
    Tabs(usize),
    /// A tab is as many cells as lead to a multiple of this.
    TabStops(usize),
    /// A space or a comma follows each cell.
    Separated,
    /// Spaces and commas are no cells at all.
    Packed,
}

#[derive(Clone)]
pub struct Rows {
    pub document: Arc<Document>,
    pub lines: Range<usize>,
    pub spacing: Spacing,
}

impl Rows {
    pub fn new(document: Arc<Document>, lines: Range<usize>) -> Rows {
        Rows { document, lines, spacing: Spacing::Tabs(1) }
    }

    pub fn row(&self, y: usize) -> &str {
        self.document.line(self.lines.start + y)
    }

    pub fn is_blank(&self, y: usize) -> bool {
        y < self.lines.len() && is_blank(self.row(y))
    }

    /// Whether no two symbols stand side by side, as in `1 0 0 1`.
    pub fn are_spread_out(&self) -> bool {
        let is_spread = |row: &str| row.split(is_separator).all(|run| run.chars().nth(1).is_none());
        (0..self.lines.len()).all(|y| is_spread(self.row(y)))
    }

    /// Each character of a row that is a cell, with its column in the grid.
    pub fn cells(&self, y: usize) -> impl Iterator<Item = (usize, char)> {
        self.characters(y).filter_map(|(x, symbol)| Some((x?, symbol)))
    }

    fn characters(&self, y: usize) -> impl Iterator<Item = (Option<usize>, char)> {
        self.row(y).chars().enumerate().scan(0, |next, (offset, symbol)| {
            let x = match self.spacing {
                Spacing::Separated | Spacing::Packed if is_separator(symbol) => {
                    return Some((None, symbol));
                }
                Spacing::Separated => offset / 2,
                _ => *next,
            };
            *next = x + match (symbol, self.spacing) {
                ('\t', Spacing::Tabs(cells)) => cells,
                ('\t', Spacing::TabStops(stop)) => stop - x % stop,
                _ => 1,
            };
            Some((Some(x), symbol))
        })
    }

    /// Less any spaces that end the rows.
    pub fn width(&self) -> usize {
        let last = |y| self.cells(y).filter(|(_, symbol)| !is_space(*symbol)).last();
        (0..self.lines.len()).filter_map(last).map(|(x, _)| x + 1).max().unwrap_or(0)
    }

    /// How many characters come before a cell's, as if its row went on in spaces.
    pub fn offset(&self, x: usize, y: usize) -> usize {
        let placed = self.characters(y).enumerate();
        let placed = placed.filter_map(|(offset, (start, symbol))| Some((offset, start?, symbol)));
        let stride =
            if matches!(self.spacing, Spacing::Separated | Spacing::Packed) { 2 } else { 1 };
        match placed.take_while(|(_, start, _)| *start <= x).last() {
            Some((offset, _, '\t')) if self.row(y).chars().nth(offset + 1).is_some() => offset,
            Some((offset, start, _)) => offset + (x - start) * stride,
            None => x * stride,
        }
    }

    /// A cell's character, or the end of its row if that is shorter.
    pub fn span(&self, x: usize, y: usize) -> Span {
        let row = self.row(y);
        let character = row.char_indices().nth(self.offset(x, y));
        let (start, length) = character.map_or((row.len(), 0), |(at, c)| (at, c.len_utf8()));
        self.document.span(&row[start..start + length])
    }
}

fn is_separator(c: char) -> bool {
    is_space(c) || c == ','
}
