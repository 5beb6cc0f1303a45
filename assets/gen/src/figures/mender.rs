//! A floating surgeon in a halo, which now tends the hive.

use super::Action;
use super::anatomy::dyed;
use super::debris::{burst, scrap};
use super::skeleton::joint;
use crate::studio::paint::*;
use crate::studio::{Model, Place, Vec3, at, cos, sin, v};

const ENAMEL: Paint = dyed(IVORY, 0xE0E8EC);
const SHINE: Paint = dyed(FIRE, 0x50DCF0);
const HALO_RADIUS: f64 = 25.0;

pub fn build(m: &mut Model, action: Action) {
    let dying = action.fallen();
    m.shadow(15);
    if dying > 0.55 {
        return shatter(m, (dying - 0.55) / 0.45);
    }
    // How wide its arms are, from 0 to 1, and how far its halo has turned.
    let (body, open, spin) = match action {
        Action::Walk(phase) => {
            (at(0, 70.0 + 2.0 * sin(phase), 0).pitch(5), 0.06 + 0.06 * cos(phase), phase / 6.0)
        }
        Action::Attack => (at(0, 74, 0).pitch(-6), 1.0, 0.0),
        Action::Fall(_) => {
            (at(0, 72.0 - 140.0 * dying * dying, 0).roll(130.0 * dying - 12.0), 0.7, 20.0)
        }
        _ => (at(0, 72, -4).roll(20).pitch(-16), 0.45, 20.0),
    };
    let shining = action == Action::Attack;
    let glow = CYAN.times(if shining { 1.6 } else { action.power() });
    m.within(body, |m| {
        core(m, glow);
        // The halo leans back, so that it is not a mere line from the side.
        m.within(at(0, 6, -7).pitch(-24).scaled(if shining { 1.2 } else { 1.0 }).roll(spin), |m| {
            m.ring(Vec3::ZERO, HALO_RADIUS - 1.6, 1.5, glow);
            m.wheel(6, |m| m.within(at(0, HALO_RADIUS, 0), |m| link(m, glow)));
            if shining {
                m.wheel(12, |m| m.spindle((6, 23, 0), (9.2, 35, 0), (1.3, 1.3), WHITE));
            }
        });
        m.cone((0, -27, 0), (0, -9, 0), (3.4, 8.5), ENAMEL);
        m.row(2, (0, -6, 0), |m| m.rod((0, -16, 0), (0, -14.4, 0), 7, TEAL));
        m.spike((0, -27, 0), (0, -41.0 + 26.0 * dying, 0), 3, glow);
        m.pair(|m| {
            arm(m, v(12, -1, 2), v(17, -10, 22).mix(v(42, 17, 9), open), glow, shining);
            arm(m, v(7, -11, 2), v(13, -32, 13).mix(v(36, -26, 9), open), glow, shining);
        });
        m.within(at(0, -10, -1).pitch(76), |m| m.ring(Vec3::ZERO, 20, 1.1, glow));
    });
    if matches!(action, Action::Fall(_)) {
        m.ball(body.origin + (7, 8, 16), 16.0 + 8.0 * dying, SHINE.aged(dying * 1.6));
    }
}

fn core(m: &mut Model, glow: Paint) {
    m.egg((0, 2, 0), (14, 15, 13.5), ENAMEL);
    m.within(at(0, -6, 0).pitch(90), |m| m.ring(Vec3::ZERO, 11.4, 1.5, TEAL));
    m.rod((0, 15, 0), (0, 19, 0), 3.4, STEEL);
    m.ball((0, 20, 0), 2.8, glow);
    // A cross on each side says what it is for.
    for (yaw, size) in [(0, 1.0), (90, 0.6), (180, 0.8), (270, 0.6)] {
        m.within(at(0, 3, 0).yaw(yaw).then(at(0, 0, 12.6).scaled(size)), |m| {
            m.rod((0, 0, -5), (0, 0, 1.4), 8.6, IRON);
            m.block((0, 0, 1.4), (12.6, 4, 2), 0.6, glow);
            m.block((0, 0, 1.4), (4, 12.6, 2), 0.6, glow);
        });
    }
    m.egg((7, 12, -5), (6, 4.4, 6), FLESH);
    m.hose([v(7, 13, -2), v(14, 12, 6), v(11, 1, 9)], (2.0, 0.6), FLESH);
}

/// A sixth of the halo.
fn link(m: &mut Model, glow: Paint) {
    m.block((0, 0, 0), (13, 4.4, 6), 1.4, ENAMEL);
    m.spike((0, 2, 0), (0, 7, 0), 1.6, glow);
}

fn arm(m: &mut Model, shoulder: Vec3, hand: Vec3, glow: Paint, shining: bool) {
    let elbow = joint(shoulder, hand, 18.5, (1, -0.7, -0.2));
    m.ball(shoulder, 3.4, STEEL);
    m.limb(shoulder, elbow, (1.6, 1.4), CHROME);
    m.ball(elbow, 2.4, TEAL);
    m.spindle(elbow, hand, (2.9, 2.9), ENAMEL);
    m.within(Place::along(hand, hand + (hand - elbow)), |m| {
        m.ball((0, 1, 0), 2.3, glow);
        m.pair(|m| m.hose([v(1, -2, 0), v(5, 2, 0), v(2, 7, 0)], (0.9, 0.4), CHROME));
    });
    if shining {
        m.ball(hand + (2, 0, 4), 11, SHINE);
    }
}

fn shatter(m: &mut Model, age: f64) {
    let glow = CYAN.times(1.0 - 0.85 * age);
    m.within(at(2, 5, 0).pitch(-25).roll(50).scaled(0.8), |m| core(m, CYAN.times(0.08)));
    burst(m, (0, 12, 0), (28, 52.0), age, |m, n| match n % 4 {
        0 => m.within(at(0, 0, 0).scaled(1.4), |m| link(m, glow)),
        1 => scrap(m, 1, glow),
        2 => scrap(m, 1, ENAMEL),
        _ => scrap(m, n / 4, ENAMEL),
    });
    if age < 0.9 {
        let rise = 22.0 + 8.0 * age;
        m.ball((0, rise, 14), rise + 4.0, SHINE.aged((age * 1.9 - 0.45).max(0.0)));
    }
}
