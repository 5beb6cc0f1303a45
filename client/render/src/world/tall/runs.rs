//! Turns the spans of planes down each column into runs along each row, where depth does not change.

use super::TallStrip;
use crate::lanes::LANES;
use crate::scene::Projection;
use crate::world::backdrop::Plane;
use std::ops::Range;

/// Some rows of one column that show a plane.
#[derive(Clone, Copy)]
pub struct Span {
    pub column: u32,
    pub first: u32,
    pub end: u32,
    pub plane: Plane,
}

#[derive(Default)]
pub struct Runs {
    /// For each row, each column from which it shows another plane, or none.
    turns: Vec<Vec<(u32, Option<Plane>)>>,
    width: usize,
}

impl Runs {
    /// Only the rows that differ between two columns cost anything.
    pub fn find(&mut self, strips: &[TallStrip], sheet: usize, view: &Projection) {
        self.turns.resize_with(self.turns.len().max(view.height), Vec::new);
        self.turns.iter_mut().for_each(Vec::clear);
        self.width = view.width;
        let sheets = strips.iter().filter_map(|strip| strip.sheets().get(sheet));
        let (mut before, mut next): (&[Span], u32) = (&[], 0);
        for spans in sheets.flat_map(|it| it.spans.chunk_by(|a, b| a.column == b.column)) {
            let column = spans[0].column;
            if column != next {
                self.turn(next, std::mem::take(&mut before), &[]);
            }
            self.turn(column, before, spans);
            (before, next) = (spans, column + 1);
        }
        self.turn(next, before, &[]);
    }

    fn turn(&mut self, column: u32, mut before: &[Span], mut now: &[Span]) {
        let mut row = 0;
        while row < u32::MAX {
            let ((was, was_until), (is, until)) = (at(&mut before, row), at(&mut now, row));
            let end = until.min(was_until);
            if was != is {
                self.turns[row as usize..end as usize]
                    .iter_mut()
                    .for_each(|it| it.push((column, is)));
            }
            row = end;
        }
    }

    /// From left to right. A solid run is rounded up to whole groups, which are quicker to draw,
    /// since whatever is to its right is drawn later.
    pub fn in_row(&self, y: usize, is_solid: bool) -> impl Iterator<Item = (Range<usize>, Plane)> {
        self.turns[y].windows(2).filter_map(move |turns| {
            let (start, length) = (turns[0].0 as usize, (turns[1].0 - turns[0].0) as usize);
            let length = if is_solid { length.next_multiple_of(LANES) } else { length };
            Some((start..self.width.min(start + length), turns[0].1?))
        })
    }
}

/// The plane in a row, and the row where that changes. Spans that lie above it are dropped.
#[inline(always)]
fn at(spans: &mut &[Span], row: u32) -> (Option<Plane>, u32) {
    if spans.first().is_some_and(|span| span.end <= row) {
        *spans = &spans[1..];
    }
    match spans.first() {
        Some(span) if span.first <= row => (Some(span.plane), span.end),
        Some(span) => (None, span.first),
        None => (None, u32::MAX),
    }
}
