//! What the seats have seen of each level, which is all that the map shows of it.

use crate::backlog::Backlog;
use cub3d_protocol::Hash;
use cub3d_protocol::level::{Form, KindId, Level};
use cub3d_sim::{Angle, Body, Cell, MAX_RANGE, Terrain, cells_along};
use std::sync::Arc;

/// About what a wide window shows, with rays that are less than a cell apart for 60 cells.
const FIELD_DEGREES: f64 = 100.0;
const RAYS: u32 = 110;
/// Past this, the chart of the level that was left longest ago is forgotten.
const MAX_KEPT_CHARTS: usize = 32;

/// The charts of the levels that have been left.
#[derive(Default)]
pub(crate) struct Atlas(Backlog<Chart, MAX_KEPT_CHARTS>);

impl Atlas {
    pub fn keep(&mut self, chart: Chart) {
        self.0.push(chart);
    }

    /// The chart is blank if the level is new, or its plan has changed.
    pub fn take(&mut self, level: &Level) -> Chart {
        let plan = level.name.bytes().chain(level.cells.iter().map(|kind| kind.0));
        let plan = Hash::of(&plan.chain(level.width.to_le_bytes()).collect::<Vec<_>>());
        let kept = self.0.iter().find(|chart| chart.plan == plan).cloned();
        self.0.retain(|chart| chart.plan != plan);
        kept.unwrap_or_else(|| Chart { plan, cells: vec![KindId::VOID; level.cells.len()].into() })
    }
}

#[derive(Clone)]
pub(crate) struct Chart {
    plan: Hash,
    /// The cells, in reading order. An unseen one is void, and a secret door that has been seen
    /// open is floor.
    pub cells: Arc<[KindId]>,
}

impl Chart {
    pub fn look(&mut self, eye: Body, level: &Level, terrain: Terrain) {
        let hides = |cell| terrain.blocks_sight(cell) && !is_glass(level, cell);
        self.add_open(eye.position.cell(), level, terrain);
        for ray in 0..=RAYS {
            let aside = FIELD_DEGREES * (f64::from(ray) / f64::from(RAYS) - 0.5);
            let end = eye.position.toward(eye.yaw + Angle::from_degrees(aside), MAX_RANGE);
            for cell in cells_along(eye.position, end).take_while(|cell| !hides(*cell)) {
                self.add_open(cell, level, terrain);
            }
        }
    }

    /// Adds a cell that sight passes through, with the walls round it: no ray meets a corner.
    fn add_open(&mut self, cell: Cell, level: &Level, terrain: Terrain) {
        let Some(index) = terrain.grid.index(cell) else { return };
        let is_secret = level.kind_at(cell).door().is_some_and(|door| door.secret);
        let is_found = is_secret && !terrain.blocks_sight(cell);
        let kind = if is_found { KindId::FLOOR } else { level.cells[index] };
        if self.cells[index] == kind || self.cells[index] == KindId::FLOOR {
            return;
        }
        let cells = Arc::make_mut(&mut self.cells);
        cells[index] = kind;
        for near in cell.around(1).filter(|near| is_built(level, *near)) {
            if let Some(index) = terrain.grid.index(near).filter(|it| cells[*it] == KindId::VOID) {
                cells[index] = level.cells[index];
            }
        }
    }
}

fn is_built(level: &Level, cell: Cell) -> bool {
    matches!(level.kind_at(cell).form, Form::Wall(_) | Form::Door(_) | Form::Elevator(_))
}

fn is_glass(level: &Level, cell: Cell) -> bool {
    let transparency = match &level.kind_at(cell).form {
        Form::Wall(wall) => wall.transparency,
        Form::Door(door) if !door.secret => door.transparency,
        _ => return false,
    };
    transparency.where_clear || transparency.always
}
