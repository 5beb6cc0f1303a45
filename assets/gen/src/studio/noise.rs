//! Randomness that is a pure function of its arguments, and so the same on every run.

use super::{Vec3, ramp, v};

/// From 0 to 1.
pub fn random(seed: i32, index: i32) -> f64 {
    let mut bits = (seed as u32).wrapping_mul(0x9E37_79B1) ^ (index as u32).wrapping_add(0x51ED);
    for factor in [0x85EB_CA6B_u32, 0xC2B2_AE35] {
        bits = (bits ^ (bits >> 15)).wrapping_mul(factor);
    }
    f64::from(bits ^ (bits >> 16)) / 4_294_967_296.0
}

/// Blobs from 0 to 1. They repeat every 128 units, as walls do, with `cells` blobs along each
/// axis in that distance. Each count is a power of two.
pub fn blobs(point: Vec3, cells: Vec3) -> f64 {
    // The offset makes the coordinates positive, so that a cast rounds them down.
    let scaled = (point * (1.0 / 128.0) + Vec3::all(64.0)) * cells;
    let corner = scaled.map(|part| f64::from(part as i32));
    let share = (scaled - corner).map(|part| ramp(0.0, 1.0, part));
    let value = |dx: i32, dy: i32, dz: i32| {
        let wrap = |start: f64, step: i32, count: f64| (start as i32 + step) & (count as i32 - 1);
        let row = wrap(corner.y, dy, cells.y) << 10 | wrap(corner.x, dx, cells.x);
        random(wrap(corner.z, dz, cells.z), row)
    };
    let mix = |a: f64, b: f64, share: f64| a + (b - a) * share;
    let line = |dy, dz| mix(value(0, dy, dz), value(1, dy, dz), share.x);
    let sheet = |dz| mix(line(0, dz), line(1, dz), share.y);
    mix(sheet(0), sheet(1), share.z)
}

/// Layers of ever finer blobs, from 0 to 1.
pub fn clouds(point: Vec3, cells: f64, layers: u32) -> f64 {
    let (mut sum, mut total, mut weight, mut cells) = (0.0, 0.0, 1.0, cells);
    for layer in 0..layers {
        sum += weight * blobs(point + v(17, 29, 43) * f64::from(layer), Vec3::all(cells));
        total += weight;
        weight *= 0.6;
        cells *= 2.0;
    }
    sum / total
}
