//! What the crew built and left standing.

use super::{round, sided, tall};
use crate::catalogue::Catalogue;
use crate::studio::paint::*;
use crate::studio::{Model, Place, Vec3, at, v};
use crate::things::props::{around, turned};

const YELLOW: Paint = Paint::metal(0xE8B020);
const ENAMEL: Paint = Paint::plain(0xDCE4E4);
const MINT: Paint = Paint::plain(0x68C8A8);

pub fn list(catalogue: &mut Catalogue) {
    round(
        catalogue,
        &[
            ("bollard", bollard),
            ("signal-lamp", signal_lamp),
            ("crucible", crucible),
            ("ingots", ingots),
            ("specimen-tube", specimen_tube),
            ("marker-flag", marker_flag),
            ("transformer", transformer),
            ("column", column),
        ],
    );
    sided(
        catalogue,
        &[
            ("forklift", forklift),
            ("bench", bench),
            ("vending-machine", vending_machine),
            ("operating-table", operating_table),
        ],
    );
    for frame in 0..3 {
        let name = format!("props/fountain-{}", frame + 1);
        catalogue.packed(&name, move || turned(0, |m| fountain(m, frame)));
    }
    tall(catalogue, "floodlight", 330, floodlight);
    tall(catalogue, "dish", 384, dish);
}

fn bollard(m: &mut Model) {
    m.shadow(18);
    m.cone((0, 0, 0), (0, 5, 0), (15, 13), IRON);
    m.rod((0, 4, 0), (0, 34, 0), 9, YELLOW);
    m.rod((0, 15, 0), (0, 24, 0), 9.3, RUBBER);
    m.egg((0, 35, 0), (13, 5, 13), YELLOW);
    m.ball((0, 41, 0), 3.4, AMBER);
}

fn forklift(m: &mut Model) {
    m.shadow(36);
    m.block((0, 21, -8), (36, 22, 50), 4, YELLOW);
    m.block((0, 27, -28), (38, 28, 14), 5, YELLOW);
    m.block((0, 18, -34), (34, 8, 4), 1, HAZARD);
    m.block((0, 42, -15), (18, 20, 5), 2, RUBBER);
    m.block((0, 73, -5), (36, 3, 38), 1, YELLOW);
    m.ball((0, 77, -16), 3.4, AMBER);
    m.limb((0, 30, 12), (0, 45, 5), (1.4, 2.6), IRON);
    m.row(3, (0, 32, 0), |m| m.block((0, 16, 22), (26, 4, 3), 1, IRON));
    m.pair(|m| {
        m.row(2, (0, 0, 32), |m| {
            m.rod((13, 10, -23), (22, 10, -23), 10, RUBBER);
            m.rod((13, 10, -23), (22.6, 10, -23), 4.6, STEEL);
        });
        m.rod((16, 30, -22), (16, 73, -21), 1.6, IRON);
        m.rod((16, 30, 15), (16, 73, 10), 1.6, IRON);
        m.block((11, 44, 21), (4, 82, 5), 1, SLATE);
        m.block((10, 9, 36), (5, 2.4, 28), 0.6, CHROME);
        m.ball((16, 58, 14), 2.6, WHITE);
    });
}

fn floodlight(m: &mut Model) {
    m.shadow(26);
    m.cone((0, 0, 0), (0, 24, 0), (17, 12), HAZARD);
    m.cone((0, 20, 0), (0, 316, 0), (6, 3.4), STEEL);
    m.row(3, (0, 70, 0), |m| m.rod((0, 70, 0), (0, 75, 0), 7, IRON));
    m.row(2, (0, 26, 0), |m| {
        m.block((0, 284, 0), (76, 4, 4), 1, IRON);
        m.row(3, (27, 0, 0), |m| {
            m.block((-27, 284, 6), (24, 21, 10), 3, SLATE);
            m.block((-27, 283, 11), (19, 15, 2), 1, WHITE.times(1.5));
        });
    });
}

