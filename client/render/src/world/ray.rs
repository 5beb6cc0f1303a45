//! A ray's walk through the grid, one cell edge at a time.

use crate::scene::ViewContext;
use crate::texture::Texture;
use cub3d_protocol::level::{DoorKind, Face, Form, KindId, Level, Sprite, Transparency};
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

/// What a ray finds on the face of a wall or a door, and whether it goes on.
pub struct WallHit<'a> {
    /// None where there is nothing to draw.
    pub texture: Option<&'a Texture>,
    /// The place on the picture, from 0 at its left up to 1.
    pub across: f64,
    pub ends_ray: bool,
    pub hides_sprites: bool,
}

impl WallHit<'_> {
    const VOID: Self = WallHit { texture: None, across: 0.0, ends_ray: true, hides_sprites: true };
    const GAP: Self = WallHit { ends_ray: false, hides_sprites: false, ..WallHit::VOID };
}

/// Whether a ray has to look at cells of this form.
pub fn stops_rays(form: &Form) -> bool {
    matches!(form, Form::Void | Form::Wall(_) | Form::Elevator(_) | Form::Door(_))
}

impl<'a> ViewContext<'a> {
    #[inline]
    pub fn hit_at(&self, crossing: &Crossing) -> WallHit<'a> {
        let door_left = match &self.level.kind_at(crossing.previous_cell()).form {
            Form::Door(door) => Some(door),
            _ => None,
        };
        match &self.level.kind(crossing.kind).form {
            Form::Wall(wall) | Form::Elevator(wall) => {
                let frame = door_left.and_then(|door| frame_on(door, crossing.face));
                let sprite = frame.unwrap_or(&wall.faces[crossing.face as usize]);
                self.hit(self.art.frame(sprite, self.seconds), crossing.across, wall.transparency)
            }
            Form::Door(door) => match frame_on(door, crossing.face) {
                // Doors side by side make one wide doorway, with no frame between them.
                Some(frame) if door_left.is_none() => {
                    let texture = self.art.frame(frame, self.seconds);
                    self.hit(texture, crossing.across, door.transparency)
                }
                _ => self.leaf(door, crossing),
            },
            _ => WallHit::VOID,
        }
    }

    fn leaf(&self, door: &DoorKind, crossing: &Crossing) -> WallHit<'a> {
        let openness = self.openness(crossing.cell);
        if crossing.across < openness {
            return WallHit::GAP;
        }
        let texture = door.leaf.frames.first().and_then(|file| self.art.texture(*file));
        let mut transparency = door.transparency;
        transparency.where_clear |= openness > 0.0;
        self.hit(texture, crossing.across - openness, transparency)
    }

    fn openness(&self, door: Cell) -> f64 {
        let found = self.doors.binary_search_by_key(&door, |(cell, _)| *cell);
        found.map_or(0.0, |index| self.doors[index].1.max(0.0))
    }

    fn hit(&self, texture: Option<&'a Texture>, across: f64, flags: Transparency) -> WallHit<'a> {
        let goes_on = if texture.is_some_and(|texture| texture.opaque) {
            false
        } else if flags.where_clear && !flags.always {
            texture.is_none_or(|texture| texture.has_holes)
        } else {
            flags.always || flags.hides_sprites
        };
        WallHit { texture, across, ends_ray: !goes_on, hides_sprites: flags.hides_sprites }
    }
}

/// The door's frame, if it has one and its leaf is not on this face.
fn frame_on(door: &DoorKind, face: Face) -> Option<&Sprite> {
    let runs_east = |face| matches!(face, Face::North | Face::South);
    door.sides.as_ref().filter(|_| runs_east(face) != runs_east(door.direction))
}
