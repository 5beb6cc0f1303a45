//! Walls that sink into the floor, or slide along it. Where one stands follows from its door's gap.

use crate::{Cell, DoorId, FOUR_WAYS, Grid, Terrain, Ticks, Tile};
use std::collections::BTreeMap;

/// How a wall moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    /// The most cells that it slides. With 0, it sinks.
    pub slide: u8,
    /// The gap from which it is below eye level, if it ever is.
    pub low_from: Option<Ticks>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Shifts {
    walls: BTreeMap<DoorId, Shift>,
    /// The walls that can come to stand in each cell that is `Tile::Shifting`.
    visitors: BTreeMap<Cell, Vec<DoorId>>,
}

impl Grid {
    pub fn shift(&self, door: DoorId) -> Option<Shift> {
        self.shifts.walls.get(&door).copied()
    }

    /// The cells that a wall would slide over if it were pushed this way. Only what the map has put
    /// there stops it, so every client knows where it will end.
    pub fn track(&self, door: DoorId, way: u8) -> impl Iterator<Item = Cell> {
        let (start, (east, south)) = (self.door_cell(door), FOUR_WAYS[usize::from(way)]);
        let steps = 1..=self.shift(door).map_or(0, |shift| shift.slide.into());
        steps.map(move |steps| start.offset(east * steps, south * steps)).take_while(|cell| {
            matches!(self.tile(*cell), Tile::Floor | Tile::Shifting)
                && self.door_at(*cell).is_none()
        })
    }

    /// The way that the wall in `to` goes for one who comes from `from`, if it slides and has room.
    pub fn push(&self, from: Cell, to: Cell) -> Option<u8> {
        let way = from.neighbours().iter().position(|it| *it == to)? as u8;
        self.track(self.door_at(to)?, way).next().map(|_| way)
    }

    pub(crate) fn lay_tracks(&mut self, walls: impl Iterator<Item = (Cell, Shift)>) {
        for (start, shift) in walls {
            let Some(door) = self.door_at(start) else { continue };
            self.shifts.walls.insert(door, shift);
            let tracks: Vec<Cell> = (0..4).flat_map(|way| self.track(door, way)).collect();
            for cell in tracks.into_iter().chain([start]) {
                let Some(index) = self.index(cell) else { continue };
                self.tiles[index] = Tile::Shifting;
                self.shifts.visitors.entry(cell).or_default().push(door);
            }
        }
    }
}

impl Terrain<'_> {
    /// The one or two cells that a wall which moves has any part in. None once it has sunk.
    pub fn cells_under(&self, id: DoorId) -> Option<[Cell; 2]> {
        let (door, timing) = (self.doors[usize::from(id.0)], self.grid.door_timing(id));
        let (start, gap) = (self.grid.door_cell(id), door.gap(timing, self.tick));
        let slide = self.grid.shift(id)?.slide;
        if slide == 0 {
            return (gap < timing.travel).then_some([start; 2]);
        }
        let (gone, travel) = (u64::from(gap.0) * u64::from(slide), u64::from(timing.travel.0));
        let after = |steps: u64| self.grid.track(id, door.way).take(steps as usize).last();
        Some([gone / travel, gone.div_ceil(travel)].map(|steps| after(steps).unwrap_or(start)))
    }

    /// How far east and south a wall has slid when its door has this openness.
    pub fn slid(&self, id: DoorId, openness: f64) -> (f64, f64) {
        let (way, shift) = (self.doors[usize::from(id.0)].way, self.grid.shift(id));
        let unchecked = openness * shift.map_or(0.0, |shift| shift.slide.into());
        let cells = unchecked.min(self.grid.track(id, way).count() as f64);
        let (east, south) = FOUR_WAYS[usize::from(way)];
        (f64::from(east) * cells, f64::from(south) * cells)
    }

    pub(crate) fn shifted_tile(&self, cell: Cell) -> Tile {
        let mut visitors = self.grid.shifts.visitors.get(&cell).into_iter().flatten().copied();
        let is_here = |id: &DoorId| self.cells_under(*id).is_some_and(|it| it.contains(&cell));
        let Some(id) = visitors.find(is_here) else { return Tile::Floor };
        let gap = self.doors[usize::from(id.0)].gap(self.grid.door_timing(id), self.tick);
        match self.grid.shift(id).and_then(|shift| shift.low_from) {
            Some(low_from) if gap >= low_from => Tile::Railing,
            _ => Tile::Solid,
        }
    }
}
