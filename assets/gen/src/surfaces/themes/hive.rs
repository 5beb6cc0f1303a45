//! Inside the hive: red-violet flesh on a frame of bone.

use super::{gradient, grain, pictures, wall_and_secret, warped, wave};
use crate::catalogue::Catalogue;
use crate::studio::mosaic::{hexagons, shards};
use crate::studio::noise::{blobs, clouds, random};
use crate::studio::paint::*;
use crate::studio::{Model, Picture, Pixel, Vec3, at, ramp, sin, v};
use crate::surfaces::trim::tiled;

const MEAT: [u32; 4] = [0x1C0818, 0x581438, 0x942C54, 0xC86480];
const YOLK: [u32; 4] = [0x501020, 0xC84020, 0xFFA030, 0xFFF0A0];
const OLD_BONE: Paint = Paint::stone(0xD0BC98);

pub fn list(catalogue: &mut Catalogue) {
    wall_and_secret(catalogue, "ribs", || Picture::embossed(0.1, sinew).with(ribs));
    catalogue.packed("walls/membrane", membrane);
    catalogue.frames("walls/heart", 4, heart);
    pictures(
        catalogue,
        &[
            ("walls/sinew", || Picture::embossed(0.25, sinew)),
            ("walls/comb", comb),
            ("doors/sphincter", sphincter),
            ("floors/bone", || folds(0.5).with(bones)),
            ("floors/creep", creep),
            ("ceilings/flesh", || folds(0.6)),
        ],
    );
}

/// From 1 on a vein to 0 away from any.
fn veins(p: Vec3, count: i32, width: f64) -> f64 {
    ramp(width, 0.0, shards(warped(p, 8.0, 16.0), (count, count)).inset)
}

fn sinew(p: Vec3) -> (Vec3, f64) {
    let bent = warped(p, 4.0, 20.0);
    let (muscle, fibre) = (shards(bent, (6, 1)), blobs(bent, v(64, 4, 1)));
    let swell = (muscle.inset / 10.0).min(1.0).sqrt();
    let vein = veins(p, 2, 1.8) * ramp(0.35, 0.6, clouds(p, 4.0, 1));
    let meat = gradient(&MEAT, swell * (0.5 + 0.2 * muscle.luck + 0.2 * fibre));
    (meat.mix(colour(0x40206C), vein), swell * 6.0 + fibre + vein * 1.5)
}

fn ribs(m: &mut Model) {
    m.row(4, (0, 128.0 / 3.0, 0), |m| {
        m.pair(|m| {
            m.hose([v(6, -66, 2), v(34, -48, 12), v(66, -84, 0)], (6.4, 3.6), OLD_BONE);
            m.limb((4, -64, 6), (14, -76, 8), (4, 1), OLD_BONE);
        });
        m.egg((0, -85.3, 4), (7, 12, 7), OLD_BONE.times(0.6));
        m.egg((0, -64, 6), (12, 12, 9), OLD_BONE);
        m.limb((0, -62, 12), (0, -72, 20), (4, 1), BONE);
    });
}

fn comb() -> Picture {
    Picture::embossed(0.25, |p| {
        let cell = hexagons(warped(p, 8.0, 7.0), (4, 4));
        let (wall, dome) = (ramp(5.0, 1.5, cell.inset), ramp(17.0, 0.0, cell.offset.length()));
        let grub = ramp(3.4, 1.6, ((cell.offset - (1, 0, 0)).length() - 5.0).abs())
            * ramp(
                -4.0,
                1.0,
                cell.offset.x * sin(cell.luck * 4000.0)
                    + cell.offset.y * sin(cell.luck * 4000.0 + 90.0),
            );
        let egg = gradient(&YOLK, dome * (0.6 + 0.45 * cell.luck) * (1.0 - 0.6 * grub));
        let filling = if cell.luck < 0.25 { colour(MEAT[0]) } else { egg };
        let wax = gradient(&MEAT, 0.3 + 0.6 * clouds(p, 16.0, 3));
        (filling.mix(wax, wall), wall * 3.5 + dome * 2.0)
    })
}

