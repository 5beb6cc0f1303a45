//! Where a player could soon be looking from.

use cub3d_sim::Cell;

/// A client's own player runs ahead of what it has been told by a round trip, the delay of its
/// interpolation and a snapshot or two. This many steps cover a third of a second of sprinting.
const LEAD: usize = 2;

/// A rectangle of cells, from its north-west one to its south-east one.
#[derive(Clone, Copy)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

impl Area {
    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y)
    }
}

/// Covers the cells within `LEAD` steps, straight or round a corner, but never through a wall.
pub fn soon_reached(start: Cell, mut is_open: impl FnMut(Cell) -> bool) -> Vec<Area> {
    let mut cells = vec![start];
    for _ in 0..LEAD {
        for from in cells.clone() {
            for to in from.around(1) {
                let ways = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
                if !cells.contains(&to) && is_open(to) && ways.into_iter().any(&mut is_open) {
                    cells.push(to);
                }
            }
        }
    }
    cells.sort_unstable();
    cover(&cells)
}

/// A sweep costs as much for a cell as for a rectangle, so this looks for few and large ones.
fn cover(cells: &[Cell]) -> Vec<Area> {
    let mut areas: Vec<Area> = Vec::new();
    for &first in cells {
        if areas.iter().any(|area| area.contains(first)) {
            continue;
        }
        let mut last = first;
        while cells.contains(&last.offset(1, 0)) {
            last.x += 1;
        }
        while (first.x..=last.x).all(|x| cells.contains(&Cell::new(x, last.y + 1))) {
            last.y += 1;
        }
        areas.push(Area { first, last });
    }
    areas
}
