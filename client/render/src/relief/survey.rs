//! Gives each cell the heights that its map leaves unsaid.

use super::{Cover, Height, Lintel, Plot};
use cub3d_protocol::level::{Form, Kind, KindId, Level, Transparency};
use cub3d_sim::Cell;
use std::cmp::Reverse;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Void,
    /// Floor, or a railing of this height. It has its own area's ceiling.
    Room(Height),
    /// With no height, it is as high as the highest room that it touches.
    Wall(Option<Height>),
    /// It has a lintel. With no height, it is as high as the lowest room that it touches.
    Opening(Option<Height>),
}

impl Role {
    fn of(kind: &Kind, level: &Level) -> Role {
        let wall = match &kind.form {
            Form::Void => return Role::Void,
            Form::Door(_) | Form::Elevator(_) => return Role::Opening(Some(Height::STOREY)),
            Form::Wall(wall) => wall,
            _ => return Role::Room(Height::FLOOR),
        };
        let switched = kind.switched.and_then(|it| level.kind(it).wall());
        match wall.height.map(Height::of) {
            Some(height) if wall.is_low() && kind.hard => Role::Room(height),
            Some(height) => Role::Wall(Some(height)),
            // Nobody wants a switch in every storey.
            None if switched.is_some_and(|it| it.faces != wall.faces) => {
                Role::Opening(Some(Height::STOREY))
            }
            None if wall.movement.is_some() || wall.transparency != Transparency::default() => {
                Role::Opening(None)
            }
            None => Role::Wall(None),
        }
    }
}

/// What a cell has taken from the rooms that are nearest to it.
#[derive(Clone, Copy)]
struct Surroundings {
    cover: Cover,
    lowest: Height,
    highest: Height,
}

impl Surroundings {
    /// The sky wins over a roof, and a high roof over a low one.
    fn join(self, other: Surroundings) -> Surroundings {
        let (lowest, highest) = (self.lowest.min(other.lowest), self.highest.max(other.highest));
        let rank = |cover: Cover| (!cover.is_roofed, cover.ceiling);
        let mut cover = if rank(other.cover) > rank(self.cover) { other.cover } else { self.cover };
        if !cover.is_roofed {
            cover.ceiling = lowest;
        }
        Surroundings { cover, lowest, highest }
    }
}

struct Survey<'a> {
    level: &'a Level,
    /// Each kind's role.
    roles: Vec<Role>,
}

/// Each cell's plot, and each area's commonest wall.
pub fn survey(level: &Level) -> (Vec<Plot>, Vec<KindId>) {
    let roles = level.kinds.iter().map(|kind| Role::of(kind, level)).collect();
    let survey = Survey { level, roles };
    let plots = survey.cells().zip(survey.surroundings()).map(|(cell, it)| survey.plot(cell, it));
    let mut plots: Vec<Plot> = plots.collect();
    survey.raise_lintels(&mut plots);
    (plots, survey.facades())
}

