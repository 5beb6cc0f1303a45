//! A sentry gun on three stilts, with one red eye.

use super::Action;
use super::anatomy::dyed;
use super::debris::{burst, scrap};
use super::skeleton::{joint, step};
use crate::studio::paint::*;
use crate::studio::{Model, Place, Vec3, at, cos, ramp, sin, v};

const LASER: Paint = dyed(RED, 0xFF2820);
const FLARE: Paint = dyed(FIRE, 0xFF3828);

pub fn build(m: &mut Model, action: Action) {
    m.within(at(0, 0, 0).scaled(0.92), |m| figure(m, action));
}

fn figure(m: &mut Model, action: Action) {
    let dying = action.fallen();
    let (folded, dropped) = (ramp(0.05, 0.9, dying), ramp(0.5, 1.0, dying));
    // The hub, and the head's turn on it. It carries its barrel low until it aims.
    let (hub, aim) = match action {
        Action::Walk(phase) => {
            (at(0, 82.0 + cos(phase * 2.0), 0).roll(2.5 * sin(phase)), at(0, 0, 0).pitch(20))
        }
        Action::Wind(_) => (at(0, 75, 0), at(0, 0, 0).pitch(5)),
        Action::Attack => (at(0, 75, -3).pitch(-5), at(0, 0, -3).pitch(4)),
        Action::Fall(_) => (
            at(0, 80.0 - 73.0 * folded, 0).roll(16.0 * sin(dying * 300.0) * (1.0 - dropped)),
            at(0, -12.0 * dropped, 8.0 * dropped)
                .pitch(-14.0 + 50.0 * sin(dying * 162.0))
                .roll(-75.0 * dropped),
        ),
        _ => (at(0, 79, -4).roll(7), at(0, 0, 0).yaw(-28).pitch(-8).roll(10)),
    };
    let glow = LASER.times(action.power());
    m.shadow(22);
    m.within(hub, |m| {
        m.cone((0, -9, 0), (0, 0, 0), (3, 8), SLATE);
        m.rod((0, 0, 0), (0, 2.4, 0), 7.6, glow);
        m.rod((0, 2.4, 0), (0, 5, 0), 8.6, STEEL);
        m.rod((0, 5, 0), (0, 12, 0), 3.4, SUIT);
        m.hose([v(3, -4, 3), v(7, -14, 4), v(2, -24, 2) * (1.0 - folded * 0.7)], (2.0, 0.5), FLESH);
        m.within(at(0, 20, 0).then(aim), |m| head(m, action, glow));
    });
    for bearing in [60.0, 180.0, 300.0] {
        let out = v(sin(bearing), 0, cos(bearing));
        let foot = match action {
            Action::Walk(phase) => out * 30.0 + step(phase + bearing, 10.0),
            _ => out * (35.0 + 12.0 * folded),
        };
        let root = hub.point(out * 7.0);
        let bend = (out + (0, 0.4, 0)).mix(v(out.z, 0.35, -out.x), dropped);
        // The shin is longer than the thigh, and slides into its sheath as the leg folds.
        let knee = joint(root, root.mix(foot, 0.62 + 0.38 * folded), 29.0 - folded, bend);
        leg(m, root, knee, foot, glow);
    }
    if let Action::Fall(_) = action {
        burst(m, (0, 92, 0), (12, 34.0), dying + 0.06, |m, n| scrap(m, n, CRIMSON));
        if dying < 0.7 {
            m.ball(hub.point((-4, 18, 14)), 17.0 + 12.0 * dying, FIRE.aged(dying * 1.4));
        }
    }
}

fn leg(m: &mut Model, root: Vec3, knee: Vec3, foot: Vec3, glow: Paint) {
    m.beam(root, knee, (4.6, 5), 1, STEEL);
    m.ball(root, 3.4, IRON);
    m.ball(knee, 3.4, IRON);
    m.within(Place::along(knee, foot), |m| {
        m.wedge((0, 9, 0), (4, 30, 5), 1.2, 1.8, STEEL);
        m.block((0, 5, 0), (7.2, 3, 6), 1, glow);
        m.block((0, 17, 0), (6, 5, 5.6), 1, IRON);
    });
    m.limb(knee, foot + (0, 1, 0), (2.6, 1.2), CHROME);
    m.cone(foot, foot + (0, 4, 0), (3, 1.2), IRON);
}

fn head(m: &mut Model, action: Action, glow: Paint) {
    m.egg((0, 3, -3), (10, 10, 15), SLATE);
    m.spindle((0, 10, 17), (0, 9, -20), (9.5, 4.4), STEEL);
    m.rod((0, 3, 6), (0, 3, 12), 8, IRON);
    m.egg((0, 3, 12), (6.4, 6.4, 4), glow);
    m.ball((0, 3, 14.6), 2.2, dyed(WHITE, 0xFFC8A8).times(action.power()));
    m.rod((-6, 9, -12), (-8, 21, -17), 0.6, CHROME);
    m.egg((5, 9, -10), (6, 5, 7), FLESH);
    m.spike((7, 11, -11), (11, 18, -16), 1.6, BONE);
    m.pair(|m| {
        m.rod((8, 1, -2), (12.5, 1, -2), 6, STEEL);
        m.block((12.4, 1, -2), (1.6, 1.8, 9), 0.5, glow);
        // Vanes that open to shed the coils' heat.
        let open = if matches!(action, Action::Wind(_) | Action::Attack) { 1.0 } else { 0.0 };
        for vane in [-1.0, 1.0] {
            m.within(at(11, 1, -6).roll(vane * 30.0).yaw(75.0 - 65.0 * open), |m| {
                m.block((9, 0, 0), (17, 4.6, 1.6), 0.6, STEEL);
                m.block((10, 0, 0), (12, 2, 2.2), 0.6, glow);
            });
        }
    });
    m.within(at(0, -8.5, 0), |m| {
        m.block((0, 0, -2), (8, 7, 36), 1.6, IRON);
        m.rod((0, 0, -21), (0, 0, -19), 2.6, glow);
        m.rod((0, 0, 14), (0, 0, 62), 1.8, CHROME);
        m.row(4, (0, 0, 7), |m| m.ring((0, 0, 20), 3, 1.2, glow.times(0.3 + 0.3 * action.power())));
        m.block((0, 0, 60), (6.4, 4.6, 7), 1, SLATE);
        m.ball((0, 0, 63), 1.6, glow);
        if action == Action::Attack {
            m.ball((0, 0, 68), 22, FLARE);
        }
    });
    if let Action::Wind(beat) = action {
        m.ball((0, 3, 18), 8.0 + 5.0 * beat, FLARE);
        // The glint of a lens.
        m.within(at(0, 3, 18), |m| {
            m.pair(|m| m.spike((0, 0, 0), (24.0 + 14.0 * beat, 0, 0), 1.3, glow.times(2.0)))
        });
    }
}
