//! What hangs from the ceiling of a room three walls high.

use super::growths::MEAT;
use super::tall;
use crate::catalogue::Catalogue;
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, Vec3, at, sin, v};

const CEILING: i32 = 3 * 128;

pub fn list(catalogue: &mut Catalogue) {
    tall(catalogue, "hanging-lamp", CEILING as usize, lamp);
    tall(catalogue, "chains", CEILING as usize, chains);
    tall(catalogue, "tendrils", CEILING as usize, tendrils);
}

fn lamp(m: &mut Model) {
    m.cone((0, CEILING - 8, 0), (0, CEILING, 0), (4, 11), SLATE);
    m.rod((0, 170, 0), (0, CEILING, 0), 1.3, IRON);
    m.rod((0, 166, 0), (0, 178, 0), 5, SLATE);
    m.cone((0, 150, 0), (0, 168, 0), (27, 7), TEAL);
    m.egg((0, 150, 0), (20, 8, 20), WHITE.times(1.6));
}

fn chains(m: &mut Model) {
    let iron = Paint::metal(0x80685C);
    for (x, links) in [(-20, 22), (2, 30), (22, 17)] {
        for link in 0..links {
            let place = at(x, CEILING - link * 9, 0).yaw(link % 2 * 75);
            m.within(place, |m| m.frame(Vec3::ZERO, (8, 13, 2.4), 2.4, iron));
        }
        m.within(at(x, CEILING - links * 9, 0), |m| {
            m.block((0, 0, 0), (12, 13, 8), 3, HAZARD);
            m.hose([v(0, -4, 0), v(-16, -24, 0), v(0, -26, 0)], (2.6, 3.0), STEEL);
            m.hose([v(0, -26, 0), v(10, -25, 0), v(9, -14, 0)], (3.0, 1.0), STEEL);
        });
    }
}

fn tendrils(m: &mut Model) {
    m.egg((0, CEILING, 0), (40, 20, 24), MEAT);
    for strand in 0..6 {
        let (long, phase) = (170.0 + 130.0 * random(3, strand), random(4, strand) * 360.0);
        let joint = |n: i32| {
            let t = f64::from(n) / 20.0;
            let x = f64::from(strand * 11 - 28) + 7.0 * sin(phase + t * 520.0);
            (v(x, f64::from(CEILING) - long * t, strand % 3 * 5), 6.0 - 4.8 * t)
        };
        for ((from, wide), (to, narrow)) in (0..20).map(|n| (joint(n), joint(n + 1))) {
            m.limb(from, to, (wide, narrow), MEAT);
        }
        m.egg(joint(20).0, (3.6, 6, 3.6), Paint::lamp(0xFF9838).times(1.3));
    }
}