impl Survey<'_> {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        let (width, height) = (i32::from(self.level.width), i32::from(self.level.height));
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    fn role(&self, cell: Cell) -> Role {
        self.roles[usize::from(self.level.kind_id_at(cell).0)]
    }

    fn own_cover(&self, cell: Cell) -> Cover {
        let area = self.level.area_at(cell);
        Cover {
            ceiling: Height::of(area.ceiling_height),
            area: self.level.area_id_at(cell),
            is_roofed: !area.open || self.level.sky.is_none(),
        }
    }

    /// Spreads out from the rooms into their walls, a ring of cells at a time.
    fn surroundings(&self) -> Vec<Option<Surroundings>> {
        let of_room = |cell| {
            let cover = matches!(self.role(cell), Role::Room(_)).then(|| self.own_cover(cell))?;
            Some(Surroundings { cover, lowest: cover.ceiling, highest: cover.ceiling })
        };
        let mut known: Vec<_> = self.cells().map(of_room).collect();
        let is_built = |cell: &Cell| matches!(self.role(*cell), Role::Wall(_) | Role::Opening(_));
        let mut ring: Vec<Cell> = self.cells().filter(is_built).collect();
        let mut is_queued = vec![false; known.len()];
        while !ring.is_empty() {
            let at = |cell| known[self.level.index(cell)?];
            let settle = |cell: &Cell| {
                let all = cell.around(1).filter_map(at).reduce(Surroundings::join)?;
                let beside =
                    cell.neighbours().into_iter().filter_map(at).reduce(Surroundings::join);
                let found = Surroundings { highest: all.highest, ..beside.unwrap_or(all) };
                Some((*cell, self.level.index(*cell)?, found))
            };
            let settled: Vec<_> = ring.iter().filter_map(settle).collect();
            settled.iter().for_each(|(_, index, found)| known[*index] = Some(*found));
            let next = settled.iter().flat_map(|(cell, ..)| cell.around(1)).filter(is_built);
            let mut is_new = |index: usize| {
                known[index].is_none() && !std::mem::replace(&mut is_queued[index], true)
            };
            ring = next.filter(|cell| self.level.index(*cell).is_some_and(&mut is_new)).collect();
        }
        known
    }

    fn plot(&self, cell: Cell, surroundings: Option<Surroundings>) -> Plot {
        let (own, storey) = (self.own_cover(cell), Height::STOREY);
        let alone = Surroundings { cover: Plot::VOID.cover, lowest: storey, highest: storey };
        let Surroundings { cover, lowest, highest } = surroundings.unwrap_or(alone);
        let plot = |top| Plot { cover, top, ..Plot::VOID };
        match self.role(cell) {
            Role::Void => Plot::VOID,
            Role::Room(top) => plot(top),
            Role::Wall(top) => plot(top.unwrap_or(highest)),
            Role::Opening(top) => {
                let top = top.unwrap_or(lowest);
                // A gate in the middle of a hall has no ceiling of its own.
                let has_ceiling = own.is_roofed && top >= lowest;
                let lintel = Lintel { under: top, over: top, ..Lintel::NONE };
                Plot { lintel: if has_ceiling { lintel } else { Lintel::NONE }, ..plot(top) }
            }
        }
    }

    /// A run of openings takes its lintel from the lowest of the walls that it stands between.
    fn raise_lintels(&self, plots: &mut [Plot]) {
        let mut is_done = vec![false; plots.len()];
        let mut is_new_opening = |cell: &Cell| {
            let index = self.level.index(*cell);
            let index = index.filter(|_| matches!(self.role(*cell), Role::Opening(_)));
            index.is_some_and(|index| !std::mem::replace(&mut is_done[index], true))
        };
        for first in self.cells() {
            let mut run = Vec::from_iter(Some(first).filter(&mut is_new_opening));
            let mut next = 0;
            while let Some(&cell) = run.get(next) {
                run.extend(cell.neighbours().into_iter().filter(&mut is_new_opening));
                next += 1;
            }
            let flanks = run.iter().flat_map(|cell| cell.neighbours()).filter_map(|cell| {
                let top = plots[self.level.index(cell)?].top;
                let is_flank = top >= Height::STOREY && self.is_masonry(cell);
                let is_lamp = self.level.kind_at(cell).lamp.is_some();
                is_flank.then(|| (top, is_lamp, self.level.kind_id_at(cell)))
            });
            let Some((over, _, wall)) = flanks.min() else { continue };
            for index in run.into_iter().filter_map(|cell| self.level.index(cell)) {
                let plot = &mut plots[index];
                if over > plot.top {
                    plot.lintel = Lintel { under: plot.top, over, wall };
                }
            }
        }
    }

    /// A wall that can lend its picture: it is neither see-through nor a thing that moves.
    fn is_masonry(&self, cell: Cell) -> bool {
        let wall = self.level.kind_at(cell).wall();
        matches!(self.role(cell), Role::Wall(_))
            && wall.is_some_and(|it| {
                it.movement.is_none() && it.transparency == Transparency::default()
            })
    }

    /// An area that touches no wall has the level's commonest.
    fn facades(&self) -> Vec<KindId> {
        let mut counts = vec![[0u32; 256]; self.level.atmosphere.areas.len()];
        let mut overall = [0u32; 256];
        for wall in self.cells().filter(|cell| self.is_masonry(*cell)) {
            let kind = usize::from(self.level.kind_id_at(wall).0);
            overall[kind] += 1;
            for room in wall.neighbours() {
                if matches!(self.role(room), Role::Room(_)) {
                    counts[usize::from(self.level.area_id_at(room))][kind] += 1;
                }
            }
        }
        let commonest = |counts: &[u32; 256]| {
            let rank = |id: &u8| (counts[usize::from(*id)], overall[usize::from(*id)]);
            (0..=u8::MAX).min_by_key(|id| Reverse(rank(id))).map_or(KindId::VOID, KindId)
        };
        counts.iter().map(commonest).collect()
    }
}
