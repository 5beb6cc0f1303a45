//! Where a character can walk to.

use crate::World;
use cub3d_sim::{Cell, EIGHT_WAYS, Flood, Tile};

/// A search keeps this near its start, so it costs no more on a larger map.
const RADIUS: i32 = 32;

pub fn flood_from(start: Cell) -> Flood<8> {
    let side = 2 * RADIUS + 1;
    let mut flood = Flood::new(start.offset(-RADIUS, -RADIUS), side, side, EIGHT_WAYS);
    flood.start_at(start);
    flood
}

impl World {
    pub(crate) fn can_step(&self, from: Cell, to: Cell) -> bool {
        let is_floor = |cell| matches!(self.grid.tile(cell), Tile::Floor | Tile::Curtain);
        if from.x != to.x && from.y != to.y {
            return [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)]
                .into_iter()
                .all(is_floor);
        }
        is_floor(to) || (self.grid.tile(to) == Tile::Door && self.is_way_through(to))
    }

    /// A door that is secret or never closes is no way through until a player has opened it.
    fn is_way_through(&self, cell: Cell) -> bool {
        let World { grid, state, level, .. } = self;
        grid.door_at(cell).is_some_and(|door| {
            let is_plain = grid.door_timing(door).closeable && !self.is_secret(door);
            state.doors.is_ajar(door)
                || (is_plain && level.kind_at(cell).targetable && !self.is_locked(cell))
        })
    }
}
