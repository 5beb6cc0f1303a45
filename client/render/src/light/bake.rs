//! Works out a level's light: each area's ambient, then the lamps, then a blur.

use super::{Gains, Lighting, UNIT_GAIN};
use cub3d_protocol::level::{Form, Lamp, Level, Rgb};
use cub3d_sim::Cell;

pub const MARGIN_CELLS: usize = 1;
/// A larger map gets fewer samples in each cell, down to one.
const MAX_SAMPLES: usize = 1 << 21;
const BLURS: usize = 2;
/// The share of a room's light that goes into its walls, which shades their feet and their corners.
const WALL_SHARE: f32 = 0.5;

/// Red, green and blue. At 1 a picture shows as it is.
type Light = [f32; 3];

#[derive(Clone, Copy, PartialEq)]
enum Occluder {
    Clear,
    Door,
    Wall,
}

impl Occluder {
    fn of(form: &Form) -> Occluder {
        match form {
            Form::Wall(wall) | Form::Elevator(wall) if !wall.transparency.always => Occluder::Wall,
            Form::Door(door) if !door.transparency.always => Occluder::Door,
            _ => Occluder::Clear,
        }
    }
}

/// The samples, while they are worked on.
struct LightGrid {
    per_cell: usize,
    size: [usize; 2],
    light: Vec<Light>,
    occluders: Vec<Occluder>,
}

fn light(Rgb(red, green, blue): Rgb) -> Light {
    [red, green, blue].map(|part| f32::from(part) / 255.0)
}

pub fn bake(level: &Level) -> Lighting {
    let mut grid = LightGrid::ambient(level);
    for (index, id) in (0..).zip(&level.cells) {
        if let Some(lamp) = level.kind(*id).lamp {
            let width = i32::from(level.width);
            shine(&mut grid, level, Cell::new(index % width, index / width), lamp);
        }
    }
    (0..BLURS).for_each(|_| grid.blur());
    (0..grid.per_cell.div_ceil(2)).for_each(|_| grid.dilate());
    let gains = |light: &Light| Gains::new(light.map(|part| (part * UNIT_GAIN as f32 + 0.5) as u8));
    let samples = grid.light.iter().map(gains).collect();
    Lighting { samples, size: grid.size, per_cell: grid.per_cell as f64, fog: None }
}

impl LightGrid {
    fn ambient(level: &Level) -> LightGrid {
        let cells = [level.width, level.height].map(|side| usize::from(side) + 2 * MARGIN_CELLS);
        let fits = |per_cell: &usize| cells[0] * cells[1] * per_cell.pow(2) <= MAX_SAMPLES;
        let per_cell = [4, 2].into_iter().find(fits).unwrap_or(1);
        let size = cells.map(|side| side * per_cell);
        let along = |sample: usize| (sample / per_cell) as i32 - MARGIN_CELLS as i32;
        let row = |y| (0..size[0]).map(move |x| Cell::new(along(x), along(y)));
        let sample =
            |cell| (light(level.area_at(cell).ambient), Occluder::of(&level.kind_at(cell).form));
        let (light, occluders) = (0..size[1]).flat_map(row).map(sample).unzip();
        LightGrid { per_cell, size, light, occluders }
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
        let (x, y) = ((index % self.size[0]) as isize, (index / self.size[0]) as isize);
        let (mut sum, mut count) = ([0.0; 3], 0.0);
        for (x, y) in (y - 1..y + 2).flat_map(|y| (x - 1..x + 2).map(move |x| (x, y))) {
            if let Some(near) = self.index(x, y).filter(|it| self.occluders[*it] == Occluder::Clear)
            {
                sum = [0, 1, 2].map(|part| sum[part] + self.light[near][part]);
                count += 1.0;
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
fn shine(grid: &mut LightGrid, level: &Level, cell: Cell, lamp: Lamp) {
    let form = |cell| &level.kind_at(cell).form;
    let is_room =
        |cell: &Cell| Occluder::of(form(*cell)) == Occluder::Clear && *form(*cell) != Form::Void;
    let sides = if is_room(&cell) { &[cell][..] } else { &cell.neighbours()[..] };
    for side in sides.iter().filter(|side| is_room(side)) {
        let source = [(cell.x, side.x), (cell.y, side.y)].map(|(own, side)| {
            let cells = own as f32 + 0.5 + (side - own) as f32 * STAND_OFF + MARGIN_CELLS as f32;
            (cells * grid.per_cell as f32).round() as isize
        });
        for way in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
            shine_on_quarter(grid, source, way, lamp);
        }
    }
}

/// `source` is a corner between samples. Each sample gets its light by way of the two next
/// nearer ones, which costs no ray and gives shadows a soft edge.
fn shine_on_quarter(grid: &mut LightGrid, source: [isize; 2], way: [isize; 2], lamp: Lamp) {
    let (colour, radius) = (light(lamp.colour), lamp.radius * grid.per_cell as f32);
    let out =
        |axis: usize, steps: usize| source[axis] + way[axis] * steps as isize + way[axis].min(0);
    // How much of the lamp each sample sees: of this row so far, and then of the row before.
    let mut seen = vec![1.0; radius.ceil() as usize];
    for row in 0..seen.len() {
        for column in 0..seen.len() {
            let (x, y) = (column as f32 + 0.5, row as f32 + 0.5);
            let nearness = 1.0 - (x * x + y * y) / (radius * radius);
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
