//! The fittings that walls share, so that any two look right side by side.

use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, Number, Vec3, at, cos, sin, v};

/// Closes the picture from behind.
pub fn backing(m: &mut Model, depth: i32, paint: Paint) {
    m.block((0, 0, -depth - 2), (140, 140, 4), 0, paint);
}

/// A skirting and a cornice. They leave y from -48 to 54 free.
pub fn edging(m: &mut Model) {
    m.block((0, -58, 2), (140, 20, 14), 3, SLATE.times(0.8));
    m.row(16, (8, 0, 0), |m| m.block((-60, -57, 9), (3.4, 7, 0.6), 0.3, SHADOW));
    m.block((0, 61, 2), (140, 14, 14), 3, SLATE.times(0.8));
    m.row(4, (32, 0, 0), |m| bolt(m, -48, 60, 9));
}

/// What is built from 0 to 128, across and up, meets itself at the picture's edges.
pub fn tiled(m: &mut Model, build: impl Fn(&mut Model)) {
    m.row(2, (-128, 0, 0), |m| m.row(2, (0, -128, 0), &build));
}

pub fn wainscot(m: &mut Model) {
    m.row(2, (64, 0, 0), |m| m.block((-32, -35, -2), (63, 27, 8), 2.4, TEAL));
}

pub fn bolt(m: &mut Model, x: impl Number, y: impl Number, z: impl Number) {
    m.rod(v(x, y, z), v(x, y, z) + (0, 0, 0.3), 2.3, IRON);
    m.egg((x, y, z), (1.5, 1.5, 1.6), CHROME);
}

/// A bevelled sheet with a bolt in each corner. Its face is at z = 2.
pub fn plate(m: &mut Model, (x, y): (i32, i32), (width, height): (i32, i32), paint: Paint) {
    m.block((x, y, -2), (width - 1, height - 1, 8), 3, paint);
    for (right, up) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
        bolt(m, x + right * (width / 2 - 6), y + up * (height / 2 - 6), 2);
    }
}

/// Slats over a dark hole.
pub fn louvre(m: &mut Model, (x, y): (i32, i32), (width, height): (i32, i32), paint: Paint) {
    m.block((x, y, 2), (width - 2, height - 2, 1), 0, SHADOW);
    m.row(height / 6 - 1, (0, 6, 0), |m| {
        m.within(at(x, y - height / 2 + 6, 4).pitch(-40), |m| {
            m.block((0, 0, 0), (width - 4, 4.4, 1), 0.4, paint)
        });
    });
    m.frame((x, y, 4), (width, height, 6), 3, paint);
}

/// Half a girder up each edge, which the next wall completes.
pub fn posts(m: &mut Model, paint: Paint) {
    m.pair(|m| {
        m.block((64, 0, 0), (18, 140, 11), 2, paint);
        m.row(4, (0, 26, 0), |m| bolt(m, 60, -36, 5.5));
    });
}

/// Roots that wander and fork from a lumpy heart, which has glowing blisters.
pub fn growth(m: &mut Model, seed: i32, (x, y): (i32, i32), reach: f64, glow: f64) {
    let heart = v(x, y, 3);
    for index in 0..9 {
        let bearing = f64::from(index) * 40.0 + random(seed, index) * 30.0;
        root(m, seed * 16 + index, heart, bearing, reach * (0.05 + 0.04 * random(-seed, index)));
    }
    for index in 0..40 {
        let chance = |salt: i32| random(seed * 8 + salt, index);
        let (bearing, far) = (chance(0) * 360.0, chance(1));
        let lump =
            heart + v(cos(bearing) * far, sin(bearing) * far, 0.4 - 0.4 * far) * (reach * 0.33);
        let radius = reach * (0.1 - 0.055 * far) * (0.7 + 0.5 * chance(2));
        m.ball(lump, radius, FLESH.times(0.5 + 0.6 * chance(3)));
        if index % 10 == 0 {
            m.ring(lump + (0, 0, radius), radius * 0.7, radius * 0.3, CHITIN);
            m.ball(lump + (0, 0, radius), radius * 0.6, GREEN.times(glow * 0.8));
        }
    }
}

fn root(m: &mut Model, seed: i32, mut from: Vec3, mut bearing: f64, mut radius: f64) {
    let skin = if seed % 3 == 0 { CHITIN.times(1.3) } else { FLESH.times(0.55) };
    for joint in 0.. {
        bearing += random(seed, joint) * 64.0 - 32.0;
        let to = from + v(cos(bearing), sin(bearing), 0) * 5.0;
        m.limb(from, to, (radius, radius * 0.86), skin);
        (from, radius) = (to, radius * 0.86);
        if radius < 0.75 {
            break;
        }
        if joint % 3 == 2 {
            root(
                m,
                seed * 7 + joint,
                from,
                bearing + f64::from(joint % 2) * 100.0 - 50.0,
                radius * 0.7,
            );
        }
    }
}
