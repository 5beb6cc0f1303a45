//! Remembers what can be seen from where, for as long as the doors in sight stay as they were.

use super::cells::{Canvas, Cells};
use super::sweep::sweep;
use crate::blocks::{Blocks, bit};
use crate::doors::Doors;
use cub3d_protocol::PlayerId;
use cub3d_protocol::level::{DoorKind, Form, Kind, Level, Wall};
use cub3d_sim::{Cell, DoorId, Grid, Tile};
use std::collections::HashMap;

/// In cells, on each axis. It is as far as a client draws.
const RANGE: i32 = 150;

/// A client's own player runs ahead of what it has been told by a round trip, the delay of its
/// interpolation and a snapshot or two. This many cells cover a third of a second of sprinting.
const LEAD: usize = 2;

/// Past this, the views from cells are forgotten and worked out afresh.
const MAX_CACHE_BYTES: usize = 16 << 20;

struct View {
    cells: Cells,
    /// Each door that it depends on, and whether that was ajar.
    doors: Vec<(DoorId, bool)>,
}

pub struct Sight {
    blocks: Blocks,
    /// For each block, the cells that never hide anything.
    clear: Vec<u64>,
    canvas: Canvas,
    from_cells: HashMap<Cell, View>,
    cached_bytes: usize,
    /// With margins, from the cell that each player was last in.
    of_players: HashMap<PlayerId, (Cell, View)>,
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
        Sight {
            blocks,
            clear,
            canvas: Canvas::new(blocks),
            from_cells: HashMap::new(),
            cached_bytes: 0,
            of_players: HashMap::new(),
        }
    }

    pub fn forget(&mut self, player: PlayerId) {
        self.of_players.remove(&player);
    }

    /// The cells in which a player who is in `cell` could soon see something.
    pub fn of_player(
        &mut self,
        player: PlayerId,
        cell: Cell,
        grid: &Grid,
        doors: &Doors,
    ) -> &Cells {
        let known = self.of_players.get(&player);
        if !known.is_some_and(|(from, view)| *from == cell && view.holds(doors)) {
            let view = self.with_margins(cell, grid, doors);
            self.of_players.insert(player, (cell, view));
        }
        &self.of_players[&player].1.cells
    }

    fn with_margins(&mut self, cell: Cell, grid: &Grid, doors: &Doors) -> View {
        if self.cached_bytes > MAX_CACHE_BYTES {
            self.from_cells.clear();
            self.cached_bytes = 0;
        }
        let mut met = Vec::new();
        let sources = soon_reached(cell, |cell| match grid.tile(cell) {
            Tile::Door => is_ajar(cell, grid, doors, &mut met),
            tile => tile != Tile::Solid,
        });
        for &source in &sources {
            if !self.from_cells.get(&source).is_some_and(|view| view.holds(doors)) {
                let view = self.look_from(source, grid, doors);
                self.cached_bytes += view.bytes();
                self.cached_bytes -=
                    self.from_cells.insert(source, view).map_or(0, |it| it.bytes());
            }
        }
        for view in sources.iter().map(|source| &self.from_cells[source]) {
            view.cells.iter().for_each(|&(block, word)| self.canvas.add(block, word));
            met.extend(&view.doors);
        }
        let seen = self.canvas.take();
        // A body is drawn wider than a point, and moves between snapshots.
        View::new(self.canvas.widen(&seen, &self.clear), met)
    }

    fn look_from(&mut self, source: Cell, grid: &Grid, doors: &Doors) -> View {
        let mut met = Vec::new();
        self.canvas.add(self.blocks.of(source), bit(source));
        sweep(source, RANGE, |cell| {
            let (block, bit) = (self.blocks.of(cell), bit(cell));
            let is_clear = self.clear[block] & bit != 0
                || (grid.tile(cell) == Tile::Door && is_ajar(cell, grid, doors, &mut met));
            if is_clear {
                self.canvas.add(block, bit);
            }
            is_clear
        });
        View::new(self.canvas.take(), met)
    }
}

impl View {
    fn new(cells: Cells, mut doors: Vec<(DoorId, bool)>) -> View {
        doors.sort_unstable();
        doors.dedup();
        doors.shrink_to_fit();
        View { cells, doors }
    }

    fn holds(&self, doors: &Doors) -> bool {
        self.doors.iter().all(|&(door, was_ajar)| doors.is_ajar(door) == was_ajar)
    }

    fn bytes(&self) -> usize {
        size_of::<(Cell, View)>() + size_of_val(&self.cells[..]) + size_of_val(&self.doors[..])
    }
}

/// Also notes in `met` that the answer was relied on.
fn is_ajar(cell: Cell, grid: &Grid, doors: &Doors, met: &mut Vec<(DoorId, bool)>) -> bool {
    let state = grid.door_at(cell).map(|door| (door, doors.is_ajar(door)));
    met.extend(state);
    state.is_some_and(|(_, is_ajar)| is_ajar)
}

/// The cells within `LEAD` steps, straight or round a corner, but never through a wall.
fn soon_reached(start: Cell, mut is_open: impl FnMut(Cell) -> bool) -> Vec<Cell> {
    let mut cells = vec![start];
    for _ in 0..LEAD {
        for from in cells.clone() {
            for to in from.around(1) {
                let ways = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
                if !cells.contains(&to) && is_open(to) && ways.into_iter().any(&mut is_open) {
                    cells.push(to);
                }
            }
        }
    }
    cells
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
