//! What stands in each cell, as far as movement and sight care.

use crate::{Cell, Door, DoorId, DoorTiming, Tick};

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
}

/// The part of a level that never changes.
#[derive(Clone, Debug)]
pub struct Grid {
    width: i32,
    height: i32,
    tiles: Vec<Tile>,
    doors: Vec<(Cell, DoorTiming)>,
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
        Grid { width, height: tiles.len() as i32 / width, tiles, doors }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// The cell's place in reading order, if it is inside the grid.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y);
        inside.then(|| (cell.y * self.width + cell.x) as usize)
    }

    /// All that lies outside the grid is solid.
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
    pub fn is_door_fully_open(&self, cell: Cell) -> bool {
        self.door(cell).is_some_and(|(door, timing)| door.is_fully_open(timing, self.tick))
    }

    /// Whether shots and a monster's gaze stop at this cell. Glass stops them too.
    pub fn blocks_sight(&self, cell: Cell) -> bool {
        match self.grid.tile(cell) {
            Tile::Floor | Tile::Prop | Tile::Railing => false,
            Tile::Curtain | Tile::Solid => true,
            Tile::Door => {
                !self.door(cell).is_some_and(|(door, timing)| door.is_clear(timing, self.tick))
            }
        }
    }

    fn door(&self, cell: Cell) -> Option<(Door, DoorTiming)> {
        let id = self.grid.door_at(cell)?;
        Some((self.doors[usize::from(id.0)], self.grid.door_timing(id)))
    }
}
