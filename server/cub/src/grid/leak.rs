//! Finds where a grid that leaks is at fault, which is seldom just where the floor meets the void.

use super::plan::{FloorPlan, Role, neighbours};
use crate::text::Rows;
use cub3d_sim::{Cell, Flood};

/// The widths of gap that are tried, where spaces are floor.
const GAP_WIDTHS: [usize; 6] = [1, 2, 4, 8, 16, 32];
/// In a grid whose floor is `0`, fewer spaces than these are a slip, and no room.
const MIN_ROOM_CELLS: usize = 9;

/// All that players can walk to.
pub struct Walk {
    pub flood: Flood,
    /// Where that touches the void, nearest first.
    pub edges: Vec<Cell>,
}

impl Walk {
    pub fn over(plan: &FloorPlan) -> Walk {
        let mut flood = plan.flood();
        let cells = plan.walk(&mut flood, plan.cells_with(Role::Spawn));
        Walk { edges: cells.filter(|cell| plan.touches_void(*cell)).collect(), flood }
    }

    /// How much floor there is for each cell that leaks.
    fn tightness(&self) -> usize {
        self.flood.reached_count() / self.edges.len().max(1)
    }
}

/// Where spaces are floor, one gap turns a whole room into void. This gives the plan in which the
/// void stops at narrow gaps, if that holds far more floor for each cell that leaks.
pub fn with_void_held_back(plan: &FloorPlan, walk: &Walk) -> Option<FloorPlan> {
    let narrowness = narrowness(plan);
    let has_zeros = plan.symbols.contains(&b'0');
    let least = walk.flood.reached_count() + if has_zeros { MIN_ROOM_CELLS } else { 0 };
    let (mut best, mut to_beat) = (None, 2 * walk.tightness());
    for width in GAP_WIDTHS {
        let mut held = plan.clone();
        held.mark_void(|index| narrowness[index] > width);
        let walk = Walk::over(&held);
        if !walk.edges.is_empty()
            && walk.flood.reached_count() >= least
            && walk.tightness() > to_beat
        {
            (best, to_beat) = (Some(held), walk.tightness());
        }
    }
    best
}

/// For each space, the shorter of its two runs of spaces that have a symbol at both ends.
fn narrowness(plan: &FloorPlan) -> Vec<usize> {
    let mut shortest = vec![usize::MAX; plan.symbols.len()];
    let rows = (0..plan.height).map(|y| (y * plan.width, 1, plan.width));
    for (first, step, count) in rows.chain((0..plan.width).map(|x| (x, plan.width, plan.height))) {
        let mut written = (0..count).filter(|at| plan.symbols[first + at * step] != b' ');
        let mut before = written.next().unwrap_or(0);
        for after in written {
            for index in (before + 1..after).map(|at| first + at * step) {
                shortest[index] = shortest[index].min(after - before - 1);
            }
            before = after;
        }
    }
    shortest
}

/// The blank row beside `edge`, if it cuts a room in two and does not lie between two blocks.
pub fn blank_row_through(plan: &FloorPlan, rows: &Rows, edge: Cell) -> Option<usize> {
    let is_blank = |y: i32| y >= 0 && rows.is_blank(y as usize);
    let down = [-1, 1].into_iter().find(|down| is_blank(edge.y + down))?;
    let across = (1..).map(|steps| edge.offset(0, down * steps)).find(|it| !is_blank(it.y))?;
    let row = (0..plan.width as i32).map(|x| plan.role(Cell::new(x, edge.y)));
    let (open, walls) = (row.clone().filter(|it| it.is_open()), row.filter(|it| it.encloses()));
    let is_cut = plan.role(across).is_open() || open.count() * 2 >= walls.count();
    (is_cut && plan.role(across) != Role::Void).then_some((edge.y + down) as usize)
}

/// Either the floor at the edge should be a wall, or the void beside it should. It is the void
/// if that lies in the line of the wall, or if other floor touches it too.
pub fn missing_wall(plan: &FloorPlan, flood: &Flood, edge: Cell) -> Cell {
    let sides = neighbours(edge);
    let voids: Vec<usize> = (0..4).filter(|side| plan.role(sides[*side]) == Role::Void).collect();
    let [side] = voids[..] else { return edge };
    let is_flanked = |cell| {
        let flanks = if side < 2 { 2..4 } else { 0..2 };
        neighbours(cell)[flanks].iter().all(|flank| plan.role(*flank).encloses())
    };
    let void = sides[side];
    let is_shared = neighbours(void).iter().filter(|it| flood.has_reached(**it)).count() > 1;
    let is_in_line = is_flanked(void) && !is_flanked(edge);
    let fits_better = is_shared || is_in_line || plan.role(edge) == Role::Spawn;
    if plan.index(void).is_some() && fits_better { void } else { edge }
}
