//! The hydroponic dome: leaves, flowers and old stone in daylight.

use super::{built, gradient, grain, pictures, thirds, wall_and_secret, warped, wave};
use crate::catalogue::Catalogue;
use crate::studio::mosaic::{bricks, shards};
use crate::studio::noise::{blobs, clouds, random};
use crate::studio::paint::*;
use crate::studio::{Model, Picture, Place, at, ramp, v};
use crate::surfaces::living::foliage;
use crate::surfaces::trim::{backing, bolt, tiled};

const WHITEWASH: Paint = Paint::plain(0xE8ECE4);
const PETALS: [u32; 4] = [0xF868A8, 0xFCF0F0, 0xB070F0, 0xFCD040];

pub fn list(catalogue: &mut Catalogue) {
    wall_and_secret(catalogue, "mossy-stone", mossy_stone);
    catalogue.packed("walls/dome-rib", || built(dome_rib));
    pictures(
        catalogue,
        &[
            ("walls/tall-hedge", || built(|m| foliage(m, 900, 6.5, Paint::plain(0x448434)))),
            ("walls/blossom", || built(blossom)),
            ("walls/trellis", || built(trellis)),
            ("walls/flower-bed", || built(flower_bed)),
            ("walls/bark", bark),
            ("floors/gravel", gravel),
            ("floors/water", water),
            ("floors/soil", soil),
        ],
    );
}

fn mossy_stone() -> Picture {
    Picture::embossed(0.0, |p| {
        let block = bricks(warped(p, 8.0, 7.0), (3, 4), 0.5);
        let (rough, rise) = (clouds(p, 16.0, 4), ramp(0.0, 4.0, block.inset));
        let stone = gradient(&[0x8C9488, 0xB8B49C, 0xA0A498], block.luck) * (0.6 + 0.7 * rough);
        let growth = ramp(0.52, 0.62, clouds(p, 8.0, 4) + 0.1 * ramp(6.0, 0.0, block.inset));
        let moss = gradient(&[0x305820, 0x80A838], clouds(p, 32.0, 3)) * grain(p, 0.7);
        let face = (stone * (0.2 + 0.8 * rise)).mix(moss * (0.5 + 0.5 * rise), growth);
        (face * grain(p, 0.15), rise * 3.0 + rough * 3.5 + growth)
    })
}

fn flower(m: &mut Model, place: Place, petal: u32) {
    m.within(place, |m| {
        m.wheel(5, |m| m.egg((0, 2.8, 0), (2, 2.6, 1), Paint::plain(petal)));
        m.ball((0, 0, 1), 1.3, Paint::plain(0xF8C020));
    });
}

fn leaf(m: &mut Model, place: Place, luck: f64) {
    let green = Paint::plain(0x50983C).times(0.55 + luck);
    m.within(place.roll(luck * 2000.0).pitch(14), |m| m.egg((0, 4, 0), (3, 6, 1), green));
}

fn blossom(m: &mut Model) {
    foliage(m, 500, 7.0, Paint::plain(0xD85890));
    for bloom in 0..60 {
        let chance = |salt: i32| random(salt + 20, bloom);
        let place = at(chance(0) * 128.0, chance(1) * 128.0, 6).roll(chance(2) * 72.0);
        tiled(m, |m| flower(m, place.scaled(1.0 + chance(3) * 0.5), 0xFFC8DC));
    }
}

fn trellis(m: &mut Model) {
    backing(m, 6, Paint::living(0x203C20));
    m.pair(|m| {
        m.row(9, (32, 0, 0), |m| m.beam((-198, -70, 0), (-58, 70, 0), (4.4, 2), 0.6, WHITEWASH))
    });
    for sprig in 0..190 {
        let chance = |salt: i32| random(salt + 30, sprig);
        let y = chance(0) * 128.0;
        let x = f64::from(sprig % 2 * 64 + 32) + 14.0 * wave(y, 1, f64::from(sprig % 2 * 130));
        let place = at(x + chance(1) * 26.0 - 13.0, y, 2.0 + chance(2) * 3.0);
        tiled(m, |m| match sprig % 5 {
            0 => flower(m, place.then(at(0, 0, 4).scaled(1.2)), PETALS[sprig as usize % 3]),
            _ => leaf(m, place, chance(3)),
        });
    }
}

