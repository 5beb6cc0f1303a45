//! Light that differs from frame to frame: lamps that waver, and shots and blasts.
//!
//! It is laid over the baked samples before a view is drawn, and lifted off before the next, so the
//! pixel loops know nothing of it.

use super::Lighting;
use super::bake::{Obstacles, Patch, WEIGHT_BITS};
use crate::Scene;
use crate::scene::Projection;
use cub3d_protocol::level::{Lamp, Waver};
use cub3d_protocol::limits::{MAX_FLASHES, MAX_SEATS, MAX_WAVERING_LAMPS};
use cub3d_sim::Cell;
use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

/// Every flickering lamp keeps this beat, in seconds, and drops out at most once in each. So however
/// many are in view, they stay under the three flashes a second that are thought safe.
const FLICKER_BEAT: f64 = 0.4;
/// The share of its light that a lamp keeps at its dimmest.
const DIMMEST: f64 = 0.15;
/// A door that is open this far lets a flash through.
const AJAR: f64 = 0.5;
/// Enough for every view of a split screen, or each would drive out the others'.
const MAX_PATCHES: usize = (MAX_SEATS + 1) * MAX_WAVERING_LAMPS;

#[derive(Default)]
pub struct Overlay {
    /// The light of the wavering lamps that were lately in view, oldest first.
    patches: Vec<(Cell, Patch)>,
    /// The samples that have been changed, and in the same order what they were.
    changed: Vec<Range<usize>>,
    saved: Vec<u64>,
}

impl Overlay {
    pub fn lift(&mut self, lighting: &mut Arc<Lighting>) {
        if self.changed.is_empty() {
            return;
        }
        let samples = &mut Arc::make_mut(lighting).samples;
        while let Some(row) = self.changed.pop() {
            let kept = self.saved.len() - row.len();
            samples[row].copy_from_slice(&self.saved[kept..]);
            self.saved.truncate(kept);
        }
    }

    pub fn lay(
        &mut self,
        lighting: &mut Arc<Lighting>,
        obstacles: Obstacles,
        scene: &Scene,
        view: &Projection,
    ) {
        if !obstacles.layout.level.atmosphere.is_lit() {
            return;
        }
        let centre = |cell: Cell| [cell.x, cell.y].map(|it| f64::from(it) + 0.5);
        let lamps = lighting.wavering.iter().map(|(cell, lamp)| (centre(*cell), lamp.radius));
        for index in nearest_in_view(lamps, view, MAX_WAVERING_LAMPS) {
            let (cell, lamp) = lighting.wavering[index];
            let brightness = brightness(cell, lamp, scene.seconds);
            if brightness < 1.0 {
                let patch = self.take_patch(cell);
                let patch =
                    patch.unwrap_or_else(|| Patch::of_lamp(lighting, obstacles, cell, lamp));
                self.apply(lighting, &patch, 1.0 - brightness, u16::saturating_sub);
                self.patches.push((cell, patch));
            }
        }

        let flashes = scene.flashes.iter().map(|flash| ([flash.x, flash.y], flash.radius));
        let flashes = nearest_in_view(flashes, view, MAX_FLASHES);
        if !flashes.is_empty() {
            let ajar = scene.doors.iter().filter(|(_, openness)| *openness >= AJAR);
            let mut clear: Vec<Cell> = ajar.map(|(cell, _)| *cell).collect();
            clear.extend(obstacles.clear);
            clear.sort_unstable();
            let obstacles = Obstacles { clear: &clear, ..obstacles };
            for index in flashes {
                let patch = Patch::of_flash(lighting, obstacles, &scene.flashes[index]);
                self.apply(lighting, &patch, 1.0, |gain, more| (gain + more).min(255));
            }
        }
    }

    /// With none to take, it makes room for one.
    fn take_patch(&mut self, lamp: Cell) -> Option<Patch> {
        let found = self.patches.iter().position(|(cell, _)| *cell == lamp);
        if found.is_none() && self.patches.len() >= MAX_PATCHES {
            self.patches.remove(0);
        }
        Some(self.patches.remove(found?).1)
    }

    /// Has `change` add a `share` of a patch's light to each gain, or take it away.
    fn apply(
        &mut self,
        lighting: &mut Arc<Lighting>,
        patch: &Patch,
        share: f64,
        change: impl Fn(u16, u16) -> u16,
    ) {
        // All of it fits in 16 bits, which lets the compiler do eight gains at once.
        let times = |a: u16, b: u16| ((u32::from(a) * u32::from(b)) >> 16) as u16;
        let (samples, share) = (&mut Arc::make_mut(lighting).samples, (share * 65_536.0) as u16);
        let mut weights = patch.weights.as_flattened();
        for row in &patch.rows {
            self.saved.extend_from_slice(&samples[row.clone()]);
            let gains: &mut [u16] = bytemuck::cast_slice_mut(&mut samples[row.clone()]);
            for (gain, weight) in gains.iter_mut().zip(weights) {
                let quarters = times((256 - *gain) << (18 - WEIGHT_BITS), times(*weight, share));
                *gain = change(*gain, (quarters + 2) / 4);
            }
            weights = &weights[gains.len()..];
        }
        self.changed.extend_from_slice(&patch.rows);
    }
}

/// The places in `lights` of the nearest that could light something in view.
fn nearest_in_view(
    lights: impl Iterator<Item = ([f64; 2], f32)>,
    view: &Projection,
    most: usize,
) -> Vec<usize> {
    let widest = view.slope(view.width);
    let to_edge = widest.hypot(1.0);
    let in_view = lights.enumerate().filter_map(|(index, ([x, y], radius))| {
        // A wall's lamp shines from its faces.
        let ((depth, aside), reach) = (view.locate(x, y), f64::from(radius) + 1.0);
        let shows = depth > -reach && aside.abs() < depth * widest + reach * to_edge;
        // Positive floats sort as their bits do.
        shows.then(|| ((depth * depth + aside * aside).to_bits(), index))
    });
    let mut in_view: Vec<(u64, usize)> = in_view.collect();
    in_view.sort_unstable();
    in_view.into_iter().take(most).map(|(_, index)| index).collect()
}

/// From `DIMMEST` to 1. Lamps that pulse at one period pulse together.
fn brightness(cell: Cell, lamp: Lamp, seconds: f64) -> f64 {
    let dimness = match lamp.waver {
        None => 0.0,
        Some(Waver::Pulse(period)) => 0.5 - 0.5 * (seconds / f64::from(period) * TAU).cos(),
        Some(Waver::Flicker(period)) => {
            let beats = (f64::from(period) / FLICKER_BEAT).ceil() as u64;
            let (beat, within) =
                ((seconds / FLICKER_BEAT) as u64, (seconds / FLICKER_BEAT).fract());
            // In each round, one or two beats running, and in each of those for a while.
            let (round, own) = (luck(cell, beat / beats), luck(cell, !beat));
            let is_out = (beat % beats).wrapping_sub(round % beats) <= (round >> 16) % 2;
            let length = 0.25 + (own % 64) as f64 / 100.0;
            if is_out { (within.min(length - within) * 12.0).clamp(0.0, 1.0) } else { 0.0 }
        }
    };
    1.0 - dimness * (1.0 - DIMMEST)
}

/// The same for everyone who watches.
fn luck(cell: Cell, moment: u64) -> u64 {
    let stir =
        |bits: u64, more: u64| (bits.rotate_left(23) ^ more).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    [cell.x as u64, cell.y as u64, moment, 0].into_iter().fold(1, stir) >> 32
}
