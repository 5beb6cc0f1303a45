//! Where the crew studied and rested: wood, greenery and clean walls.

use super::surface;
use super::trim::{backing, edging, louvre, tiled, wainscot};
use crate::catalogue::Catalogue;
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, at};

const WOOD: Paint = Paint { colour: colour(0x80583A), finish: Finish::Stone, gloss: 0.2 };

pub fn list(catalogue: &mut Catalogue) {
    surface(catalogue, "floors/lawn", lawn);
    surface(catalogue, "floors/planks", planks);
    surface(catalogue, "walls/hedge", hedge);
    surface(catalogue, "walls/lab", lab);
    surface(catalogue, "walls/shelves", shelves);
    surface(catalogue, "walls/window", window);
}

/// Leaves of this half-length, strewn every way over the whole picture.
pub fn foliage(m: &mut Model, count: i32, length: f64, paint: Paint) {
    backing(m, 1, paint.times(0.5));
    for leaf in 0..count {
        let chance = |salt: i32| random(salt, leaf);
        let place = at(chance(1) * 128.0, chance(2) * 128.0, chance(3) * length * 0.5);
        tiled(m, |m| {
            m.within(place.roll(chance(4) * 360.0).pitch(12), |m| {
                m.egg((0, 0, 0), (length * 0.4, length, 0.8), paint.times(0.7 + 0.6 * chance(5)));
            });
        });
    }
}

fn lawn(m: &mut Model) {
    foliage(m, 1500, 3.0, Paint { colour: colour(0x4C7436), finish: Finish::Plain, gloss: 0.0 });
}

fn hedge(m: &mut Model) {
    foliage(m, 900, 6.0, LEAF.times(0.8));
    m.row(2, (64, 0, 0), |m| m.block((-32, -56, 4), (63, 20, 12), 2, IVORY.times(0.6)));
}

fn planks(m: &mut Model) {
    backing(m, 2, SHADOW);
    for plank in 0..8 {
        let (x, joint) = (plank * 16 - 56, plank * 48 % 128);
        let paint = WOOD.times(0.6 + 0.35 * random(1, plank));
        m.row(2, (0, -128, 0), |m| m.block((x, joint, -1), (15.4, 127.4, 4), 0.6, paint));
    }
}

fn lab(m: &mut Model) {
    backing(m, 4, STEEL);
    let tile = Paint { colour: colour(0xC0CCD0), finish: Finish::Plain, gloss: 0.3 };
    for index in 0..12 {
        let (x, y) = (index % 4 * 32 - 48, [39, 9, -33][index as usize / 4]);
        m.block((x, y, -2), (31, 29, 6), 1.4, tile.times(0.8 + 0.15 * random(1, index)));
    }
    m.block((0, -12, -1), (140, 11, 6), 1, TEAL);
    m.block((0, -12, 2), (140, 2, 1), 0, CYAN.times(0.8));
    louvre(m, (48, 39), (24, 18), STEEL);
    edging(m);
}

fn shelves(m: &mut Model) {
    backing(m, 10, WOOD.times(0.3));
    for (shelf, y) in [(0, -47), (1, -13), (2, 21)] {
        m.block((0, y, -2), (140, 4, 16), 1, WOOD);
        for book in 0..16 {
            let chance = |salt: i32| random(shelf * 4 + salt, book);
            let cover = [TEAL, CRIMSON, IVORY, OLIVE, ORANGE, SLATE][(chance(0) * 6.0) as usize];
            let (height, foot) = (18.0 + 9.0 * chance(1), at(book * 7 - 53, y + 2, -2));
            m.within(foot, |m| {
                m.block((0, height / 2.0, 0), (6.4, height, 10), 1.2, cover);
                m.block((0, height - 5.0, 5), (4, 1.6, 0.6), 0, BRASS);
            });
        }
    }
    m.pair(|m| m.block((64, 0, 0), (14, 140, 14), 2, WOOD));
    edging(m);
}

/// The cabin's wall, cut down to a sill.
fn window(m: &mut Model) {
    m.block((0, 0, -2), (140, 140, 1), 0, GLASS);
    wainscot(m);
    m.frame((0, 17, 0), (132, 82, 8), 8, IVORY.times(0.85));
    m.block((0, 17, 0), (4, 76, 6), 1, IVORY.times(0.85));
    m.block((0, -36, -5), (140, 30, 1), 0, IRON);
    edging(m);
}
