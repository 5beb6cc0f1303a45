//! The laboratories: white and mint, and too clean.

use super::{built, gradient, grain, pictures, thirds, wall_and_secret, wave};
use crate::catalogue::Catalogue;
use crate::studio::mosaic::{bricks, hexagons};
use crate::studio::noise::{clouds, random};
use crate::studio::paint::*;
use crate::studio::{Model, Picture, Pixel, at, ramp, v};
use crate::surfaces::trim::{backing, bolt};

const ENAMEL: Paint = Paint::plain(0xDCE4E4);
const MINT: Paint = Paint::plain(0x68C8A8);
const SERUM: Paint = Paint::lamp(0x50F8B8);

pub fn list(catalogue: &mut Catalogue) {
    wall_and_secret(catalogue, "clinic", || built(clinic));
    for frame in 0..4 {
        catalogue.packed(&format!("walls/force-field-{}", frame + 1), move || force_field(frame));
    }
    pictures(
        catalogue,
        &[
            ("walls/mint-tiles", || tiles(4, [0x80D0B4, 0x78C8AC])),
            ("walls/containment", || built(containment)),
            ("walls/specimens", || built(specimens)),
            ("walls/helix", || built(helix)),
            ("walls/lab-counter", || built(counter)),
            ("floors/checker", || tiles(2, [0xB8C4C0, 0x549C88])),
            ("ceilings/luminous", || tiles(2, [0xB0BCBC; 2]).with(skylight)),
        ],
    );
}

/// Squares in two colours by turns.
fn tiles(count: i32, colours: [u32; 2]) -> Picture {
    Picture::embossed(0.2, |p| {
        let tile = bricks(p, (count, count), 0.0);
        let turn = wave(p.x, count / 2, 0.0) * wave(p.y, count / 2, 0.0) > 0.0;
        let face =
            colour(colours[usize::from(turn)]) * (0.82 + 0.1 * tile.luck + 0.2 * clouds(p, 4.0, 3));
        let joint = ramp(0.0, 1.5, tile.inset);
        (face * (grain(p, 0.06) * (0.55 + 0.45 * joint)), joint)
    })
}

fn skylight(m: &mut Model) {
    m.block((0, 0, 0), (56, 56, 2), 0, Paint::lamp(0xF0FFF8).times(1.1));
    m.frame((0, 0, 1), (60, 60, 3), 3, MINT.times(0.5));
}

fn clinic(m: &mut Model) {
    backing(m, 4, STEEL);
    m.pair(|m| {
        m.block((32, 23, -2), (63, 81, 6), 2.4, ENAMEL);
        m.block((32, -45, -2), (63, 37, 6), 2.4, MINT);
        m.row(3, (0, 4, 0), |m| m.block((48, 46, 1), (16, 1.4, 0.4), 0, STEEL));
    });
    m.block((0, -22, -2), (140, 8, 6), 1, Paint::plain(0x287868));
    m.block((0, -22, 1), (140, 2, 1), 0, SERUM.times(0.8));
}

fn containment(m: &mut Model) {
    backing(m, 4, STEEL);
    m.block((0, 0, -2), (127, 127, 6), 2.4, ENAMEL);
    m.frame((0, 0, 1), (116, 116, 3), 6, HAZARD);
    m.wheel(4, |m| bolt(m, 46, 46, 1));
    let (yellow, black) = (Paint::plain(0xF0C820), Paint::plain(0x14161A));
    m.within(at(0, 10, 1), |m| {
        // Discs laid one on another cut the sign's three crescents.
        let disc = |m: &mut Model, y: f64, radius: f64, layer: f64, paint: Paint| {
            m.rod((0, y, 0), (0, y, 0.2 + layer * 0.1), radius, paint);
        };
        disc(m, 0.0, 36.0, 0.0, black);
        disc(m, 0.0, 34.0, 1.0, yellow);
        m.wheel(3, |m| disc(m, 12.0, 16.0, 2.0, black));
        m.wheel(3, |m| disc(m, 17.0, 12.0, 3.0, yellow));
        disc(m, 0.0, 3.4, 4.0, yellow);
        m.ring((0, 0, 0), 13, 1.8, black);
    });
    m.text((0, -38, 1), 9, "CELL 4", CRIMSON);
}

