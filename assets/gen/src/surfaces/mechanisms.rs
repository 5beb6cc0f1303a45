//! Walls and floors that do something, and low walls. Each must be told from plain ones at a glance.

use super::surface;
use super::trim::{backing, bolt, edging, louvre, plate, tiled};
use crate::catalogue::Catalogue;
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, at};

pub fn list(catalogue: &mut Catalogue) {
    surface(catalogue, "walls/switch-off", |m| switch(m, 1, RED));
    surface(catalogue, "walls/switch-on", |m| switch(m, -1, GREEN));
    surface(catalogue, "walls/shutter", shutter);
    surface(catalogue, "walls/railing", railing);
    surface(catalogue, "walls/crate", crates);
    surface(catalogue, "floors/trigger", trigger);
    surface(catalogue, "floors/teleporter", teleporter);
    surface(catalogue, "floors/spawner", spawner);
    surface(catalogue, "floors/acid", acid);
}

/// The lever points up or down, by the sign of `up`.
fn switch(m: &mut Model, up: i32, lamp: Paint) {
    backing(m, 8, IRON);
    plate(m, (0, 3), (128, 102), SLATE);
    m.block((0, 4, 2), (66, 88, 3), 1, HAZARD);
    m.block((0, 4, 4), (52, 74, 6), 2, IRON);
    m.block((0, -4, 7), (9, 46, 1), 0, SHADOW);
    m.rod((-12, -4, 8), (12, -4, 8), 5, STEEL);
    m.rod((0, -4, 9), (0, 17 * up - 4, 16), 2.8, CHROME);
    m.rod((-14, 17 * up - 4, 17), (14, 17 * up - 4, 17), 4.6, CRIMSON);
    m.block((0, 31, 7), (40, 10, 3), 2, lamp.times(1.2));
    m.pair(|m| m.limb((46, -26, 3), (46, 34, 3), (2, 2), lamp));
    edging(m);
}

fn shutter(m: &mut Model) {
    backing(m, 8, SHADOW);
    m.row(8, (0, 16, 0), |m| m.block((0, -56, -2), (140, 14.6, 8), 3, STEEL.times(0.8)));
    m.row(2, (0, 112, 0), |m| m.block((0, -56, 1), (140, 14.6, 6), 1.4, HAZARD));
    m.pair(|m| {
        m.block((60, 0, 2), (14, 140, 9), 2, IRON);
        m.row(3, (0, 18, 0), |m| m.beam((0, -26, 3), (22, -10, 3), (6, 2), 0.6, AMBER.times(0.7)));
    });
}

/// A low wall shows the foot of its picture, and the whole of it on top, so this repeats in thirds.
fn railing(m: &mut Model) {
    backing(m, 6, IRON);
    m.row(3, (0, 128.0 / 3.0, 0), |m| {
        m.block((0, -26, 1), (140, 9, 8), 2, HAZARD);
        m.block((0, -61, 0), (140, 6, 6), 1.4, SLATE);
        m.row(2, (64, 0, 0), |m| louvre(m, (-32, -44), (44, 20), SLATE));
        m.row(3, (64, 0, 0), |m| m.block((-64, -45, 1), (12, 32, 8), 2, STEEL));
    });
}

fn crates(m: &mut Model) {
    backing(m, 3, OLIVE.times(0.7));
    m.row(2, (0, 64, 0), |m| {
        m.frame((0, -34, 0), (128, 60, 8), 7, OLIVE);
        m.pair(|m| {
            m.block((40, -34, 1), (9, 60, 8), 1.4, IRON);
            m.row(2, (0, 46, 0), |m| bolt(m, 57, -57, 4));
        });
        m.block((0, -34, -1), (52, 20, 2), 1, IVORY.times(0.7));
        m.text((0, -34, 0.2), 10, "K7", IRON);
    });
}

fn trigger(m: &mut Model) {
    backing(m, 4, SHADOW);
    m.frame((0, 0, 0), (130, 130, 5), 13, SLATE);
    m.frame((0, 0, 0), (104, 104, 3), 3, AMBER.times(0.7));
    plate(m, (0, 0), (92, 92), STEEL);
    m.row(5, (0, 12, 0), |m| m.block((0, -24, 2), (56, 4, 2), 1, IRON));
}

fn teleporter(m: &mut Model) {
    backing(m, 2, IRON);
    m.frame((0, 0, 0), (130, 130, 5), 6, STEEL);
    m.rod((0, 0, -2), (0, 0, 1), 54, CYAN.times(0.12));
    m.ring((0, 0, 1), 54, 4, CHROME);
    for (radius, glow) in [(43, 1.2), (30, 0.9), (18, 0.7)] {
        m.ring((0, 0, 1), radius, 3, CYAN.times(glow));
    }
    m.egg((0, 0, 1), (8, 8, 3), WHITE);
    m.wheel(4, |m| m.ball((50, 50, 1), 5, CYAN));
}

fn spawner(m: &mut Model) {
    backing(m, 2, IRON);
    m.frame((0, 0, 0), (130, 130, 5), 10, HAZARD);
    m.rod((0, 0, -2), (0, 0, 0), 48, RED.times(0.5));
    m.wheel(6, |m| m.within(at(0, 25, 2), |m| m.wedge((0, 0, 0), (40, 38, 3), 1, 0.1, SLATE)));
    m.ring((0, 0, 2), 48, 4, STEEL);
}

fn acid(m: &mut Model) {
    backing(m, 0, GREEN.times(0.3));
    for blob in 0..60 {
        let chance = |salt: i32| random(salt + 40, blob);
        let (x, y, size) = (chance(1) * 128.0, chance(2) * 128.0, 5.0 + chance(3) * 12.0);
        let glow = GREEN.times(0.18 + 0.35 * chance(4));
        tiled(m, |m| m.egg((x, y, 0), (size, size * 0.8, 1.0 + chance(5)), glow));
        if blob % 4 == 0 {
            tiled(m, |m| m.ring((y, x, 3), size * 0.3, 0.9, GREEN));
        }
    }
}
