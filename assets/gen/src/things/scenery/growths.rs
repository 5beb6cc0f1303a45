//! What grew where it stands: plants, ice and the hive's organs.

use super::{round, tall};
use crate::catalogue::Catalogue;
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, Place, Vec3, at, cos, sin, v};
use crate::things::props::around;

pub const MEAT: Paint = Paint::living(0x9C3058);

pub fn list(catalogue: &mut Catalogue) {
    round(
        catalogue,
        &[("fern", fern), ("ice-spikes", ice_spikes), ("stalagmite", stalagmite), ("sac", sac)],
    );
    tall(catalogue, "big-tree", 330, big_tree);
    tall(catalogue, "fungus", 190, fungus);
}

fn big_tree(m: &mut Model) {
    let bark = Paint { gloss: 0.0, ..Paint::living(0x785434) };
    m.shadow(62);
    m.hose([v(0, 14, 0), v(-12, 90, 0), v(4, 190, 0)], (18.0, 10.0), bark);
    around(m, 7, |m, _| m.hose([v(0, 44, 6), v(0, 6, 16), v(4, 2, 42)], (9.0, 3.0), bark));
    let boughs =
        [(-76, 186, 0), (74, 196, 6), (-42, 246, -8), (44, 254, -4), (0, 278, 0), (0, 208, 30)];
    for (seed, bough) in (0..).zip(boughs.map(Vec3::from)) {
        m.hose([v(-4, 100, 0), v(bough.x * 0.3, 160, 0), bough], (9.0, 4.0), bark);
        m.egg(bough, (42, 29, 26), Paint::plain(0x20401C));
        for leaf in 0..330 {
            let chance = |salt: i32| random(seed * 8 + salt, leaf);
            let (bearing, rise) = (chance(1) * 200.0 - 10.0, chance(2) * 160.0 - 70.0);
            let out = v(cos(bearing) * cos(rise) * 1.35, sin(rise), sin(bearing) * cos(rise));
            let place = Place::on(bough + out * (30.0 + 9.0 * chance(3))).pitch(-rise * 0.5);
            let green = Paint::plain(0x58983C).times(0.65 + 0.5 * chance(5) + 0.3 * out.y);
            m.within(place.roll(chance(4) * 360.0), |m| m.egg(Vec3::ZERO, (4, 7, 1.2), green));
        }
    }
}

fn fern(m: &mut Model) {
    m.shadow(22);
    for frond in 0..15 {
        let lean = f64::from(frond - 7) * 8.5;
        let green = Paint::plain(0x60B044).times(0.5 + 0.7 * random(2, frond));
        let mut joint = at(0, 2, frond % 3 * 5).roll(lean * 0.7).pitch(frond % 3 * 12 - 6);
        for pair in 0..12 {
            let long = 7.5 * sin(25 + pair * 13);
            m.within(joint, |m| {
                m.limb((0, 0, 0), (0, 5, 0), (0.6, 0.6), green);
                m.pair(|m| m.limb((0, 0, 0), (long, 3, 1), (1.5, 0.5), green));
            });
            joint = joint.then(at(0, 5.2 - f64::from(frond % 3) * 0.7, 0).roll(lean * 0.13));
        }
    }
}

fn fungus(m: &mut Model) {
    let (stalk, cap) = (Paint::stone(0xE0D4B8), Paint::living(0x8848D0));
    m.shadow(36);
    for place in
        [at(0, 0, 0), at(26, 0, 12).roll(-14).scaled(0.4), at(-22, 0, 14).roll(16).scaled(0.27)]
    {
        m.within(place, |m| {
            m.hose([v(0, 10, 0), v(-12, 70, 0), v(0, 140, 0)], (13.0, 8.0), stalk);
            m.cone((-4, 96, 0), (-3, 108, 0), (16, 9), stalk);
            m.within(at(0, 146, 0).pitch(-12).roll(-6), |m| {
                m.egg((0, 6, 0), (56, 27, 50), cap);
                m.cone((0, -25, 0), (0, -6, 0), (10, 52), CYAN.times(1.2));
                around(m, 26, |m, _| m.rod((0, -25, 10), (0, -7, 52), 1.2, stalk));
                around(m, 11, |m, luck| {
                    let rise = 12.0 + luck * 44.0;
                    m.ball((0, 6.0 + 24.0 * sin(rise), 49.0 * cos(rise)), 5.4, CYAN);
                });
            });
        });
    }
}

fn ice_spikes(m: &mut Model) {
    let ice = Paint { gloss: 1.0, ..Paint::stone(0x80C0F0) };
    let spike = |m: &mut Model, place: Place, long: f64| {
        m.within(place.yaw(40), |m| m.cone((0, 0, 0), (0, long, 0), (4.0 + long * 0.09, 0.4), ice));
    };
    m.egg((0, 1, 0), (33, 8, 24), Paint::plain(0xDCE8F8));
    spike(m, at(0, 2, 0).roll(-5), 112.0);
    around(m, 5, |m, luck| spike(m, at(0, 2, 9).pitch(14), 52.0 + luck * 40.0));
    around(m, 8, |m, luck| spike(m, at(0, 3, 17).pitch(32), 20.0 + luck * 22.0));
}

fn stalagmite(m: &mut Model) {
    let bone = Paint::stone(0xD0BC98);
    around(m, 7, |m, luck| {
        m.hose([v(0, 24, 6), v(4, 4, 14), v(-4, 2, 24.0 + luck * 8.0)], (9.0, 2.0), MEAT)
    });
    for joint in 0..9 {
        let (y, wide) = (f64::from(20 + joint * 10), 15.0 - f64::from(joint) * 1.5);
        let x = 5.0 * sin(joint * 32);
        m.cone(
            (x, y - 4.0, 0),
            (x, y + 8.0, 0),
            (wide * 0.7, wide),
            if joint < 2 { MEAT } else { bone },
        );
        m.limb((x, y + 4.0, 0), (x + (wide + 8.0) * cos(joint * 150), y + 15.0, 6), (3, 0.5), bone);
    }
    m.limb((-5, 106, 0), (-8, 121, 0), (2.8, 0.5), bone);
}

fn sac(m: &mut Model) {
    around(m, 8, |m, luck| {
        m.hose([v(0, 12, 8), v(6, 3, 20), v(-4, 1, 26.0 + luck * 8.0)], (6.0, 1.4), MEAT)
    });
    m.egg((0, 38, 0), (23, 31, 23), Paint::lamp(0xFF9838).times(1.2));
    m.hose([v(2, 46, 22), v(-11, 36, 23), v(3, 27, 21)], (5.0, 1.4), Paint::lamp(0xA83818));
    around(m, 6, |m, luck| {
        m.hose([v(0, 8, 13), v(luck * 14.0 - 7.0, 36, 38), v(0, 69, 4)], (3.6, 1.2), MEAT);
    });
    m.egg((0, 69, 0), (8, 5, 8), MEAT);
}
