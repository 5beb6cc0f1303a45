//! Works out the light in a window of a level: each area's ambient, then the lamps, then a blur.

use super::{Gains, Lighting, UNIT_GAIN};
use crate::Flash;
use crate::layout::Layout;
use cub3d_protocol::level::{Form, Lamp, Level, Rgb};
use cub3d_protocol::limits::LAMP_CELLS;
use cub3d_sim::Cell;
use std::ops::Range;

pub const MARGIN_CELLS: usize = 1;
/// A larger map gets fewer samples in each cell, down to one.
const MAX_SAMPLES: usize = 1 << 21;
const BLURS: usize = 2;
/// The share of a room's light that goes into its walls, which shades their feet and their corners.
const WALL_SHARE: f32 = 0.5;

/// Red, green and blue. At 1 a picture shows as it is.
type Light = [f32; 3];

#[derive(Clone, Copy, PartialEq)]
pub enum Occluder {
    Clear,
    Door,
    Wall,
}

/// What stands in the light's way.
#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    pub layout: Layout<'a>,
    /// Cells that let it pass whatever they hold, sorted.
    pub clear: &'a [Cell],
}

impl Obstacles<'_> {
    pub fn at(&self, cell: Cell) -> Occluder {
        let occluder = match &self.layout.kind_at(cell).form {
            Form::Wall(wall) | Form::Elevator(wall)
                if !wall.transparency.always && !wall.is_low() =>
            {
                Occluder::Wall
            }
            Form::Door(door) if !door.transparency.always => Occluder::Door,
            _ => return Occluder::Clear,
        };
        if self.clear.binary_search(&cell).is_ok() { Occluder::Clear } else { occluder }
    }
}

/// A rectangle of cells, from its north-west one to its south-east one.
#[derive(Clone, Copy)]
struct Window {
    first: Cell,
    last: Cell,
}

impl Window {
    /// Up to `cells` further out on each side, as far as the level has samples.
    fn grown(self, cells: i32, level: &Level) -> Window {
        let within = |Cell { x, y }: Cell| {
            let margin = MARGIN_CELLS as i32;
            let along = |at: i32, side: u16| at.clamp(-margin, i32::from(side) - 1 + margin);
            Cell::new(along(x, level.width), along(y, level.height))
        };
        let (first, last) = (self.first.offset(-cells, -cells), self.last.offset(cells, cells));
        Window { first: within(first), last: within(last) }
    }

    fn around(cell: Cell, cells: i32, level: &Level) -> Window {
        Window { first: cell, last: cell }.grown(cells, level)
    }

    fn joined(self, other: Window) -> Window {
        Window {
            first: Cell::new(self.first.x.min(other.first.x), self.first.y.min(other.first.y)),
            last: Cell::new(self.last.x.max(other.last.x), self.last.y.max(other.last.y)),
        }
    }

    fn size(self) -> [usize; 2] {
        [self.last.x - self.first.x, self.last.y - self.first.y].map(|it| it as usize + 1)
    }

    fn area(self) -> usize {
        self.size().iter().product()
    }

