//! The player: a boarding suit with a visor in front, air tanks behind, a white plate on the left
//! shoulder and an aerial over the right.

use super::Action;
use super::skeleton::{Leg, Skeleton, flung_hands, joint};
use crate::studio::paint::*;
use crate::studio::{Model, Place, Vec3, at, v};
use crate::things::{Stage, Weapon};

pub fn build(m: &mut Model, action: Action, weapon: Weapon) {
    suit(m, action, |m| arms(m, action, weapon));
}

/// One of the station's crew, who waves.
pub fn crew(m: &mut Model) {
    suit(m, Action::Still, |m| {
        arm(m, -1.0, v(-22, 39, 6));
        arm(m, 1.0, v(16, -3, 3));
    });
}

fn suit(m: &mut Model, action: Action, arms: impl Fn(&mut Model)) {
    m.shadow(17);
    Skeleton::pose(m, action, 5.5, |m, skeleton| {
        skeleton.legs.iter().for_each(|bones| leg(m, bones));
        m.within(skeleton.torso, |m| {
            torso(m, action.power());
            m.within(at(0, 31, 1).pitch(-skeleton.flinch), |m| helmet(m, action.power()));
            arms(m);
        });
    });
}

fn leg(m: &mut Model, &Leg { hip, knee, ankle }: &Leg) {
    m.limb(hip, knee, (5.2, 4.2), SUIT);
    m.beam(
        knee.mix(hip, 0.25) + (0, 0, 1.2),
        knee.mix(hip, 0.88) + (0, 0, 1.2),
        (10.4, 9.6),
        2.8,
        TEAM,
    );
    m.limb(knee, ankle, (4.2, 3.4), SUIT);
    m.beam(ankle, ankle.mix(knee, 0.8), (9.2, 10), 2.6, TEAM);
    m.egg(knee + (0, 0, 2.6), (3.6, 4, 3), STEEL);
    m.block(ankle + (0, -1.6, 2), (8.4, 6, 14), 2.4, SLATE);
    m.block(ankle + (0, -4.2, 2), (9, 1.8, 15), 0.6, RUBBER);
}

fn torso(m: &mut Model, power: f64) {
    m.wedge((0, -1, 0.5), (15, 9, 11), 3, 0.5, SLATE);
    m.limb((0, 4, 0), (0, 14, 0), (7.2, 8), SUIT);
    m.block((0, 3, 0), (17.5, 3.4, 14), 1.5, IRON);
    m.block((0, 3, 7), (4, 3, 1.5), 0.5, BRASS);
    m.wedge((0, 17, 0.8), (23, 16, 16), 4.2, 0.7, TEAM);
    m.wedge((0, 15.5, 8.6), (8, 9, 3), 1, 0.7, IRON);
    m.block((0, 17.5, 10), (4.5, 1.6, 1), 0.3, CYAN.times(power));
    m.rod((0, 23, 0), (0, 26.5, 0.5), 6.6, IRON);
    m.block((0, 16, -9.5), (17, 19, 7), 2, SLATE);
    m.pair(|m| {
        m.block((6.5, 2.4, 6.4), (4, 5.4, 3), 1, OLIVE);
        m.limb((4.6, 10, -13.5), (4.6, 21, -13.5), (3.6, 3.6), IVORY);
        m.rod((4.6, 14, -13.5), (4.6, 18, -13.5), 4, TEAM);
        m.cone((4.6, 3.5, -13), (4.6, 7, -13), (2.8, 1.8), IRON);
    });
    m.block((0, 24, -13), (3, 2, 2), 0.5, AMBER.times(power));
    m.rod((-8, 24, -10), (-9, 42, -11), 0.55, STEEL);
    m.ball((-9, 42, -11), 1, RED.times(power));
    m.block((-14, 22.5, 0), (9.5, 8.5, 12), 3.6, TEAM);
    m.block((14.5, 22.5, 0), (10.5, 10, 13), 3.8, IVORY);
    m.block((14.6, 22.6, 0), (10.9, 10.4, 3), 1.5, TEAM);
}

fn helmet(m: &mut Model, power: f64) {
    m.egg((0, 1, -0.4), (6.8, 7.2, 7.6), TEAM);
    m.block((0, 5.4, -0.5), (2.6, 6, 12.5), 1.3, IVORY);
    m.block((0, 0.4, 4.2), (11.4, 5.6, 7), 2.4, SHADOW);
    m.block((0, 0.6, 4.9), (10, 3.4, 6.6), 1.7, AMBER.times(power));
    m.wedge((0, -4, 4.8), (8, 4.4, 6.5), 1.4, 0.6, SLATE);
    m.rod((-7.6, -0.6, 0), (7.6, -0.6, 0), 2.8, SLATE);
}

fn arms(m: &mut Model, action: Action, weapon: Weapon) {
    let (grip, left_hand) = match (action, weapon) {
        (Action::Fall(fallen), _) => {
            let [right, left] = flung_hands(fallen);
            (Place::on(right).pitch(-80), left)
        }
        (Action::Hit, _) => (at(-19, 13, 12).pitch(-30).yaw(-30), v(6, 12, 12)),
        (Action::Attack, Weapon::Blade) => (at(-9, 19, 23).pitch(-35).yaw(30), v(17, 9, 6)),
        (Action::Attack, Weapon::Pistol) => (at(-3, 20, 21).pitch(-6), v(0, 18, 20)),
        (Action::Attack, Weapon::Launcher) => (at(-12, 23, 7).pitch(-4), v(-10, 21, 20)),
        (Action::Attack, Weapon::Railgun) => (at(-6, 19, 10).pitch(-4), v(-4, 20, 20)),
        (Action::Attack, Weapon::Arc) => (at(-6, 8, 12).pitch(-5), v(-3, 9, 21)),
        (Action::Attack, _) => (at(-6, 15, 13).pitch(-5), v(-3, 15, 21)),
        _ => (at(-6, 9, 16).pitch(14).yaw(16), v(-1, 7, 16)),
    };
    arm(m, -1.0, grip.origin);
    arm(m, 1.0, left_hand);
    let stage = if action == Action::Attack { Stage::Firing } else { Stage::Ready };
    m.within(grip.scaled(0.23), |m| weapon.build(m, stage));
}

fn arm(m: &mut Model, side: f64, hand: Vec3) {
    let shoulder = v(side * 13.5, 20.5, 0);
    let elbow = joint(shoulder, hand, 13.0, (side * 0.7, -1, -0.4));
    m.limb(shoulder, elbow, (3.8, 3.2), SUIT);
    m.ball(elbow, 3.5, SLATE);
    m.limb(elbow.mix(hand, 0.25), elbow.mix(hand, 0.62), (3.8, 3.2), TEAM);
    m.ball(hand, 2.9, IRON);
}
