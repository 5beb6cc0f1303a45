//! The cells that can be seen from anywhere in a rectangle.
//!
//! This is precise permissive field of view. Each quadrant is swept outward, diagonal by
//! diagonal, as beams. A beam is all the lines from the rectangle that pass between the same
//! walls, and a wall that it meets narrows it, splits it or ends it.

use cub3d_sim::Cell;

/// Calls `visit` at least once for each cell in sight, up to `range` away on each axis.
/// `visit` answers whether sight passes through that cell, and must say so of those in `source`.
pub fn sweep(source: CellRect, range: i32, mut visit: impl FnMut(Cell) -> bool) {
    let CellRect { first, last } = source;
    let (width, height) = (last.x - first.x + 1, last.y - first.y + 1);
    // Every line passes between these corners of the source.
    let mut bumps = vec![((width, 0), None), ((0, height), None)];
    for (origin_x, east) in [(first.x, 1), (last.x, -1)] {
        for (origin_y, south) in [(first.y, 1), (last.y, -1)] {
            let mut visit = |x, y| visit(Cell::new(origin_x + x * east, origin_y + y * south));
            let mut beams = vec![Beam {
                low: Edge { near: (-1, 0), far: (0, 0), bump: Some(0) },
                high: Edge { near: (0, -1), far: (0, 0), bump: Some(1) },
                diagonal: 0,
                first_row: 0,
            }];
            while let Some(beam) = beams.pop() {
                beam.travel(range + width.max(height), &mut visit, &mut beams, &mut bumps);
            }
        }
    }
}

/// A corner of a cell, in a quadrant where x and y grow from the source's rearmost corner.
type Corner = (i32, i32);

/// A corner that has narrowed a beam, and the place in the list of the one before on that side.
type Bump = (Corner, Option<usize>);

#[derive(Clone, Copy)]
struct Edge {
    near: Corner,
    far: Corner,
    bump: Option<usize>,
}

#[derive(Clone, Copy)]
struct Beam {
    low: Edge,
    high: Edge,
    /// The x + y of the next cells to visit, and the least y that they can have.
    diagonal: i32,
    first_row: i32,
}

impl Edge {
    /// Positive for a corner on the side of greater y, and 0 for one in line.
    fn side(&self, (x, y): Corner) -> i32 {
        let ((near_x, near_y), (far_x, far_y)) = (self.near, self.far);
        (far_x - near_x) * (y - far_y) - (far_y - near_y) * (x - far_x)
    }

    /// Goes through `corner` along its axis, or as near to that as the opposite bumps allow.
    /// `inward` is the sign of `side` within the beam.
    fn bend(&mut self, corner: Corner, inward: i32, opposite: Edge, bumps: &mut Vec<Bump>) {
        bumps.push((corner, self.bump));
        (self.far, self.bump) = (corner, Some(bumps.len() - 1));
        self.near = if inward > 0 { (corner.0 - 1, corner.1) } else { (corner.0, corner.1 - 1) };
        let mut next = opposite.bump;
        while let Some((pivot, before)) = next.map(|place| bumps[place]) {
            if self.side(pivot) * inward < 0 {
                self.near = pivot;
            }
            next = before;
        }
    }
}

impl Beam {
    /// Goes on until the first wall, and adds to `beams` the parts that pass it on either side.
    fn travel(
        mut self,
        range: i32,
        visit: &mut impl FnMut(i32, i32) -> bool,
        beams: &mut Vec<Beam>,
        bumps: &mut Vec<Bump>,
    ) {
        for diagonal in self.diagonal..=2 * range {
            for y in self.first_row.max(diagonal - range)..=diagonal.min(range) {
                let x = diagonal - y;
                let (top_left, bottom_right) = ((x, y + 1), (x + 1, y));
                if self.high.side(bottom_right) >= 0 {
                    break;
                } else if self.low.side(top_left) <= 0 {
                    self.first_row = y + 1;
                } else if !visit(x, y) {
                    if self.low.side(bottom_right) >= 0 {
                        let mut below = Beam { diagonal: diagonal + 1, ..self };
                        below.high.bend(bottom_right, -1, self.low, bumps);
                        beams.extend(below.unless_spent());
                    }
                    if self.high.side(top_left) <= 0 {
                        let mut above = Beam { diagonal, first_row: y + 1, ..self };
                        above.low.bend(top_left, 1, self.high, bumps);
                        beams.extend(above.unless_spent());
                    }
                    return;
                }
            }
        }
    }

    /// A beam is spent once it has narrowed to a line, or to the corner at which two walls meet.
    fn unless_spent(self) -> Option<Beam> {
        let is_line = self.low.side(self.high.near) == 0 && self.low.side(self.high.far) == 0;
        (!is_line && self.low.far != self.high.far).then_some(self)
    }
}

// Where a player could soon be looking from.

/// A client's own player runs ahead of what it has been told by a round trip, the delay of its
/// interpolation and a snapshot or two. This many steps cover a third of a second of sprinting.
const LEAD: usize = 2;

/// A rectangle of cells, from its north-west one to its south-east one.
#[derive(Clone, Copy)]
pub struct CellRect {
    pub first: Cell,
    pub last: Cell,
}

impl CellRect {
    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y)
    }
}

/// Covers the cells within `LEAD` steps, straight or round a corner, but never through a wall.
pub fn soon_reached(start: Cell, mut is_open: impl FnMut(Cell) -> bool) -> Vec<CellRect> {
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
fn cover(cells: &[Cell]) -> Vec<CellRect> {
    let mut areas: Vec<CellRect> = Vec::new();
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
        areas.push(CellRect { first, last });
    }
    areas
}
