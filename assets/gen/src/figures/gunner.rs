//! A security android that the growth has taken over. Its right forearm is a gun.

use super::Action;
use super::skeleton::{Leg, Skeleton, flung_hands, joint};
use crate::studio::paint::*;
use crate::studio::{Model, Place, Vec3, at, cos, v};

pub fn build(m: &mut Model, action: Action) {
    let eye = RED.times(action.power() * 1.3);
    m.shadow(18);
    Skeleton::pose(m, action, 6.0, |m, skeleton| {
        skeleton.legs.iter().for_each(|bones| leg(m, bones));
        m.within(skeleton.torso, |m| {
            torso(m, action.power());
            m.within(at(0, 32, 4).pitch(6.0 - skeleton.flinch).roll(8), |m| {
                m.wedge((0, 1, 0), (12, 12, 13), 3.6, 0.62, IVORY);
                m.block((0, 1.2, 4.6), (10.6, 4.4, 5), 1.4, SHADOW);
                m.pair(|m| {
                    m.within(at(2.6, 1.3, 7).roll(18), |m| {
                        m.block(Vec3::ZERO, (3.6, 1.8, 1.4), 0.5, eye)
                    })
                });
                m.wedge((0, -4.4, 4), (6, 4, 6), 1, 0.6, IRON);
                m.rod((-7, 1, -1), (7, 1, -1), 2.4, IRON);
                m.egg((4, 4, -2), (4, 4, 5), FLESH);
            });
            let [right, left] = match action {
                Action::Fall(fallen) => flung_hands(fallen),
                Action::Attack => [v(-8, 20, 24), v(20, 4, 6)],

                Action::Walk(phase) => [v(-14, 6, 16), v(19, 0, 4.0 + 9.0 * cos(phase))],
                _ => [v(-24, 18, 14), v(26, 16, 8)],
            };
            gun_arm(m, right, action);
            claw_arm(m, left);
        });
    });
}

fn leg(m: &mut Model, &Leg { hip, knee, ankle }: &Leg) {
    m.limb(hip, knee, (3.6, 2.8), IRON);
    m.beam(knee.mix(hip, 0.3) + (0, 0, 1), hip + (0, 0, 1), (9.4, 9), 2.4, IVORY);
    m.rod(knee - (3.4, 0, 0), knee + (3.4, 0, 0), 3.8, CRIMSON);
    m.rod(knee, ankle, 1.7, CHROME);
    m.beam(
        ankle.mix(knee, 0.3) + (0, 0, 1),
        ankle.mix(knee, 0.85) + (0, 0, 1),
        (8, 8.4),
        1.8,
        IVORY,
    );
    m.ball(ankle, 2.6, IRON);
    m.wedge(ankle + (0, -3, 2.4), (5, 4, 13), 1.2, 1.6, CRIMSON);
}

fn torso(m: &mut Model, power: f64) {
    m.wedge((0, 0, 0), (17, 9, 11), 2.4, 0.45, CRIMSON);
    m.limb((0, 2, 0), (0, 28, 2), (5.4, 3.4), SUIT);
    m.pair(|m| m.rod((5, 2, 1), (6.5, 13, 1), 1, CHROME));
    m.wedge((0, 19, 1), (25, 17, 15), 3.4, 0.62, IVORY);
    m.block((-3, 21, 8.4), (12, 3, 1.6), 0.4, CRIMSON);
    m.row(3, (0, 2.2, 0), |m| m.block((-2, 13, 8.2), (8, 1, 1), 0.2, SHADOW));
    m.block((0, 19, -8), (13, 14, 6), 1.6, IRON);
    m.row(3, (0, 3.4, 0), |m| m.block((0, 15, -11), (8, 1.2, 1), 0.3, RED.times(0.6 * power)));
    m.block((-14, 24, 0), (9, 8, 11), 2.6, CRIMSON);
    for (centre, radius) in [(v(12, 25, 0), 7.0), (v(7, 19, 5.5), 4.8), (v(7, 25, -6), 6.0)] {
        m.ball(centre, radius, FLESH);
    }
    m.hose([v(7, 17, 8), v(2, 8, 9), v(-4, 1, 4)], (2.2, 0.9), FLESH);
    for (root, tip) in [
        (v(13, 29, 0), v(18, 40, -2)),
        (v(16, 27, 1), v(24, 32, 1)),
        (v(8, 28, -7), v(10, 37, -14)),
    ] {
        m.limb(root, tip, (2, 0.3), BONE);
    }
    m.ball((11, 24, 6), 2, GREEN.times(power));
    m.ball((7, 19, 9.4), 1.5, GREEN.times(power));
}

fn gun_arm(m: &mut Model, hand: Vec3, action: Action) {
    let shoulder = v(-14, 22, 0);
    let elbow = joint(shoulder, hand, 13.0, (-0.3, -0.6, -1));
    m.limb(shoulder, elbow, (3.4, 3), IVORY);
    m.within(Place::along(elbow, hand), |m| {
        m.block((0, 6, 0), (7.4, 16, 8), 1.8, SLATE);
        m.block((0, 7, 0), (8, 4, 8.6), 1, CRIMSON);
        m.rod((0, 12, 0), (0, 22, 0), 1.9, STEEL);
        m.rod((0, 20, 0), (0, 24, 0), 2.7, IRON);
        if action == Action::Attack {
            m.ball((0, 28, 0), 12, FIRE);
        }
    });
}

fn claw_arm(m: &mut Model, hand: Vec3) {
    let shoulder = v(14, 22, 0);
    let elbow = joint(shoulder, hand, 13.0, (0.6, 0, -1));
    m.limb(shoulder, elbow, (4, 2.6), FLESH);
    m.limb(elbow, hand, (2.6, 3.4), FLESH);
    m.within(Place::along(elbow, hand), |m| {
        for x in [-2.4, 0.0, 2.4] {
            m.limb((x, 14, 0), (x * 1.5, 23, -3), (1.3, 0.3), BONE);
        }
    });
}
