//! The grid in blocks of 8 × 8 cells, so that the cells of a block are the bits of one word.

use cub3d_sim::{Cell, Fixed, Grid, Point};
use serde::{Deserialize, Serialize};

const SIDE: i32 = 8;

/// Numbers the blocks in reading order, with a spare one all round so that each block of the
/// grid has four neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blocks {
    columns: usize,
    rows: usize,
}

impl Blocks {
    pub fn covering(grid: &Grid) -> Blocks {
        let padded = |cells: i32| along(cells - 1) + 2;
        Blocks { columns: padded(grid.width()), rows: padded(grid.height()) }
    }

    pub fn count(self) -> usize {
        self.columns * self.rows
    }

    /// The step in index from a block to the one south of it.
    pub fn stride(self) -> usize {
        self.columns
    }

    /// The block of a cell that is in the grid or beside it.
    pub fn of(self, cell: Cell) -> usize {
        along(cell.y) * self.columns + along(cell.x)
    }

    /// The blocks with any part within `reach` of `centre` on both axes.
    pub fn around(self, centre: Point, reach: Fixed) -> impl Iterator<Item = usize> {
        let first = Point { x: centre.x - reach, y: centre.y - reach }.cell();
        let last = Point { x: centre.x + reach, y: centre.y + reach }.cell();
        let span = |from: i32, to: i32, limit: usize| along(from.max(0))..limit.min(along(to) + 1);
        span(first.y, last.y, self.rows).flat_map(move |row| {
            span(first.x, last.x, self.columns).map(move |column| row * self.columns + column)
        })
    }
}

/// A cell's bit in the word of its block, in reading order.
pub fn bit(cell: Cell) -> u64 {
    1 << (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE))
}

fn along(cells: i32) -> usize {
    (cells + SIDE) as usize / SIDE as usize
}
