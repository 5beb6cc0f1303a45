//! The rows of eight columns that nothing has filled yet.

use super::octet::Octet;
use std::ops::Range;

/// A run of rows in each of eight columns. Some of the runs may be empty.
#[derive(Clone, Copy)]
pub struct Rows {
    pub first: Octet,
    pub end: Octet,
}

impl Rows {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        !self.first.is_anywhere_below(self.end)
    }

    /// An empty run is moved inside `bounds` too, so that runs keep one order in every column.
    #[inline(always)]
    fn within(&self, bounds: &Rows) -> Rows {
        let first = self.first.max(bounds.first).min(bounds.end);
        Rows { first, end: self.end.max(first).min(bounds.end) }
    }
}

/// From the top down. Over a roof there can be more than one.
#[derive(Clone, Default)]
pub struct Gaps(Vec<Rows>);

impl Gaps {
    pub fn open(&mut self, rows: Rows) {
        self.0.clear();
        self.0.push(rows);
    }

    /// Closes them in all other columns.
    pub fn keep(&mut self, lanes: &Range<usize>) {
        let kept = Octet(std::array::from_fn(|lane| f32::from(lanes.contains(&lane))));
        self.0.retain_mut(|gap| {
            gap.end = (gap.end * kept).max(gap.first);
            !gap.is_empty()
        });
    }

    #[inline(always)]
    pub fn are_closed(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any column is unfilled in this row or a later one.
    #[inline(always)]
    pub fn reach(&self, row: Octet) -> bool {
        self.0.iter().any(|gap| gap.first.max(row).is_anywhere_below(gap.end))
    }

    /// The row after the last that is unfilled in any column.
    #[inline(always)]
    pub fn end(&self) -> f32 {
        let ends =
            |gap: &Rows| gap.end.zip(gap.first, |end, first| if first < end { end } else { 0.0 });
        let ends = self.0.iter().map(ends).fold(Octet::default(), Octet::max);
        ends.whole().into_iter().fold(0, u32::max) as f32
    }

    /// From the last to the first, so that `take` moves none that is still to come.
    #[inline(always)]
    pub fn indices(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.0.len()).rev()
    }

    /// The part of `rows` that shows through one gap.
    #[inline(always)]
    pub fn find(&self, index: usize, rows: &Rows) -> Option<Rows> {
        Some(rows.within(&self.0[index])).filter(|part| !part.is_empty())
    }

    /// Finds that part, and fills it.
    #[inline(always)]
    pub fn take(&mut self, index: usize, rows: &Rows) -> Option<Rows> {
        let (part, gap) = (self.find(index, rows)?, &mut self.0[index]);
        let (above, below) = (Rows { end: part.first, ..*gap }, Rows { first: part.end, ..*gap });
        match (above.is_empty(), below.is_empty()) {
            (true, true) => _ = self.0.remove(index),
            (true, false) => *gap = below,
            (false, true) => *gap = above,
            (false, false) => {
                *gap = above;
                self.0.insert(index + 1, below);
            }
        }
        Some(part)
    }
}
