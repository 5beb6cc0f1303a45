//! Randomness that is a pure function of its arguments, and so the same on every run.

use super::{Vec3, v};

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
    // Along one axis: a hash for the corner on each side, and the second one's weight.
    let axis = |position: f64, count: f64, salt: u32| {
        // The offset makes it positive, so that the cast rounds down.
        let scaled = (position / 128.0 + 64.0) * count;
        let (corner, wrap) = (scaled as i32, count as i32 - 1);
        let hash = |corner: i32| ((corner & wrap) as u32 + 7).wrapping_mul(salt);
        let share = scaled - f64::from(corner);
        (hash(corner), hash(corner + 1), share * share * (3.0 - 2.0 * share))
    };
    let (x0, x1, right) = axis(point.x, cells.x, 0x9E37_79B1);
    let (y0, y1, up) = axis(point.y, cells.y, 0x85EB_CA6B);
    let (z0, z1, out) = axis(point.z, cells.z, 0xC2B2_AE35);
    let value = |bits: u32| f64::from((bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D));
    let mix = |a: f64, b: f64, share: f64| a + (b - a) * share;
    let [a, b, c, d] = [y0 ^ z0, y1 ^ z0, y0 ^ z1, y1 ^ z1];
    let line = |yz: u32| mix(value(x0 ^ yz), value(x1 ^ yz), right);
    mix(mix(line(a), line(b), up), mix(line(c), line(d), up), out) / 4_294_967_296.0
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
