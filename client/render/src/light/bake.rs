//! Works out a level's light: each area's ambient, then the lamps, then a blur.

use super::{Gains, Lighting, UNIT_GAIN, lamp};
use cub3d_protocol::level::{Form, Level, Rgb};
use cub3d_sim::Cell;

pub const MARGIN_CELLS: usize = 1;
/// A larger map gets fewer samples in each cell, down to one.
const MOST_SAMPLES: usize = 1 << 21;
const BLURS: usize = 2;
/// The share of a room's light that goes into its walls. It shades their feet and their corners.
const WALL_SHARE: f32 = 0.5;

/// Red, green and blue. At 1 a picture shows as it is.
pub type Light = [f32; 3];

#[derive(Clone, Copy, PartialEq)]
pub enum Matter {
    Clear,
    Door,
    Wall,
}

impl Matter {
    pub fn of(form: &Form) -> Matter {
        match form {
            Form::Wall(wall) | Form::Elevator(wall) if !wall.transparency.always => Matter::Wall,
            Form::Door(door) if !door.transparency.always => Matter::Door,
            _ => Matter::Clear,
        }
    }
}

/// The samples, while they are worked on.
pub struct Field {
    pub per_cell: usize,
    size: [usize; 2],
    pub light: Vec<Light>,
    pub matter: Vec<Matter>,
}

pub fn light(Rgb(red, green, blue): Rgb) -> Light {
    [red, green, blue].map(|part| f32::from(part) / 255.0)
}

pub fn bake(level: &Level) -> Lighting {
    let mut field = Field::ambient(level);
    for (index, id) in (0..).zip(&level.cells) {
        if let Some(lamp) = level.kind(*id).lamp {
            let width = i32::from(level.width);
            lamp::shine(&mut field, level, Cell::new(index % width, index / width), lamp);
        }
    }
    (0..BLURS).for_each(|_| field.blur());
    (0..field.per_cell.div_ceil(2)).for_each(|_| field.seep());
    let gains = |light: &Light| Gains::new(light.map(|part| (part * UNIT_GAIN as f32 + 0.5) as u8));
    let samples = field.light.iter().map(gains).collect();
    Lighting { samples, size: field.size, per_cell: field.per_cell as f64, fog: None }
}

impl Field {
    fn ambient(level: &Level) -> Field {
        let cells = [level.width, level.height].map(|side| usize::from(side) + 2 * MARGIN_CELLS);
        let fits = |per_cell: &usize| cells[0] * cells[1] * per_cell.pow(2) <= MOST_SAMPLES;
        let per_cell = [4, 2].into_iter().find(fits).unwrap_or(1);
        let size = cells.map(|side| side * per_cell);
        let along = |sample: usize| (sample / per_cell) as i32 - MARGIN_CELLS as i32;
        let row = |y| (0..size[0]).map(move |x| Cell::new(along(x), along(y)));
        let sample =
            |cell| (light(level.area_at(cell).ambient), Matter::of(&level.kind_at(cell).form));
        let (light, matter) = (0..size[1]).flat_map(row).map(sample).unzip();
        Field { per_cell, size, light, matter }
    }

    pub fn index(&self, x: isize, y: isize) -> Option<usize> {
        let (x, y) = (x as usize, y as usize);
        (x < self.size[0] && y < self.size[1]).then(|| y * self.size[0] + x)
    }

    /// Softens shadows, and the border between two areas of one room.
    fn blur(&mut self) {
        let blurred = |index| match self.matter[index] {
            Matter::Clear => self.mean_of_clear_around(index),
            _ => None,
        };
        let samples = 0..self.light.len();
        self.light = samples.map(|index| blurred(index).unwrap_or(self.light[index])).collect();
    }

    /// Lets light one sample further into walls and doors. A doorway is then lit from both
    /// sides, and no room's light is mixed with what lies behind its walls.
    fn seep(&mut self) {
        let solid = (0..self.light.len()).filter(|index| self.matter[*index] != Matter::Clear);
        let reached = solid.filter_map(|index| Some((index, self.mean_of_clear_around(index)?)));
        for (index, mean) in reached.collect::<Vec<_>>() {
            let share = if self.matter[index] == Matter::Wall { WALL_SHARE } else { 1.0 };
            (self.light[index], self.matter[index]) = (mean.map(|it| it * share), Matter::Clear);
        }
    }

    fn mean_of_clear_around(&self, index: usize) -> Option<Light> {
        let (x, y) = ((index % self.size[0]) as isize, (index / self.size[0]) as isize);
        let (mut sum, mut count) = ([0.0; 3], 0.0);
        for (x, y) in (y - 1..y + 2).flat_map(|y| (x - 1..x + 2).map(move |x| (x, y))) {
            if let Some(near) = self.index(x, y).filter(|it| self.matter[*it] == Matter::Clear) {
                sum = [0, 1, 2].map(|part| sum[part] + self.light[near][part]);
                count += 1.0;
            }
        }
        (count > 0.0).then(|| sum.map(|part| part / count))
    }
}
