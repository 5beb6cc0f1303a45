//! The cargo berth: concrete, and freight in bold colours.

use super::{both_ways, built, grain, pictures, thirds, wall_and_secret, wave};
use crate::catalogue::Catalogue;
use crate::studio::mosaic::bricks;
use crate::studio::noise::{blobs, clouds};
use crate::studio::paint::*;
use crate::studio::{Model, Picture, Vec3, at, ramp, v};
use crate::surfaces::trim::{backing, bolt};

const YELLOW: Paint = Paint::metal(0xE8B020);
const NAVY: Paint = Paint::metal(0x24447C);
const CHALK: Paint = Paint::metal(0xE0E0D8);

pub fn list(catalogue: &mut Catalogue) {
    for (name, paint, mark) in [
        ("red", Paint::metal(0xB83424), "ORE"),
        ("blue", Paint::metal(0x2864B8), "H2O"),
        ("yellow", Paint::metal(0xDCA420), "K7"),
    ] {
        let name = format!("walls/container-{name}");
        catalogue.picture(&name, move || built(|m| container(m, paint, mark)));
        catalogue.picture(&format!("{name}-end"), move || built(|m| container_end(m, paint)));
    }
    wall_and_secret(catalogue, "berth", berth);
    both_ways(catalogue, "apron-line", || apron(|p| ramp(7.5, 6.5, p.x.abs())));
    catalogue.packed("walls/crane", || built(crane));
    pictures(
        catalogue,
        &[
            ("walls/hull", hull),
            ("walls/portholes", || hull().with(portholes)),
            ("walls/dock-tower", || built(tower)),
            ("walls/barrier", || built(barrier)),
            ("floors/apron", || apron(|_| 0.0)),
            ("floors/apron-hatch", || apron(|p| ramp(0.3, 0.5, wave(p.x + p.y, 2, 0.0)))),
        ],
    );
}

fn container_frame(m: &mut Model, paint: Paint) {
    m.frame((0, 0, 2), (131, 127, 10), 7, paint.times(0.7));
    m.wheel(4, |m| {
        m.block((59, 58, 4), (11, 11, 10), 1.4, paint.times(0.4));
        m.egg((59, 58, 9), (2.6, 2, 0.5), SHADOW);
    });
}

fn container(m: &mut Model, paint: Paint, mark: &str) {
    backing(m, 3, paint.times(0.8));
    m.row(8, (16, 0, 0), |m| m.block((-56, 0, -3), (10, 124, 8), 3, paint));
    m.block((-24, 34, 1), (46, 22, 2), 0.6, CHALK);
    m.text((-24, 34, 2), 12, mark, paint.times(0.4));
    container_frame(m, paint);
}

fn container_end(m: &mut Model, paint: Paint) {
    backing(m, 5, SHADOW);
    m.pair(|m| {
        m.block((30, 0, -3), (58, 120, 6), 1.4, paint);
        m.row(4, (0, 27, 0), |m| {
            m.block((30, -40, -1), (48, 16, 5), 2.4, paint);
            m.block((55, -40, 2), (9, 5, 4), 1, IRON);
        });
        m.row(2, (23, 0, 0), |m| {
            m.rod((13, -60, 4), (13, 60, 4), 1.7, CHROME);
            m.block((18, -22, 5), (14, 3.4, 3), 1, CHROME);
        });
    });
    m.within(at(25, 28, 2).roll(45), |m| m.block((0, 0, 0), (12, 12, 1), 0, CHALK));
    container_frame(m, paint);
}

fn concrete(p: Vec3, hex: u32) -> Vec3 {
    colour(hex) * ((0.7 + 0.6 * clouds(p, 4.0, 5)) * grain(p, 0.22))
}

/// Cast slabs with the holes of their ties, over a band of paint.
fn berth() -> Picture {
    Picture::embossed(0.0, |p| {
        let slab = bricks(p, (1, 2), 0.0);
        let hole = ramp(3.2, 1.8, (slab.offset.map(f64::abs) - (44, 17, 0)).length());
        let streak = ramp(0.5, 0.9, blobs(p, v(32, 2, 1))) * ramp(-30.0, 32.0, slab.offset.y);
        let worn = ramp(0.8, 0.68, clouds(p, 32.0, 3));
        let face = concrete(p, 0xA09C90)
            .mix(concrete(p, 0x28508C), ramp(-24.0, -25.0, p.y) * worn)
            .mix(concrete(p, 0xE0B030), ramp(3.5, 2.5, (p.y + 22.0).abs()) * worn);
        let height = ramp(0.0, 2.5, slab.inset) - hole;
        (face * ((0.35 + 0.65 * height.max(0.0)) * (1.0 - 0.3 * streak)), height * 2.0)
    })
}