fn bench(m: &mut Model) {
    let wood = Paint::stone(0xB87838);
    m.shadow(30);
    m.row(3, (0, 0, 7), |m| m.block((0, 21, -6), (68, 3, 6), 1, wood));
    m.row(3, (0, 7.4, -1.4), |m| m.block((0, 28, -10), (68, 6, 3), 1, wood));
    m.pair(|m| {
        m.limb((29, 1, -13), (29, 44, -15), (2, 1.8), TEAL);
        m.hose([v(29, 1, 10), v(33, 40, 14), v(29, 31, -13)], (2.0, 1.8), TEAL);
    });
}

fn signal_lamp(m: &mut Model) {
    m.shadow(14);
    m.cone((0, 0, 0), (0, 14, 0), (10, 6), HAZARD);
    m.rod((0, 10, 0), (0, 72, 0), 2.4, STEEL);
    m.block((0, 90, -3), (25, 52, 2), 1, IVORY);
    m.block((0, 90, 0), (20, 47, 9), 4, IRON);
    for (y, lamp) in [(105, RED.times(1.5)), (90, AMBER.times(0.12)), (75, GREEN.times(0.1))] {
        m.egg((0, y, 5), (5.6, 5.6, 2), lamp);
        m.ring((0, y, 5), 6.4, 1, RUBBER);
    }
}

fn vending_machine(m: &mut Model) {
    m.shadow(30);
    m.block((0, 44, 0), (46, 86, 32), 3, Paint::metal(0xC82868));
    m.block((0, 77, 16), (40, 12, 1), 0, Paint::lamp(0xFFC838));
    m.text((0, 77, 16.6), 7, "COMET", CRIMSON.times(0.4));
    m.block((-5, 46, 16), (29, 44, 1), 0, CYAN.times(0.3));
    for can in 0..12 {
        let lamp = [RED, WHITE, AMBER, GREEN, WHITE][can as usize % 5];
        m.block((can % 4 * 7 - 15, can / 4 * 14 + 32, 17), (4.4, 9, 2), 1, lamp);
    }
    m.row(4, (0, 6, 0), |m| m.block((16, 44, 16), (6, 3, 2), 0.6, WHITE.times(0.7)));
    m.block((-5, 14, 16), (28, 9, 1), 0.4, SHADOW);
    m.block((0, 44, 0), (46.6, 10, 24), 0, IVORY);
}

fn fountain(m: &mut Model, frame: i32) {
    let (marble, water) = (Paint::stone(0xD0D0C0), Paint::lamp(0x90DCF0));
    m.shadow(48);
    m.cone((0, 0, 0), (0, 15, 0), (39, 43), marble);
    m.within(at(0, 16, 0).pitch(90), |m| m.ring(Vec3::ZERO, 42, 3.4, marble));
    m.rod((0, 15, 0), (0, 17, 0), 40, water.times(1.4));
    m.cone((0, 16, 0), (0, 44, 0), (9, 5), marble);
    m.cone((0, 42, 0), (0, 52, 0), (7, 21), marble);
    m.cone((0, 52, 0), (0, 70, 0), (5, 3), marble);
    m.limb((0, 70, 0), (0, 88, 0), (1.6, 2.6), water);
    around(m, 9, |m, luck| {
        for drop in 0..9 {
            let flown = (f64::from(drop) + f64::from(frame) / 3.0 + luck) / 10.0;
            let place = (0, 84.0 + flown * (58.0 - 124.0 * flown), 34.0 * flown);
            m.egg(place, (1.3, 1.5 + 2.0 * flown, 1.3), water.times(1.5));
        }
    });
}

