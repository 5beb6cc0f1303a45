//! A cargo loader with something living in its cab, and a plasma cutter for a right arm.

use super::Action;
use super::skeleton::{Leg, Skeleton, flung_hands, joint};
use crate::studio::paint::*;
use crate::studio::{Model, Place, Vec3, at, cos, v};

pub fn build(m: &mut Model, action: Action) {
    m.shadow(26);
    m.within(at(0, 0, 0).scaled(1.12), |m| {
        Skeleton::pose(m, action, 9.0, |m, skeleton| {
            skeleton.legs.iter().for_each(|bones| leg(m, bones));
            m.within(skeleton.torso, |m| {
                cab(m, GREEN.times(action.power()));
                let [right, left] = match action {
                    Action::Fall(fallen) => flung_hands(fallen).map(|hand| hand * v(1.3, 1, 1)),
                    Action::Attack => [v(-18, 17, 22), v(28, 3, 6)],
                    Action::Walk(phase) => [v(-24, 4, 12), v(26, 0, 5.0 + 8.0 * cos(phase))],
                    _ => [v(-24, 3, 11), v(26, 0, 7)],
                };
                arm(m, -1.0, right, |m| cutter(m, action));
                arm(m, 1.0, left, clamp);
            });
        });
    });
}

fn leg(m: &mut Model, &Leg { hip, knee, ankle }: &Leg) {
    m.beam(knee, hip, (10, 11), 2.4, SLATE);
    m.rod(knee - (6, 0, 0), knee + (6, 0, 0), 4.6, IRON);
    m.beam(ankle, ankle.mix(knee, 0.86), (13, 13), 2.6, ORANGE);
    m.beam(ankle.mix(knee, 0.2), ankle.mix(knee, 0.45), (13.8, 13.8), 1.4, HAZARD);
    m.beam(knee.mix(hip, 0.3) + (0, 0, 5), knee.mix(hip, 0.85) + (0, 0, 5), (7, 3), 1, ORANGE);
    m.rod(ankle + (0, 2, -7), hip.mix(knee, 0.5) + (0, 0, -7), 1.4, CHROME);
    m.wedge(ankle + (0, -1.6, 2), (12, 7, 20), 1.8, 1.3, IRON);
}

fn cab(m: &mut Model, glow: Paint) {
    m.block((0, 0, 0), (17, 10, 14), 3, IRON);
    m.rod((0, 3, 0), (0, 12, 0), 9, SUIT);
    m.wedge((0, 23, 0), (36, 28, 24), 5, 0.68, ORANGE);
    m.block((0, 12, 10.5), (21, 6, 5), 1, HAZARD);
    m.frame((0, 26, 12), (21, 19, 6), 3, IRON);
    m.egg((0, 27, 10), (9, 9, 7), FLESH);
    m.egg((0, 28, 15.6), (4.2, 3.2, 2.2), glow);
    m.egg((0, 28, 17.4), (0.9, 2.8, 0.8), SHADOW);
    m.row(4, (3, 0, 0), |m| m.limb((-4.5, 23, 15), (-4.5, 18, 16.5), (1.2, 0.3), BONE));
    m.egg((3, 37, -2), (10, 5, 9), FLESH);
    m.egg((20, 37, 1), (8, 5, 8), FLESH);
    m.limb((23, 39, 1), (29, 47, 2), (2.4, 0.3), BONE);
    m.hose([v(5, 38, 4), v(15, 40, 15), v(13, 20, 12)], (2.6, 0.9), FLESH);
    m.pair(|m| {
        m.block((22, 31, 0), (14, 13, 18), 3.4, SLATE);
        m.block((22, 31, 8.6), (10, 6, 2), 0.6, HAZARD);
        m.row(3, (0, 0, 4.4), |m| m.block((28.6, 31, -4.4), (1.6, 8, 2), 0.4, SHADOW));
        m.block((14, 33, 11.4), (3.4, 3.4, 2), 0.8, glow);
        m.hose([v(7, 19, 13), v(13, 6, 16), v(5, -2, 7)], (2.2, 1.0), FLESH);
        m.limb((6, 39, 2), (10, 48, 6), (2.2, 0.3), BONE);
        m.rod((11, 20, -13), (12, 46, -13), 2.8, IRON);
        m.rod((12, 42, -13), (12, 47, -13), 3.4, COPPER);
        m.limb((4.4, 15, -14), (4.4, 29, -14), (3.4, 3.4), glow.times(0.7));
    });
    m.row(2, (0, 14, 0), |m| m.block((0, 15, -14), (19, 3, 9), 1, IRON));
}

fn arm(m: &mut Model, side: f64, hand: Vec3, tool: impl FnOnce(&mut Model)) {
    let shoulder = v(side * 23.0, 28, 0);
    let elbow = joint(shoulder, hand, 15.0, (side * 0.3, -0.6, -1));
    m.limb(shoulder, elbow, (4.4, 4.4), SUIT);
    m.within(Place::along(elbow, hand), tool);
}

fn cutter(m: &mut Model, action: Action) {
    m.rod((0, -3, 0), (0, 12, 0), 6.6, ORANGE);
    m.rod((0, 3, 0), (0, 7, 0), 7.2, IRON);
    m.rod((0, 12, 0), (0, 24, 0), 4.6, GREEN.times(action.power() * 0.8));
    m.row(3, (0, 4.4, 0), |m| m.rod((0, 13.5, 0), (0, 16, 0), 6.2, IRON));
    if action == Action::Attack {
        m.ball((0, 29, 0), 15, PLASMA);
    }
}

fn clamp(m: &mut Model) {
    m.block((0, 5, 0), (11, 17, 12), 2.4, ORANGE);
    m.row(2, (0, 7, 0), |m| m.block((0, 3, 0), (12, 2.4, 13), 1, IRON));
    m.pair(|m| {
        m.beam((3, 12, 0), (6, 20, 0), (3.4, 8), 1, STEEL);
        m.beam((6, 19, 0), (2, 26, 0), (2.8, 7), 1, STEEL);
    });
}
