//! The fittings that walls share, so that any two look right side by side.

use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, Number, at, cos, sin, v};

/// Closes the picture from behind.
pub fn backing(m: &mut Model, depth: i32, paint: Paint) {
    m.block((0, 0, -depth - 2), (140, 140, 4), 0, paint);
}

/// A skirting and a cornice. They leave y from -48 to 54 free.
pub fn edging(m: &mut Model) {
    m.block((0, -58, 2), (140, 20, 10), 2.4, SLATE.times(0.7));
    m.row(16, (8, 0, 0), |m| m.block((-60, -57, 7), (3.4, 7, 0.6), 0.3, SHADOW));
    m.block((0, 61, 2), (140, 14, 10), 2.4, SLATE.times(0.8));
    m.row(4, (32, 0, 0), |m| bolt(m, -48, 59, 7));
}

pub fn bolt(m: &mut Model, x: impl Number, y: impl Number, z: impl Number) {
    m.rod(v(x, y, z), v(x, y, z) + (0, 0, 0.3), 2.3, IRON);
    m.egg((x, y, z), (1.5, 1.5, 1.6), CHROME);
}

/// A bevelled sheet with a bolt in each corner. Its face is at z = 2.
pub fn plate(m: &mut Model, (x, y): (i32, i32), (width, height): (i32, i32), paint: Paint) {
    m.block((x, y, -2), (width - 1, height - 1, 8), 2, paint);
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

/// Roots that creep from a point, with a glowing blister here and there.
pub fn growth(m: &mut Model, seed: i32, (x, y): (i32, i32), reach: f64, glow: f64) {
    let heart = v(x, y, 4);
    for root in 0..14 {
        let chance = |salt: i32| random(seed * 8 + salt, root);
        let out = |degrees: f64, far: f64| heart + v(cos(degrees), sin(degrees), 0) * (reach * far);
        let bearing = f64::from(root) * 25.7 + chance(0) * 20.0;
        let tip = out(bearing, 0.55 + 0.45 * chance(1));
        let skin =
            if root % 3 == 0 { CHITIN.times(1.5) } else { FLESH.times(0.6 + 0.4 * chance(2)) };
        m.hose(
            [heart, out(bearing + chance(3) * 110.0 - 55.0, 0.5) + (0, 0, 4), tip],
            (reach * 0.11, 0.9),
            skin,
        );
        let lump = out(bearing * 2.0, 0.3 * chance(4)) + (0, 0, 3);
        m.ball(lump, reach * (0.07 + 0.07 * chance(5)), FLESH);
        if root % 4 == 0 {
            m.ball(lump + (0, 0, reach * 0.11), reach * 0.055, GREEN.times(glow));
        }
    }
}
