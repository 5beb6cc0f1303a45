//! A lean, upright hunter with a scythe for each hand.

use super::Action;
use super::anatomy::dyed;
use super::debris::{burst, gob, pool};
use super::skeleton::{joint, step};
use crate::studio::paint::*;
use crate::studio::{Model, Place, Vec3, at, cos, ramp, sin, v};

const VIOLET: Paint = dyed(BLUE, 0xC858FF);
const SHELL: Paint = dyed(CHITIN, 0x504070);

pub fn build(m: &mut Model, action: Action) {
    let dying = action.fallen();
    let (knelt, fallen) = (ramp(0.15, 0.7, dying), ramp(0.5, 1.0, dying));
    let glow = VIOLET.times(action.power().max(0.12));
    let body = match action {
        Action::Walk(phase) => {
            at(0, 46.0 + 2.0 * sin(phase).abs(), -5).pitch(22).yaw(9.0 * cos(phase))
        }
        Action::Strike(beat) => at(0, 47.0 - 7.0 * beat, -5).pitch(44.0 * beat - 4.0),
        Action::Fall(_) => at(0, 47.0 - 25.0 * knelt - 16.0 * fallen, -5.0 - 10.0 * fallen)
            .pitch(100.0 * fallen - 14.0),
        _ => at(0, 45, -6).pitch(-12).roll(10).yaw(-16),
    };
    m.shadow(20);
    m.within(body, |m| trunk(m, glow));
    let tail = v(if let Action::Walk(phase) = action { 12.0 * cos(phase) } else { 8.0 }, 0, 0);
    let tip = tail + (0, 52.0 - 50.0 * knelt, -46);
    m.hose([body.origin, v(0, 24.0 - 22.0 * knelt, -34), tip], (4.4, 0.9), SHELL);
    m.spindle(tip - (0, 3, -1), tip + (0, 9.0 - 6.0 * knelt, -4), (1.8, 2.2), glow);
    for side in [-1.0, 1.0] {
        let stride = match action {
            Action::Walk(phase) => step(phase + 90.0 + 90.0 * side, 17.0),
            _ => v(side * 3.0, 0, side * 7.0 - 16.0 * fallen),
        };
        leg(m, body.point((side * 5.5, 0, 0)), v(side * 11.0, 1.5, 0) + stride, side, knelt, glow);
        // The wrist and the scythe's tip, for the left arm.
        let (wrist, tip) = match action {
            Action::Walk(phase) => {
                let swing = v(0, 3.0 * side * cos(phase), 0);
                (v(23, 80, 20) + swing, v(25, 32, 36) + swing)
            }
            Action::Strike(0.0) => (v(25, 99, 0), v(52, 70, 22)),
            Action::Strike(_) => (v(27, 60.0 + 4.0 * side, 34), v(-12, 22.0 + 6.0 * side, 48)),
            _ => (
                v(30, 84.0 + 6.0 * side, 2).mix(v(24, 40, 10), knelt).mix(v(22, 4, 14), fallen),
                v(52, 52.0 + 8.0 * side, 12).mix(v(40, 2, 22), knelt),
            ),
        };
        let flip = v(side, 1, 1);
        arm(m, body.point((side * 11.0, 30, 0)), wrist * flip, tip * flip, side, glow);
    }
    let neck = body.point((0, 41, 5));
    match action {
        Action::Fall(_) => {
            // The head leaves first, and lands last.
            let flight =
                v(-30.0 * dying, 88.0 + 118.0 * dying - 200.0 * dying * dying, -6.0 + 30.0 * dying);
            m.within(Place::on(flight).pitch(-30).roll(440.0 * dying).yaw(-40.0 * dying), |m| {
                head(m, 40.0, glow)
            });
            burst(m, (0, 80, -8), (22, 44.0), dying + 0.05, |m, n| {
                gob(m, 1 + n % 3 / 2 * 2, SHELL, VIOLET.times(1.8 - dying))
            });
            pool(m, 24.0 * fallen, VIOLET.times(0.25));
        }
        Action::Walk(_) => m.within(Place::on(neck).pitch(12), |m| head(m, 12.0, glow)),
        Action::Strike(_) => m.within(Place::on(neck), |m| head(m, 40.0, glow.times(1.4))),
        _ => m.within(Place::on(neck).pitch(-25).roll(20), |m| head(m, 40.0, glow)),
    }
}