fn specimens(m: &mut Model) {
    backing(m, 12, Paint::plain(0x285048));
    for (seed, x) in [(0, -41), (1, 0), (2, 41)] {
        m.within(at(x, 0, 0), |m| {
            m.rod((0, -44, -10), (0, 48, -10), 17, SERUM.times(0.6));
            let (y, turn) = (random(7, seed) * 20.0, f64::from(seed % 2 * 2 - 1));
            m.hose(
                [v(0, y, 9), v(11.0 * turn, y - 24.0, 9), v(-5.0 * turn, y - 34.0, 9)],
                (6.0, 1.0),
                FLESH,
            );
            m.egg((-turn, y + 5.0, 10), (8, 7, 5), CHITIN.times(1.5));
            m.ball((-4.0 * turn, y + 5.0, 14), 1.6, AMBER);
            m.pair(|m| {
                m.hose([v(2, y - 6.0, 9), v(14, y - 2.0, 9), v(10, y - 16.0, 9)], (1.4, 0.6), BONE)
            });
            m.rod((0, y + 8.0, 8), (2, 46, 8), 0.8, RUBBER);
            (0..5).for_each(|n| {
                m.ring((random(seed, n) * 22.0 - 11.0, n * 16 - 30, 8), 1.4, 0.4, WHITE)
            });
            m.row(2, (0, 82, 0), |m| m.rod((0, -43, -6), (0, -36, -6), 19, CHROME));
            m.block((0, -53, 15), (16, 4, 1), 0.4, if seed == 1 { RED } else { SERUM });
        });
    }
    m.block((0, -55, 4), (140, 24, 20), 2.4, ENAMEL);
    m.block((0, 57, 4), (140, 22, 20), 2.4, ENAMEL);
}

fn helix(m: &mut Model) {
    backing(m, 24, Paint::lamp(0x0C4038));
    for step in 0..34 {
        let y = f64::from(step * 4 - 66);
        let strand = v(30.0 * wave(y, 1, 0.0), 0, 14.0 * wave(y, 1, 90.0));
        m.ball(strand + (0, y, 0), 5.4, SERUM.times(1.2));
        m.ball(strand * -1.0 + (0, y, 0), 5.4, WHITE);
        if step % 2 == 0 {
            m.rod(strand + (0, y, 0), strand * -1.0 + (0, y, 0), 1.4, CYAN.times(0.7));
        }
    }
    m.pair(|m| m.block((64, 0, 0), (32, 140, 14), 5, ENAMEL));
}

fn counter(m: &mut Model) {
    backing(m, 4, STEEL);
    thirds(m, |m| {
        m.block((0, -25, 1), (140, 8, 8), 2, MINT);
        m.row(3, (128.0 / 3.0, 0, 0), |m| {
            m.block((-42.7, -46, -2), (41, 33, 6), 2, ENAMEL);
            m.block((-42.7, -38, 2), (16, 2.4, 3), 1, STEEL);
        });
    });
}

fn force_field(frame: i32) -> Picture {
    let field = Picture::painted(|p| {
        let mesh = ramp(1.6, 0.4, hexagons(p, (7, 8)).inset);
        let sweep = ramp(0.0, 1.0, wave(p.y, 2, f64::from(frame * -90)));
        let power = (mesh * (0.35 + 0.5 * sweep) + sweep * 0.15).max(ramp(46.0, 60.0, p.x.abs()));
        Pixel {
            colour: gradient(&[0x20D0A0, 0x70FFD0, 0xF0FFF8], power),
            alpha: 0.22 + 0.65 * power,
        }
    });
    field.with(|m| {
        m.pair(|m| {
            m.block((64, 0, 0), (12, 140, 8), 2, ENAMEL);
            m.row(4, (0, 32, 0), |m| m.block((58, -48, 2), (7, 10, 8), 2, STEEL));
        });
    })
}