    /// The column and the row of its first sample, among the level's.
    fn origin(self, per_cell: usize) -> [usize; 2] {
        [self.first.x, self.first.y].map(|it| (it + MARGIN_CELLS as i32) as usize * per_cell)
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        let Window { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }

    fn lamps(self, layout: Layout) -> impl Iterator<Item = (Cell, Lamp)> {
        self.cells().filter_map(move |cell| Some((cell, layout.kind_at(cell).lamp?)))
    }
}

/// The samples of a window, while they are worked on.
struct LightGrid {
    per_cell: usize,
    origin: [usize; 2],
    size: [usize; 2],
    light: Vec<Light>,
    occluders: Vec<Occluder>,
}

fn light(Rgb(red, green, blue): Rgb) -> Light {
    [red, green, blue].map(|part| f32::from(part) / 255.0)
}

fn sample(light: &Light) -> u64 {
    Gains::new(light.map(|part| (part * UNIT_GAIN as f32 + 0.5) as u8)).0
}

pub fn bake(obstacles: Obstacles) -> Lighting {
    let whole = Window::around(Cell::new(0, 0), u16::MAX.into(), obstacles.layout.level);
    let fits = |per_cell: &usize| whole.area() * per_cell.pow(2) <= MAX_SAMPLES;
    let per_cell = [4, 2].into_iter().find(fits).unwrap_or(1);
    let grid = LightGrid::baked(whole, per_cell, obstacles);
    Lighting {
        samples: grid.light.iter().map(sample).collect(),
        size: grid.size,
        per_cell: per_cell as f64,
        fog: None,
        wavering: whole.lamps(obstacles.layout).filter(|(_, it)| it.waver.is_some()).collect(),
    }
}

impl Lighting {
    /// Gives the samples that baking all of the level again would, now that `cells` have changed.
    pub fn rebake_around(&mut self, cells: &[Cell], obstacles: Obstacles) {
        let (layout @ Layout { level, .. }, per_cell) = (obstacles.layout, self.per_cell as usize);
        if !level.atmosphere.is_lit() {
            return;
        }
        let radii = level.kinds.iter().filter_map(|kind| Some(kind.lamp?.radius));
        let reach = self.reach(radii.fold(0.0, f32::max));
        let mut windows: Vec<Window> = Vec::new();
        for new in cells.iter().map(|cell| Window::around(*cell, reach, level)) {
            let work = |window: Window| window.grown(reach, level).area();
            let saves_work = |old: &&mut Window| work(old.joined(new)) <= work(**old) + work(new);
            match windows.iter_mut().find(saves_work) {
                Some(old) => *old = old.joined(new),
                None => windows.push(new),
            }
        }
        for window in windows {
            let grid = LightGrid::baked(window.grown(reach, level), per_cell, obstacles);
            let ([left, top], [width, height]) = (window.origin(per_cell), window.size());
            for y in top..top + height * per_cell {
                let new =
                    &grid.light[(y - grid.origin[1]) * grid.size[0] + left - grid.origin[0]..];
                let old = &mut self.samples[y * self.size[0] + left..][..width * per_cell];
                old.iter_mut().zip(new).for_each(|(old, new)| *old = sample(new));
            }
        }
        self.wavering.retain(|(cell, _)| !cells.contains(cell));
        for &cell in cells {
            let lamp = layout.kind_at(cell).lamp.filter(|lamp| lamp.waver.is_some());
            self.wavering.extend(lamp.map(|lamp| (cell, lamp)));
        }
    }

    /// How many cells from its own a lamp of this radius can alter a sample.
    fn reach(&self, radius: f32) -> i32 {
        let softened = (BLURS as f32 + (self.per_cell as f32 / 2.0).ceil()) / self.per_cell as f32;
        (radius + STAND_OFF + softened).ceil() as i32
    }
}

/// What one light adds to the samples round it, as a multiple of what each lacks of the brightest.
#[derive(Default)]
pub struct Patch {
    /// The samples that it reaches in each row.
    pub rows: Vec<Range<usize>>,
    /// For each of those in turn, laid out as its `Gains` are, with `WEIGHT_BITS` of fraction.
    pub weights: Vec<[u16; 4]>,
}

pub const WEIGHT_BITS: u32 = 11;

impl Patch {
    pub fn of_lamp(lighting: &Lighting, obstacles: Obstacles, cell: Cell, lamp: Lamp) -> Patch {
        let window = Window::around(cell, lighting.reach(lamp.radius), obstacles.layout.level);
        let mut grid = LightGrid::new(window, lighting.per_cell as usize, obstacles, |_| [0.0; 3]);
        shine(&mut grid, obstacles, cell, lamp);
        grid.soften();
        // The lamp was baked at its brightest, so a sample lacks 1 - share of what it would without.
        Patch::of(&grid, lighting, |share| share / (1.0 - share))
    }

