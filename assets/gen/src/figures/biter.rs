//! A four-legged hunter that is mostly mouth.

use super::Action;
use super::skeleton::{joint, step};
use crate::studio::paint::*;
use crate::studio::{Model, Place, at, ramp, sin, v};

pub fn build(m: &mut Model, action: Action) {
    let fallen = ramp(0.0, 1.0, action.fallen());
    let (body, gape) = match action {
        Action::Walk(phase) => {
            (at(0, 28.0 + 2.0 * sin(phase * 2.0 + 90.0), -3).pitch(-4).yaw(6.0 * sin(phase)), 30.0)
        }
        Action::Attack => (at(0, 36, 0).pitch(-26), 70.0),
        Action::Fall(_) => (
            at(0, 32.0 - 22.0 * fallen, -3).pitch(24.0 * fallen - 24.0).roll(-80.0 * fallen),
            55.0 - 25.0 * fallen,
        ),
        _ => (at(0, 28, -6).pitch(-22).roll(14), 50.0),
    };
    m.shadow(21);
    let glow = GREEN.times(action.power());
    m.within(body, |m| {
        trunk(m, glow);
        m.within(at(0, 3, 13).pitch(20).scaled(1.12), |m| head(m, gape, glow));
    });
    for (side, end) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let root = body.point((side * 8.0, -2, end * 9.0 - 2.0));
        let rest = v(side * 16.0, 2, end * 12.0 - 3.0);
        let foot = match action {
            Action::Walk(phase) => rest + step(phase + 90.0 * side * end + 90.0, 9.0),
            Action::Attack if end > 0.0 => v(side * 20.0, 28, 26),
            _ => rest.mix(body.point((side * 7.0, -22, end * 9.0)), fallen),
        };
        let knee = joint(root, foot, 16.0, (side, 0.3, -0.8));
        m.limb(root, knee, (6.6, 3.2), FLESH);
        m.limb(knee, foot, (3.4, 2), CHITIN);
        m.limb(knee, knee + (side * 2.0, 5, -3), (1.6, 0.3), BONE);
        m.within(Place::on(foot), |m| {
            m.row(3, (2, 0, 0), |m| m.limb((-2, 0.5, 0), (-2, -1.6, 5), (1.2, 0.3), BONE))
        });
    }
}

fn trunk(m: &mut Model, glow: Paint) {
    m.egg((0, 0, 4), (11, 11, 13), FLESH);
    m.egg((0, -1, -10), (8, 7.5, 11), FLESH);
    m.hose([v(0, 0, -18), v(0, 2, -32), v(0, 19, -26)], (4.0, 0.8), CHITIN);
    for plate in 0..5 {
        let plate = f64::from(plate);
        m.within(
            at(0, 7.5 - plate * 1.2, 8.0 - plate * 6.0).pitch(18).scaled(1.0 - plate * 0.08),
            |m| {
                m.egg((0, 0, 0), (10.5, 5.5, 6), CHITIN);
                m.limb((0, 4, 0), (0, 13, -7), (2, 0.3), BONE);
                m.pair(|m| m.ball((9.6, -3, 0), 1.6, glow));
            },
        );
    }
}

fn head(m: &mut Model, gape: f64, glow: Paint) {
    m.egg((0, -2, 3), (7, 7, 6), FLESH.times(0.25));
    // The lower jaw is the upper one, upside down.
    let jaws = [
        (at(0, 0, 0).pitch(-gape * 0.4), CHITIN),
        (at(0, -4, 0).pitch(gape * 0.6).roll(180).scaled(0.9), FLESH),
    ];
    for (place, skin) in jaws {
        m.within(place, |m| {
            m.egg((0, 2.4, 7), (9, 4.6, 12), skin);
            m.pair(|m| {
                for (x, z, length) in
                    [(1.6, 17.0, 4.0), (4.6, 14.6, 6.5), (6.6, 11.0, 4.0), (7.4, 7.0, 3.4)]
                {
                    m.limb((x, 1, z), (x * 0.9, -length, z + 0.6), (1.3, 0.25), BONE);
                }
            });
        });
    }
    m.within(jaws[0].0, |m| {
        m.pair(|m| {
            m.egg((4.6, 5, 14.6), (2.6, 1.9, 2.4), glow.times(1.4));
            m.ball((7, 5.2, 9.5), 1.4, glow);
        });
    });
}
