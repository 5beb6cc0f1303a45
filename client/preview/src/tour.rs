//! The fixed walk through a map that benchmarks draw.

use crate::{Preview, explore};
use cub3d_cub::Map;
use cub3d_protocol::level::Form;
use cub3d_sim::Cell;
use std::f64::consts::TAU;

/// The game's clock between two frames.
const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// The player walks at this many cells a second, and fires once in each second.
const WALKING_SPEED: f64 = 4.0;
/// The walker looks this far to each side, this many times in a tour.
const GLANCE_DEGREES: f64 = 70.0;
const GLANCES: f64 = 7.0;
/// A door is fully open within one cell of a walker, and shut beyond this many.
const DOOR_RANGE: f64 = 2.5;

/// A walk from the first spawn to the furthest cell and back, looking about, with doors opening on
/// the way.
pub struct Tour {
    /// A closed loop, each cell beside the one before.
    cells: Vec<Cell>,
    doors: Vec<Cell>,
}

impl Tour {
    pub fn of(map: &Map) -> Tour {
        let (cells, flood) = explore(map);
        let back: Vec<Cell> = flood.path_back(cells[cells.len() - 1]).chain([cells[0]]).collect();
        let is_door = |cell: &Cell| matches!(map.level.kind_at(*cell).form, Form::Door(_));
        let doors = back.iter().copied().filter(is_door).collect();
        Tour { cells: back.iter().rev().chain(&back).copied().collect(), doors }
    }

    /// Draws one of the frames that the tour is cut into.
    pub fn draw(&self, preview: &mut Preview, frame: u32, frames: u32) {
        let seconds = f64::from(frame) * FRAME_SECONDS;
        preview.scene.seconds = seconds;
        self.pose(preview, f64::from(frame) / f64::from(frames));
        preview.draw(|hud| (hud.speed, hud.since_use) = (WALKING_SPEED, Some(seconds.fract())));
    }

    /// Puts the first seat `share` of the way round. Further seats are spread evenly ahead.
    fn pose(&self, preview: &mut Preview, share: f64) {
        let seats = preview.seat_count();
        for seat in 0..seats {
            let share = share + seat as f64 / seats as f64;
            let walked = share * self.cells.len() as f64;
            let ([x, y], ahead) = (self.point(walked), self.point(walked + 1.5));
            let heading = (ahead[1] - y).atan2(ahead[0] - x).to_degrees();
            preview.place(seat, [x, y, heading + GLANCE_DEGREES * (share * GLANCES * TAU).sin()]);
        }
        let walkers = &preview.scene.figures[..seats];
        preview.scene.doors.clear();
        for &door in &self.doors {
            let [x, y] = centre(door);
            let distances = walkers.iter().map(|walker| (walker.x - x).hypot(walker.y - y));
            let openness = (DOOR_RANGE - distances.fold(f64::MAX, f64::min)) / (DOOR_RANGE - 1.0);
            if openness > 0.0 {
                preview.scene.doors.push((door, openness.min(1.0)));
            }
        }
    }

    fn point(&self, walked: f64) -> [f64; 2] {
        let cell = |step: usize| centre(self.cells[(walked as usize + step) % self.cells.len()]);
        [0, 1].map(|axis| cell(0)[axis] + (cell(1)[axis] - cell(0)[axis]) * walked.fract())
    }
}

fn centre(cell: Cell) -> [f64; 2] {
    [cell.centre().x.cells(), cell.centre().y.cells()]
}