fn membrane() -> Picture {
    Picture::painted(|p| {
        let vein = veins(p, 2, 3.6).max(veins(p, 6, 1.6) * 0.7);
        let edge = ramp(50.0, 62.0, warped(p, 8.0, 14.0).x.abs());
        let skin = gradient(&[0xA83878, 0xF088A8], clouds(p, 4.0, 2));
        let thick = vein.max(edge);
        Pixel { colour: skin.mix(colour(0x600C34), thick), alpha: 0.42 + 0.58 * thick }
    })
}

fn heart(frame: i32) -> Picture {
    let beat = [1.0, 0.8, 0.62, 0.7][frame as usize];
    Picture::embossed(0.2, |p| {
        let lobe = shards(warped(p, 4.0, 18.0), (2, 2));
        let swell = (lobe.inset / 24.0).min(1.0).sqrt();
        let light = swell * beat * (1.0 - 0.45 * veins(p, 6, 2.0));
        let glow = gradient(&[0x300828, 0x8C1468, 0xF03C9C, 0xFFC0D8], light * 1.1);
        let artery = ramp(5.0, 1.0, lobe.inset);
        (glow.mix(colour(MEAT[1]), artery), swell * 4.0 + artery * 4.0)
    })
}

fn sphincter() -> Picture {
    let muscle = Picture::embossed(0.3, |p| {
        let bent = warped(p, 8.0, 6.0);
        let (out, bearing) = (bent.length(), libm::atan2(bent.y, bent.x).to_degrees());
        let fold = sin(bearing * 7.0 + out * 4.0).abs().sqrt();
        let lip = ramp(2.0, 22.0, out) * ramp(66.0, 40.0, out);
        let meat = gradient(&[0x180410, 0x802040, 0xD05868, 0xF0A098], lip * (0.25 + 0.6 * fold));
        let (wall, height) = sinew(p);
        let beyond = ramp(52.0, 58.0, out);
        (meat.mix(wall, beyond), lip * (9.0 + fold * 4.0) + height * beyond)
    });
    muscle.with(|m| {
        m.ring((0, 0, 0), 57, 4.4, OLD_BONE);
        m.wheel(12, |m| m.hose([v(0, 57, 3), v(4, 48, 7), v(0, 38, 6)], (4.6, 0.6), BONE));
        m.wheel(4, |m| m.ball((50, 50, 2), 5, GREEN.times(0.8)));
    })
}

fn folds(brightness: f64) -> Picture {
    Picture::embossed(0.12 * brightness, |p| {
        let fold = wave(clouds(p, 4.0, 2) * 128.0, 4, 0.0).abs().sqrt();
        (gradient(&MEAT, fold * brightness * 0.75) * grain(p, 0.2), fold * 3.5)
    })
}

fn creep() -> Picture {
    Picture::embossed(0.08, |p| {
        let (lump, vein) = (shards(warped(p, 8.0, 8.0), (9, 9)), veins(p, 2, 2.6));
        let swell = ramp(0.0, 5.0, lump.inset);
        let skin = gradient(&[0x28142C, 0x542850], swell * 0.4 + clouds(p, 4.0, 3) * 0.7);
        (skin.mix(colour(0x842844), vein) * grain(p, 0.2), swell * 1.5 + vein * 2.5)
    })
}

fn bones(m: &mut Model) {
    for bone in 0..64 {
        let chance = |salt: i32| random(salt + 60, bone);
        let place =
            at(chance(0) * 128.0, chance(1) * 128.0, chance(2) * 5.0).roll(chance(3) * 360.0);
        let (half, paint) =
            (7.0 + chance(4) * 9.0, Paint::plain(0x948070).times(0.5 + 0.6 * chance(2)));
        tiled(m, |m| {
            m.within(place.scaled(1.6), |m| match bone % 3 {
                0 => m.hose([v(-half, 0, 0), v(0, 13, 0), v(half, 0, 0)], (2.6, 1.0), paint),
                _ => m.pair(|m| {
                    m.limb((0, 0, 0), (half, 0, 0), (1.8, 2.4), paint);
                    m.row(2, (0, 3.6, 0), |m| m.ball((half, -1.8, 0), 2.8, paint));
                }),
            });
        });
    }
}
