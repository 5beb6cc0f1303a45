//! One lamp's light, and its shadows.

use super::bake::{Field, MARGIN_CELLS, Matter, light};
use cub3d_protocol::level::{Form, Lamp, Level};
use cub3d_sim::Cell;

/// Light nears this and never passes it, so many lamps together show no flat top.
const BRIGHTEST: f32 = 2.0;
/// How much of the way to the brightest a lamp goes, right beside it.
const STRENGTH: f32 = 0.75;
/// From the middle of a wall's cell to the light on its face, in cells.
const STAND_OFF: f32 = 0.75;

pub fn shine(field: &mut Field, level: &Level, cell: Cell, lamp: Lamp) {
    let form = |cell| &level.kind_at(cell).form;
    let is_room =
        |cell: &Cell| Matter::of(form(*cell)) == Matter::Clear && *form(*cell) != Form::Void;
    let sides = if is_room(&cell) { &[cell][..] } else { &cell.neighbours()[..] };
    for side in sides.iter().filter(|side| is_room(side)) {
        let source = [(cell.x, side.x), (cell.y, side.y)].map(|(own, side)| {
            let cells = own as f32 + 0.5 + (side - own) as f32 * STAND_OFF + MARGIN_CELLS as f32;
            (cells * field.per_cell as f32).round() as isize
        });
        for way in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
            shine_on_quarter(field, source, way, lamp);
        }
    }
}

/// `source` is a corner between samples. Each sample gets its light by way of the two next
/// nearer ones, which costs no ray and gives shadows a soft edge.
fn shine_on_quarter(field: &mut Field, source: [isize; 2], way: [isize; 2], lamp: Lamp) {
    let (colour, radius) = (light(lamp.colour), lamp.radius * field.per_cell as f32);
    let out =
        |axis: usize, steps: usize| source[axis] + way[axis] * steps as isize + way[axis].min(0);
    // How much of the lamp each sample sees: of this row so far, and then of the row before.
    let mut seen = vec![1.0; radius.ceil() as usize];
    for row in 0..seen.len() {
        for column in 0..seen.len() {
            let (x, y) = (column as f32 + 0.5, row as f32 + 0.5);
            let nearness = 1.0 - (x * x + y * y) / (radius * radius);
            let index = field.index(out(0, column), out(1, row));
            let Some(index) = index.filter(|_| nearness > 0.0) else { break };
            seen[column] = match (field.matter[index], column, row) {
                (Matter::Clear, 0, _) => seen[0],
                (Matter::Clear, _, 0) => seen[column - 1],
                (Matter::Clear, ..) => (seen[column - 1] * x + seen[column] * y) / (x + y),
                _ => 0.0,
            };
            let share = STRENGTH * seen[column] * nearness.powi(3);
            for (part, colour) in field.light[index].iter_mut().zip(colour) {
                *part += (BRIGHTEST - *part) * colour * share;
            }
        }
    }
}
