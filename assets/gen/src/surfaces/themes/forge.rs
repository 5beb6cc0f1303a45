//! The smelter: soot, rust and molten metal.

use super::{built, gradient, grain, pictures, thirds, wall_and_secret, warped, wave};
use crate::catalogue::Catalogue;
use crate::studio::mosaic::{bricks, shards};
use crate::studio::noise::{blobs, clouds};
use crate::studio::paint::*;
use crate::studio::{Model, Picture, Vec3, at, ramp, v};
use crate::surfaces::trim::{backing, bolt};

const HEAT: [u32; 6] = [0x280804, 0x901804, 0xE84C08, 0xFF9418, 0xFFD858, 0xFFFCD8];
const CAST: Paint = Paint::metal(0x403834);

pub fn list(catalogue: &mut Catalogue) {
    wall_and_secret(catalogue, "firebrick", || Picture::embossed(0.0, firebrick));
    catalogue.frames("walls/furnace", 4, furnace);
    catalogue.frames("walls/metal-fall", 4, metal_fall);
    pictures(
        catalogue,
        &[
            ("walls/rust", || rusted(0x9C5428).with(straps)),
            ("walls/mould", || built(mould)),
            ("floors/molten", molten),
            ("floors/scorched", scorched),
            ("ceilings/soot", || rusted(0x402418).with(straps)),
        ],
    );
}

fn firebrick(p: Vec3) -> (Vec3, f64) {
    let brick = bricks(warped(p, 32.0, 2.0), (4, 8), 0.5);
    let (rise, rough) = (ramp(0.3, 2.4, brick.inset), clouds(p, 32.0, 3));
    let clay =
        gradient(&[0x582820, 0x8C3C24, 0xA85830, 0x783424], brick.luck) * (0.6 + 0.8 * rough);
    let soot = ramp(0.4, 0.75, clouds(p, 4.0, 4) * 0.75 + blobs(p, v(16, 2, 1)) * 0.25);
    let face = colour(0x241C18).mix(clay, rise).mix(colour(0x1C1818), soot * 0.8);
    (face * grain(p, 0.3), rise * 2.0 + rough * 1.8)
}

fn rusted(rust: u32) -> Picture {
    Picture::embossed(0.03, |p| {
        let sheet = bricks(p, (2, 1), 0.0);
        let eaten = ramp(0.38, 0.6, clouds(p, 8.0, 4) * 0.7 + blobs(p, v(32, 2, 1)) * 0.3);
        let scale = colour(rust) * (0.35 + clouds(p, 32.0, 3));
        let face = (colour(0x484444) * (colour(rust).x * 2.5)).mix(scale, eaten)
            * (0.8 + 0.3 * sheet.luck);
        (face * grain(p, 0.3), eaten * clouds(p, 32.0, 2) * 1.4)
    })
}

fn straps(m: &mut Model) {
    let strap = Paint::metal(0x543828);
    m.row(3, (64, 0, 0), |m| {
        m.block((-64, 0, 0), (13, 140, 4), 1.2, strap);
        m.row(8, (0, 16, 0), |m| m.ball((-64, -56, 1.4), 2.8, COPPER.times(0.7)));
    });
    m.row(2, (0, 128, 0), |m| {
        m.block((0, -64, 3), (140, 24, 6), 1.6, strap);
        m.row(2, (0, 12, 0), |m| {
            m.row(8, (16, 0, 0), |m| m.ball((-56, -70, 5.4), 2.8, COPPER.times(0.7)))
        });
    });
}