fn crucible(m: &mut Model) {
    let (cast, melt) = (Paint::metal(0x504038), Paint::lamp(0xFF9828).times(1.4));
    m.shadow(36);
    m.within(at(0, 38, 0).pitch(26), |m| {
        m.cone((0, -24, 0), (0, 16, 0), (17, 26), cast);
        m.rod((0, -4, 0), (0, 1, 0), 24, COPPER.times(0.6));
        m.within(at(0, 16, 0).pitch(90), |m| m.ring(Vec3::ZERO, 25, 3, cast));
        m.egg((0, 16, 0), (23, 4, 23), melt.times(1.3));
        m.hose([v(4, 18, 24), v(4, 14, 31), v(4, -8, 23)], (3.0, 1.2), melt);
    });
    m.rod((-36, 42, 0), (36, 42, 0), 3.4, STEEL);
    m.pair(|m| {
        m.wedge((32, 23, 0), (6, 46, 12), 1.4, 1.8, IRON);
        m.block((32, 3, 0), (12, 6, 34), 1.4, HAZARD);
    });
}

fn ingots(m: &mut Model) {
    m.shadow(32);
    m.within(at(0, 0, 0).yaw(28), |m| {
        m.block((0, 2.5, 0), (54, 5, 36), 1, IRON);
        for (layer, paint) in (0..).zip([COPPER, COPPER.times(1.4), BRASS, Paint::lamp(0xFF7020)]) {
            m.row(4 - layer, (13, 0, 0), |m| {
                m.wedge(
                    (f64::from(layer) * 6.5 - 19.5, 9 + layer * 8, 0),
                    (9, 8, 32),
                    1,
                    1.35,
                    paint,
                );
            });
        }
    });
}

fn specimen_tube(m: &mut Model) {
    let serum = Paint::lamp(0x50F8B8);
    m.shadow(27);
    m.row(2, (0, 102, 0), |m| {
        m.rod((0, 1, 0), (0, 20, 0), 23, ENAMEL);
        m.rod((0, 8, 0), (0, 12, 0), 23.4, MINT);
    });
    m.rod((0, 18, -12), (0, 106, -12), 20, serum.times(0.6));
    m.hose([v(0, 78, 12), v(-13, 48, 12), v(7, 32, 12)], (8.0, 1.2), FLESH);
    m.egg((2, 83, 14), (8, 10, 7), BONE);
    m.pair(|m| {
        m.egg((4, 82, 20), (2, 3, 1), SHADOW);
        m.row(3, (-1, -9, 0), |m| {
            m.hose([v(2, 72, 14), v(17, 74, 14), v(13, 60, 14)], (1.6, 0.6), CHITIN)
        });
        m.rod((20, 18, 4), (20, 106, 4), 1.6, CHROME);
    });
    m.block((-12, 62, 20), (1.6, 70, 1), 0.5, WHITE.times(0.8));
}

fn operating_table(m: &mut Model) {
    m.shadow(32);
    m.block((0, 3, 0), (40, 6, 22), 2, ENAMEL);
    m.rod((0, 4, 0), (0, 28, 0), 6, CHROME);
    m.block((0, 29, 0), (72, 5, 28), 2, ENAMEL);
    m.block((0, 33, 0), (68, 4, 24), 2, MINT);
    m.egg((4, 37, 0), (22, 7, 10), FLESH);
    m.ball((-22, 40, 0), 6.4, CHITIN.times(1.5));
    m.row(4, (7, 0, 0), |m| m.hose([v(-8, 38, 8), v(-8, 54, 6), v(-8, 47, -2)], (1.3, 0.6), BONE));
    m.hose([v(30, 30, -12), v(40, 92, -12), v(6, 80, 0)], (1.8, 1.4), CHROME);
    m.cone((2, 72, 0), (4, 81, 0), (13, 5), ENAMEL);
    m.egg((2, 72, 0), (10, 3, 10), WHITE.times(1.6));
}

fn marker_flag(m: &mut Model) {
    m.egg((0, 1, 0), (15, 6, 12), Paint::plain(0xDCE8F8));
    m.rod((0, 0, 0), (0, 100, 0), 1.6, IVORY);
    m.row(3, (0, 20, 0), |m| m.rod((0, 12, 0), (0, 22, 0), 1.8, CRIMSON));
    for fold in 0..6 {
        let place = at(4 + fold * 5, 85 - fold, 0).yaw(fold % 2 * 50 - 25);
        m.within(place, |m| {
            m.block(Vec3::ZERO, (6.4, 24 - fold * 4, 1), 0, Paint::plain(0xF87020))
        });
    }
    m.ball((0, 104, 0), 4.4, RED.times(1.5));
}

