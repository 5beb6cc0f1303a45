//! Floors and ceilings. They are quieter than walls, so that figures stand out against them.

use super::surface;
use super::trim::{backing, growth, plate, tiled};
use crate::catalogue::Catalogue;
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, at};

pub fn list(catalogue: &mut Catalogue) {
    surface(catalogue, "floors/tread", tread);
    surface(catalogue, "floors/tiles", tiles);
    surface(catalogue, "floors/grating", grating);
    surface(catalogue, "floors/overrun", |m| {
        tread(m);
        growth(m, 9, (0, 0), 48.0, 0.4);
    });
    surface(catalogue, "floors/pale", pale);
    surface(catalogue, "floors/flesh", flesh);
    surface(catalogue, "ceilings/lights", |m| lights(m, SLATE.times(0.55)));
    surface(catalogue, "ceilings/pale", |m| {
        lights(m, Paint { finish: Finish::Plain, ..IVORY.times(0.45) })
    });
    surface(catalogue, "ceilings/girders", girders);
}

fn quarters(m: &mut Model, build: impl Fn(&mut Model, i32)) {
    backing(m, 2, IRON.times(0.6));
    for quarter in 0..4 {
        m.within(at(quarter % 2 * 64 - 32, quarter / 2 * 64 - 32, 0), |m| build(m, quarter));
    }
}

fn tread(m: &mut Model) {
    let paint = Paint { colour: colour(0x463E38), gloss: 0.15, ..STEEL };
    quarters(m, |m, _| {
        plate(m, (0, 0), (64, 64), paint);
        for stud in 0..25 {
            let place = at(stud % 5 * 9 - 18, stud / 5 * 9 - 18, 2).roll(45 + stud * 90);
            m.within(place, |m| m.egg((0, 0, 0), (4, 1.4, 0.9), paint));
        }
    });
}

fn tiles(m: &mut Model) {
    quarters(m, |m, quarter| {
        let tile = Paint { colour: colour(0x3C4A58), finish: Finish::Stone, ..STEEL };
        m.block(
            (0, 0, -1),
            (63, 63, 4),
            1.4,
            tile.times(if quarter % 3 == 0 { 1.25 } else { 0.95 }),
        );
    });
    m.within(at(0, 0, 0).roll(45), |m| m.block((0, 0, 0), (12, 12, 3), 1, BRASS.times(0.6)));
}

fn grating(m: &mut Model) {
    backing(m, 12, SHADOW);
    m.rod((-20, -70, -9), (-20, 70, -9), 7, COPPER);
    m.rod((22, -70, -9), (22, 70, -9), 2, CYAN.times(0.4));
    m.row(16, (0, 8, 0), |m| m.block((0, -60, 0), (140, 3.6, 3), 0.8, SLATE));
    m.row(5, (32, 0, 0), |m| m.block((-64, 0, 0.5), (5, 140, 4), 1, SLATE));
}

fn pale(m: &mut Model) {
    let slab = Paint { colour: colour(0x7C8284), finish: Finish::Stone, ..IVORY };
    quarters(m, |m, quarter| {
        m.block(
            (0, 0, -1),
            (63, 63, 4),
            1.2,
            slab.times(if quarter % 3 == 0 { 1.0 } else { 0.85 }),
        );
    });
}

fn flesh(m: &mut Model) {
    let skin = Paint { colour: colour(0x52383A), gloss: 0.1, ..FLESH };
    backing(m, 0, skin);
    for lump in 0..70 {
        let chance = |salt: i32| random(salt, lump);
        let (x, y, size) = (chance(1) * 128.0, chance(2) * 128.0, 6.0 + chance(3) * 9.0);
        tiled(m, |m| m.egg((x, y, -1), (size, size * 0.8, 4), skin.times(0.8 + 0.5 * chance(4))));
    }
}

fn lights(m: &mut Model, panel: Paint) {
    quarters(m, |m, _| m.block((0, 0, -1), (63, 63, 4), 1.6, panel));
    m.frame((0, 0, 2), (40, 40, 5), 4, IRON);
    m.row(3, (10, 0, 0), |m| m.block((-10, 0, 2), (8.6, 31, 2), 1, WHITE.times(0.85)));
}

fn girders(m: &mut Model) {
    quarters(m, |m, _| plate(m, (0, 0), (64, 64), IRON.times(0.6)));
    m.frame((22, 0, 3), (20, 40, 4), 3, IRON);
    m.block((22, 0, 3), (12, 32, 2), 1, Paint { colour: colour(0xE8D0A0), ..WHITE });
    m.rod((-30, -70, 4), (-30, 70, 4), 5, COPPER.times(0.25));
    m.rod((-19, -70, 4), (-19, 70, 4), 2.6, TEAL.times(0.3));
    m.row(2, (0, 128, 0), |m| m.block((0, -64, 6), (140, 20, 12), 2, SLATE.times(0.35)));
}