fn flower_bed(m: &mut Model) {
    backing(m, 4, Paint::living(0x284820));
    thirds(m, |m| {
        m.row(4, (32, 0, 0), |m| m.block((-48, -56, 3), (31, 16, 10), 2, Paint::stone(0xC07048)));
        for plant in 0..70 {
            let chance = |salt: i32| random(salt + 50, plant);
            let place = at(f64::from(plant) * 1.8 - 62.0, chance(0) * 17.0 - 44.0, chance(1) * 3.0);
            match plant % 5 {
                2 => flower(m, place.then(at(0, 0, 5)), PETALS[plant as usize % 4]),
                _ => leaf(m, place, chance(2)),
            }
        }
    });
}

fn dome_rib(m: &mut Model) {
    m.block((0, 0, -4), (140, 140, 1), 0, GLASS);
    m.pair(|m| {
        m.beam((0, 64, -1), (64, -64, -1), (6, 4), 1.6, WHITEWASH);
        m.block((64, 0, 0), (24, 140, 12), 5, WHITEWASH);
    });
    m.row(2, (0, 128, 0), |m| {
        m.block((0, -64, 0), (140, 11, 7), 2, WHITEWASH);
        m.rod((0, -64, 0), (0, -64, 5), 10, WHITEWASH);
    });
    m.pair(|m| m.row(4, (0, 32, 0), |m| bolt(m, 59, -48, 6)));
}

fn bark() -> Picture {
    Picture::embossed(0.0, |p| {
        let ridge = shards(warped(p, 8.0, 9.0), (8, 2));
        let (rise, fibre) = (ramp(0.0, 5.5, ridge.inset), blobs(p, v(64, 8, 1)));
        let wood = gradient(
            &[0x28180C, 0x68482C, 0x987448],
            rise * (0.55 + 0.3 * ridge.luck + 0.2 * fibre),
        );
        let lichen = ramp(0.6, 0.7, clouds(p, 4.0, 5)) * rise;
        (wood.mix(colour(0x688838), lichen * 0.8) * grain(p, 0.3), rise * 4.0 + fibre * 1.5)
    })
}

fn gravel() -> Picture {
    Picture::embossed(0.0, |p| {
        let pebble = shards(p, (24, 24));
        let rise = ramp(0.0, 2.0, pebble.inset);
        let stone = gradient(&[0x988868, 0xC0B090, 0xB4A078, 0xD4CCB4], pebble.luck);
        (stone * (0.6 + 0.4 * rise), rise * 0.9)
    })
}

fn water() -> Picture {
    Picture::embossed(0.25, |p| {
        let net = ramp(3.0, 0.0, shards(warped(p, 8.0, 16.0), (4, 4)).inset);
        let pebble = shards(warped(p, 16.0, 4.0), (10, 10));
        let depth = clouds(p, 4.0, 2) * 0.7 + 0.3 * pebble.luck * ramp(0.0, 3.0, pebble.inset);
        let pool = gradient(&[0x18648C, 0x2C98AC, 0x50BCB8], depth);
        (pool.mix(colour(0xC0F0EC), net * net * 0.4), clouds(p, 8.0, 2) * 4.0)
    })
}

fn soil() -> Picture {
    let earth = Picture::embossed(0.0, |p| {
        let (clod, furrow) = (clouds(p, 32.0, 3), wave(p.x, 4, 90.0));
        (
            gradient(&[0x302014, 0x6C4C30], clod + furrow * 0.15) * grain(p, 0.4),
            clod * 4.0 + furrow * 1.5,
        )
    });
    earth.with(|m| {
        for sprout in 0..12 {
            let place =
                at(sprout % 4 * 32 - 48, sprout / 4 * 42 - 46 + sprout % 2 * 9, 0).scaled(0.75);
            (0..4).for_each(|blade| leaf(m, place, random(sprout, blade)));
        }
    })
}
