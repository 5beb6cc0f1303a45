//! What comes off a figure: the pieces of a hit or a death, and the queen's spit.

use super::anatomy::dyed;
use crate::catalogue::Catalogue;
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Camera, Model, Picture, Place, Point, Vec3, at, cos, sin, v};

pub const ACID: Paint = dyed(PLASMA, 0xB848F0);

pub fn list(catalogue: &mut Catalogue) {
    catalogue.frames("debris/flesh", 4, |kind| aloft(|m| gob(m, kind, CHITIN.times(1.8), GREEN)));
    catalogue.frames("debris/metal", 4, |kind| aloft(|m| scrap(m, kind, ORANGE)));
    catalogue.frames("effects/spit", 2, |frame| aloft(|m| spit(m, frame)));
    catalogue.frames("effects/spit-burst", 3, |frame| aloft(|m| splash(m, f64::from(frame))));
}

fn aloft(build: impl FnOnce(&mut Model)) -> Picture {
    Camera::sprite(&Model::new(|m| m.within(at(0, 64, 0), build)), 480.0)
}

/// One of four pieces of a creature, about ten across.
pub fn gob(m: &mut Model, kind: i32, shell: Paint, ichor: Paint) {
    match kind % 4 {
        0 => {
            m.egg((-1, 0, 0), (4, 3.4, 3.4), FLESH.times(1.4));
            m.ball((2.4, 1.6, 0), 2.6, FLESH.times(1.8));
            m.ball((1.6, -2, 2), 1.6, ichor.times(0.7));
        }
        1 => {
            m.limb((-1, -1, 0), (3, 2.6, 0), (3, 1), ichor.times(0.7));
            m.ball((-3.6, 3, 0), 1.1, ichor);
        }
        2 => {
            m.spike((-2, -2, 0), (5, 4.6, 0), 2, BONE);
            m.ball((-2.4, -2, 0), 3, FLESH.times(1.4));
        }
        _ => {
            m.spindle((-5.4, 3, 1), (5.4, -2, 1), (2, 3.6), shell);
            m.ball((-1, -2, 0), 2.6, FLESH.times(1.4));
            m.spike((0, 1, 2), (2, 5, 2), 1.3, BONE);
        }
    }
}

/// One of four pieces of a machine, about ten across.
pub fn scrap(m: &mut Model, kind: i32, hull: Paint) {
    m.within(at(0, 0, 0).roll(35).pitch(20), |m| match kind % 4 {
        0 => {
            m.rod((0, -5, 0), (0, 3, 0), 1.6, CHROME);
            m.block((0, 3.4, 0), (6, 2.6, 6), 0.6, STEEL);
        }
        1 => m.wedge(Vec3::ZERO, (8, 10, 1.6), 0.4, 0.15, hull),
        2 => {
            m.ring(Vec3::ZERO, 2.8, 1.3, BRASS);
            m.wheel(6, |m| m.block((4.4, 0, 0), (2, 1.8, 2), 0.3, BRASS));
        }
        _ => {
            m.block((0, -1, 0), (7, 5.4, 3), 0.6, STEEL);
            m.limb((-1, 1, 0), (1.6, 4.6, 0), (0.8, 0.7), COPPER);
            m.ball((1.6, 4.6, 0), 1.2, AMBER);
        }
    });
}

/// Throws `count` pieces from a point. By an `age` of 1 they lie on the floor, within `reach`.
pub fn burst(
    m: &mut Model,
    from: impl Point,
    (count, reach): (i32, f64),
    age: f64,
    piece: impl Fn(&mut Model, i32),
) {
    if age <= 0.0 {
        return;
    }
    let (from, age) = (from.into(), age.min(1.0));
    for n in 0..count {
        let (bearing, far) = (f64::from(n) * 137.5, reach * (0.4 + 0.6 * random(21, n)));
        let out = v(sin(bearing), 0, cos(bearing) * 0.6) * (far * age.sqrt());
        let arc = reach.min(45.0) * (random(22, n) * 3.0 - 1.0) * age.sqrt() * (1.0 - age);
        let height = (from.y * (1.0 - age * age) + arc).max(1.5);
        let place = Place::on(out + (from.x, height, from.z)).roll(bearing + 300.0 * age);
        m.within(place.scaled(0.45 + 0.4 * random(23, n)), |m| piece(m, n));
    }
}

/// A puddle on the floor, if `radius` is more than 0.
pub fn pool(m: &mut Model, radius: f64, paint: Paint) {
    for lobe in (0..6).filter(|_| radius > 0.0) {
        let (bearing, size) = (f64::from(lobe) * 137.5, radius * (0.35 + 0.25 * random(24, lobe)));
        m.egg(v(sin(bearing), 0, cos(bearing)) * (radius * 0.5), (size, 1.0, size), paint);
    }
}

fn spit(m: &mut Model, frame: i32) {
    m.ball((0, 0, -12), 23, ACID.aged(0.05 + 0.05 * f64::from(frame)));
    m.within(at(0, 0, 0).roll(frame * 36), |m| {
        m.egg(Vec3::ZERO, (9, 8, 8), GREEN);
        m.ball((-1, 1, 6), 4, dyed(GREEN, 0xE8FFB0));
        m.wheel(5, |m| {
            m.limb((6.4, 0, 1), (9, 5, 0), (3.2, 1.4), dyed(GREEN, 0xA040E0));
            m.ball((13, -3, 0), 1.5, GREEN);
        });
    });
}

fn splash(m: &mut Model, age: f64) {
    m.ball((0, 0, -12), 24.0 + 5.0 * age, ACID.aged(0.3 + 0.28 * age));
    for drop in 0..16 {
        let bearing = f64::from(drop) * 137.5;
        let out = v(sin(bearing), cos(bearing), 0) * (6.0 + 6.0 * random(25, drop));
        let place = |time: f64| out * time - (0, time * time, 0);
        m.limb(place(0.8 + age * 0.7), place(1.4 + age * 0.5), (0.5, 2.0 - age * 0.4), GREEN);
    }
}
