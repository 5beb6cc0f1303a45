//! The launcher, the railgun and the arc gun. Each is built round the grip that `Weapon` adds, and
//! returns how far ahead its muzzle is.

use super::Stage;
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, Vec3, at, v};

pub const RAIL_BLUE: Paint = Paint { colour: colour(0x40A0FF), ..BLUE };
pub const ARC_VIOLET: Paint = Paint { colour: colour(0xB068FF), ..BLUE };
const ENAMEL: Paint = Paint { colour: colour(0xB8BEC6), gloss: 0.3, ..IVORY };

/// From its tail at the origin, 60 long along z.
pub fn rocket(m: &mut Model) {
    m.rod((0, 0, 2), (0, 0, 36), 5.4, IVORY);
    m.egg((0, 0, 43), (7.4, 7.4, 17), ORANGE.times(1.3));
    m.rod((0, 0, 32), (0, 0, 37), 7.2, IRON);
    m.wheel(4, |m| m.block((6, 0, 7), (8, 1.6, 14), 0.6, OLIVE));
}

pub fn launcher(m: &mut Model, stage: Stage) -> f64 {
    m.within(at(0, 24, 0), |m| {
        m.rod((0, 0, -56), (0, 0, 84), 16, OLIVE);
        m.cone((0, 0, -74), (0, 0, -54), (21, 14), IRON);
        m.row(2, (0, 0, 44), |m| m.rod((0, 0, -14), (0, 0, -8), 17.4, ORANGE));
        m.row(4, (0, 0, 7), |m| m.rod((0, 0, 44), (0, 0, 47.5), 17.6, IRON));
        m.cone((0, 0, 70), (0, 0, 82), (17, 23), OLIVE.times(0.8));
        m.rod((0, 0, 82), (0, 0, 98), 23.5, ORANGE);
        m.wheel(8, |m| m.block((22, 0, 89), (6, 6, 22), 1.4, IRON));
        m.rod((0, 0, 96), (0, 0, 98.6), 17, SHADOW);
        m.block((0, 15, 11), (13, 6, 34), 1.6, IRON);
        m.row(3, (0, 0, 9), |m| m.block((0, 18, 2), (7, 1.4, 5), 0.5, AMBER.times(stage.charge())));
        m.block((0, 13, -34), (17, 7, 32), 2, HAZARD);
        // The next rocket rides on the right, and slides up as the tube is loaded.
        let slid = match stage {
            Stage::Spent => -10,
            Stage::Recovering => -4,
            _ => 0,
        };
        m.within(at(-20, 12, slid + 2).roll(20), rocket);
        m.block((-17, 7, 16), (14, 8, 12), 2, IRON);
        sight(m, stage);
    });
    m.beam((0, -12, 58), (0, 10, 60), (11, 13), 4, RUBBER);
    100.0
}

/// The launcher's, on its left: a screen with a reticle, which is red until the tube is loaded.
fn sight(m: &mut Model, stage: Stage) {
    let lamp = if stage == Stage::Ready { GREEN } else { RED };
    m.beam((12, 4, 22), (25, 10, 22), (6, 10), 1.4, IRON);
    m.within(at(28, 13, 18), |m| {
        m.block((0, 0, 3), (19, 16, 16), 2.6, SLATE);
        m.block((0, 8, 0), (20, 2, 20), 0.8, OLIVE);
        m.block((0, -0.5, -5), (15, 12, 1), 0.4, lamp.times(0.06));
        m.ring((0, -0.5, -5.6), 3.6, 0.6, lamp);
        m.block((0, -0.5, -5.6), (13, 0.9, 0.6), 0, lamp);
    });
}

