//! Nothing stops a wall that has been pushed, and it buries nothing: what is in its way is moved.

use crate::World;
use crate::ai::flood_from;
use crate::state::{Class, Index, Thing};
use cub3d_sim::{Body, Cell, DoorId, Fixed, Point, Tile};

impl World {
    pub(crate) fn clear_way_for(&mut self, wall: DoorId) {
        let Some(under @ [_, front]) = self.terrain(self.state.now).cells_under(wall) else {
            return;
        };
        let near = self.state.things.near(front.centre(), Fixed::ONE).filter(|it| {
            matches!(it.class, Class::Player | Class::Monster | Class::Drop)
                && Body { position: it.position, ..Body::default() }.overlaps(front)
        });
        for (index, at) in near.map(|it| (it.index, it.position)).collect::<Vec<_>>() {
            if let Some(refuge) = self.refuge_from(at.cell(), under) {
                self.shove_to(index, refuge.centre());
            }
        }
    }

    /// The nearest floor, even on the other side of the wall that stands in `under`.
    fn refuge_from(&self, cell: Cell, under: [Cell; 2]) -> Option<Cell> {
        let is_floor = |cell| self.terrain(self.state.now).tile(cell) == Tile::Floor;
        let can_pass = |from: Cell, to: Cell| {
            (from.x == to.x || from.y == to.y) && (is_floor(to) || under.contains(&to))
        };
        let mut flood = flood_from(cell);
        std::iter::from_fn(|| flood.next(can_pass)).find(|cell| is_floor(*cell))
    }

    fn shove_to(&mut self, index: Index, position: Point) {
        match self.state.things.get(index) {
            Some(Thing::Character(it)) if !it.is_ghost() => {
                self.state.things.relocate(index, |it| it.jump_to(Body { position, ..it.body }));
            }
            Some(Thing::Drop(_)) => self.state.things.move_drop(index, position),
            _ => {}
        }
    }
}