    /// It is made anew for each frame, so it goes without the blur.
    pub fn of_flash(lighting: &Lighting, obstacles: Obstacles, flash: &Flash) -> Patch {
        let radius = flash.radius.min(*LAMP_CELLS.end());
        let cell = Cell::new((flash.x as i16).into(), (flash.y as i16).into());
        let window = Window::around(cell, radius.ceil() as i32, obstacles.layout.level);
        let mut grid = LightGrid::new(window, lighting.per_cell as usize, obstacles, |_| [0.0; 3]);
        let place = [flash.x, flash.y].map(|cells| (cells as f32).clamp(-1e6, 1e6));
        let source = place.map(|cells| (cells + MARGIN_CELLS as f32) * grid.per_cell as f32);
        grid.shine_from(source, Lamp { colour: flash.colour, radius, waver: None });
        grid.dilate();
        Patch::of(&grid, lighting, |share| share)
    }

    /// `weight` is given the share of the way to the brightest that the light takes a sample.
    fn of(grid: &LightGrid, lighting: &Lighting, weight: impl Fn(f32) -> f32) -> Patch {
        // The four faces of a wall's lamp can add up, and a share of 1 could not be taken out again.
        let weight = |part: f32| weight((part / BRIGHTEST).min(0.95)) * (1 << WEIGHT_BITS) as f32;
        let (mut patch, [left, top]) = (Patch::default(), grid.origin);
        for (y, row) in (top..).zip(grid.light.chunks(grid.size[0])) {
            let is_lit = |light: &Light| *light != [0.0; 3];
            let Some(last) = row.iter().rposition(is_lit) else { continue };
            let (first, start) = (row.iter().position(is_lit).unwrap_or(0), y * lighting.size[0]);
            patch.rows.push(start + left + first..start + left + last + 1);
            patch.weights.extend(row[first..=last].iter().map(|light| {
                let [red, green, blue] = light.map(|part| weight(part) as u16);
                [blue, red, green, 0]
            }));
        }
        patch
    }
}

impl LightGrid {
    fn new(
        window: Window,
        per_cell: usize,
        obstacles: Obstacles,
        ambient: impl Fn(Cell) -> Light,
    ) -> LightGrid {
        let (origin, size) = (window.origin(per_cell), window.size().map(|side| side * per_cell));
        let count = size[0] * size[1];
        let (mut light, mut occluders) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for cell in window.cells() {
            light.resize(light.len() + per_cell, ambient(cell));
            occluders.resize(light.len(), obstacles.at(cell));
            if cell.x == window.last.x {
                let row = light.len() - size[0]..light.len();
                for _ in 1..per_cell {
                    light.extend_from_within(row.clone());
                    occluders.extend_from_within(row.clone());
                }
            }
        }
        LightGrid { per_cell, origin, size, light, occluders }
    }

    fn baked(window: Window, per_cell: usize, obstacles: Obstacles) -> LightGrid {
        let ambient = |cell| light(obstacles.layout.level.area_at(cell).ambient);
        let mut grid = LightGrid::new(window, per_cell, obstacles, ambient);
        for (cell, lamp) in window.lamps(obstacles.layout) {
            shine(&mut grid, obstacles, cell, lamp);
        }
        grid.soften();
        grid
    }

    fn soften(&mut self) {
        (0..BLURS).for_each(|_| self.blur());
        (0..self.per_cell.div_ceil(2)).for_each(|_| self.dilate());
    }

    /// `source` is a place among the level's samples.
    fn shine_from(&mut self, source: [f32; 2], lamp: Lamp) {
        let corner = [0, 1].map(|axis| source[axis].round() as isize - self.origin[axis] as isize);
        let aside = source.map(|it| it - it.round());
        for way in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
            shine_on_quarter(self, corner, aside, way, lamp);
        }
    }

    fn index(&self, x: isize, y: isize) -> Option<usize> {
        let (x, y) = (x as usize, y as usize);
        (x < self.size[0] && y < self.size[1]).then(|| y * self.size[0] + x)
    }

    /// Softens shadows, and the border between two areas of one room.
    fn blur(&mut self) {
        let blurred = |index| match self.occluders[index] {
            Occluder::Clear => self.mean_of_clear_around(index),
            _ => None,
        };
        let samples = 0..self.light.len();
        self.light = samples.map(|index| blurred(index).unwrap_or(self.light[index])).collect();
    }

