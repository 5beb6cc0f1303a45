//! The one breadth-first search of a grid.

use crate::Cell;
use std::collections::VecDeque;

/// Steps east and south, in the order of `Cell::neighbours`.
pub const FOUR_WAYS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// Straight steps come first, so that a path turns only where it must.
pub const EIGHT_WAYS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// Memory is taken a square page at a time, so a small search of a large grid is cheap.
const PAGE_SIDE: usize = 64;
const UNREACHED: u8 = u8::MAX;
const START: u8 = u8::MAX - 1;

/// Visits the cells of a rectangle nearest first, and remembers the way back from each.
pub struct Flood<const WAYS: usize = 4> {
    corner: Cell,
    size: [usize; 2],
    steps: [(i32, i32); WAYS],
    /// For each cell, `UNREACHED`, `START` or the index of the step that led to it.
    pages: Vec<Option<Box<[u8; PAGE_SIDE * PAGE_SIDE]>>>,
    queue: VecDeque<Cell>,
    reached: usize,
}

impl<const WAYS: usize> Flood<WAYS> {
    /// `corner` is the north-west one. From each cell, `steps` to its neighbours are tried in order.
    pub fn new(corner: Cell, width: i32, height: i32, steps: [(i32, i32); WAYS]) -> Self {
        let size = [width as usize, height as usize];
        let pages = vec![None; size[0].div_ceil(PAGE_SIDE) * size[1].div_ceil(PAGE_SIDE)];
        Flood { corner, size, steps, pages, queue: VecDeque::new(), reached: 0 }
    }

    /// Adds a start, unless the cell is outside or has been reached.
    pub fn start_at(&mut self, cell: Cell) {
        self.enter(cell, START, || true);
    }

    /// The next cell. Its neighbours are queued where `can_step(from, to)`.
    #[inline]
    pub fn next(&mut self, can_step: impl Fn(Cell, Cell) -> bool) -> Option<Cell> {
        let cell = self.queue.pop_front()?;
        // Most cells have all their neighbours on their own page, which then is found only once.
        if let Some((page, corner)) = self.locate(cell.offset(-1, -1))
            && self.locate(cell.offset(1, 1)).is_some_and(|(other, _)| other == page)
            && let Some(marks) = &mut self.pages[page]
        {
            for (step, (east, south)) in (0..).zip(self.steps) {
                let mark =
                    &mut marks[corner + (south + 1) as usize * PAGE_SIDE + (east + 1) as usize];
                if *mark == UNREACHED && can_step(cell, cell.offset(east, south)) {
                    *mark = step;
                    self.queue.push_back(cell.offset(east, south));
                    self.reached += 1;
                }
            }
            return Some(cell);
        }
        for step in 0..WAYS {
            let to = cell.offset(self.steps[step].0, self.steps[step].1);
            self.enter(to, step as u8, || can_step(cell, to));
        }
        Some(cell)
    }

    /// Visits the open cells that are joined to `starts` and have not been reached before.
    pub fn spread(
        &mut self,
        starts: impl IntoIterator<Item = Cell>,
        is_open: impl Fn(Cell) -> bool,
    ) -> impl Iterator<Item = Cell> {
        starts.into_iter().for_each(|start| self.enter(start, START, || is_open(start)));
        std::iter::from_fn(move || self.next(|_, to| is_open(to)))
    }

    /// How many cells have been visited or queued.
    pub fn reached_count(&self) -> usize {
        self.reached
    }

    pub fn has_reached(&self, cell: Cell) -> bool {
        self.mark(cell) != UNREACHED
    }

    /// The cell that this one was reached from. None for a start.
    pub fn previous(&self, cell: Cell) -> Option<Cell> {
        let (east, south) = self.steps.get(usize::from(self.mark(cell)))?;
        Some(cell.offset(-east, -south))
    }

    /// The shortest path from `cell` back to a start, without the start.
    pub fn path_back(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let cells = std::iter::successors(Some(cell), |cell| self.previous(*cell));
        cells.filter(|cell| self.previous(*cell).is_some())
    }

    /// A cell's page, and its place in that.
    fn locate(&self, cell: Cell) -> Option<(usize, usize)> {
        let (x, y) = ((cell.x - self.corner.x) as usize, (cell.y - self.corner.y) as usize);
        (x < self.size[0] && y < self.size[1]).then(|| {
            let page = y / PAGE_SIDE * self.size[0].div_ceil(PAGE_SIDE) + x / PAGE_SIDE;
            (page, y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE)
        })
    }

    fn mark(&self, cell: Cell) -> u8 {
        let mark = self.locate(cell).and_then(|(page, at)| Some(self.pages[page].as_ref()?[at]));
        mark.unwrap_or(UNREACHED)
    }

    #[inline]
    fn enter(&mut self, cell: Cell, mark: u8, is_open: impl FnOnce() -> bool) {
        let Some((page, at)) = self.locate(cell) else { return };
        let page = &mut self.pages[page];
        if page.as_ref().is_none_or(|page| page[at] == UNREACHED) && is_open() {
            page.get_or_insert_with(|| Box::new([UNREACHED; _]))[at] = mark;
            self.queue.push_back(cell);
            self.reached += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_come_nearest_first_in_the_order_of_the_steps_and_stay_inside() {
        let mut flood = Flood::new(Cell::new(-1, 5), 3, 2, FOUR_WAYS);
        let starts = [Cell::new(0, 5), Cell::new(9, 9), Cell::new(1, 6)];
        let cells: Vec<_> = flood.spread(starts, |it| it != starts[2]).collect();
        assert_eq!(cells, [(0, 5), (1, 5), (0, 6), (-1, 5), (-1, 6)].map(|(x, y)| Cell::new(x, y)));
        assert_eq!(Vec::from_iter(flood.path_back(cells[4])), [cells[4], cells[2]]);
        assert_eq!((flood.reached_count(), flood.has_reached(starts[2])), (5, false));
        assert_eq!(flood.spread(starts, |_| true).collect::<Vec<_>>(), [starts[2]]);
    }

    #[test]
    fn a_search_takes_only_the_pages_that_it_enters() {
        let mut flood = Flood::new(Cell::default(), 2000, 2000, EIGHT_WAYS);
        assert_eq!(flood.spread([Cell::new(0, 1999)], |it| it.y == 1999).count(), 2000);
        assert_eq!(flood.path_back(Cell::new(1999, 1999)).count(), 1999);
        assert_eq!(flood.pages.iter().flatten().count(), 2000_usize.div_ceil(PAGE_SIDE));
    }
}
