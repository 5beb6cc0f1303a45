//! The reactor: near black, with electric blue and warning red.

use super::{built, gradient, grain, pictures, wall_and_secret, warped, wave};
use crate::catalogue::Catalogue;
use crate::studio::mosaic::{bricks, hexagons, shards};
use crate::studio::noise::{blobs, clouds};
use crate::studio::paint::*;
use crate::studio::{Model, Picture, at, ramp, v};
use crate::surfaces::trim::{backing, bolt};

const CARBON: Paint = Paint::metal(0x2C3240);
const SPARK: Paint = Paint::lamp(0x2890FF);
const CHARGE: [u32; 5] = [0x040C30, 0x0C34B0, 0x2088FF, 0x78E0FF, 0xF4FFFF];

pub fn list(catalogue: &mut Catalogue) {
    wall_and_secret(catalogue, "heat-sink", || built(heat_sink));
    catalogue.frames("walls/conduit", 4, conduit);
    catalogue.frames("walls/core", 4, core);
    pictures(
        catalogue,
        &[
            ("walls/radiation", || built(heat_sink).with(radiation)),
            ("walls/alarm", || built(alarm)),
            ("floors/coolant", coolant),
            ("floors/live", live),
            ("floors/hex", || hex(0x343C4C, 0x10305C)),
            ("ceilings/hex", || hex(0x1C202C, 0x080A10)),
        ],
    );
}

fn heat_sink(m: &mut Model) {
    backing(m, 8, SPARK.times(0.03));
    m.row(12, (128.0 / 12.0, 0, 0), |m| {
        m.block((-58.7, 0, -3), (6, 116, 12), 2, CARBON.times(1.3))
    });
    m.row(2, (0, 128, 0), |m| {
        m.block((0, -64, 1), (140, 22, 10), 2.4, CARBON);
        m.row(2, (64, 0, 0), |m| m.block((-32, -64, 6), (44, 4, 1), 0, SPARK));
    });
    m.block((0, 0, 1), (140, 7, 8), 1.4, CARBON);
    m.row(4, (32, 0, 0), |m| bolt(m, -48, 0, 5));
}

fn conduit(frame: i32) -> Picture {
    let flow = Picture::embossed(0.0, |p| {
        let off_axis = (p.x.abs() - 25.0).abs();
        let surge = wave(p.y, 2, p.x.signum() * 60.0 + off_axis * 5.0 - f64::from(frame * 90));
        let heat = ramp(21.0, -4.0, off_axis) * (0.68 + 0.16 * surge + 0.2 * clouds(p, 16.0, 2));
        (gradient(&CHARGE, heat), 0.0)
    });
    flow.with(|m| {
        m.row(3, (58, 0, 0), |m| m.block((-58, 0, 0), (17, 140, 10), 3, CARBON));
        m.row(2, (0, 128, 0), |m| {
            m.pair(|m| m.rod((26, -72, -8), (26, -56, -8), 21, CARBON.times(1.5)))
        });
        m.row(3, (0, 32, 0), |m| m.block((0, -32, 5), (4, 7, 1), 0.4, RED));
    })
}

fn core(frame: i32) -> Picture {
    let plasma = Picture::embossed(0.0, |p| {
        let swirl = clouds(p + (0, 0, frame * 32), 4.0, 4);
        let arc = ramp(0.05, 0.0, (swirl - 0.5).abs());
        (
            gradient(&CHARGE, 0.3 + 0.35 * ramp(64.0, 0.0, p.y.abs()) + 0.12 * swirl + 0.35 * arc),
            0.0,
        )
    });
    plasma.with(|m| {
        m.row(2, (0, 128, 0), |m| {
            m.block((0, -64, 0), (140, 20, 10), 3, CARBON);
            m.row(4, (32, 0, 0), |m| m.block((-48, -64, 5), (14, 6, 1), 0, RED));
        });
    })
}

fn radiation(m: &mut Model) {
    m.block((0, 0, 0), (88, 98, 4), 2, CARBON.times(0.5));
    m.frame((0, 0, 2), (84, 94, 2), 2, RED);
    m.within(at(0, 9, 2), |m| {
        m.rod((0, 0, 0), (0, 0, 0.6), 30, Paint::lamp(0xF8C820).times(0.8));
        m.wheel(3, |m| {
            for turn in [-20, 0, 20] {
                let place = at(0, 0, 1).roll(180 + turn);
                m.within(place, |m| m.wedge((0, 17, 0), (9.8, 19, 1), 0, 0.3, SHADOW));
            }
        });
        m.rod((0, 0, 0), (0, 0, 1.4), 4.6, SHADOW);
    });
    m.text((0, -33, 2.4), 9, "DANGER", RED);
}

fn alarm(m: &mut Model) {
    backing(m, 4, SHADOW);
    m.pair(|m| {
        m.row(2, (0, 64, 0), |m| {
            m.block((44, -32, -1), (39, 63, 8), 3, CARBON);
            m.row(2, (0, 46, 0), |m| bolt(m, 55, -55, 3));
        });
        m.row(5, (0, 32, 0), |m| m.beam((-2, -58, -3), (26, -78, -3), (11, 1), 0, RED));
    });
}

/// It boils, so that nobody takes it for water.
fn coolant() -> Picture {
    Picture::embossed(0.0, |p| {
        let bubble = shards(p, (5, 5));
        let out = bubble.offset.length() - 3.0 - 5.0 * bubble.luck;
        let burst = (ramp(2.0, 0.3, out.abs()) * 0.5 + ramp(9.0, -3.0, out) * 0.3)
            * ramp(0.0, 3.0, bubble.inset);
        let swirl = ramp(0.6, 1.0, wave(clouds(p, 4.0, 3) * 128.0, 4, 0.0));
        (gradient(&CHARGE, 0.22 + 0.3 * swirl + burst), 0.0)
    })
}

fn live() -> Picture {
    Picture::embossed(0.1, |p| {
        let bar = ramp(2.6, 1.0, bricks(p, (8, 8), 0.0).inset);
        let rim = ramp(7.5, 6.5, bricks(p, (1, 1), 0.0).inset);
        let stripe = gradient(&[0x141418, 0xE83020], ramp(-0.2, 0.2, wave(p.x + p.y, 8, 0.0)));
        let metal = colour(0x0C1020).mix(colour(0x705038), bar).mix(stripe, rim);
        let arc = shards(warped(warped(p, 32.0, 7.0), 8.0, 14.0), (2, 2)).inset;
        let heat = ramp(11.0, 0.0, arc) * 0.45 + ramp(2.2, 0.0, arc) * 0.55;
        (metal + gradient(&CHARGE, heat), bar.max(rim) * (1.0 - heat))
    })
}

fn hex(tile: u32, joint: u32) -> Picture {
    Picture::embossed(0.06, |p| {
        let piece = hexagons(p, (4, 4));
        let scuff = 0.6 + 0.3 * piece.luck + 0.35 * clouds(p, 8.0, 3) + 0.1 * blobs(p, v(8, 64, 1));
        let face = colour(joint).mix(colour(tile) * scuff, ramp(0.6, 1.6, piece.inset));
        (face * grain(p, 0.2), ramp(0.8, 3.4, piece.inset) * 1.6)
    })
}