/// `marking` says how much paint is on a point.
fn apron(marking: fn(Vec3) -> f64) -> Picture {
    Picture::embossed(0.0, |p| {
        let joint = ramp(0.0, 1.5, bricks(p, (1, 1), 0.0).inset);
        let paint = marking(p) * ramp(0.75, 0.55, clouds(p, 32.0, 3));
        let face = concrete(p, 0x686864).mix(concrete(p, 0xD8AC28), paint);
        (face * (0.45 + 0.55 * joint), joint + clouds(p, 32.0, 2) * 0.6)
    })
}

fn crane(m: &mut Model) {
    m.pair(|m| {
        m.beam((-60, -60, -3), (60, 60, -3), (9, 5), 1.2, YELLOW);
        m.block((58, 0, 0), (15, 140, 10), 2, YELLOW);
        m.row(5, (0, 22, 0), |m| bolt(m, 57, -44, 5));
    });
    m.row(2, (0, 128, 0), |m| m.block((0, -64, 1), (140, 18, 11), 2, HAZARD));
    m.block((0, 0, 0), (22, 22, 4), 2, YELLOW.times(0.8));
    m.wheel(4, |m| bolt(m, 6, 6, 2));
}

fn hull() -> Picture {
    Picture::embossed(0.15, |p| {
        let sheet = bricks(p, (1, 2), 0.5);
        let row = v((p.x + 4.0).rem_euclid(8.0) - 4.0, sheet.offset.y.abs() - 27.0, 0);
        let (rivet, joint) = (ramp(1.8, 0.4, row.length()), ramp(0.0, 1.6, sheet.inset));
        let soot = ramp(0.45, 0.9, blobs(p, v(32, 2, 1)) * 0.25 + clouds(p, 4.0, 4) * 0.75);
        let white = colour(0xD4D8DC).mix(colour(0x8C8478), soot) * (0.8 + 0.2 * sheet.luck);
        (white * ((0.3 + 0.7 * joint) * grain(p, 0.08)), joint * 1.5 + rivet)
    })
}

fn portholes(m: &mut Model) {
    m.block((0, -28, 0), (140, 18, 1), 0, Paint::metal(0xE06820));
    m.block((0, -42, 0), (140, 6, 1), 0, NAVY);
    m.pair(|m| {
        m.within(at(32, 16, 0), |m| {
            m.egg((0, 0, 0), (16, 16, 3), Paint::lamp(0xF8D088));
            m.ring((0, 0, 1), 17, 4, SLATE);
            m.wheel(8, |m| m.ball((17, 0, 4.4), 1.3, CHROME));
        });
    });
}

fn tower(m: &mut Model) {
    backing(m, 3, IRON);
    m.block((0, -32, -2), (127, 63, 6), 2, Paint::metal(0xF06018));
    m.block((0, 32, -2), (127, 63, 6), 2, CHALK);
    m.block((0, 32, 1), (112, 26, 4), 2, NAVY.times(0.4));
    m.row(4, (27, 0, 0), |m| m.block((-40.5, 32, 3), (23, 18, 2), 1, Paint::lamp(0xA8F0FF)));
    m.row(2, (0, 18, 0), |m| m.pair(|m| m.beam((-2, -32, 1), (30, -50, 1), (8, 1), 0, CHALK)));
}

fn barrier(m: &mut Model) {
    backing(m, 3, Paint::stone(0x8C887C));
    thirds(m, |m| {
        m.block((0, -58, 0), (126, 13, 10), 3, Paint::stone(0x98948C));
        m.block((0, -35, -2), (124, 20, 3), 1, CHALK);
        m.row(4, (30, 0, 0), |m| m.block((-45, -35, -1.8), (15, 20, 3), 0, Paint::metal(0xC83020)));
    });
}