fn furnace(frame: i32) -> Picture {
    let hearth = Picture::embossed(0.0, |p| {
        let out = v(p.x, p.y.max(0.0), 0).length();
        if out > 42.0 || p.y < -46.0 {
            let (clay, height) = firebrick(p);
            return (clay * Vec3::all(1.0).mix(v(3, 1.8, 1), ramp(70.0, 40.0, out)), height);
        }
        let lick = wave(p.y, 2, blobs(p, v(16, 2, 1)) * 900.0 - f64::from(frame * 90));
        let tongue = clouds(p * v(1, 0.4, 1) + (0, 0, frame * 32), 16.0, 3);
        (gradient(&HEAT, 0.08 - p.y / 110.0 + tongue * 0.85 + lick * 0.1), 0.0)
    });
    hearth.with(|m| {
        for stone in 0..9 {
            let place = at(0, 0, 0).roll(stone * 20 - 80);
            m.within(place, |m| m.wedge((0, 47, 2), (18, 15, 8), 1.6, 0.75, CAST));
        }
        m.pair(|m| m.row(3, (0, 16, 0), |m| m.block((47, -40, 2), (15, 15, 8), 1.6, CAST)));
        m.row(5, (15, 0, 0), |m| m.limb((-30, -46, 2), (-30, -14, 2), (2.2, 1.6), IRON.times(0.5)));
        m.block((0, -26, 3), (82, 3.4, 4), 1, IRON.times(0.5));
        m.block((0, -52, 4), (116, 13, 10), 2, HAZARD);
    })
}

fn metal_fall(frame: i32) -> Picture {
    let stream = Picture::embossed(0.0, |p| {
        let surge = wave(p.y, 2, blobs(p, v(16, 1, 1)) * 800.0 + f64::from(frame * 90));
        let ropes = blobs(p, v(32, 2, 1)) * 0.3 + blobs(p, v(8, 1, 1)) * 0.15;
        (gradient(&HEAT, ramp(70.0, 24.0, p.x.abs()) * 0.42 + ropes + surge * 0.1 + 0.05), 0.0)
    });
    stream.with(|m| {
        m.pair(|m| {
            m.block((64, 0, 0), (18, 140, 10), 3, CAST);
            m.row(4, (0, 32, 0), |m| bolt(m, 60, -48, 5));
        });
    })
}

fn mould(m: &mut Model) {
    backing(m, 4, CAST.times(0.6));
    thirds(m, |m| {
        m.row(4, (32, 0, 0), |m| {
            m.block((-48, -42, -3), (22, 22, 5), 2.4, Paint::lamp(0xFF7818));
            m.egg((-48, -42, -1), (7, 7, 2), Paint::lamp(0xFFC848));
            m.frame((-48, -42.7, 0), (31, 41, 8), 7, CAST);
        });
    });
}

fn molten() -> Picture {
    Picture::embossed(0.0, |p| {
        let raft = shards(warped(p, 8.0, 14.0), (4, 4));
        let cooled = raft.inset * (0.7 + raft.luck) + (clouds(p, 16.0, 3) - 0.5) * 6.0;
        let heat = 0.76 - cooled * 0.07 + (clouds(p, 4.0, 2) - 0.5) * 0.3;
        let crust = ramp(0.3, 0.1, heat);
        (gradient(&HEAT, heat.max(0.06)), crust * (1.0 + clouds(p, 32.0, 2) * 3.0))
    })
}

fn scorched() -> Picture {
    Picture::embossed(0.03, |p| {
        let sheet = bricks(p, (2, 2), 0.5);
        let rivet = ramp(3.0, 1.0, (sheet.offset.map(f64::abs) - (25, 25, 0)).length());
        let burn =
            gradient(&[0x585050, 0x584840, 0x583824, 0x201C1C], clouds(p, 4.0, 5) * 1.7 - 0.3);
        let joint = ramp(0.0, 1.8, sheet.inset);
        let tread = ramp(0.4, 0.8, wave(p.x + p.y, 12, 0.0) * wave(p.x - p.y, 12, 0.0));
        let height = joint * 1.5 + rivet * 1.5 + tread * 0.5 * ramp(8.0, 10.0, sheet.inset);
        (burn * ((0.25 + 0.75 * joint) * (0.8 + 0.4 * sheet.luck) * grain(p, 0.25)), height)
    })
}
