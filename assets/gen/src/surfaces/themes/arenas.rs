//! For matches: each team's colours, and a sandstone ruin.

use super::{built, gradient, grain, pictures, wall_and_secret, warped, wave};
use crate::catalogue::Catalogue;
use crate::studio::mosaic::bricks;
use crate::studio::noise::{blobs, clouds};
use crate::studio::paint::*;
use crate::studio::{Model, Picture, at, ramp, v};
use crate::surfaces::trim::{backing, plate};

const CHALK: Paint = Paint::metal(0xE4E4DC);
const SANDSTONE: Paint = Paint::stone(0xC89C60);

pub fn list(catalogue: &mut Catalogue) {
    for (team, hex) in [("red", 0xC43028), ("blue", 0x2860D0)] {
        let paint = Paint::metal(hex);
        catalogue.picture(&format!("walls/{team}-chevrons"), move || built(|m| chevrons(m, paint)));
        catalogue
            .picture(&format!("walls/{team}-banner"), move || sandstone().with(|m| banner(m, hex)));
        catalogue.picture(&format!("floors/{team}"), move || built(|m| team_floor(m, paint)));
    }
    wall_and_secret(catalogue, "sandstone", sandstone);
    pictures(catalogue, &[("walls/carving", || sandstone().with(carving)), ("floors/sand", sand)]);
}

fn chevrons(m: &mut Model, paint: Paint) {
    backing(m, 4, IRON);
    m.block((0, 0, -2), (80, 140, 6), 1, paint);
    m.pair(|m| {
        m.row(2, (0, 64, 0), |m| m.beam((-3.5, -17, 1), (40, -47, 1), (13, 0.6), 0, CHALK));
        m.row(2, (0, 64, 0), |m| plate(m, (51, -32), (26, 64), paint.times(0.4)));
        m.rod((37, -70, 2), (37, 70, 2), 1.6, Paint { finish: Finish::Lamp, ..paint.times(2.0) });
    });
}

fn banner(m: &mut Model, hex: u32) {
    let (cloth, gold) = (Paint { gloss: 0.0, ..Paint::plain(hex) }, Paint::plain(0xF0D080));
    for fold in -3..=3_i32 {
        let foot = fold.abs() * 6 - 54;
        m.block((fold * 10, (foot + 54) / 2, 0), (13, 54 - foot, 7), 3.4, cloth);
        m.block((fold * 10, foot + 5, 3.4), (10, 3, 1), 0, gold);
    }
    m.limb((-44, 54, 4), (44, 54, 4), (3, 3), BRASS);
    m.egg((0, 14, 4), (13, 13, 2), gold);
    m.within(at(0, 14, 6).roll(22).pitch(72), |m| m.ring((0, 0, 0), 24, 1.6, CHALK));
}

fn team_floor(m: &mut Model, paint: Paint) {
    backing(m, 2, IRON);
    m.wheel(4, |m| m.block((32, 32, -1), (63, 63, 4), 1.4, paint.times(0.36)));
    m.within(at(0, 0, 0).roll(45), |m| m.frame((0, 0, 0), (44, 44, 3), 4, CHALK.times(0.5)));
}

fn sandstone() -> Picture {
    Picture::embossed(0.0, |p| {
        let block = bricks(warped(p, 16.0, 3.5), (2, 4), 0.5);
        let (strata, rough) = (blobs(warped(p, 4.0, 9.0), v(2, 32, 1)), clouds(p, 16.0, 4));
        let rise = ramp(0.0, 2.0 + 6.0 * ramp(0.5, 0.75, clouds(p, 8.0, 2)), block.inset);
        let stone = gradient(
            &[0xA87040, 0xCCA064, 0xE4C48C],
            block.luck * 0.5 + strata * 0.25 + rough * 0.25,
        );
        (stone * ((0.3 + 0.7 * rise) * grain(p, 0.2)), rise * 2.5 + rough * 2.5)
    })
}

fn carving(m: &mut Model) {
    let turquoise = Paint::stone(0x38A8A0);
    m.block((0, 0, -2), (100, 100, 4), 0, SANDSTONE.times(0.55));
    m.frame((0, 0, 1), (110, 110, 8), 8, SANDSTONE);
    m.wheel(12, |m| {
        m.within(at(0, 33, 1).roll(180), |m| m.wedge((0, 0, 0), (12, 19, 5), 1, 0.15, SANDSTONE))
    });
    m.ring((0, 0, 1), 19, 4, SANDSTONE);
    m.egg((0, 0, 1), (13, 13, 6), turquoise);
    m.wheel(4, |m| m.block((38, 38, 1), (9, 9, 4), 1.4, turquoise));
}

fn sand() -> Picture {
    Picture::embossed(0.0, |p| {
        let ripple = wave(p.y + p.x / 4.0, 8, clouds(p, 4.0, 2) * 700.0);
        (gradient(&[0xA88050, 0xC8A470], clouds(p, 4.0, 4)) * grain(p, 0.25), ripple * 0.45)
    })
}