fn trunk(m: &mut Model, glow: Paint) {
    m.egg((0, 0, -1), (7.5, 6, 7), SHELL);
    m.limb((0, 2, 0), (0, 20, 0), (3.2, 4.4), FLESH);
    m.egg((0, 25, 0), (9, 11, 7.5), SHELL);
    m.egg((0, 22, 4.6), (5, 8.5, 4), glow.times(0.6));
    m.limb((0, 32, 0), (0, 41, 4), (3.6, 2.6), FLESH);
    for rib in [0.0, 1.0, 2.0, 3.0] {
        let y = 28.0 - rib * 4.2;
        m.pair(|m| {
            m.hose(
                [
                    v(8.0 - rib, y + 2.0, 2),
                    v(6.5 - rib * 0.6, y + 1.0, 9),
                    v(1.4, y - 1.6, 9.0 - rib * 0.3),
                ],
                (1.2, 0.7),
                SHELL.times(1.4),
            )
        });
        m.spindle((0, y + 3.0, -4), (0, y + 10.0 - rib * 2.5, -20.0 + rib * 2.5), (1.6, 2), glow);
        m.egg((0, 14.0 - rib * 3.2, 0), (4.8, 1.5, 4.8), SHELL);
    }
    m.pair(|m| {
        m.spindle((3, 29, 0), (17, 36, -1), (4, 5), SHELL);
        m.spike((12, 34, -1), (17, 44, -7), 1.8, BONE);
    });
}

fn head(m: &mut Model, gape: f64, glow: Paint) {
    m.spindle((0, -5, 12), (0, 13, -17), (5.4, 5), SHELL);
    m.egg((0, 2, 4), (7.5, 4.6, 5.4), SHELL);
    m.egg((0, -3, 6), (3, 3.4, 3.4), FLESH);
    m.pair(|m| {
        m.spindle((1.6, 0.8, 10.4), (8.6, 4.6, 6), (1.5, 1.5), glow.times(3.0));
        m.spike((1.2, -3, 10.6), (1, -8, 11), 0.9, BONE);
        m.hose([v(5, 5, 2), v(10, 10, -2), v(9, 19, -10)], (1.9, 0.3), SHELL.times(1.5));
        m.within(at(3, -2, 7).roll(gape), |m| {
            m.hose([v(1, 0, 0), v(3, -4, 4), v(0, -8, 5)], (1.3, 0.3), FLESH)
        });
    });
}

fn leg(m: &mut Model, hip: Vec3, toe: Vec3, side: f64, knelt: f64, glow: Paint) {
    let hock = toe + v(0, 17, -9).mix(v(0, 3, -18), knelt);
    let knee = joint(hip, hock, 19.0, (side * (0.4 + knelt), knelt, 1));
    m.limb(hip, knee, (3.4, 2.2), FLESH);
    m.spindle(hip + (side, 3, 0), knee, (4.6, 5.4), SHELL);
    m.spike(knee, knee + (side, 5, 6), 1.8, BONE);
    m.limb(knee, hock, (3.2, 2), SHELL);
    m.spindle(hip + (side * 3.0, 0, 1), knee + (side * 2.0, 1, 0), (2.4, 2), glow);
    m.spike(hock, hock + (0, 4, -6), 1.5, BONE);
    m.limb(hock, toe, (2.3, 1.8), SHELL);
    for spread in [-3, 3] {
        m.spike(toe, toe + (spread, -1, 8), 1.6, BONE);
    }
}

fn arm(m: &mut Model, shoulder: Vec3, wrist: Vec3, tip: Vec3, side: f64, glow: Paint) {
    let elbow =
        joint(shoulder, wrist, 19.0, (side * 0.5, -1.0 + ramp(40.0, 5.0, wrist.y) * 2.0, -0.2));
    m.limb(shoulder, elbow, (2.8, 1.8), FLESH);
    m.spindle(elbow, wrist, (3, 3.4), SHELL);
    m.ball(elbow, 2.4, SHELL);
    m.ball(wrist, 3.2, SHELL);
    // A blade that cuts inward bows down, and any other up.
    let bow = if tip.x * side < 0.0 { -14 } else { 11 };
    m.scythe([wrist, wrist.mix(tip, 0.3) + (side * 16.0, bow, 12), tip], 2.7, glow);
}
