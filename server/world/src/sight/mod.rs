//! Remembers what can be seen from where, for as long as the doors in sight stay as they were.

mod sweep;

use crate::blocks::{Blocks, bit};
use crate::state::{Doors, State};
use crate::{Workers, spread};
use cub3d_protocol::level::{DoorKind, Form, Kind, Level, Wall};
use cub3d_protocol::limits::MAX_SEND_INTERVAL;
use cub3d_sim::{Cell, DoorId, Grid, Tick, Tile};
use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;
use sweep::{soon_reached, sweep};

/// The range of sight in cells, on each axis. It is as far as a client draws.
const RANGE: i32 = 150;

/// Past this, the views from cells where nobody is are forgotten.
const MAX_CACHE_BYTES: usize = 16 << 20;
/// A crowd comes back to its cells so often that it has this much more for each player.
const CACHE_BYTES_A_PLAYER: usize = 48 << 10;

struct VisibleSet {
    /// Its `Cells`, in two lists that need no padding.
    blocks: Box<[u32]>,
    words: Box<[u64]>,
    /// Each door that it depends on, and whether that was ajar.
    doors: Vec<(DoorId, bool)>,
    last_used: Tick,
}

pub struct Sight {
    blocks: Blocks,
    /// For each block, the cells that never hide anything.
    clear: Vec<u64>,
    /// One for each thread that has looked at the same time as another.
    builders: Mutex<Vec<CellSetBuilder>>,
    views: HashMap<Cell, VisibleSet>,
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
        Sight { blocks, clear, builders: Mutex::default(), views: HashMap::new(), cached_bytes: 0 }
    }

    /// Works out the views from these cells, unless it knows them.
    pub fn prepare(
        &mut self,
        mut cells: Vec<Cell>,
        grid: &Grid,
        State { doors, now, players, .. }: &State,
        workers: Option<&dyn Workers>,
    ) {
        cells.retain(|cell| {
            let known = self.views.get_mut(cell).filter(|view| view.holds(doors));
            known.map(|view| view.last_used = *now).is_none()
        });
        if cells.is_empty() {
            return;
        }
        if self.cached_bytes > MAX_CACHE_BYTES + players.len() * CACHE_BYTES_A_PLAYER {
            self.views.retain(|_, view| *now - view.last_used <= MAX_SEND_INTERVAL);
            self.cached_bytes = self.views.values().map(VisibleSet::bytes).sum();
        }
        cells.sort_unstable();
        cells.dedup();
        let mut views: Vec<_> = cells.into_iter().map(|cell| (cell, None)).collect();
        spread(workers, &mut views, 1, &|(cell, view)| {
            let builders = || self.builders.lock().expect("no work is done under the lock");
            let spare = builders().pop();
            let mut builder = spare.unwrap_or_else(|| CellSetBuilder::new(self.blocks));
            *view = Some(self.look_from(*cell, &mut builder, grid, doors, *now));
            builders().push(builder);
        });
        for (cell, view) in views.into_iter().filter_map(|(cell, view)| Some((cell, view?))) {
            self.cached_bytes += view.bytes();
            self.cached_bytes -= self.views.insert(cell, view).map_or(0, |stale| stale.bytes());
        }
    }

    /// The cells in which a player who is in `cell` could soon see something. It must be prepared.
    pub fn view_from(&self, cell: Cell) -> impl Iterator<Item = (usize, u64)> {
        let VisibleSet { blocks, words, .. } = &self.views[&cell];
        blocks.iter().zip(words).map(|(block, word)| (*block as usize, *word))
    }

    fn look_from(
        &self,
        cell: Cell,
        builder: &mut CellSetBuilder,
        grid: &Grid,
        doors: &Doors,
        now: Tick,
    ) -> VisibleSet {
        let mut met = BTreeMap::new();
        let mut is_ajar = |cell| {
            grid.gate_at(cell).is_some_and(|door| *met.entry(door).or_insert(doors.is_ajar(door)))
        };
        let is_open = |cell| {
            (grid.tile(cell) != Tile::Solid && grid.gate_at(cell).is_none()) || is_ajar(cell)
        };
        for source in soon_reached(cell, is_open) {
            sweep(source, RANGE, |cell| {
                let (block, bit) = (self.blocks.of(cell), bit(cell));
                let is_clear =
                    self.clear[block] & bit != 0 || source.contains(cell) || is_ajar(cell);
                if is_clear {
                    builder.add(block, bit);
                }
                is_clear
            });
        }
        let seen = builder.take();
        // A body is drawn wider than a point, and moves between snapshots.
        let cells = builder.widen(&seen, &self.clear);
        VisibleSet {
            blocks: cells.iter().map(|(block, _)| *block as u32).collect(),
            words: cells.iter().map(|(_, word)| *word).collect(),
            doors: met.into_iter().collect(),
            last_used: now,
        }
    }
}

