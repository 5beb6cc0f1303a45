//! A breadth-first flood that remembers its way back, in one byte for each cell.

use super::plan::{FloorPlan, neighbours};
use cub3d_sim::Cell;
use std::collections::VecDeque;

const START: u8 = 4;
const DRY: u8 = 5;

pub struct Flood<'a> {
    plan: &'a FloorPlan,
    /// `START`, `DRY`, or which neighbour the flood came from.
    came_from: Vec<u8>,
}

impl<'a> Flood<'a> {
    pub fn new(plan: &'a FloorPlan) -> Flood<'a> {
        Flood { plan, came_from: vec![DRY; plan.roles.len()] }
    }

    /// Spreads over the cells whose index is `open`, and tells `visit` of each, nearest first.
    pub fn spread(
        &mut self,
        starts: impl IntoIterator<Item = Cell>,
        open: impl Fn(usize) -> bool,
        mut visit: impl FnMut(Cell),
    ) {
        self.spread_from(starts, open, |cell, _| visit(cell));
    }

    /// The same, and `visit` also learns where the flood came from. A start comes from itself.
    pub fn spread_from(
        &mut self,
        starts: impl IntoIterator<Item = Cell>,
        open: impl Fn(usize) -> bool,
        mut visit: impl FnMut(Cell, Cell),
    ) {
        let mut wet = |cell, from| match self.plan.index(cell) {
            Some(index) if self.came_from[index] == DRY && open(index) => {
                self.came_from[index] = from;
                true
            }
            _ => false,
        };
        let mut front: VecDeque<Cell> = starts.into_iter().filter(|it| wet(*it, START)).collect();
        front.iter().for_each(|start| visit(*start, *start));
        while let Some(cell) = front.pop_front() {
            for (direction, next) in (0..).zip(neighbours(cell)) {
                // Opposite directions differ in their last bit.
                if wet(next, direction ^ 1) {
                    visit(next, cell);
                    front.push_back(next);
                }
            }
        }
    }

    pub fn reached(&self, cell: Cell) -> bool {
        self.plan.index(cell).is_some_and(|index| self.came_from[index] != DRY)
    }

    /// The shortest way from a cell back to where the flood started, less that start.
    pub fn trail(&self, from: Cell) -> impl Iterator<Item = Cell> {
        let step_back = |cell: &Cell| {
            let from = self.came_from[self.plan.index(*cell)?];
            neighbours(*cell).get(usize::from(from)).copied()
        };
        std::iter::successors(Some(from), step_back).filter(move |cell| step_back(cell).is_some())
    }
}
