//! Remembers what can be seen from where, for as long as the doors in sight stay as they were.

use super::area::soon_reached;
use super::cells::{Canvas, Cells};
use super::sweep::sweep;
use crate::blocks::{Blocks, bit};
use crate::doors::Doors;
use cub3d_protocol::level::{DoorKind, Form, Kind, Level, Wall};
use cub3d_protocol::limits::SEND_INTERVAL;
use cub3d_sim::{Cell, DoorId, Grid, Tick, Tile};
use std::collections::{BTreeMap, HashMap};

/// In cells, on each axis. It is as far as a client draws.
const RANGE: i32 = 150;

/// Past this, the views from cells where nobody is are forgotten.
const MAX_CACHE_BYTES: usize = 16 << 20;

struct View {
    cells: Cells,
    /// Each door that it depends on, and whether that was ajar.
    doors: Vec<(DoorId, bool)>,
    last_used: Tick,
}

pub struct Sight {
    blocks: Blocks,
    /// For each block, the cells that never hide anything.
    clear: Vec<u64>,
    canvas: Canvas,
    views: HashMap<Cell, View>,
    cached_bytes: usize,
}

impl Sight {
    pub fn new(level: &Level, blocks: Blocks) -> Sight {
        let kinds: Vec<bool> = level.kinds.iter().map(is_see_through).collect();
        let mut clear = vec![0; blocks.count()];
        for (y, row) in (0..).zip(level.cells.chunks(level.width.into())) {
            for (x, _) in (0..).zip(row).filter(|(_, kind)| kinds[usize::from(kind.0)]) {
                clear[blocks.of(Cell::new(x, y))] |= bit(Cell::new(x, y));
            }
        }
        Sight { blocks, clear, canvas: Canvas::new(blocks), views: HashMap::new(), cached_bytes: 0 }
    }

    /// The cells in which a player who is in `cell` could soon see something.
    pub fn view_from(&mut self, cell: Cell, grid: &Grid, doors: &Doors, now: Tick) -> &Cells {
        if let Some(view) = self.views.get_mut(&cell).filter(|view| view.holds(doors)) {
            view.last_used = now;
        } else {
            if self.cached_bytes > MAX_CACHE_BYTES {
                self.views.retain(|_, view| now - view.last_used <= SEND_INTERVAL);
                self.cached_bytes = self.views.values().map(View::bytes).sum();
            }
            let view = self.look_from(cell, grid, doors, now);
            self.cached_bytes += view.bytes();
            self.cached_bytes -= self.views.insert(cell, view).map_or(0, |stale| stale.bytes());
        }
        &self.views[&cell].cells
    }

    fn look_from(&mut self, cell: Cell, grid: &Grid, doors: &Doors, now: Tick) -> View {
        let mut met = BTreeMap::new();
        let mut is_ajar = |cell| {
            let door = (grid.tile(cell) == Tile::Door).then(|| grid.door_at(cell)).flatten();
            door.is_some_and(|door| *met.entry(door).or_insert(doors.is_ajar(door)))
        };
        let is_open = |cell| !matches!(grid.tile(cell), Tile::Solid | Tile::Door) || is_ajar(cell);
        for source in soon_reached(cell, is_open) {
            sweep(source, RANGE, |cell| {
                let (block, bit) = (self.blocks.of(cell), bit(cell));
                let is_clear =
                    self.clear[block] & bit != 0 || source.contains(cell) || is_ajar(cell);
                if is_clear {
                    self.canvas.add(block, bit);
                }
                is_clear
            });
        }
        let seen = self.canvas.take();
        // A body is drawn wider than a point, and moves between snapshots.
        let cells = self.canvas.widen(&seen, &self.clear);
        View { cells, doors: met.into_iter().collect(), last_used: now }
    }
}

impl View {
    fn holds(&self, doors: &Doors) -> bool {
        self.doors.iter().all(|&(door, was_ajar)| doors.is_ajar(door) == was_ajar)
    }

    fn bytes(&self) -> usize {
        size_of::<(Cell, View)>() + size_of_val(&self.cells[..]) + size_of_val(&self.doors[..])
    }
}

fn is_see_through(kind: &Kind) -> bool {
    match &kind.form {
        Form::Void => false,
        Form::Wall(Wall { transparency, .. })
        | Form::Elevator(Wall { transparency, .. })
        | Form::Door(DoorKind { transparency, .. }) => {
            transparency.always || transparency.where_clear
        }
        Form::Floor | Form::Billboard(_) | Form::Drop(_) | Form::Character(_) => true,
    }
}
