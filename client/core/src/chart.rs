//! The minimap of a level with secret doors: only what can be walked to without opening one, and
//! the walls round that. The rock beyond is left out too, or a hidden room would show as a hole.

use crate::download::LoadedLevel;
use cub3d_protocol::Entity;
use cub3d_protocol::level::{KindId, Level};
use cub3d_protocol::snapshot::Snapshot;
use cub3d_sim::{Cell, Door, DoorId, FOUR_WAYS, Flood, Tile};
use std::sync::Arc;

/// A chart only grows, since the server says nothing more of a door once it is out of sight.
pub(crate) struct Chart {
    /// The cells, in reading order. An unknown one is void, and an opened secret door is floor.
    cells: Arc<[KindId]>,
}

impl Chart {
    /// A level with nothing to hide has no chart.
    pub fn of(level: &Level) -> Option<Chart> {
        let has_secrets = level.cells.iter().any(|kind| is_secret(level, *kind));
        has_secrets.then(|| Chart { cells: vec![KindId::VOID; level.cells.len()].into() })
    }

    pub fn cells(&self) -> Arc<[KindId]> {
        self.cells.clone()
    }

    pub fn learn(&mut self, snapshot: &Snapshot, loaded: &LoadedLevel) {
        let opened = snapshot.entities.iter().filter_map(|sample| match sample.entity {
            Entity::Door(door) if door != Door::default() => {
                Some(loaded.grid.door_cell(DoorId(sample.id.index)))
            }
            _ => None,
        });
        let found = opened.filter(|door| is_secret(&loaded.level, loaded.level.kind_id_at(*door)));
        let stood_in = snapshot.seats.iter().flatten().map(|seat| seat.body.position.cell());
        for cell in found.chain(stood_in).filter(|cell| loaded.grid.tile(*cell) != Tile::Solid) {
            self.spread_from(cell, loaded);
        }
    }

    fn spread_from(&mut self, start: Cell, loaded: &LoadedLevel) {
        let LoadedLevel { level, grid, .. } = loaded;
        let kind = level.kind_id_at(start);
        let kind = if is_secret(level, kind) { KindId::FLOOR } else { kind };
        let Some(index) = grid.index(start).filter(|it| self.cells[*it] != kind) else { return };
        let cells = Arc::make_mut(&mut self.cells);
        cells[index] = kind;
        let is_wall =
            |cell| grid.tile(cell) == Tile::Solid || is_secret(level, level.kind_id_at(cell));
        let unknown =
            |cells: &[KindId], cell| grid.index(cell).filter(|it| cells[*it] == KindId::VOID);
        let mut flood = Flood::new(Cell::default(), grid.width(), grid.height(), FOUR_WAYS);
        flood.start_at(start);
        while let Some(cell) = flood.next(|_, to| unknown(cells, to).is_some() && !is_wall(to)) {
            for near in cell.around(1) {
                if let Some(index) = unknown(cells, near).filter(|_| near == cell || is_wall(near))
                {
                    cells[index] = level.cells[index];
                }
            }
        }
    }
}

fn is_secret(level: &Level, kind: KindId) -> bool {
    level.kind(kind).door().is_some_and(|door| door.secret)
}
