//! Cuts a beam into upright bars, each at one depth, which walls then hide as they hide sprites.

use crate::blit::FloatRect;
use crate::{Beam, Projection};

/// What is nearer than this would be too wide to tell for a line.
const NEAREST: f64 = 0.3;
const MAX_BARS: f64 = 96.0;
/// In pixels.
const THINNEST: f64 = 1.3;

/// The place and the depth of each bar. They touch, and do not overlap.
pub fn bars(beam: &Beam, projection: &Projection) -> impl Iterator<Item = (FloatRect, f32)> {
    let ([from, to], width) = (in_view(beam, projection).unwrap_or_default(), beam.width);
    let is_level = (to[0] - from[0]).abs() >= (to[1] - from[1]).abs();
    let (along, across) = if is_level { (0, 1) } else { (1, 0) };
    let count = ((to[along] - from[along]).abs() / 2.0).ceil().min(MAX_BARS);
    (0..count as u32).map(move |bar| {
        let at = |share: f64, axis: usize| from[axis] + (to[axis] - from[axis]) * share / count;
        let [start, middle, end] = [0.0, 0.5, 1.0].map(|share| f64::from(bar) + share);
        let (scale, slant) = (at(middle, 2), (at(end, across) - at(start, across)).abs());
        let (thickness, length) =
            ((width * scale).max(THINNEST).max(slant), at(end, along) - at(start, along));
        let (first, side) =
            (at(middle, along) - length.abs() / 2.0, at(middle, across) - thickness / 2.0);
        let area = match is_level {
            true => FloatRect { left: first, top: side, width: length.abs(), height: thickness },
            false => FloatRect { left: side, top: first, width: thickness, height: length.abs() },
        };
        (area, (projection.focal / scale) as f32)
    })
}

/// The column, the row and the pixels to a wall at each end of the part that is in view. All three
/// change evenly along it.
fn in_view(beam: &Beam, projection: &Projection) -> Option<[[f64; 3]; 2]> {
    let mut ends = beam.ends.map(|[x, y, lift]| {
        let (depth, right) = projection.locate(x, y);
        [depth, right, lift]
    });
    let edge = projection.width as f64 / 2.0 / projection.focal;
    // Each is the depth and the right of a plane's normal, and its offset.
    for (ahead, aside, offset) in [(1.0, 0.0, NEAREST), (edge, 1.0, 0.0), (edge, -1.0, 0.0)] {
        let [first, second] = ends.map(|[depth, right, _]| ahead * depth + aside * right - offset);
        let share = first / (first - second);
        let cut =
            std::array::from_fn(|axis| ends[0][axis] + (ends[1][axis] - ends[0][axis]) * share);
        match (first >= 0.0, second >= 0.0) {
            (true, true) => {}
            (true, false) => ends[1] = cut,
            (false, true) => ends[0] = cut,
            (false, false) => return None,
        }
    }
    Some(ends.map(|[depth, right, lift]| {
        let scale = projection.focal / depth;
        [projection.width as f64 / 2.0 + right * scale, projection.horizon() - lift * scale, scale]
    }))
}