fn dish(m: &mut Model) {
    let white = Paint::plain(0xA8B0C0);
    m.shadow(58);
    m.cone((0, 0, 0), (0, 26, 0), (50, 44), Paint::stone(0x808898));
    m.cone((0, 26, 0), (0, 150, 0), (34, 18), STEEL);
    m.pair(|m| m.beam((42, 22, 14), (12, 142, 16), (8, 8), 2, Paint::metal(0xF07020)));
    m.block((0, 48, 30), (18, 40, 6), 2, IRON);
    m.block((0, 73, 30), (12, 4, 4), 1, AMBER);
    m.rod((0, 140, 0), (0, 152, 0), 28, SLATE);
    m.limb((0, 150, 0), (12, 230, -34), (18, 20), SLATE);
    m.within(at(8, 244, 0).yaw(-28).pitch(-26), |m| {
        let bowl = |out: f64| v(0, out, out * out / 380.0);
        m.wheel(20, |m| {
            for (inner, outer) in [(6.0, 44.0), (44.0, 84.0), (84.0, 124.0)] {
                let (from, to) = (bowl(inner), bowl(outer));
                let size = (outer * 0.316, (to - from).length(), 3);
                let place = Place::along(from.mix(to, 0.5), to);
                m.within(place, |m| m.wedge(Vec3::ZERO, size, 1, inner / outer, white));
            }
        });
        m.ring((0, 0, 41), 125, 3, Paint::metal(0xF07020));
        m.wheel(3, |m| m.rod(bowl(112.0), (0, 0, 118), 2.2, SLATE));
        m.cone((0, 0, 104), (0, 0, 124), (12, 8), SLATE);
        m.ball((0, 0, 128), 6, RED.times(1.6));
        m.ball(Vec3::ZERO, 12, SLATE);
    });
}

fn transformer(m: &mut Model) {
    let (carbon, spark) = (Paint::metal(0x384050), Paint::lamp(0x58B8FF).times(1.4));
    m.shadow(32);
    m.rod((0, 0, 0), (0, 8, 0), 28, HAZARD);
    m.rod((0, 8, 0), (0, 52, 0), 20, spark.times(0.4));
    around(m, 14, |m, _| m.block((0, 30, 22), (4.4, 42, 9), 1.2, carbon));
    m.rod((0, 50, 0), (0, 57, 0), 27, carbon);
    m.block((0, 32, 27), (12, 10, 1), 0.4, RED);
    m.pair(|m| {
        m.row(5, (0.8, 6, 0), |m| m.egg((14, 61, 0), (7, 2.2, 7), COPPER));
        m.ball((18, 93, 0), 5, CHROME);
    });
    let arc = [v(-15, 95, 0), v(-9, 103, 0), v(-3, 95, 0), v(3, 106, 0), v(8, 97, 0), v(15, 95, 0)];
    arc.windows(2).for_each(|ends| m.limb(ends[0], ends[1], (1.2, 1.2), spark));
}

fn column(m: &mut Model) {
    let stone = Paint::stone(0xC89C60);
    m.shadow(30);
    m.within(at(0, 0, 0).yaw(30), |m| m.block((0, 5, 0), (42, 10, 42), 2, stone));
    m.egg((0, 13, 0), (20, 5, 20), stone);
    m.rod((0, 10, 0), (0, 80, 0), 14, stone.times(0.7));
    around(m, 14, |m, _| m.rod((0, 14, 13), (0, 102, 12), 3, stone));
    m.rod((0, 94, 0), (0, 99, 0), 16, Paint::stone(0x38A8A0));
    m.cone((0, 99, 0), (0, 109, 0), (15, 21), stone);
    m.within(at(0, 0, 0).yaw(30), |m| m.block((-5, 113, 0), (32, 9, 40), 2, stone));
}
