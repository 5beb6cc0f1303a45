//! What stands in each cell, as far as movement and sight care.

use crate::shift::Shifts;
use crate::{Cell, Door, DoorId, DoorTiming, Shift, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    /// Floor with a hard billboard at its centre.
    Prop,
    /// A wall that is not hard: it stops sight and nothing else.
    Curtain,
    /// A wall below eye level: it stops bodies and nothing else.
    Railing,
    /// A hard wall, or the void.
    Solid,
    Door,
    /// The cell of a wall that moves, or floor that one can slide over. `Terrain::tile` says which
    /// it is now.
    Shifting,
}

/// The part of a level that never changes.
#[derive(Clone, Debug)]
pub struct Grid {
    width: i32,
    height: i32,
    pub(crate) tiles: Vec<Tile>,
    doors: Vec<(Cell, DoorTiming)>,
    pub(crate) shifts: Shifts,
}

impl Grid {
    /// `tiles` is in reading order, and `timing` is asked about each door.
    pub fn new(width: u16, tiles: Vec<Tile>, timing: impl Fn(Cell) -> DoorTiming) -> Grid {
        let width = i32::from(width);
        let doors = (0..)
            .zip(&tiles)
            .filter(|(_, tile)| **tile == Tile::Door)
            .map(|(index, _)| Cell::new(index % width, index / width))
            .map(|cell| (cell, timing(cell)))
            .collect();
        Grid { width, height: tiles.len() as i32 / width, tiles, doors, shifts: Shifts::default() }
    }

    /// Gives a door's state to each of these cells too. Those with a `Shift` are walls that move.
    pub fn with_mechanisms(mut self, mechanisms: &[(Cell, DoorTiming, Option<Shift>)]) -> Grid {
        self.doors.extend(mechanisms.iter().map(|&(cell, timing, _)| (cell, timing)));
        self.doors.sort_by_key(|(cell, _)| *cell);
        self.lay_tracks(mechanisms.iter().filter_map(|&(cell, _, shift)| Some((cell, shift?))));
        self
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// The cell's place in reading order, if it is inside the grid.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y);
        inside.then(|| (cell.y * self.width + cell.x) as usize)
    }

    /// All that lies outside the grid is solid.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.index(cell).map_or(Tile::Solid, |index| self.tiles[index])
    }

    pub fn door_count(&self) -> usize {
        self.doors.len()
    }

    pub fn door_at(&self, cell: Cell) -> Option<DoorId> {
        let index = self.doors.binary_search_by_key(&cell, |(cell, _)| *cell).ok()?;
        Some(DoorId(index as u16))
    }

    /// The door or the moving wall that fills this cell until it is opened.
    pub fn gate_at(&self, cell: Cell) -> Option<DoorId> {
        matches!(self.tile(cell), Tile::Door | Tile::Shifting).then(|| self.door_at(cell))?
    }

    pub fn door_cell(&self, door: DoorId) -> Cell {
        self.doors[usize::from(door.0)].0
    }

    pub fn door_timing(&self, door: DoorId) -> DoorTiming {
        self.doors[usize::from(door.0)].1
    }
}

/// A grid with its doors as they stand at one tick.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub grid: &'a Grid,
    /// The state of each of the grid's doors.
    pub doors: &'a [Door],
    pub tick: Tick,
}

impl Terrain<'_> {
    /// The cell's tile, with each wall that moves where it stands now. It is never `Shifting`.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        match self.grid.tile(cell) {
            Tile::Shifting => self.shifted_tile(cell),
            tile => tile,
        }
    }

    /// Whether what is in the cell works now. Only a mechanism can be off.
    pub fn is_on(&self, cell: Cell) -> bool {
        self.door(cell).is_none_or(|(door, timing)| door.is_clear(timing, self.tick))
    }

    pub fn is_door_fully_open(&self, cell: Cell) -> bool {
        self.door(cell).is_some_and(|(door, timing)| door.is_fully_open(timing, self.tick))
    }

    /// Whether shots and a monster's gaze stop at this cell. Glass stops them too.
    #[inline]
    pub fn blocks_sight(&self, cell: Cell) -> bool {
        match self.tile(cell) {
            Tile::Floor | Tile::Prop | Tile::Railing => false,
            Tile::Curtain | Tile::Solid | Tile::Shifting => true,
            Tile::Door => !self.is_on(cell),
        }
    }

    fn door(&self, cell: Cell) -> Option<(Door, DoorTiming)> {
        let id = self.grid.door_at(cell)?;
        Some((self.doors[usize::from(id.0)], self.grid.door_timing(id)))
    }
}