impl VisibleSet {
    fn holds(&self, doors: &Doors) -> bool {
        self.doors.iter().all(|&(door, was_ajar)| doors.is_ajar(door) == was_ajar)
    }

    fn bytes(&self) -> usize {
        size_of::<(Cell, VisibleSet)>()
            + size_of_val(&*self.blocks)
            + size_of_val(&*self.words)
            + size_of_val(&self.doors[..])
    }
}

/// Whether a client could draw a body behind it. A head shows over a wall of less than a storey, and
/// behind any higher one no body is drawn, however tall.
pub fn is_see_through(kind: &Kind) -> bool {
    match &kind.form {
        Form::Void => false,
        Form::Wall(Wall { height: Some(..1.0), .. }) => true,
        Form::Wall(Wall { transparency, .. })
        | Form::Elevator(Wall { transparency, .. })
        | Form::Door(DoorKind { transparency, .. }) => {
            transparency.always || transparency.where_clear
        }
        Form::Floor | Form::Billboard(_) | Form::Drop(_) | Form::Character(_) => true,
    }
}

// Sets of cells, as a word for each block that has any.

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

/// Blocks with their words, in no order.
pub type Cells = Vec<(usize, u64)>;

/// Where a set is put together, at a cost that depends on the set and not on the map.
pub struct CellSetBuilder {
    blocks: Blocks,
    words: Vec<u64>,
    touched: Vec<usize>,
}

impl CellSetBuilder {
    pub fn new(blocks: Blocks) -> CellSetBuilder {
        CellSetBuilder { blocks, words: vec![0; blocks.count()], touched: Vec::new() }
    }

    pub fn add(&mut self, block: usize, word: u64) {
        if self.words[block] == 0 && word != 0 {
            self.touched.push(block);
        }
        self.words[block] |= word;
    }

    /// Leaves the builder empty.
    pub fn take(&mut self) -> Cells {
        let words = &mut self.words;
        self.touched.drain(..).map(|block| (block, std::mem::take(&mut words[block]))).collect()
    }

    /// `cells` and their neighbours. A diagonal one counts only if a cell of `clear` leads to it.
    pub fn widen(&mut self, cells: &Cells, clear: &[u64]) -> Cells {
        cells.iter().for_each(|&(block, word)| self.add_with_east_and_west(block, word));
        let wider = self.take();
        cells.iter().for_each(|&(block, word)| self.add_with_north_and_south(block, word));
        for (block, word) in self.take() {
            self.add(block, word);
            self.add_with_east_and_west(block, word & clear[block]);
        }
        for (block, word) in wider {
            self.add(block, word);
            self.add_with_north_and_south(block, word & clear[block]);
        }
        self.take()
    }

    fn add_with_east_and_west(&mut self, block: usize, word: u64) {
        if word != 0 {
            self.add(block, word | (word & !EAST_COLUMN) << 1 | (word & !WEST_COLUMN) >> 1);
            self.add(block + 1, (word & EAST_COLUMN) >> 7);
            self.add(block - 1, (word & WEST_COLUMN) << 7);
        }
    }

    fn add_with_north_and_south(&mut self, block: usize, word: u64) {
        if word != 0 {
            self.add(block, word | word << 8 | word >> 8);
            self.add(block + self.blocks.stride(), word >> 56);
            self.add(block - self.blocks.stride(), word << 56);
        }
    }
}
