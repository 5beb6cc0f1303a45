//! Lights a relief: a warm key with shadows, a cool fill, dark corners, and the glow of lamps.

use super::paint::Finish;
use super::trace::{Relief, SAMPLES, Spot};
use super::{Picture, Pixel, Vec3, ramp, v};

const KEY: Vec3 = Vec3 { x: -0.42, y: 0.64, z: 0.64 };
const FILL: Vec3 = Vec3 { x: 0.9, y: 0.3, z: -0.1 };

pub fn light(relief: &Relief) -> Picture {
    let (width, height) = (relief.columns / SAMPLES, relief.rows / SAMPLES);
    let spots_of = |x: usize, y: usize| {
        let cells = (0..SAMPLES * SAMPLES)
            .map(move |n| (x * SAMPLES + n % SAMPLES, y * SAMPLES + n / SAMPLES));
        cells.filter_map(|(column, row)| {
            Some((column, row, relief.spots[row * relief.columns + column].as_ref()?))
        })
    };
    let share = 1.0 / (SAMPLES * SAMPLES) as f64;
    let lamps = Picture::new(width, height, |x, y| {
        let shining = spots_of(x, y).filter(|(.., spot)| spot.paint.shines());
        Pixel::opaque(shining.fold(Vec3::ZERO, |sum, (.., spot)| sum + spot.colour * share))
    });
    let (halo, spill) = (lamps.blurred(1), lamps.blurred(6));
    Picture::new(width, height, |x, y| {
        let (mut sum, mut cover, mut team) = (Vec3::ZERO, 0.0, 0.0);
        for (column, row, spot) in spots_of(x, y) {
            let (colour, opacity) = shade(relief, column, row, spot, spill.get(x, y).colour);
            sum += colour * opacity;
            cover += opacity;
            team += if spot.paint.finish == Finish::Team { 1.0 } else { 0.0 };
        }
        let colour = sum * (1.0 / f64::max(cover, 1e-9)) + halo.get(x, y).colour * 0.22;
        let colour = if team * 2.0 > cover { v(colour.y, 0, colour.y) } else { colour };
        Pixel { colour, alpha: cover * share }
    })
}

/// A sample's colour and opacity.
fn shade(relief: &Relief, column: usize, row: usize, spot: &Spot, spill: Vec3) -> (Vec3, f64) {
    let Spot { colour, normal, paint } = *spot;
    let facing = normal.z.max(0.0);
    match paint.finish {
        Finish::Lamp => (colour * (0.45 + 0.5 * facing), 1.0),
        Finish::Flame => {
            let heat = ramp(0.55, 1.0, facing) * colour.largest().min(1.0);
            (colour + v(0.9, 0.75, 0.4) * heat, ramp(0.0, 0.7, facing))
        }
        Finish::Glass => {
            let glint = ramp(
                0.6,
                1.0,
                super::sin((column + row) as f64 * 2.8) * super::sin((column + row) as f64 * 0.9),
            );
            (colour * (0.5 + glint), 0.14 + 0.14 * glint + 0.6 * (1.0 - facing))
        }
        _ => {
            let (open, sun) = exposure(relief, column, row, normal);
            let sky = v(0.2, 0.17, 0.15).mix(v(0.36, 0.41, 0.5), 0.5 + 0.5 * normal.y) * open;
            let key = v(1.12, 1.04, 0.92) * (normal.dot(KEY).max(0.0) * sun * (0.5 + 0.5 * open));
            let fill = v(0.3, 0.5, 0.75) * (ramp(0.2, 1.0, normal.dot(FILL)) * open);
            let toward = normal.dot((KEY + (0, 0, 1)).unit());
            let sheen = ramp(0.9, 1.02, toward);
            let glint = (colour + Vec3::all(0.22)) * (sheen * sheen * paint.gloss * sun * 1.5);
            (colour * (sky + key + fill + spill * 3.5) + glint + spill * 0.1, 1.0)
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
    ((1.0 - blocked * 0.15).max(0.1), 1.0 - 0.8 * shadow)
}
