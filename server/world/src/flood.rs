//! The cells that can be walked to from one cell, nearest first. It keeps to a window round its
//! start, so a search costs no more on a larger map.

use crate::World;
use cub3d_sim::{Cell, Tile};
use std::collections::VecDeque;

const RADIUS: i32 = 32;
const SIDE: i32 = 2 * RADIUS + 1;

/// Straight steps come first, so that a path turns only where it must.
const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

pub struct Flood<'a> {
    world: &'a World,
    start: Cell,
    /// For each cell of the window that has been reached, which of `STEPS` led to it.
    reached_by: Vec<Option<u8>>,
    frontier: VecDeque<Cell>,
}

impl<'a> Flood<'a> {
    pub fn new(world: &'a World, start: Cell) -> Flood<'a> {
        let mut reached_by = vec![None; (SIDE * SIDE) as usize];
        reached_by[(RADIUS * SIDE + RADIUS) as usize] = Some(0);
        Flood { world, start, reached_by, frontier: VecDeque::from([start]) }
    }

    /// The way to a cell that has been reached, last step first, without the start.
    pub fn path_to(&self, mut cell: Cell) -> Vec<Cell> {
        let mut path = Vec::new();
        while cell != self.start
            && let Some(step) = self.place(cell).and_then(|place| self.reached_by[place])
        {
            path.push(cell);
            let (east, south) = STEPS[usize::from(step)];
            cell = cell.offset(-east, -south);
        }
        path
    }

    fn place(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x - self.start.x + RADIUS, cell.y - self.start.y + RADIUS);
        ((0..SIDE).contains(&x) && (0..SIDE).contains(&y)).then(|| (y * SIDE + x) as usize)
    }

    fn can_step(&self, from: Cell, to: Cell) -> bool {
        let is_floor = |cell| matches!(self.world.grid.tile(cell), Tile::Floor | Tile::Curtain);
        if from.x != to.x && from.y != to.y {
            return [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)]
                .into_iter()
                .all(is_floor);
        }
        is_floor(to) || (self.world.grid.tile(to) == Tile::Door && self.is_way_through(to))
    }

    /// A door that is secret or never closes is no way through until a player has opened it.
    fn is_way_through(&self, cell: Cell) -> bool {
        let World { grid, state, level, .. } = self.world;
        grid.door_at(cell).is_some_and(|door| {
            let is_plain = grid.door_timing(door).closeable && !self.world.is_secret(door);
            state.doors.is_ajar(door)
                || (is_plain && level.kind_at(cell).targetable && !self.world.is_locked(cell))
        })
    }
}

impl Iterator for Flood<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let cell = self.frontier.pop_front()?;
        for (step, (east, south)) in (0..).zip(STEPS) {
            let next = cell.offset(east, south);
            if let Some(place) = self.place(next)
                && self.reached_by[place].is_none()
                && self.can_step(cell, next)
            {
                self.reached_by[place] = Some(step);
                self.frontier.push_back(next);
            }
        }
        Some(cell)
    }
}
