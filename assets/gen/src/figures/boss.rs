//! The station's core computer, overgrown, and walking on four cranes.

use super::Action;
use super::skeleton::{joint, step};
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, Vec3, at, cos, ramp, sin, v};

pub fn build(m: &mut Model, action: Action) {
    let fallen = ramp(0.0, 1.0, action.fallen());
    let body = match action {
        Action::Walk(phase) => at(0, 52.0 + cos(phase * 2.0), 0).roll(3.0 * sin(phase)).pitch(4),
        Action::Hit => at(0, 52, -3).pitch(-10).roll(5),
        Action::Fall(_) => {
            at(0, 53.0 - 39.0 * fallen, 0).pitch(22.0 * fallen - 10.0).roll(8.0 * fallen)
        }
        _ => at(0, 53, 0),
    };
    m.shadow(36);
    m.within(body, |m| {
        chassis(m, action);
        m.within(at(0, 10, 0).scaled(1.0 - 0.3 * fallen), |m| brain(m, action.power()));
    });
    for (side, end) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let out = v(side, 0, end);
        let mut foot = out * (27.0 + 10.0 * fallen) + (0, 2, 0);
        if let Action::Walk(phase) = action {
            foot += step(phase + 90.0 * side * end + 90.0, 9.0);
        }
        let root = body.point(out * 13.0 - (0, 8, 0));
        let knee = joint(root, foot, 29.0, out * (1.0 - fallen) + (0, 1, 0));
        m.beam(root, knee, (8, 9), 2, SLATE);
        m.ball(knee, 6.4, IRON);
        m.beam(knee, knee.mix(foot, 0.66), (10, 10), 2, SLATE);
        m.beam(knee + out * 2.6, knee.mix(foot, 0.5) + out * 2.6, (9, 9), 1.6, CRIMSON);
        m.beam(knee.mix(foot, 0.55), knee.mix(foot, 0.66), (11.4, 11.4), 1, HAZARD);
        m.hose(
            [root + (0, 5, 0), knee + (0, 12, 0), knee.mix(foot, 0.3) + (0, 0, 7)],
            (3.4, 1.0),
            FLESH,
        );
        m.limb(knee.mix(foot, 0.6), foot, (3.6, 1.4), CHROME);
        m.limb(knee, knee + out * 3.0 + (0, 12, 0), (2.6, 0.4), BONE);
    }
    if (0.2..0.9).contains(&action.fallen()) {
        m.ball((-30, body.origin.y + 24.0, 30), 36, FIRE.aged(action.fallen()));
    }
}

fn chassis(m: &mut Model, action: Action) {
    m.cone((0, -16, 0), (0, -2, 0), (12, 23), IRON);
    m.rod((0, -3, 0), (0, 9, 0), 26, STEEL);
    m.within(at(0, 3, 0).pitch(90), |m| {
        m.wheel(12, |m| m.block((25.5, 0, 0), (4, 5, 14), 1, IRON))
    });
    m.rod((0, 2, 0), (0, 4, 0), 26.4, RED.times(action.power()));
    m.wedge((0, 0, 22), (24, 20, 12), 3, 0.6, SLATE);
    m.row(5, (3.6, 0, 0), |m| m.limb((-7.2, 6, 28), (-7.2, -5, 29), (1.6, 0.5), BONE));
    let hanging = v(1, 1.0 - 0.7 * action.fallen(), 1);
    for x in [-7, 1, 8] {
        m.hose(
            [v(x, -12, 0), v(x * 2, -26, 8) * hanging, v(x, -38 + x, -x) * hanging],
            (3.4, 0.8),
            FLESH,
        );
    }
    m.pair(|m| {
        m.block((31, 16, 2), (14, 15, 26), 3, CRIMSON);
        m.row(4, (0, 0, 4.4), |m| m.block((31, 16, -6), (15, 8, 1.8), 0.5, IRON));
        m.hose([v(12, 14, 16), v(24, 12, 24), v(19, -8, 17)], (3.6, 1.0), FLESH);
        m.within(at(31, 16, 0), |m| {
            m.wheel(5, |m| m.rod((3.6, 0, 12), (3.6, 0, 34), 1.6, CHROME));
            m.rod((0, 0, 27), (0, 0, 30), 6, IRON);
            if action == Action::Attack {
                m.ball((0, 0, 36), 15, FIRE);
            }
        });
        m.hose([v(31, 22, -6), v(30, 48, -14), v(10, 40, -8)], (2.2, 2.2), SUIT);
    });
}

fn brain(m: &mut Model, power: f64) {
    m.egg((0, 18, -2), (21, 26, 22), FLESH.times(0.6));
    for lobe in 0..46 {
        let (bearing, rise) = (f64::from(lobe) * 137.5, f64::from(lobe) * 2.2 - 20.0);
        let out = v(sin(bearing) * cos(rise), sin(rise), cos(bearing) * cos(rise));
        let centre = out * v(18, 23, 18) + (0, 18, -3);
        m.ball(centre, 5.0 + 2.5 * random(5, lobe), FLESH.times(1.25));
        match lobe % 7 {
            0 => m.ball(centre + out * 5.0, 2.6, GREEN.times(power)),
            3 if lobe > 16 => m.limb(centre, centre + out * 16.0, (3, 0.4), BONE),
            _ => {}
        }
    }
    m.within(at(0, 15, 20), |m| {
        m.ring(Vec3::ZERO, 10, 3, CHITIN);
        m.egg(Vec3::ZERO, (9, 9, 6), AMBER.times(power));
        m.pair(|m| m.limb((1, 5, 6), (11, 10, 2), (2.4, 3.4), CHITIN));
        m.egg((0, 0, 5), (1.8, 7, 1.8), SHADOW);
    });
}
