//! A ray's walk through the grid, one cell edge at a time.

use cub3d_protocol::level::{Face, KindId, Level};
use cub3d_sim::Cell;

/// Rays give up at this depth, in cells.
pub const MAX_DEPTH: f64 = 150.0;

pub struct Ray {
    eye: [f64; 2],
    direction: [f64; 2],
    cell: [i32; 2],
    step: [i32; 2],
    /// The depth of the next edge on each axis, and the depth between two edges.
    next_edge: [f64; 2],
    between_edges: [f64; 2],
}

/// Where a ray enters a cell.
pub struct Crossing {
    pub cell: Cell,
    pub kind: KindId,
    pub face: Face,
    pub depth: f64,
    /// The place on the face, from 0 at the viewer's left up to 1.
    pub across: f64,
    /// How many times narrower the face looks than it would head on.
    pub slant: f64,
}

impl Crossing {
    /// The cell that the ray came from.
    pub fn previous_cell(&self) -> Cell {
        match self.face {
            Face::North => self.cell.offset(0, -1),
            Face::South => self.cell.offset(0, 1),
            Face::East => self.cell.offset(1, 0),
            Face::West => self.cell.offset(-1, 0),
        }
    }

    /// The place that is `cells` out from the face.
    pub fn in_front(&self, cells: f64) -> [f64; 2] {
        let [x, y] = match self.face {
            Face::North => [1.0 - self.across, -cells],
            Face::South => [self.across, 1.0 + cells],
            Face::East => [1.0 + cells, 1.0 - self.across],
            Face::West => [-cells, self.across],
        };
        [f64::from(self.cell.x) + x, f64::from(self.cell.y) + y]
    }
}

impl Ray {
    /// `cell` is the one that holds the eye.
    pub fn new(eye: [f64; 2], cell: [i32; 2], direction: [f64; 2]) -> Ray {
        // Finite even along an axis, where an eye on an edge would multiply it by zero.
        let between_edges = direction.map(|run| run.abs().recip().min(1e30));
        let step = direction.map(|run| if run < 0.0 { -1 } else { 1 });
        let next_edge = [0, 1].map(|axis| {
            let inside = eye[axis] - f64::from(cell[axis]);
            between_edges[axis] * if step[axis] < 0 { inside } else { 1.0 - inside }
        });
        Ray { eye, direction, cell, step, next_edge, between_edges }
    }

    /// Walks on to the next cell of a kind that `stops`, as the void must. None past `MAX_DEPTH`.
    pub fn next_stop(&mut self, level: &Level, stops: &[bool; 256]) -> Option<Crossing> {
        let ([mut x, mut y], [mut x_edge, mut y_edge]) = (self.cell, self.next_edge);
        loop {
            let (along_x, depth) = (x_edge < y_edge, if x_edge < y_edge { x_edge } else { y_edge });
            if depth > MAX_DEPTH {
                return None;
            }
            if along_x {
                x += self.step[0];
                x_edge += self.between_edges[0];
            } else {
                y += self.step[1];
                y_edge += self.between_edges[1];
            }
            let kind = level.kind_id_at(Cell::new(x, y));
            if stops[usize::from(kind.0)] {
                (self.cell, self.next_edge) = ([x, y], [x_edge, y_edge]);
                return Some(self.crossing(kind, along_x, depth));
            }
        }
    }

    pub fn point_at(&self, depth: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.eye[axis] + self.direction[axis] * depth)
    }

    fn crossing(&self, kind: KindId, along_x: bool, depth: f64) -> Crossing {
        let (cell, [x, y]) = (Cell::new(self.cell[0], self.cell[1]), self.point_at(depth));
        let (x, y) = (x - f64::from(cell.x), y - f64::from(cell.y));
        let (face, across) = match (along_x, self.step) {
            (true, [1, _]) => (Face::West, y),
            (true, _) => (Face::East, 1.0 - y),
            (false, [_, 1]) => (Face::North, 1.0 - x),
            (false, _) => (Face::South, x),
        };
        let slant = self.between_edges[usize::from(!along_x)];
        Crossing { cell, kind, face, depth, across: across.clamp(0.0, 1.0 - 1e-9), slant }
    }
}
