//! Turns the spans of planes down each column into runs along each row, where depth does not change.

use super::TallStrip;
use crate::lanes::LANES;
use crate::scene::Projection;
use crate::world::backdrop::Plane;
use std::ops::Range;

/// The rows that show a plane, in each of eight columns.
#[derive(Clone, Copy)]
pub struct Span {
    pub first: [u32; LANES],
    pub end: [u32; LANES],
    pub plane: Plane,
}

impl Span {
    #[inline(always)]
    fn rows(&self, column: usize) -> Range<u32> {
        self.first[column % LANES]..self.end[column % LANES]
    }
}

/// The spans of a strip, packet by packet.
#[derive(Default)]
pub struct Planes {
    /// Each packet's columns, and where its spans are.
    packets: Vec<(Range<usize>, Range<usize>)>,
    /// Those of a packet are in order from the top down.
    spans: Vec<Span>,
}

impl Planes {
    pub fn clear(&mut self) {
        self.packets.clear();
        self.spans.clear();
    }

    /// Packets must come from left to right.
    #[inline]
    pub fn add(&mut self, columns: &Range<usize>, span: &Span) {
        let (count, first) = (self.spans.len(), columns.start);
        if self.packets.last().is_none_or(|(last, _)| last.start != first) {
            self.packets.push((columns.clone(), count..count));
        }
        let Some((_, own)) = self.packets.last_mut() else { return };
        // Where they lie differently, every column agrees on which is above.
        let is_above = |other: &Span| {
            let mut pairs = columns.clone().map(|it| (other.rows(it), span.rows(it)));
            pairs.find(|(a, b)| a != b).is_some_and(|(a, b)| a.start + a.end < b.start + b.end)
        };
        let above = self.spans[own.clone()].iter().take_while(|it| is_above(it)).count();
        self.spans.insert(own.start + above, *span);
        own.end += 1;
    }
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
        let (mut before, mut next): (&[Span], usize) = (&[], 0);
        for planes in strips.iter().filter_map(|strip| Some(&strip.sheets().get(sheet)?.planes)) {
            for (columns, spans) in &planes.packets {
                let spans = &planes.spans[spans.clone()];
                if columns.start != next {
                    self.between_packets(next, std::mem::take(&mut before), &[]);
                }
                self.between_packets(columns.start, before, spans);
                (columns.start + 1..columns.end).for_each(|it| self.within_packet(it, spans));
                (before, next) = (spans, columns.end);
            }
        }
        self.between_packets(next, before, &[]);
    }

    /// Goes down a column and the one before it together.
    fn between_packets(&mut self, column: usize, mut before: &[Span], mut now: &[Span]) {
        let mut row = 0;
        while row < u32::MAX {
            let (was, was_until) = at(&mut before, column.wrapping_sub(1), row);
            let (is, until) = at(&mut now, column, row);
            let end = until.min(was_until);
            if was != is {
                self.turn(row..end, column, is);
            }
            row = end;
        }
    }

    /// Both columns have the same spans, and only the ends of those can have moved.
    #[inline(always)]
    fn within_packet(&mut self, column: usize, spans: &[Span]) {
        for span in spans {
            let (was, is) = (span.rows(column - 1), span.rows(column));
            if was.start < is.start {
                self.turn(was.start..is.start.min(was.end), column, None);
            } else if is.start < was.start {
                self.turn(is.start..was.start.min(is.end), column, Some(span.plane));
            }
            if is.end < was.end {
                self.turn(is.end.max(was.start)..was.end, column, None);
            } else if was.end < is.end {
                self.turn(was.end.max(is.start)..is.end, column, Some(span.plane));
            }
        }
    }

    /// A row that one span leaves as another takes it gets the other's plane.
    #[inline(always)]
    fn turn(&mut self, rows: Range<u32>, column: usize, plane: Option<Plane>) {
        for row in rows {
            let turns = &mut self.turns[row as usize];
            match turns.last_mut() {
                Some((last, its)) if *last == column as u32 => *its = plane.or(*its),
                _ => turns.push((column as u32, plane)),
            }
        }
    }

    /// From left to right. A solid run is rounded up to whole groups, which are quicker to draw,
    /// since whatever is to its right is drawn later.
    pub fn in_row(&self, y: usize, is_solid: bool) -> impl Iterator<Item = (Range<usize>, Plane)> {
        let mut turns = self.turns[y].chunk_by(|a, b| a.1 == b.1).map(|same| same[0]).peekable();
        std::iter::from_fn(move || {
            let (start, plane) =
                turns.find_map(|(column, plane)| Some((column as usize, plane?)))?;
            let length = turns.peek()?.0 as usize - start;
            let length = if is_solid { length.next_multiple_of(LANES) } else { length };
            Some((start..self.width.min(start + length), plane))
        })
    }
}

/// The plane in a row, and the row where that changes. Spans that lie above it are dropped.
#[inline(always)]
fn at(spans: &mut &[Span], column: usize, row: u32) -> (Option<Plane>, u32) {
    while spans.first().is_some_and(|span| span.rows(column).end <= row) {
        *spans = &spans[1..];
    }
    match spans.first().map(|span| (span.rows(column), span.plane)) {
        Some((rows, plane)) if rows.start <= row => (Some(plane), rows.end),
        Some((rows, _)) => (None, rows.start),
        None => (None, u32::MAX),
    }
}
