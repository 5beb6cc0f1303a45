//! Walls that move, in four frames each.

use super::trim::{backing, bolt, edging, growth, louvre, plate, posts};
use crate::catalogue::Catalogue;
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Camera, Model, at, sin, v};

type Machine = (&'static str, fn(&mut Model, i32));

pub fn list(catalogue: &mut Catalogue) {
    let machines: [Machine; 5] = [
        ("console", console),
        ("fan", fan),
        ("servers", servers),
        ("reactor", reactor),
        ("hive", hive),
    ];
    for (name, build) in machines {
        catalogue.frames(&format!("walls/{name}"), 4, move |frame| {
            Camera::surface(&Model::new(|m| {
                backing(m, 10, IRON.times(0.5));
                build(m, frame);
            }))
        });
    }
}

fn console(m: &mut Model, frame: i32) {
    plate(m, (0, 3), (128, 102), SLATE);
    for (x, width, lamp) in [(-20, 66, CYAN), (36, 38, AMBER)] {
        m.block((x, 22, 2), (width - 4, 42, 2), 0, lamp.times(0.04));
        m.frame((x, 22, 3), (width, 46, 6), 3.4, IRON);
    }
    let wave =
        |x: i32| v(x * 2 - 47, 27.0 + 9.0 * sin(x * 36 + frame * 90) * sin(f64::from(x) * 6.7), 3);
    (0..27).for_each(|x| m.limb(wave(x), wave(x + 1), (0.7, 0.7), CYAN));
    m.text((-20, 10, 3), 6, "HULL 41", CYAN.times(0.7));
    for bar in 0..5 {
        let height = 6.0 + 24.0 * random(bar, frame);
        m.block((24 + bar * 6, 6.0 + height / 2.0, 3), (4, height, 1), 0, AMBER);
    }
    m.block((0, -15, 4), (110, 20, 8), 2.4, STEEL);
    for key in 0..24 {
        let lit = random(key, frame / 2) > 0.72;
        let paint = if lit { [GREEN, AMBER, RED][key as usize % 3] } else { IRON };
        m.block((key % 12 * 8 - 44, key / 12 * 8 - 19, 8), (6, 5, 3), 1, paint);
    }
    louvre(m, (0, -37), (80, 18), SLATE);
    edging(m);
}

fn fan(m: &mut Model, frame: i32) {
    plate(m, (0, 3), (128, 102), STEEL.times(0.75));
    m.within(at(0, 3, 0), |m| {
        m.rod((0, 0, 0), (0, 0, 2.4), 43, SHADOW);
        m.within(at(0, 0, 6).roll(frame * 15), |m| {
            m.wheel(6, |m| {
                m.within(at(0, 24, 0).yaw(20), |m| {
                    m.wedge((0, 0, 0), (24, 32, 1.4), 0.6, 0.35, STEEL)
                })
            });
        });
        m.egg((0, 0, 8), (10, 10, 6), ORANGE);
        m.ring((0, 0, 5), 44, 4.4, SLATE);
        m.ring((0, 0, 12), 26, 0.9, IRON);
        m.wheel(4, |m| m.rod((7, 7, 12), (31, 31, 10), 1.3, IRON));
        m.wheel(8, |m| bolt(m, 44, 0, 9.4));
    });
    edging(m);
}

fn servers(m: &mut Model, frame: i32) {
    for unit in 0..14 {
        m.within(at(unit % 2 * 55 - 27, unit / 2 * 14 - 39, 0), |m| {
            m.block(
                (0, 0, -1),
                (52, 12.6, 6),
                1.2,
                if unit % 5 == 0 { STEEL.times(0.7) } else { IRON.times(1.4) },
            );
            m.row(6, (3.4, 0, 0), |m| m.block((3, 0, 2), (1.6, 7, 0.6), 0, SHADOW));
            for light in 0..4 {
                let lamp = [CYAN, GREEN, CYAN, AMBER][(light + unit) as usize % 4];
                let on = random(unit * 4 + light, frame) > 0.45;
                m.block(
                    (light * 5 - 20, 0, 2),
                    (3, 3, 1),
                    0.4,
                    lamp.times(if on { 1.1 } else { 0.06 }),
                );
            }
        });
    }
    posts(m, SLATE);
    edging(m);
}

fn reactor(m: &mut Model, frame: i32) {
    for x in [-34, 0, 34] {
        for slice in 0..16 {
            let surge = 0.65 + 0.5 * sin(slice * 45 - frame * 90 + x * 4);
            m.rod((x, slice * 5 - 38, -3), (x, slice * 5 - 30, -3), 9, CYAN.times(surge));
        }
        m.row(5, (0, 14, 0), |m| m.rod((x, -26, -3), (x, -23, -3), 11, COPPER));
        m.cone((x, -50, -3), (x, -35, -3), (15, 11), STEEL);
        m.cone((x, 56, -3), (x, 41, -3), (15, 11), STEEL);
    }
    posts(m, SLATE);
    edging(m);
}

fn hive(m: &mut Model, frame: i32) {
    backing(m, 2, CHITIN);
    // Copies a wall's width apart make the roots meet at its edges.
    for (seed, x, y) in [(3, -40, 42), (4, 30, 30), (5, -14, -18), (6, 52, -40)] {
        let pulse = 0.7 + 0.45 * sin(frame * 90 + seed * 100);
        for shift in [-128, 0, 128] {
            growth(m, seed, (x + shift, y), 84.0, pulse);
        }
    }
}
