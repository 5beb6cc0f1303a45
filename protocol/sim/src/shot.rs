//! Straight lines through the grid, in exact integers, and where shots go. The server judges hits
//! with this, and a client finds where to draw their marks.

use crate::{Angle, Body, Cell, Fixed, Point, Terrain, Tick, Tile};
use serde::{Deserialize, Serialize};

/// The longest range of any shot.
pub const MAX_RANGE: Fixed = Fixed::from_cells(100.0);

/// To a shot, a body is a disc half a cell wide, unless it has bulk.
pub const BODY_RADIUS: Fixed = Fixed::from_cells(0.25);

/// A player's shot that crosses no body goes to a monster in this cone.
pub const ASSIST_CONE: Angle = Angle::from_degrees(66.0);

/// How far a shot leaps from one body to the next.
pub const CHAIN_REACH: Fixed = Fixed::from_cells(3.5);

/// How one use of a weapon fans out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pattern {
    /// The pellets in a shot: at least one.
    pub pellets: u8,
    /// The whole width of the fan, in the units of an `Angle`.
    pub spread: u16,
}

impl Pattern {
    pub const STRAIGHT: Pattern = Pattern { pellets: 1, spread: 0 };

    /// Each pellet keeps to its own share of the fan, so luck decides little. Where in that share
    /// it goes follows from `seed`, which both sides know.
    pub fn aims(self, yaw: Angle, seed: Tick) -> impl Iterator<Item = Angle> {
        let (pellets, spread) = (u64::from(self.pellets), u64::from(self.spread));
        (0..pellets).map(move |pellet| {
            // Multiples of the golden ratio never bunch up.
            let scatter = (u64::from(seed.0) + 5 * pellet) * 40_503 % (1 << 16);
            let across = (((pellet << 16) + scatter) * spread / pellets) >> 16;
            yaw - Angle(self.spread / 2) + Angle(across as u16)
        })
    }
}

impl Body {
    /// How far straight ahead a shot enters the body that stands at `centre`, if it does.
    pub fn meets(self, centre: Point, bulk: Fixed) -> Option<Fixed> {
        let (cos, sin) = (i64::from(self.yaw.cos().0), i64::from(self.yaw.sin().0));
        let east = i64::from((centre.x - self.position.x).0);
        let south = i64::from((centre.y - self.position.y).0);
        let (ahead, aside) = ((east * cos + south * sin) >> 16, (south * cos - east * sin) >> 16);
        let half_chord =
            (i64::from((BODY_RADIUS + bulk).0).pow(2) - aside.pow(2)).checked_isqrt()?;
        (ahead >= 0).then(|| Fixed((ahead - half_chord).max(0) as i32))
    }

    pub(crate) fn cells_in_reach(self) -> impl Iterator<Item = Cell> {
        cells_along(self.position, self.position.toward(self.yaw, CELL_REACH - Fixed(1)))
    }

    /// Whether `target` is no more than `cone / (distance + 1)` to either side of straight ahead.
    pub fn has_in_cone(self, cone: Angle, target: Point) -> bool {
        let off_centre = (self.position.bearing(target) - self.yaw).0 as i16;
        let divisor = self.position.distance(target) + Fixed::ONE;
        i64::from(off_centre).abs() * i64::from(divisor.0) <= i64::from(cone.0) << 16
    }
}

/// How far away a door or an elevator can be used.
const CELL_REACH: Fixed = Fixed::from_cells(2.0);

/// A shot stops this far short of what it lands on.
const STANDOFF: Fixed = Fixed::from_cells(0.04);

/// The cells that the segment enters, in order, after the one that it starts in.
pub fn cells_along(from: Point, to: Point) -> impl Iterator<Item = Cell> {
    let (mut cell, last) = (from.cell(), to.cell());
    let (run, rise) = (i64::from((to.x - from.x).0), i64::from((to.y - from.y).0));
    let to_edge = |start: Fixed, heading: i64| {
        let inside = i64::from(start.0 & 0xFFFF);
        if heading > 0 { i64::from(Fixed::ONE.0) - inside } else { inside }
    };
    // The distances to the next edge on each axis, cross-multiplied so that nothing is divided.
    let mut x_edge = to_edge(from.x, run) * rise.abs();
    let mut y_edge = to_edge(from.y, rise) * run.abs();
    std::iter::from_fn(move || {
        if cell == last {
            return None;
        }
        if cell.y == last.y || (cell.x != last.x && x_edge <= y_edge) {
            cell.x += run.signum() as i32;
            x_edge += rise.abs() << 16;
        } else {
            cell.y += rise.signum() as i32;
            y_edge += run.abs() << 16;
        }
        Some(cell)
    })
}

impl Terrain<'_> {
    pub fn has_line_of_sight(&self, from: Point, to: Point) -> bool {
        !cells_along(from, to).any(|cell| self.blocks_sight(cell))
    }

    /// Where a shot ends, and the cell that stopped it if one did within `range`.
    pub fn cast(&self, ray: Body, range: Fixed) -> (Point, Option<Cell>) {
        let (from, end) = (ray.position, ray.position.toward(ray.yaw, range));
        let Some(cell) = cells_along(from, end).find(|cell| self.blocks_sight(*cell)) else {
            return (end, None);
        };
        // The ray is in the cell once it has passed the near edge on both axes.
        let to_edge = |start: Fixed, index: i32, heading: Fixed| {
            let edge = (index + i32::from(heading.0 < 0)) << 16;
            (i64::from(edge - start.0) << 16).checked_div(heading.0.into()).unwrap_or(0)
        };
        let entry =
            to_edge(from.x, cell.x, ray.yaw.cos()).max(to_edge(from.y, cell.y, ray.yaw.sin()));
        let stop = from.toward(
            ray.yaw,
            Fixed((entry - i64::from(STANDOFF.0)).clamp(0, range.0.into()) as i32),
        );
        (if self.grid.index(stop.cell()).is_some() { stop } else { from }, Some(cell))
    }

    /// The first wall, elevator or door, open or shut, within reach straight ahead.
    pub fn cell_in_reach(&self, body: Body) -> Option<Cell> {
        body.cells_in_reach().find(|cell| self.stops_a_hand(*cell))
    }

    pub(crate) fn stops_a_hand(&self, cell: Cell) -> bool {
        !matches!(self.tile(cell), Tile::Floor | Tile::Prop | Tile::Railing)
    }
}
