//! A flying pest that is mostly a bag of yellow venom.

use super::Action;
use super::anatomy::dyed;
use super::debris::{burst, gob, pool};
use crate::studio::paint::*;
use crate::studio::{Model, at, cos, ramp, sin, v};

const VENOM: Paint = dyed(AMBER, 0xFFE428);
const SHELL: Paint = dyed(CHITIN, 0x44302C);
const WING: Paint = dyed(FLESH, 0xA88450);

pub fn build(m: &mut Model, action: Action) {
    m.shadow(9);
    // The wings' angle above level, how far the tail curls under, and how swollen it is.
    let (body, wings, curl, swell) = match action {
        Action::Walk(phase) => {
            (at(0, 60.0 - 1.5 * sin(phase), 0), 20.0 + 34.0 * sin(phase), 5.0 * cos(phase), 1.0)
        }
        Action::Attack => (at(0, 61, 2).pitch(-22), 48.0, 48.0, 1.12),
        Action::Fall(fallen) if fallen > 0.0 => return pop(m, fallen),
        Action::Fall(_) => (at(0, 62, 0).roll(-14), 60.0, 20.0, 1.5),
        _ => (at(0, 61, -3).pitch(-20).roll(24), -15.0, 20.0, 0.9),
    };
    m.within(body, |m| {
        m.egg((0, 3, 0), (5.4, 5, 6), SHELL);
        m.within(at(0, 1, -2).pitch(32.0 - curl).scaled(swell), tail);
        m.egg((0, 3.4, 6.5), (5.4, 3.6, 4.4), SHELL);
        m.egg((0, -1, 7.6), (4, 3.8, 3), FLESH.times(0.3));
        m.pair(|m| {
            m.spindle((0.8, 2.6, 11), (5.6, 5.6, 8), (1.2, 1.2), VENOM.times(1.6));
            m.spike((1.6, 1, 10), (1.2, -3.4, 11), 0.8, BONE);
            m.hose([v(4, 1, 8), v(8, -3, 12), v(2.4, -7, 13)], (1.2, 0.3), BONE);
            m.spike((1.6, 6, 2), (3.6, 13, -1), 1.4, SHELL);
            for leg in [-1.0, 0.0, 1.0] {
                let knee = v(12.5 + 1.5 * leg, leg * 2.0, leg * 5.0 + 2.0);
                m.limb((4, 1, leg * 2.0), knee, (1.2, 0.9), SHELL);
                m.spike(knee, knee + (leg, -10, 3), 1.1, FLESH);
            }
            m.within(at(3, 6, -1).roll(wings).yaw(22).pitch(-35), wing);
            m.within(at(3, 5, -3).roll(wings * 0.5 - 10.0).yaw(50).pitch(-35).scaled(0.8), wing);
        });
    });
}

fn tail(m: &mut Model) {
    m.egg((0, -8, 0), (8, 9.4, 8), VENOM);
    m.egg((0, -2, -1.6), (7.6, 5, 7.4), SHELL);
    // Ribs clasp the bag.
    m.within(at(0, 0, 0).pitch(90), |m| {
        m.wheel(6, |m| {
            m.hose([v(5, 0, 1), v(11.6, 0, 8), v(4, 0, 16)], (1.4, 0.5), SHELL);
            m.spike((7, 0, 6), (12, 0, 7), 1.1, SHELL);
        });
    });
    m.hose([v(0, -16, 0), v(0, -21, 1), v(0, -22, 8)], (2.2, 0.3), BONE);
}

fn wing(m: &mut Model) {
    m.spindle((0, 0, 0), (19, 2, 0), (2.6, 0.9), WING);
    m.spindle((1, 0, 0), (14, -4, 0), (2.2, 0.9), WING);
    m.spike((0, 1, 0.6), (19, 4, 0.6), 1, SHELL);
}

fn pop(m: &mut Model, age: f64) {
    let juice = VENOM.times(1.6 - 1.1 * age);
    if age < 0.5 {
        m.ball((0, 54, 0), 18.0 + 26.0 * age, dyed(FIRE, 0xFFE030).aged((age - 0.2) * 3.0));
    }
    burst(m, (0, 54, 0), (22, 27.0), age, |m, n| {
        gob(m, [1, 1, 3, 1, 0][n as usize % 5], SHELL, juice)
    });
    pool(m, 15.0 * ramp(0.6, 1.0, age), juice);
    // The wings flutter down last.
    m.pair(|m| {
        m.within(
            at(3.0 + 8.0 * sin(age * 160.0), 78.0 - 76.0 * age * age, 0).roll(age * 380.0),
            wing,
        )
    });
}
