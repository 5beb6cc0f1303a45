//! A wall of armour on four legs, with horns in front and embers between its plates.

use super::Action;
use super::anatomy::dyed;
use super::debris::{burst, gob, pool};
use super::skeleton::{joint, step};
use crate::studio::paint::*;
use crate::studio::{Model, Vec3, at, cos, ramp, sin, v};

const EMBER: Paint = dyed(AMBER, 0xFF8018);
const SHELL: Paint = dyed(CHITIN, 0x583C30);

pub fn build(m: &mut Model, action: Action) {
    let dying = action.fallen();
    let fallen = ramp(0.3, 0.95, dying);
    let (body, nod) = match action {
        Action::Walk(phase) => (at(0, 39.0 + cos(phase * 2.0), -4).roll(3.0 * sin(phase)), 4.0),
        Action::Wind(beat) => {
            (at(0, 47.0 + 3.0 * beat, -6).pitch(-24.0 - 5.0 * beat).roll(8.0 * beat - 4.0), 32.0)
        }
        Action::Strike(beat) => (at(0, 36.0 + 4.0 * beat, -4).pitch(10.0 - 5.0 * beat), 20.0),
        Action::Fall(_) => {
            let rear = sin(ramp(-0.25, 0.6, dying) * 180.0);
            let body = at(0, 39.0 + 9.0 * rear - 30.0 * fallen, -6).pitch(-28.0 * rear);
            (body.roll(-165.0 * fallen), -6.0 + 22.0 * fallen)
        }
        _ => (at(0, 39, -8).pitch(-8).roll(-7).yaw(10), -18.0),
    };
    let glow = EMBER.times(action.power().max(0.08));
    let horn = match action {
        Action::Wind(beat) => EMBER.times(1.2 + 1.4 * beat),
        Action::Strike(_) => EMBER.times(1.3),
        _ => BONE,
    };
    m.shadow(36);
    m.within(body, |m| {
        trunk(m, glow);
        let skull = at(0, 0, 25).roll(148.0 * fallen).pitch(nod).scaled(1.0 - 0.12 * fallen);
        m.within(skull, |m| head(m, action, glow, horn));
    });
    for (side, end) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let (front, out) = (end > 0.0, side * (22.0 + 6.0 * end));
        let root = body.point((out * 0.78, -4, end * 17.0 - 5.0));
        let rest = v(out, 4, end * 19.0 - 8.0);
        let foot = match action {
            Action::Walk(phase) => rest + step(phase + 90.0 * side * end + 90.0, 9.0),
            Action::Wind(beat) if front => v(out * 1.1, 24.0 + 9.0 * side * (2.0 * beat - 1.0), 30),
            Action::Strike(beat) => {
                rest + step(180.0 * beat + 90.0 * end + 90.0 + 40.0 * side, 15.0)
            }
            Action::Fall(_) if front || fallen > 0.0 => {
                body.point((out * 0.9, -32.0 + 12.0 * fallen, end * (21.0 + 12.0 * fallen)))
            }
            _ => rest,
        };
        leg(m, root, foot, side, if front { 1.0 } else { 0.8 });
    }
    if let Action::Fall(_) = action {
        burst(m, (0, 50, 26), (24, 62.0), dying + 0.08, |m, n| {
            gob(m, n, SHELL, EMBER.times(1.8 - dying))
        });
        pool(m, 42.0 * ramp(0.6, 1.0, dying), EMBER.times(0.22));
    }
}

fn leg(m: &mut Model, root: Vec3, foot: Vec3, side: f64, size: f64) {
    let knee = joint(root, foot, 17.5, (side, 0, -0.5));
    m.limb(root, knee, (10.0 * size, 6.4 * size), FLESH);
    m.limb(knee, foot, (7.0 * size, 5.0 * size), SHELL);
    m.spike(knee, knee + (side * 12.0, 4, -3), 3.0 * size, BONE);
    for toe in [-4.0, 0.0, 4.0] {
        m.limb(foot + (toe, 0, 2), foot + (toe * 1.4, -3, 8), (2.6, 0.9), BONE);
    }
}

fn trunk(m: &mut Model, glow: Paint) {
    m.egg((0, 0, 5), (24, 20, 22), FLESH);
    m.egg((0, -2, -18), (18, 15, 19), FLESH);
    m.hose([v(0, 0, -34), v(0, 0, -48), v(0, 16, -52)], (6.0, 0.6), SHELL);
    for plate in [0.0, 1.0, 2.0, 3.0] {
        let place =
            at(0, 10.0 - plate * 2.4, 9.0 - plate * 12.0).pitch(8).scaled(1.0 - plate * 0.13);
        m.within(place, |m| {
            m.egg((0, 0, 0), (29, 20, 10), SHELL);
            m.egg((0, -0.6, -6.5), (25, 16.6, 5), glow);
            m.spike((0, 17, 0), (0, 31, -8), 4.4, BONE);
            m.pair(|m| m.spike((19, 12, 0), (28, 22, -7), 3.6, BONE));
        });
    }
    m.pair(|m| {
        m.spindle((17, 14, 14), (35, -10, 12), (8, 12), SHELL);
        m.row(2, (-4, -5, 0), |m| {
            m.hose([v(22, 2, 25), v(31, -2, 25), v(33, -8, 16)], (1.0, 1.6), glow)
        });
    });
}

fn head(m: &mut Model, action: Action, glow: Paint, horn: Paint) {
    // A fan of plates shields the shoulders, with embers in the seams.
    for plate in -2..=2 {
        m.within(at(0, 0, 2).pitch(-16).roll(plate * 33), |m| {
            m.spindle((0, 0, 1), (0, 30, 1), (5.8, 4), SHELL.times(1.3));
            m.spike((0, 26, 1), (0, 35, 2), 2.6, BONE);
        });
    }
    m.within(at(0, 0, 0).pitch(-16), |m| m.egg((0, 12, 0), (23, 16, 3), glow));
    m.egg((0, 0, 9), (14, 12, 13), SHELL);
    m.spindle((0, 14, 9), (0, -8, 26), (6.5, 5), SHELL.times(1.5));
    m.hose([v(0, -2, 21), v(0, 0, 35), v(0, 17, 38)], (3.6, 0.4), horn);
    let gape = if matches!(action, Action::Walk(_) | Action::Strike(_)) { 6 } else { 26 };
    m.egg((0, -9, 12), (8.5, 5, 8), FLESH.times(0.25));
    m.within(at(0, -10, 4).pitch(gape), |m| {
        m.egg((0, -3, 9), (11, 4.4, 12), FLESH);
        m.row(5, (3.2, 0, 0), |m| m.spike((-6.4, -2, 18), (-6.4, 3, 19.6), 1.3, BONE));
        m.pair(|m| m.spike((9, -2, 14), (14, 6, 21), 2.2, BONE));
    });
    m.pair(|m| {
        m.spindle((5, -0.6, 21.6), (13, 3, 17), (1.9, 1.9), glow.times(2.4));
        m.limb((5, 3.6, 20), (13, 7, 15), (2, 2.8), SHELL.times(0.6));
        m.hose([v(11, 8, 9), v(26, 5, 8), v(35, 9, 17)], (6.6, 5.0), BONE.times(0.7));
        m.hose([v(35, 9, 17), v(45, 14, 30), v(32, 34, 42)], (5.0, 0.4), horn);
        m.limb((14, 7.4, 8.6), (16, 7, 8.8), (7, 6.8), SHELL);
        if let Action::Wind(beat) = action {
            m.ball((33, 30, 42), 8.0 + 6.0 * beat, FIRE);
        }
    });
}
