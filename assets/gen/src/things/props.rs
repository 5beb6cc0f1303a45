//! Furniture and clutter. A prop with a front is seen from eight sides.

use crate::catalogue::Catalogue;
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Camera, Model, Picture, Vec3, at, cos, sin, v};

pub type Prop = (&'static str, fn(&mut Model));

pub fn list(catalogue: &mut Catalogue) {
    let round: [Prop; 14] = [
        ("barrel", barrel),
        ("barrel-wreck", barrel_wreck),
        ("crates", crates),
        ("floor-lamp", floor_lamp),
        ("ceiling-lamp", ceiling_lamp),
        ("pillar", pillar),
        ("plant", plant),
        ("tank", tank),
        ("pods", pods),
        ("bottles", bottles),
        ("table", table),
        ("tree", tree),
        ("target", |m| target(m, 0)),
        ("target-down", |m| target(m, -82)),
    ];
    for (name, build) in round {
        catalogue.picture(&format!("props/{name}"), move || turned(0, build));
    }
    for (name, build) in [("terminal", terminal), ("chair", chair)] as [Prop; 2] {
        catalogue.frames(&format!("props/{name}"), 8, move |view| turned((view + 1) * 45, build));
    }
    catalogue.frames("props/globe", 4, |frame| turned(0, |m| globe(m, frame)));
}

pub fn turned(yaw: i32, build: impl FnOnce(&mut Model)) -> Picture {
    Camera::sprite(&Model::new(|m| m.within(at(0, 0, 0).yaw(yaw), build)), 480.0)
}

/// Repeats something round the upright axis.
pub fn around(m: &mut Model, count: i32, build: impl Fn(&mut Model, f64)) {
    for copy in 0..count {
        m.within(at(0, 0, 0).yaw(copy * 360 / count + 25), |m| build(m, random(count, copy)));
    }
}

fn barrel(m: &mut Model) {
    m.shadow(20);
    m.rod((0, 0, 0), (0, 46, 0), 16, CRIMSON);
    m.rod((0, 17, 0), (0, 29, 0), 16.3, HAZARD);
    m.row(4, (0, 14.6, 0), |m| m.rod((0, 0, 0), (0, 2.6, 0), 17, IRON));
    m.rod((6, 46, 4), (6, 49, 4), 3.4, STEEL);
    m.block((0, 38, 15.6), (9, 3, 1.6), 0.5, AMBER);
}

fn barrel_wreck(m: &mut Model) {
    m.shadow(26);
    m.rod((0, 0, 0), (0, 3, 0), 17, IRON);
    m.rod((0, 3, 0), (0, 4, 0), 14, SHADOW);
    around(m, 9, |m, luck| {
        let petal = at(0, 2, 15).pitch(10.0 + 45.0 * luck);
        let height = 7.0 + 11.0 * luck;
        m.within(petal, |m| {
            m.block((0, height / 2.0, 0), (10, height, 1.4), 0.5, CRIMSON.times(0.25 + 0.3 * luck));
        });
    });
    m.ball((3, 4, 2), 2, AMBER.times(0.7));
}

fn crates(m: &mut Model) {
    m.shadow(28);
    for (place, paint) in
        [(at(0, 17, 0).yaw(24), ORANGE), (at(2, 46, 0).yaw(-20).scaled(0.7), TEAL)]
    {
        m.within(place, |m| {
            m.block(Vec3::ZERO, (38, 33, 38), 2, paint);
            for side in 0..4 {
                m.within(at(0, 0, 0).yaw(side * 90), |m| {
                    m.frame((0, 0, 18.5), (40, 34, 4), 4, SLATE);
                    m.block((0, 4, 19), (16, 7, 1), 0.3, IVORY);
                    m.block((0, -6, 19), (12, 3, 3), 1, IRON);
                });
            }
        });
    }
}

fn floor_lamp(m: &mut Model) {
    m.shadow(16);
    m.cone((0, 0, 0), (0, 7, 0), (13, 8), SLATE);
    m.rod((0, 7, 0), (0, 46, 0), 2.6, STEEL);
    m.cone((0, 42, 0), (0, 50, 0), (3, 7), IRON);
    m.rod((0, 50, 0), (0, 82, 0), 5, WHITE.times(1.2));
    around(m, 4, |m, _| m.rod((0, 50, 6.4), (0, 82, 6.4), 0.7, IRON));
    m.cone((0, 82, 0), (0, 87, 0), (8, 4), SLATE);
}

/// The pool of light under it makes the picture reach from floor to ceiling.
fn ceiling_lamp(m: &mut Model) {
    m.cone((0, 118, 0), (0, 126, 0), (17, 9), SLATE);
    m.egg((0, 118, 0), (13, 5, 13), WHITE.times(1.4));
    m.egg((0, 1, 0), (20, 0.5, 14), Paint { colour: WHITE.colour * 0.5, ..SHADE });
}

fn pillar(m: &mut Model) {
    m.rod((0, 2, 0), (0, 126, 0), 12, STEEL);
    m.rod((0, 44, 0), (0, 84, 0), 12.4, CYAN.times(0.7));
    around(m, 8, |m, _| m.block((0, 64, 12.5), (4.4, 100, 4), 1.2, SLATE));
    for (end, inward) in [(2.5, 1.0), (125.5, -1.0)] {
        m.cone((0, end, 0), (0, end + inward * 13.0, 0), (19, 15), IRON);
        m.rod((0, end + inward * 34.0, 0), (0, end + inward * 41.0, 0), 15.4, HAZARD);
    }
}

fn plant(m: &mut Model) {
    m.shadow(16);
    m.cone((0, 0, 0), (0, 20, 0), (10, 14), IVORY);
    m.rod((0, 14, 0), (0, 17, 0), 13.8, TEAL);
    m.rod((0, 19, 0), (0, 20.4, 0), 12, RUBBER);
    for (count, lean, height) in [(7, 62.0, 36.0), (6, 38.0, 48.0), (4, 14.0, 58.0)] {
        around(m, count, |m, chance| {
            let stalk = v(0, height + chance * 6.0, lean * 0.14);
            m.limb((0, 20, 0), stalk, (0.9, 0.6), LEAF.times(0.6));
            let leaf = at(0, stalk.y, stalk.z).pitch(lean + chance * 20.0).yaw(chance * 70.0);
            m.within(leaf, |m| m.egg((0, 9, 0), (4.6, 11, 1.2), LEAF.times(0.7 + chance * 0.7)));
        });
    }
}

fn tree(m: &mut Model) {
    let bark = Paint { colour: colour(0x5A4030), ..LEAF };
    m.shadow(30);
    m.hose([v(0, 2, 0), v(-5, 30, 0), v(1, 70, 0)], (6.0, 3.4), bark);
    around(m, 5, |m, chance| m.limb((0, 42.0 + 14.0 * chance, 0), (0, 78, 24), (2.6, 1.2), bark));
    for leaf in 0..900 {
        let chance = |salt: i32| random(salt, leaf);
        let (bearing, rise) = (chance(1) * 360.0, chance(2) * 130.0 - 40.0);
        let out = v(cos(bearing) * cos(rise) * 1.25, sin(rise), sin(bearing) * cos(rise));
        let spot = v(0, 82, 0) + out * (22.0 + 13.0 * chance(3));
        m.within(at(spot.x, spot.y, spot.z).roll(chance(4) * 360.0).pitch(30), |m| {
            m.egg(Vec3::ZERO, (2.8, 5, 1.2), LEAF.times(0.6 + chance(5)));
        });
    }
}

/// It is hinged at its foot, and falls backward.
fn target(m: &mut Model, lean: i32) {
    m.shadow(19);
    m.block((0, 3, 0), (30, 6, 18), 1.4, HAZARD);
    m.within(at(0, 7, 0).pitch(lean), |m| {
        m.rod((0, 0, -2), (0, 44, -2), 2.2, STEEL);
        for (ring, paint) in (0..).zip([ORANGE, IVORY, CRIMSON, IVORY, RED]) {
            m.rod(
                (0, 54, 0),
                (0, 54, 2.0 + 0.2 * f64::from(ring)),
                22.0 - 4.6 * f64::from(ring),
                paint,
            );
        }
    });
}

fn tank(m: &mut Model) {
    m.shadow(25);
    m.cone((0, 0, 0), (0, 18, 0), (22, 19), SLATE);
    m.block((0, 10, 20), (14, 5, 2), 0.5, GREEN);
    m.cone((0, 82, 0), (0, 94, 0), (20, 13), SLATE);
    m.egg((0, 50, -12), (17, 46, 4), GREEN.times(0.35));
    m.hose([v(0, 62, 0), v(-12, 38, 0), v(6, 30, 2)], (7.0, 1.4), FLESH);
    m.egg((3, 64, 3), (8, 7, 7), CHITIN);
    m.ball((6, 65, 9), 1.6, AMBER);
    m.hose([v(0, 68, 0), v(-5, 76, 0), v(0, 84, 0)], (1.0, 1.0), RUBBER);
    m.pair(|m| {
        m.rod((17, 16, 0), (17, 84, 0), 2.2, STEEL);
        m.limb((0, 54, 4), (9, 46, 6), (2, 0.6), BONE);
    });
    m.block((-9, 52, 14), (2, 50, 1), 0.5, WHITE.times(0.45));
}

fn pods(m: &mut Model) {
    around(m, 7, |m, chance| {
        m.hose([v(0, 6, 6), v(8, 3, 18), v(-4, 1, 22.0 + chance * 8.0)], (4.0, 1.0), FLESH)
    });
    for place in [
        at(-2, 0, -4).scaled(1.3),
        at(14, 0, 6).roll(-18).scaled(0.8),
        at(-14, 0, 9).roll(20).scaled(0.65),
    ] {
        m.within(place, |m| {
            m.egg((0, 17, 0), (9, 15, 9), GREEN.times(0.55));
            around(m, 5, |m, _| {
                m.hose([v(0, 3, 5), v(0, 16, 15), v(0, 33, 2)], (5.0, 1.4), CHITIN.times(1.6))
            });
        });
    }
}

fn bottles(m: &mut Model) {
    m.shadow(21);
    for (place, paint) in [
        (at(0, 0, -7).scaled(1.15), IVORY),
        (at(-10, 0, 4), TEAL),
        (at(10, 0, 5).scaled(0.85), ORANGE),
    ] {
        m.within(place, |m| {
            m.limb((0, 8, 0), (0, 42, 0), (7, 7), paint);
            m.row(2, (0, 30, 0), |m| m.rod((0, 0, 0), (0, 5, 0), 7.4, IRON));
            m.rod((0, 48, 0), (0, 54, 0), 1.8, BRASS);
            m.rod((0, 54, 0), (0, 55.6, 0), 4, CRIMSON);
        });
    }
}

fn table(m: &mut Model) {
    m.shadow(24);
    m.cone((0, 0, 0), (0, 4, 0), (15, 6), SLATE);
    m.rod((0, 3, 0), (0, 32, 0), 3, CHROME);
    m.rod((0, 32, 0), (0, 35.5, 0), 28, IVORY);
    m.rod((0, 31, 0), (0, 33.5, 0), 28.6, ORANGE);
    m.rod((-11, 35, 8), (-11, 42, 8), 2.8, TEAL);
    m.within(at(8, 41, 0).yaw(-20).pitch(-20), |m| {
        m.block(Vec3::ZERO, (16, 12, 1.6), 0.6, IRON);
        m.block((0, 0, 0.6), (13, 9, 1), 0, CYAN.times(0.6));
    });
}

fn terminal(m: &mut Model) {
    m.shadow(19);
    m.wedge((0, 19, -2), (20, 38, 16), 2, 1.3, SLATE);
    m.row(4, (0, 4, 0), |m| m.block((0, 10, -2), (14, 1.6, 17), 0.4, SHADOW));
    m.within(at(0, 38, 6).pitch(20), |m| {
        m.block(Vec3::ZERO, (32, 4, 18), 1.4, IVORY);
        m.row(6, (4.4, 0, 0), |m| m.block((-11, 2, 3), (3, 1.4, 6), 0.4, AMBER.times(0.6)));
    });
    m.within(at(0, 53, -5).pitch(-10), |m| {
        m.block(Vec3::ZERO, (32, 25, 9), 2.6, IVORY);
        m.block((0, 0, 4.2), (26, 19, 1), 0.4, CYAN.times(0.08));
        for (line, width) in (0..).zip([18, 10, 14, 6]) {
            m.block((width / 2 - 10, 6 - line * 4, 4.8), (width, 1.4, 0.6), 0, CYAN);
        }
    });
}

fn chair(m: &mut Model) {
    m.shadow(17);
    around(m, 5, |m, _| m.limb((0, 4, 0), (0, 1.6, 13), (1.8, 1.6), IRON));
    m.rod((0, 3, 0), (0, 20, 0), 2, CHROME);
    m.block((0, 21, 1), (24, 5, 23), 2.4, TEAL);
    m.within(at(0, 38, -12).pitch(-9), |m| {
        m.wedge(Vec3::ZERO, (19, 28, 5), 2.4, 1.2, TEAL);
        m.block((0, -6, -3), (7, 30, 2.4), 1, IVORY);
    });
    m.pair(|m| m.hose([v(13, 21, 6), v(14, 36, 8), v(11, 32, -11)], (1.3, 1.6), IVORY));
}

fn globe(m: &mut Model, frame: i32) {
    m.shadow(23);
    m.cone((0, 0, 0), (0, 8, 0), (20, 14), SLATE);
    m.cone((0, 8, 0), (0, 26, 0), (8, 15), IVORY);
    m.rod((0, 26, 0), (0, 28, 0), 12, CYAN);
    m.within(at(0, 56, 0).roll(18).pitch(16), |m| {
        m.ball(Vec3::ZERO, 14, BLUE.times(0.45));
        for meridian in 0..3 {
            m.within(at(0, 0, 0).yaw(meridian * 60 + frame * 15), |m| {
                m.ring(Vec3::ZERO, 14, 0.5, CYAN)
            });
        }
        m.within(at(0, 0, 0).pitch(90), |m| m.ring(Vec3::ZERO, 23, 0.6, CYAN));
        for moon in 0..4 {
            let bearing = f64::from(moon * 90) + f64::from(frame) * 22.5;
            m.ball(v(sin(bearing), 0, cos(bearing)) * 23.0, 1.8, AMBER);
        }
    });
}
