//! The antenna field out on the moon: blue ice, black rock and orange huts.

use super::{built, gradient, grain, pictures, wall_and_secret, warped, wave};
use crate::catalogue::Catalogue;
use crate::studio::mosaic::shards;
use crate::studio::noise::{blobs, clouds, random};
use crate::studio::paint::*;
use crate::studio::{Model, Picture, Vec3, ramp, v};
use crate::surfaces::trim::{backing, bolt};

const CLADDING: Paint = Paint::metal(0xF07020);
const SNOW: Paint = Paint::plain(0xDCE8F8);

pub fn list(catalogue: &mut Catalogue) {
    wall_and_secret(catalogue, "ice-cliff", ice_cliff);
    for (frame, glow) in [(1, 1.5), (2, 0.15)] {
        catalogue.packed(&format!("walls/mast-{frame}"), move || built(|m| mast(m, glow)));
    }
    pictures(
        catalogue,
        &[
            ("walls/dark-rock", dark_rock),
            ("walls/hut", || built(hut)),
            ("walls/hut-window", || built(hut).with(window)),
            ("walls/snowbank", || snow(3.0)),
            ("floors/snow", || snow(1.0)),
            ("floors/ice", ice),
            ("floors/walkway", || snow(1.0).with(walkway)),
        ],
    );
}

/// The height of a face that has broken into tilted planes, and how far the next break is.
fn facets(p: Vec3, counts: (i32, i32)) -> (f64, f64) {
    let shard = shards(p, counts);
    let tilt = v(shard.luck - 0.5, (shard.luck * 17.0).fract() - 0.5, 0);
    (shard.offset.dot(tilt) * ramp(0.0, 2.0, shard.inset) + shard.inset.min(7.0) * 0.5, shard.inset)
}

fn ice_cliff() -> Picture {
    Picture::embossed(0.3, |p| {
        let p = warped(p, 8.0, 4.0);
        let ((large, crack), (small, _)) = (facets(p, (4, 1)), facets(p, (9, 3)));
        let clarity =
            clouds(p, 4.0, 4) * 0.6 + blobs(p, v(32, 2, 1)) * 0.2 + ramp(0.0, 12.0, crack) * 0.28;
        let ice = gradient(&[0x102C68, 0x2864A8, 0x60A8DC, 0xC8ECFC], clarity);
        (ice * grain(p, 0.08), large * 0.6 + small * 0.3)
    })
}

fn dark_rock() -> Picture {
    Picture::embossed(0.04, |p| {
        let crag = |p: Vec3| facets(warped(p, 8.0, 8.0), (3, 5));
        let ((height, crack), rough) = (crag(p), clouds(p, 16.0, 4));
        let rock = colour(0x444858) * ((0.4 + rough) * (0.3 + 0.7 * ramp(0.0, 3.0, crack)));
        let ledge =
            ramp(0.7, 1.3, height - crag(p + (0, 2, 0)).0) * ramp(0.42, 0.58, clouds(p, 4.0, 3));
        (rock.mix(colour(0xA8BCD8), ledge) * grain(p, 0.3), height * 0.7 + rough * 4.0)
    })
}

fn hut(m: &mut Model) {
    backing(m, 3, CLADDING.times(0.6));
    m.row(8, (0, 16, 0), |m| m.block((0, -56, -2), (140, 14, 6), 2.6, CLADDING));
    m.pair(|m| {
        m.block((64, 0, 0), (12, 140, 8), 1.6, SLATE);
        m.row(4, (0, 32, 0), |m| bolt(m, 61, -48, 4));
    });
    m.block((0, 62, 2), (140, 10, 10), 3, SNOW);
    for icicle in 0..15 {
        let (x, long) = (f64::from(icicle * 8 - 58) + random(1, icicle) * 5.0, random(2, icicle));
        m.limb((x, 58, 5), (x, 54.0 - long * long * 17.0, 5), (2, 0.4), Paint::plain(0xB8DCF8));
    }
}

fn window(m: &mut Model) {
    m.block((0, 6, 0), (60, 40, 2), 0, Paint::lamp(0xFFD888));
    m.block((0, 6, 1), (3, 40, 3), 1, SLATE);
    m.frame((0, 6, 2), (70, 50, 6), 6, SLATE);
    m.egg((0, -14, 6), (31, 4, 4), SNOW);
}

fn mast(m: &mut Model, glow: f64) {
    let (white, red) = (Paint::metal(0xD8DCE0), Paint::metal(0xD03828));
    for (y, paint) in [(-32, red), (32, white)] {
        m.pair(|m| {
            m.rod((-58, y - 30, -2), (58, y + 30, -2), 2.2, paint);
            m.block((60, y, 0), (11, 64, 8), 2, paint);
        });
    }
    m.row(3, (0, 64, 0), |m| m.block((0, -64, 0), (140, 6, 6), 1.4, STEEL));
    m.pair(|m| {
        m.block((51, 0, 3), (22, 20, 6), 3, IRON);
        m.egg((51, 0, 6), (8, 8, 3), RED.times(glow));
    });
}

/// `depth` is how high the wind has heaped it.
fn snow(depth: f64) -> Picture {
    Picture::embossed(0.0, |p| {
        let drift = clouds(p, 4.0, 4);
        let ripple = wave(p.y + p.x / 3.0, 6, clouds(p, 4.0, 2) * 800.0);
        let sparkle = ramp(1.47, 1.5, grain(p, 1.0));
        let white =
            gradient(&[0xA4B8DC, 0xD8E4F4], drift) * grain(p, 0.08) + Vec3::all(sparkle * 0.2);
        (white, (drift * 5.0 + ripple * 0.25) * depth)
    })
}

fn ice() -> Picture {
    Picture::embossed(0.2, |p| {
        let (floe, craze) =
            (shards(warped(p, 16.0, 5.0), (3, 3)), shards(warped(p, 8.0, 8.0), (7, 7)));
        let deep =
            gradient(&[0x1C4078, 0x3878B0, 0x80B8DC], clouds(p, 4.0, 4) * 0.8 + floe.luck * 0.25);
        let frost = ramp(1.5, 0.0, floe.inset) * 0.7 + ramp(1.0, 0.0, craze.inset) * 0.15;
        (deep.mix(colour(0xD8F0FC), frost), ramp(0.0, 2.0, floe.inset) * 0.5)
    })
}

fn walkway(m: &mut Model) {
    m.row(11, (0, 10, 0), |m| m.block((0, -50, 0), (120, 5.6, 3), 1, SLATE));
    m.row(3, (32, 0, 0), |m| m.block((-32, 0, 1), (4, 120, 3), 1, SLATE));
    m.frame((0, 0, 2), (128, 128, 5), 8, CLADDING.times(0.7));
    m.wheel(4, |m| bolt(m, 57, 57, 4.5));
}