pub fn railgun(m: &mut Model, stage: Stage) -> f64 {
    const COILS: i32 = 5;
    // The coils light again from the breech forward.
    let lamp = |coil: i32| match stage {
        Stage::Firing => Paint { colour: colour(0x90D0FF), ..RAIL_BLUE }.times(1.4),
        _ if f64::from(coil) < stage.charge() * f64::from(COILS) => RAIL_BLUE.times(1.3),
        _ => SLATE,
    };
    m.within(at(0, 24, 0), |m| {
        m.wedge((0, -4, 2), (21, 22, 50), 5, 1.25, ENAMEL);
        m.beam((0, -6, -18), (0, -14, -48), (12, 17), 4, SLATE);
        m.block((0, 7, 2), (10, 3, 38), 1, IRON);
        m.rod((0, 0, 24), (0, 0, 132), 4.6, lamp(0).times(0.5));
        m.block((0, -15, 58), (15, 9, 76), 3, ENAMEL);
        for coil in 0..COILS {
            let z = 35 + coil * 17;
            m.ring((0, 0, z), 10.6, 1.9, lamp(coil));
            m.rod((0, 0, z - 8), (0, 0, z), 8.4, lamp(coil).times(0.6));
            m.rod((0, 0, z + 2), (0, 0, z + 5), 13.2, IRON);
            m.block((0, 8.6, coil * 6 - 10), (6, 1.2, 3.6), 0.4, lamp(coil));
        }
        m.block((0, 1, -23), (13, 7, 2), 0.8, IRON);
        m.block((0, 1, -24), (9, 2.4, 1), 0.4, lamp(COILS - 1));
        m.row(2, (0, 0, 33), |m| m.wedge((0, -4, -16), (21.8, 22.8, 2), 5, 1.25, SLATE));
        m.block((0, 0, 116), (26, 17, 9), 3, ENAMEL);
        m.pair(|m| {
            m.beam((15, -4, 12), (13.5, -1, 116), (4.4, 8), 1.6, ENAMEL);
            m.beam((11, 2, 116), (8, 5, 156), (4.4, 15), 1.8, ENAMEL);
            m.limb((7, 8, 122), (5, 10, 154), (1.3, 1.3), lamp(COILS - 1));
            m.block((13, -5, -4), (3, 8, 26), 1.2, IRON);
            m.limb((14.4, -5, -14), (14.4, -5, 6), (1.8, 1.8), lamp(0));
            m.row(3, (0, 0, 5), |m| m.block((8, 4, 12), (7, 7, 1.6), 0.5, SLATE));
        });
    });
    150.0
}

pub fn arc_gun(m: &mut Model, stage: Stage) -> f64 {
    let live = stage != Stage::Ready;
    let (glow, spark) = (ARC_VIOLET.times(if live { 2.2 } else { 1.2 }), ARC_VIOLET.times(3.5));
    let copper = Paint { colour: colour(0xA86830), ..BRASS };
    m.within(at(0, 24, 0), |m| {
        m.block((0, -13, 22), (22, 14, 68), 3, IRON);
        m.wedge((0, -4, -8), (24, 26, 26), 3, 1.4, SLATE.times(0.7));
        m.row(4, (0, 0, 5), |m| m.block((0, 9, -16), (17, 4, 2), 0.6, copper));
        m.block((0, -1, -21), (19, 11, 2), 1, SHADOW);
        lightning(m, [v(-7.5, -1, -22), v(7.5, -1, -22)], 9 + stage as i32, 0.8, glow);
        // A cage round the cell, and a winding before it.
        m.rod((0, 0, 8), (0, 0, 40), 12, glow);
        m.row(2, (0, 0, 32), |m| m.block((0, -1, 7), (32, 30, 5), 7, IRON));
        m.wheel(8, |m| m.rod((14, 0, 8), (14, 0, 38), 1.5, copper));
        m.row(5, (0, 0, 4.4), |m| m.ring((0, 0, 46), 11, 2.4, copper));
        m.cone((0, 0, 44), (0, 4, 92), (9, 2.4), CHROME);
        m.ball((0, 4, 96), 6.5, glow);
        m.pair(|m| {
            m.rod((21, -7, -12), (21, -7, 30), 5, IRON);
            m.row(7, (0, 0, 4.2), |m| m.ring((21, -7, -4), 5.4, 1.9, copper));
            m.ball((21, -7, -12), 3.4, glow);
        });
        for (prong, turn) in (0..).zip([-18, 36, 144, 198]) {
            m.within(at(0, 2, 0).roll(turn), |m| {
                let (knee, tip) = (v(26, 0, 62), v(35, 0, 112));
                m.beam((13, 0, 42), knee, (6, 5), 1.4, copper);
                m.row(3, (0, 0, 4), |m| m.rod((26, 0, 58), (26.4, 0, 60.4), 5.4, IVORY));
                m.cone(knee, tip, (4.6, 1.4), copper);
                m.ball(tip, 3.2, glow);
                if live {
                    lightning(m, [tip, v(0, 2, 104)], prong + 4 * stage as i32, 1.4, spark);
                }
            });
        }
    });
    100.0
}

/// A line that jumps aside at each joint.
fn lightning(m: &mut Model, [from, to]: [Vec3; 2], seed: i32, radius: f64, paint: Paint) {
    const JOINTS: i32 = 5;
    let reach = (to - from).length() * 0.25;
    let swerve =
        |index: i32| f64::from(index % 2 * 2 - 1) * reach * (0.3 + 0.7 * random(seed, index));
    let joint = |index: i32| {
        let aside = if index % JOINTS == 0 { 0.0 } else { swerve(index) };
        from.mix(to, f64::from(index) / f64::from(JOINTS)) + (0, aside, 0)
    };
    (0..JOINTS).for_each(|index| m.limb(joint(index), joint(index + 1), (radius, radius), paint));
}
