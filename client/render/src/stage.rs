//! A level as a scene has changed it: its cells, its relief and its light.
//!
//! A renderer shares all three with the level's `Art` until something changes, and from then on
//! keeps a copy in step, at a cost that depends on the changes and not on the map.

use crate::layout::Layout;
use crate::light::{Lighting, Obstacles, Overlay};
use crate::relief::{Height, Plot, Relief};
use crate::scene::Projection;
use crate::{Change, Scene};
use cub3d_protocol::level::{KindId, Level};
use cub3d_sim::Cell;
use std::sync::Arc;

/// A level as it starts.
#[derive(Default)]
pub struct Setting {
    relief: Option<Arc<Relief>>,
    lighting: Option<Arc<Lighting>>,
}

impl Setting {
    pub fn of(level: &Level) -> Setting {
        let (relief, lighting) = (Relief::of(level), Lighting::of(level));
        Setting { relief: relief.map(Arc::new), lighting: lighting.map(Arc::new) }
    }
}

/// A wall on its way from one cell to the next.
pub struct Slider {
    /// The place of its north-west corner, in cells.
    pub corner: [f64; 2],
    pub kind: KindId,
    pub top: Height,
}

/// What a cell holds in place of what the level gave it.
#[derive(Clone, Copy, PartialEq)]
struct Alteration {
    cell: Cell,
    kind: KindId,
    /// Its wall's top, and how far that has sunk.
    heights: [Height; 2],
}

#[derive(Default)]
pub struct Stage {
    start: Arc<Setting>,
    changes: Vec<(Cell, Change)>,
    /// One for each cell that differs, sorted by cell.
    alterations: Vec<Alteration>,
    /// Empty until a cell differs.
    cells: Vec<KindId>,
    /// The cells whose walls have sunk below the eye, sorted.
    lowered: Vec<Cell>,
    is_moving: bool,
    pub sliders: Vec<Slider>,
    relief: Option<Arc<Relief>>,
    lighting: Option<Arc<Lighting>>,
    overlay: Overlay,
}

impl Stage {
    pub fn follow(
        &mut self,
        level: &Level,
        start: &Arc<Setting>,
        scene: &Scene,
        view: &Projection,
    ) {
        if !Arc::ptr_eq(&self.start, start) {
            let (relief, lighting) = (start.relief.clone(), start.lighting.clone());
            *self = Stage { start: start.clone(), relief, lighting, ..Stage::default() };
        }
        if let Some(lighting) = &mut self.lighting {
            self.overlay.lift(lighting);
        }
        if self.changes != scene.changes {
            self.changes.clone_from(&scene.changes);
            self.rearrange(level);
        }
        if let Some(lighting) = &mut self.lighting {
            let obstacles = Obstacles { layout: layout(level, &self.cells), clear: &self.lowered };
            self.overlay.lay(lighting, obstacles, scene, view);
        }
    }

    pub fn layout<'a>(&'a self, level: &'a Level) -> Layout<'a> {
        layout(level, &self.cells)
    }

    /// None while everything is one storey high and in its cell.
    pub fn relief(&self) -> Option<&Relief> {
        self.relief.as_deref().filter(|relief| !relief.is_flat || self.is_moving)
    }

    pub fn lighting(&self) -> Option<&Lighting> {
        self.lighting.as_deref()
    }

