//! Counts where the cells of each undeclared symbol stand.

use crate::grid::neighbours;
use crate::{FloorPlan, Role};
use cub3d_sim::Cell;

/// The widest opening that is taken for a doorway.
const DOORWAY_CELLS: i32 = 3;
/// So many cells of one symbol in a row make a line.
const LINE_CELLS: usize = 3;
const AXES: [(i32, i32); 2] = [(1, 0), (0, 1)];

/// How many of a symbol's cells stand in each kind of place.
#[derive(Clone, Copy, Default)]
pub struct Places {
    pub cells: usize,
    /// Beside the void.
    pub exposed: usize,
    /// With no more than one wall, or cell of its own symbol, beside it.
    pub free: usize,
    /// In a gap between two walls, with a room on at least one side.
    pub doorway: usize,
    /// In such a gap, which goes on both ways.
    pub corridor: usize,
    /// In the face of a wall, or deep inside one.
    pub embedded: usize,
    /// In a straight run of its own symbol.
    pub line: usize,
    /// In a square of four of its own symbol.
    pub block: usize,
}

impl Places {
    /// Whether `part` is at least `percent` of the cells.
    pub fn has(&self, percent: usize, part: usize) -> bool {
        part * 100 >= self.cells * percent && part > 0
    }

    pub fn passages(&self) -> usize {
        self.doorway + self.corridor
    }
}

pub struct Survey<'a> {
    pub plan: &'a FloorPlan,
    /// By symbol: those that are known or judged to be walls.
    pub walls: [bool; 128],
}

impl Survey<'_> {
    /// By symbol, for those that are `wanted`.
    pub fn places(&self, wanted: impl Fn(char) -> bool) -> [Places; 128] {
        let (plan, mut all) = (self.plan, [Places::default(); 128]);
        let wanted = plan.table(wanted);
        for cell in plan.cells().filter(|cell| wanted[plan.symbol(*cell) as usize]) {
            let symbol = plan.symbol(cell);
            let is_same = |other| plan.symbol(other) == symbol;
            let joined =
                neighbours(cell).into_iter().filter(|it| is_same(*it) || self.is_wall(*it));
            let is_square =
                |(x, y)| [(x, 0), (0, y), (x, y)].iter().all(|it| is_same(cell.offset(it.0, it.1)));
            let places = &mut all[symbol as usize];
            places.cells += 1;
            places.exposed += usize::from(plan.touches_void(cell));
            places.free += usize::from(joined.count() <= 1);
            places.line += usize::from(AXES.iter().any(|axis| self.run(cell, *axis) >= LINE_CELLS));
            places.block +=
                usize::from([(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(is_square));
            let Some((axis, posts)) =
                AXES.into_iter().find_map(|it| Some((it, self.posts(cell, it)?)))
            else {
                continue;
            };
            let is_narrow =
                |side: &Cell| posts.iter().all(|it| self.is_wall(step(*side, axis, *it)));
            let sides = [-1, 1].map(|way| step(cell, (axis.1, axis.0), way));
            let open: Vec<Cell> = sides.into_iter().filter(|side| !self.is_wall(*side)).collect();
            match (open.len(), open.iter().all(is_narrow)) {
                (2, true) => places.corridor += 1,
                (2, false) => places.doorway += 1,
                // A dead end.
                (1, true) => {}
                _ => places.embedded += 1,
            }
        }
        all
    }

    /// How many cells could be walked to from `spawns`, were `barred` a wall, leaving out its own.
    pub fn reach(&self, spawns: &[Cell], barred: Option<char>, uncounted: char) -> usize {
        let is_open = |cell| !self.is_wall(cell) && Some(self.plan.symbol(cell)) != barred;
        let mut flood = self.plan.flood();
        let reached = flood.spread(spawns.iter().copied(), is_open);
        reached.filter(|cell| self.plan.symbol(*cell) != uncounted).count()
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.plan.role(cell) == Role::Void || self.walls[self.plan.symbol(cell) as usize]
    }

    /// The steps along `axis` to the walls on either side, if the cell and those of its symbol
    /// beside it fill a narrow gap.
    fn posts(&self, cell: Cell, axis: (i32, i32)) -> Option<[i32; 2]> {
        let symbol = self.plan.symbol(cell);
        let post = |way| {
            let mut steps = (1..=DOORWAY_CELLS).map(|steps| way * steps);
            let end = steps.find(|steps| self.plan.symbol(step(cell, axis, *steps)) != symbol);
            end.filter(|steps| self.is_wall(step(cell, axis, *steps)))
        };
        Some([post(-1)?, post(1)?]).filter(|[back, on]| on - back - 1 <= DOORWAY_CELLS)
    }

    /// The length of the cell's run along `axis`, as far as it matters.
    fn run(&self, cell: Cell, axis: (i32, i32)) -> usize {
        let is_same = |other: &Cell| self.plan.symbol(*other) == self.plan.symbol(cell);
        let arm = |way| {
            (1..LINE_CELLS as i32).map(|it| step(cell, axis, way * it)).take_while(is_same).count()
        };
        1 + arm(-1) + arm(1)
    }
}

fn step(cell: Cell, (east, south): (i32, i32), steps: i32) -> Cell {
    cell.offset(east * steps, south * steps)
}