    /// Lets light one sample further into walls and doors. A doorway is then lit from both
    /// sides, and no room's light is mixed with what lies behind its walls.
    fn dilate(&mut self) {
        let solid = (0..self.light.len()).filter(|index| self.occluders[*index] != Occluder::Clear);
        let reached = solid.filter_map(|index| Some((index, self.mean_of_clear_around(index)?)));
        for (index, mean) in reached.collect::<Vec<_>>() {
            let share = if self.occluders[index] == Occluder::Wall { WALL_SHARE } else { 1.0 };
            (self.light[index], self.occluders[index]) =
                (mean.map(|it| it * share), Occluder::Clear);
        }
    }

    fn mean_of_clear_around(&self, index: usize) -> Option<Light> {
        let [width, height] = self.size;
        let (x, y) = (index % width, index / width);
        let (mut sum, mut count) = ([0.0; 3], 0.0);
        for y in y.saturating_sub(1)..height.min(y + 2) {
            let near = y * width + x.saturating_sub(1)..y * width + width.min(x + 2);
            for (light, occluder) in self.light[near.clone()].iter().zip(&self.occluders[near]) {
                if *occluder == Occluder::Clear {
                    sum = [sum[0] + light[0], sum[1] + light[1], sum[2] + light[2]];
                    count += 1.0;
                }
            }
        }
        (count > 0.0).then(|| sum.map(|part| part / count))
    }
}

/// Light nears this and never passes it, so many lamps together show no flat top.
const BRIGHTEST: f32 = 2.0;
/// How much of the way to the brightest a lamp goes, right beside it.
const STRENGTH: f32 = 0.75;
/// The distance from the middle of a wall's cell to the light on its face, in cells.
const STAND_OFF: f32 = 0.75;

/// Adds one lamp's light, with its shadows.
fn shine(grid: &mut LightGrid, obstacles: Obstacles, cell: Cell, lamp: Lamp) {
    let is_room = |cell: &Cell| {
        obstacles.at(*cell) == Occluder::Clear && obstacles.layout.kind_at(*cell).form != Form::Void
    };
    let sides = if is_room(&cell) { &[cell][..] } else { &cell.neighbours()[..] };
    for side in sides.iter().filter(|side| is_room(side)) {
        let source = [(cell.x, side.x), (cell.y, side.y)].map(|(own, side)| {
            let cells = own as f32 + 0.5 + (side - own) as f32 * STAND_OFF + MARGIN_CELLS as f32;
            (cells * grid.per_cell as f32).round()
        });
        grid.shine_from(source, lamp);
    }
}

/// The lamp is a little `aside` of `source`, a corner between samples. Each sample gets its light by
/// way of the two next nearer ones, which costs no ray and gives shadows a soft edge.
fn shine_on_quarter(
    grid: &mut LightGrid,
    source: [isize; 2],
    aside: [f32; 2],
    way: [isize; 2],
    lamp: Lamp,
) {
    let (colour, radius) = (light(lamp.colour), lamp.radius * grid.per_cell as f32);
    let out =
        |axis: usize, steps: usize| source[axis] + way[axis] * steps as isize + way[axis].min(0);
    // How much of the lamp each sample sees: of this row so far, and then of the row before.
    let mut seen = vec![1.0; radius.ceil() as usize];
    for row in 0..seen.len() {
        for column in 0..seen.len() {
            let (x, y) = (column as f32 + 0.5, row as f32 + 0.5);
            let (across, down) = (x - aside[0] * way[0] as f32, y - aside[1] * way[1] as f32);
            let nearness = 1.0 - (across * across + down * down) / (radius * radius);
            let index = grid.index(out(0, column), out(1, row));
            let Some(index) = index.filter(|_| nearness > 0.0) else { break };
            seen[column] = match (grid.occluders[index], column, row) {
                (Occluder::Clear, 0, _) => seen[0],
                (Occluder::Clear, _, 0) => seen[column - 1],
                (Occluder::Clear, ..) => (seen[column - 1] * x + seen[column] * y) / (x + y),
                _ => 0.0,
            };
            let share = STRENGTH * seen[column] * nearness.powi(3);
            for (part, colour) in grid.light[index].iter_mut().zip(colour) {
                *part += (BRIGHTEST - *part) * colour * share;
            }
        }
    }
}
