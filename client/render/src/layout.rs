//! A level's cells as they stand in one frame.

use cub3d_protocol::level::{Kind, KindId, Level};
use cub3d_sim::Cell;

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub level: &'a Level,
    /// In place of the level's own.
    pub cells: &'a [KindId],
}

impl<'a> Layout<'a> {
    /// As the level starts.
    pub fn of(level: &'a Level) -> Layout<'a> {
        Layout { level, cells: &level.cells }
    }

    #[inline]
    pub fn kind_id_at(&self, cell: Cell) -> KindId {
        self.level.index(cell).map_or(KindId::VOID, |index| self.cells[index])
    }

    #[inline]
    pub fn kind_at(&self, cell: Cell) -> &'a Kind {
        self.level.kind(self.kind_id_at(cell))
    }
}
