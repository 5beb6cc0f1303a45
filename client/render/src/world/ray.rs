//! A ray's walk through the grid, one cell edge at a time.

use crate::scene::{Projection, ViewContext};
use crate::texture::Texture;
use cub3d_protocol::level::{DoorKind, Face, Form, KindId, Sprite, Transparency, Wall};
use cub3d_sim::Cell;

/// Rays give up at this depth, in cells.
pub const MAX_DEPTH: f64 = 150.0;
/// A wall nearer than this is drawn as if it were this far.
pub const MIN_DEPTH: f64 = 1.0 / 1024.0;
/// A ray ends at this many see-through walls.
pub const MAX_LAYERS: usize = 32;
/// Neighbouring columns are cast together, by one thread.
pub const STRIP_COLUMNS: usize = 128;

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
#[derive(Clone, Copy)]
pub struct Crossing {
    pub cell: Cell,
    /// The place of the cell's north-west corner, or of a sliding wall's.
    pub corner: [f64; 2],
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
        [self.corner[0] + x, self.corner[1] + y]
    }
}

impl Ray {
    /// The ray of one of the view's columns.
    #[inline]
    pub fn new(projection: &Projection, column: usize) -> Ray {
        let Projection { eye, eye_cell: cell, .. } = *projection;
        let direction = projection.ray(column);
        // Finite even along an axis, where an eye on an edge would multiply it by zero.
        let between_edges = direction.map(|run| run.abs().recip().min(1e30));
        let step = direction.map(|run| if run < 0.0 { -1 } else { 1 });
        let next_edge = [0, 1].map(|axis| {
            let inside = eye[axis] - f64::from(cell[axis]);
            between_edges[axis] * if step[axis] < 0 { inside } else { 1.0 - inside }
        });
        Ray { eye, direction, cell, step, next_edge, between_edges }
    }

    /// The same ray, once it has got as far as a cell on its way.
    #[inline(always)]
    pub fn resumed_in(self, Cell { x, y }: Cell) -> Ray {
        let cell = [x, y];
        let next_edge = [0, 1].map(|axis| {
            let behind = self.eye[axis] - f64::from(cell[axis]);
            self.between_edges[axis] * if self.step[axis] < 0 { behind } else { 1.0 - behind }
        });
        Ray { cell, next_edge, ..self }
    }

    /// Walks on to the next cell for which `stop` gives a kind, as it must for the void. None past
    /// `MAX_DEPTH`.
    #[inline(always)]
    pub fn next_stop(&mut self, stop: impl Fn(Cell) -> Option<KindId>) -> Option<Crossing> {
        self.next_stop_before(MAX_DEPTH, |cell, _| stop(cell))
    }

    /// `next_stop` as far as a depth, for a `stop` that is also given each cell's depth.
    #[inline(always)]
    pub fn next_stop_before(
        &mut self,
        end: f64,
        stop: impl Fn(Cell, f64) -> Option<KindId>,
    ) -> Option<Crossing> {
        let ([mut x, mut y], [mut x_edge, mut y_edge]) = (self.cell, self.next_edge);
        loop {
            let (along_x, depth) = (x_edge < y_edge, if x_edge < y_edge { x_edge } else { y_edge });
            if depth > end {
                return None;
            }
            if along_x {
                x += self.step[0];
                x_edge += self.between_edges[0];
            } else {
                y += self.step[1];
                y_edge += self.between_edges[1];
            }
            if let Some(kind) = stop(Cell::new(x, y), depth) {
                (self.cell, self.next_edge) = ([x, y], [x_edge, y_edge]);
                return Some(self.crossing([x, y].map(f64::from), kind, along_x, depth));
            }
        }
    }

    /// The depth at which it leaves the cell that it is in.
    pub fn exit(&self) -> f64 {
        self.next_edge[0].min(self.next_edge[1])
    }

    /// Where it enters a square that need not lie in one cell, and the depth at which it leaves.
    pub fn meet(&self, corner: [f64; 2], kind: KindId) -> Option<(Crossing, f64)> {
        let entries = [0, 1].map(|axis| {
            let ahead = corner[axis] - self.eye[axis];
            self.between_edges[axis] * if self.step[axis] < 0 { -1.0 - ahead } else { ahead }
        });
        let [x_exit, y_exit] = [0, 1].map(|axis| entries[axis] + self.between_edges[axis]);
        let (depth, exit) = (entries[0].max(entries[1]), x_exit.min(y_exit));
        let meets = 0.0 < depth && depth < exit;
        meets.then(|| (self.crossing(corner, kind, entries[0] > entries[1], depth), exit))
    }

    pub fn point_at(&self, depth: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.eye[axis] + self.direction[axis] * depth)
    }

    #[inline]
    fn crossing(&self, corner: [f64; 2], kind: KindId, along_x: bool, depth: f64) -> Crossing {
        let [x, y] = self.point_at(depth);
        let (x, y) = (x - corner[0], y - corner[1]);
        let (face, across) = match (along_x, self.step) {
            (true, [1, _]) => (Face::West, y),
            (true, _) => (Face::East, 1.0 - y),
            (false, [_, 1]) => (Face::North, 1.0 - x),
            (false, _) => (Face::South, x),
        };
        let slant = self.between_edges[usize::from(!along_x)];
        let cell = Cell::new(self.cell[0], self.cell[1]);
        Crossing { cell, corner, kind, face, depth, across: across.clamp(0.0, 1.0 - 1e-9), slant }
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
    pub const VOID: Self =
        WallHit { texture: None, across: 0.0, ends_ray: true, hides_sprites: true };
    const GAP: Self = WallHit { ends_ray: false, hides_sprites: false, ..WallHit::VOID };
}

/// Whether a ray has to look at cells of this form.
pub fn stops_rays(form: &Form) -> bool {
    matches!(form, Form::Void | Form::Wall(_) | Form::Elevator(_) | Form::Door(_))
}

impl<'a> ViewContext<'a> {
    #[inline(always)]
    pub fn hit_at(&self, crossing: &Crossing) -> WallHit<'a> {
        let door_left = match &self.layout.kind_at(crossing.previous_cell()).form {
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

    /// A wall's own picture, with no door's frame on it.
    pub fn hit_on(&self, wall: &Wall, crossing: &Crossing) -> WallHit<'a> {
        let texture = self.art.frame(&wall.faces[crossing.face as usize], self.seconds);
        self.hit(texture, crossing.across, wall.transparency)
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

    pub fn openness(&self, door: Cell) -> f64 {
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
