//! Walking distances over a part of the grid.

use cub3d_sim::{Cell, FOUR_WAYS, Flood, Grid};
use std::collections::BTreeMap;

/// A walk ends after this many cells, so it costs no more on a larger map.
const MAX_CELLS: usize = 16_384;

/// The steps to each cell from the nearest start.
pub struct Walk(BTreeMap<Cell, u32>);

impl Walk {
    pub fn new(
        grid: &Grid,
        starts: impl IntoIterator<Item = Cell>,
        max_steps: u32,
        can_step: impl Fn(Cell, Cell) -> bool,
    ) -> Walk {
        let mut flood = Flood::new(Cell::default(), grid.width(), grid.height(), FOUR_WAYS);
        starts.into_iter().for_each(|start| flood.start_at(start));
        let mut steps = BTreeMap::new();
        while let Some(cell) = flood.next(&can_step).filter(|_| steps.len() < MAX_CELLS) {
            let count = flood.previous(cell).map_or(0, |previous| steps[&previous] + 1);
            if count > max_steps {
                break;
            }
            steps.insert(cell, count);
        }
        Walk(steps)
    }

    pub fn steps_to(&self, cell: Cell) -> Option<u32> {
        self.0.get(&cell).copied()
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.0.iter().map(|(cell, steps)| (*cell, *steps))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