    fn rearrange(&mut self, level: &Level) {
        if self.cells.is_empty() {
            self.cells.clone_from(&level.cells);
        }
        let wanted = self.wanted_alterations(level);
        let cells = self.alterations.iter().chain(&wanted).map(|it| it.cell);
        let mut cells: Vec<Cell> = cells.collect();
        cells.sort_unstable();
        cells.dedup();
        let shining = |stage: &Stage, cell: Cell| {
            let obstacles = Obstacles { layout: stage.layout(level), clear: &stage.lowered };
            (obstacles.layout.kind_at(cell).lamp, obstacles.at(cell))
        };
        let before: Vec<_> = cells.iter().map(|cell| shining(self, *cell)).collect();

        for Alteration { cell, .. } in std::mem::take(&mut self.alterations) {
            let heights = [self.top_at_start(level, cell), Height::FLOOR];
            self.put(level, Alteration { cell, kind: level.kind_id_at(cell), heights });
        }
        wanted.iter().for_each(|it| self.put(level, *it));
        let is_lowered = |it: &&Alteration| it.heights[0] < Height::EYE && it.heights[1].0 > 0;
        self.lowered = wanted.iter().filter(is_lowered).map(|it| it.cell).collect();
        self.alterations = wanted;

        let relit = cells.iter().zip(before).filter(|(cell, was)| shining(self, **cell) != *was);
        let relit: Vec<Cell> = relit.map(|(cell, _)| *cell).collect();
        if let Some(lighting) = self.lighting.as_mut().filter(|_| !relit.is_empty()) {
            let obstacles = Obstacles { layout: layout(level, &self.cells), clear: &self.lowered };
            Arc::make_mut(lighting).rebake_around(&relit, obstacles);
            self.overlay = Overlay::default();
        }
    }

    /// Also finds the walls that are on the move.
    fn wanted_alterations(&mut self, level: &Level) -> Vec<Alteration> {
        let (mut vacated, mut wanted, mut is_sinking) = (Vec::new(), Vec::new(), false);
        self.sliders.clear();
        for &(cell, change) in &self.changes {
            let (kind, top) = (level.kind_id_at(cell), self.top_at_start(level, cell));
            let standing = Alteration { cell, kind, heights: [top, Height::FLOOR] };
            let floor = Alteration { cell, kind: KindId::FLOOR, heights: [Height::FLOOR; 2] };
            match change {
                Change::Switched => {
                    let switched = level.kind(kind).switched;
                    wanted.extend(switched.map(|kind| Alteration { kind, ..standing }));
                }
                _ if level.kind(kind).wall().is_none() => {}
                Change::Sunk(1.0..) => vacated.push(floor),
                Change::Sunk(share) => {
                    let sunk = (f64::from(top.0) * share) as u16;
                    let heights = [top.0 - sunk, sunk].map(Height);
                    wanted.push(Alteration { heights, ..standing });
                    is_sinking = true;
                }
                Change::Slid { east, south } => {
                    vacated.push(floor);
                    if east.fract() == 0.0 && south.fract() == 0.0 {
                        let cell = cell.offset((east as i16).into(), (south as i16).into());
                        wanted.push(Alteration { cell, ..standing });
                    } else {
                        let corner = [f64::from(cell.x) + east, f64::from(cell.y) + south];
                        self.sliders.push(Slider { corner, kind, top });
                    }
                }
            }
        }
        self.is_moving = is_sinking || !self.sliders.is_empty();
        // A wall may come to rest where another has left, and then it is the one that counts.
        wanted.append(&mut vacated);
        wanted.retain(|it| level.index(it.cell).is_some());
        wanted.sort_unstable_by_key(|it| (it.cell, it.kind == KindId::FLOOR));
        wanted.dedup_by_key(|it| it.cell);
        wanted
    }

    fn top_at_start(&self, level: &Level, cell: Cell) -> Height {
        let plot = self.start.relief.as_ref().zip(level.index(cell));
        plot.map_or(Plot::VOID.top, |(relief, index)| relief.plots[index].top)
    }

    fn put(&mut self, level: &Level, Alteration { cell, kind, heights }: Alteration) {
        let Some(index) = level.index(cell) else { return };
        self.cells[index] = kind;
        let differs = |plot: &Plot| [plot.top, plot.sunk] != heights;
        if let Some(relief) = self.relief.as_mut().filter(|it| differs(&it.plots[index])) {
            let plot = &mut Arc::make_mut(relief).plots[index];
            [plot.top, plot.sunk] = heights;
        }
    }
}

fn layout<'a>(level: &'a Level, cells: &'a [KindId]) -> Layout<'a> {
    if cells.is_empty() { Layout::of(level) } else { Layout { level, cells } }
}
