//! Lights a relief: a warm key with shadows, a cool fill, dark corners, and the glow of lamps.

use super::paint::Finish;
use super::trace::{Relief, SAMPLES, Spot};
use super::{Picture, Pixel, Vec3, ramp, sin, v};

pub(super) const KEY: Vec3 = Vec3 { x: -0.46, y: 0.68, z: 0.57 };
/// How much of a pixel one sample is.
const SHARE: f64 = 1.0 / (SAMPLES * SAMPLES) as f64;
const FILL: Vec3 = Vec3 { x: 0.9, y: 0.3, z: -0.1 };

pub fn light(relief: &Relief) -> Picture {
    let (width, height) = (relief.columns / SAMPLES, relief.rows / SAMPLES);
    let fire = Picture::new(width, height, |x, y| {
        let surface = relief.heights[(y * relief.columns + x) * SAMPLES];
        let in_front =
            relief.flames.iter().filter(|flame| flame.centre.z + flame.radius * 0.3 > surface);
        in_front.fold(Pixel::CLEAR, |behind, flame| flame.pixel(x, y).over(behind))
    });
    let lamps = Picture::new(width, height, |x, y| {
        let lit = spots(relief, x, y).filter(|(.., spot)| spot.paint.finish == Finish::Lamp);
        let flame = fire.get(x, y);
        Pixel::opaque(
            lit.fold(flame.colour * flame.alpha, |sum, (.., spot)| sum + spot.colour * SHARE),
        )
    });
    let (halo, spill) = (lamps.blurred(1), lamps.blurred(6));
    Picture::new(width, height, |x, y| {
        let (mut sum, mut cover, mut team) = (Vec3::ZERO, 0.0, 0.0);
        for (column, row, spot) in spots(relief, x, y) {
            let (colour, opacity) = shade(relief, column, row, spot, spill.get(x, y).colour);
            sum += colour * opacity;
            cover += opacity;
            team += if spot.paint.finish == Finish::Team { 1.0 } else { 0.0 };
        }
        // A dark rim sets a sprite off from whatever is behind it.
        let rim = if spots(relief, x, y).count() < SAMPLES * SAMPLES { 0.5 } else { 1.0 };
        let colour = sum * (rim / f64::max(cover, 1e-9)) + halo.get(x, y).colour * 0.16;
        let pixel = fire.get(x, y).over(Pixel { colour, alpha: cover * SHARE });
        // The game recolours only pure magenta, so a pixel is the team's wholly or not at all.
        let is_team = team * 2.0 > cover && fire.get(x, y).alpha < 0.3;
        if is_team { Pixel { colour: v(colour.y, 0, colour.y), ..pixel } } else { pixel }
    })
}

/// Those of a pixel's samples that meet something, with their columns and rows.
fn spots(relief: &Relief, x: usize, y: usize) -> impl Iterator<Item = (usize, usize, &Spot)> {
    (0..SAMPLES * SAMPLES).filter_map(move |n| {
        let (column, row) = (x * SAMPLES + n % SAMPLES, y * SAMPLES + n / SAMPLES);
        Some((column, row, relief.spots[row * relief.columns + column].as_ref()?))
    })
}

/// A sample's colour and opacity.
fn shade(relief: &Relief, column: usize, row: usize, spot: &Spot, spill: Vec3) -> (Vec3, f64) {
    let Spot { colour, normal, paint } = *spot;
    let facing = normal.z.max(0.0);
    match paint.finish {
        Finish::Lamp => (colour * (0.3 + 0.62 * facing * facing), 1.0),
        Finish::Veil => (colour, 0.42),
        Finish::Glass => {
            let slant = (column + row) as f64;
            let glint = ramp(0.3, 0.9, sin(slant * 4.4) * sin(slant * 1.3));
            (colour * (0.6 + glint), 0.18 + 0.12 * glint)
        }
        _ => {
            let (open, sun) = exposure(relief, column, row, normal);
            let room = v(0.07, 0.06, 0.05).mix(v(0.34, 0.39, 0.48), 0.5 + 0.5 * normal.y);
            let key = v(1.4, 1.3, 1.14) * (normal.dot(KEY).max(0.0) * sun);
            let fill = v(0.3, 0.55, 0.85) * ramp(0.3, 1.0, normal.dot(FILL));
            // Dirt gathers where light does not reach.
            let dirt = v(0.2, 0.16, 0.13).mix(Vec3::all(1.0), open);
            let sheen = ramp(0.9, 1.02, normal.dot((KEY + (0, 0, 1)).unit()));
            let glint = (colour + Vec3::all(0.25)) * (sheen * sheen * paint.gloss * sun * 1.8);
            (colour * dirt * (room + key + fill + spill * 4.0) + glint * open + spill * 0.08, 1.0)
        }
    }
}

/// The shares of the room's light and of the key light that nearby parts let through.
fn exposure(relief: &Relief, column: usize, row: usize, normal: Vec3) -> (f64, f64) {
    let here = relief.heights[row * relief.columns + column];
    // The offset to the surface that is `right` and `up` pixels away.
    let toward = |right: f64, up: f64| {
        let step = |from: usize, by: f64, limit: usize| {
            ((from as f64 + 0.5 + by * SAMPLES as f64) as usize).min(limit - 1)
        };
        let index =
            step(row, -up, relief.rows) * relief.columns + step(column, right, relief.columns);
        v(right, up, relief.heights[index] - here)
    };
    let mut blocked = 0.0;
    for (x, y) in [(1.0, 0.5), (1.5, 2.0), (4.0, -1.0), (3.5, 5.0)] {
        for (right, up) in [(x, y), (-y, x), (-x, -y), (y, -x)] {
            let offset = toward(right, up);
            let distance = offset.length();
            blocked += (offset.dot(normal) / distance - 0.12).max(0.0) * ramp(40.0, 10.0, distance);
        }
    }
    let shadow = [1.5, 2.5, 4.0, 6.0, 8.5, 11.0].iter().fold(0.0, |darkest, &reach| {
        let above = toward(KEY.x * reach, KEY.y * reach).z - KEY.z * reach;
        f64::max(darkest, ramp(0.0, 1.0 + reach * 0.2, above) * ramp(26.0, 14.0, above))
    });
    ((1.0 - blocked * 0.19).max(0.0), 1.0 - 0.85 * shadow)
}
