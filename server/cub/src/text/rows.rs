//! The lines that make up a grid, and where each cell is written in them.

use super::document::{Document, Span, is_blank, is_space};
use std::ops::Range;
use std::sync::Arc;

/// How many cells a tab stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tabs {
    /// Always so many.
    Cells(usize),
    /// As many as lead to a multiple of this.
    Stops(usize),
}

#[derive(Clone)]
pub struct Rows {
    pub document: Arc<Document>,
    pub lines: Range<usize>,
    pub tabs: Tabs,
}

impl Rows {
    pub fn new(document: Arc<Document>, lines: Range<usize>) -> Rows {
        Rows { document, lines, tabs: Tabs::Cells(1) }
    }

    pub fn row(&self, y: usize) -> &str {
        self.document.line(self.lines.start + y)
    }

    pub fn is_blank(&self, y: usize) -> bool {
        y < self.lines.len() && is_blank(self.row(y))
    }

    /// Each character of a row, with its column in the grid.
    pub fn cells(&self, y: usize) -> impl Iterator<Item = (usize, char)> {
        self.row(y).chars().scan(0, |next, symbol| {
            let x = *next;
            *next += match self.tabs {
                _ if symbol != '\t' => 1,
                Tabs::Cells(cells) => cells,
                Tabs::Stops(stop) => stop - x % stop,
            };
            Some((x, symbol))
        })
    }

    /// Less any spaces that end the rows.
    pub fn width(&self) -> usize {
        let last = |y| self.cells(y).filter(|(_, symbol)| !is_space(*symbol)).last();
        (0..self.lines.len()).filter_map(last).map(|(x, _)| x + 1).max().unwrap_or(0)
    }

    /// How many characters come before a cell's, as if its row went on in spaces.
    pub fn offset(&self, x: usize, y: usize) -> usize {
        match self.cells(y).enumerate().take_while(|(_, (start, _))| *start <= x).last() {
            Some((offset, (_, '\t'))) if self.cells(y).nth(offset + 1).is_some() => offset,
            Some((offset, (start, _))) => offset + x - start,
            None => x,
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
