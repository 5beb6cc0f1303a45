//! The mother of the hive: a crown, six arms, six legs, and the sac that she drags behind her.

use super::Action;
use super::anatomy::dyed;
use super::debris::{ACID, burst, gob, pool};
use super::skeleton::{joint, step};
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, Place, Vec3, at, cos, ramp, sin, v};

const SHELL: Paint = dyed(CHITIN, 0x50345C);
const CROWN: Paint = dyed(CHITIN, 0x982C40);
const VIOLET: Paint = dyed(BLUE, 0xD058FF);

pub fn build(m: &mut Model, action: Action) {
    m.within(at(0, 0, 0).scaled(1.84), |m| figure(m, action));
}

fn figure(m: &mut Model, action: Action) {
    let dying = action.fallen();
    let (sunk, fallen) = (ramp(0.2, 0.8, dying), ramp(0.5, 1.0, dying));
    // The waist, how far the head nods, and how wide the jaws are.
    let (body, nod, gape) = match action {
        Action::Walk(phase) => (at(0, 59, 10).pitch(6).roll(4.5 * sin(phase)), 12.0, 16.0),
        Action::Wind(beat) => (at(0, 65.0 + beat, 10).pitch(-6), 2.0, 40.0 + 8.0 * beat),
        Action::Strike(beat) => {
            (at(0, 56, 10).pitch(32.0 - 12.0 * beat), -14.0, 52.0 - 16.0 * beat)
        }
        Action::Barrage(beat) => (at(0, 60, 10).pitch(8).roll(8.0 * beat - 4.0), 4.0, 40.0),
        Action::Slam(beat) => (at(0, 64.0 - 18.0 * beat, 10).pitch(22.0 * beat - 6.0), -8.0, 50.0),
        Action::Fall(_) => {
            let writhe = 11.0 * sin(dying * 620.0 + 50.0) * (1.0 - fallen);
            let waist = at(-8.0 * fallen, 62.0 - 52.0 * sunk, 10.0 - 14.0 * fallen);
            (
                waist.roll(writhe - 84.0 * fallen).pitch(34.0 * sunk - 14.0),
                -24.0 + 14.0 * sunk,
                50.0 - 20.0 * fallen,
            )
        }
        _ => (at(0, 60, 6).pitch(-10).roll(6), -14.0, 44.0),
    };
    let power = action.power().max(0.06);
    let (glow, venom) = (GREEN.times(power), VIOLET.times(power));
    m.shadow(70);
    let swell = match action {
        Action::Wind(beat) => 1.03 + 0.05 * beat,
        Action::Fall(_) => 1.0 + 0.4 * dying.min(0.3) - 0.5 * ramp(0.3, 0.7, dying),
        _ => 1.0,
    };
    m.within(at(0, 39.0 - 36.0 * sunk, -34).scaled(swell), |m| sac(m, glow));
    m.within(body, |m| {
        trunk(m, venom, fallen);
        m.within(at(0, 65, 17).pitch(nod), |m| {
            m.within(at(0, 4, -7).pitch(-18.0 - nod).scaled(1.0 - 0.4 * fallen), |m| {
                crest(m, glow, venom)
            });
            m.within(at(0, 0, 0).scaled(1.28), |m| head(m, gape, glow));
            if let Action::Strike(beat) = action {
                m.ball((0, -13, 30), 24.0 - 4.0 * beat, ACID.aged(0.6 * beat));
                m.ball((0, -13, 34), 13.0 - 4.0 * beat, PLASMA);
            }
        });
        for side in [-1.0, 1.0] {
            let place = if side < 0.0 { at(0, 0, 0).mirrored() } else { at(0, 0, 0) };
            m.within(place, |m| arms(m, action, side, venom));
        }
    });
    for side in [-1.0, 1.0] {
        for (pair, rest) in [(0.0, v(52, 0, 46)), (1.0, v(84, 0, 12)), (2.0, v(72, 0, -44))] {
            let mut foot = rest * v(side * (1.0 + 0.2 * sunk), 1, 1);
            if let Action::Walk(phase) = action {
                foot += step(phase + 90.0 * side + 90.0 + 180.0 * pair, 18.0);
            }
            let root = body.origin + (side * 14.0, -3, 6.0 - 9.0 * pair);
            let knee =
                root.mix(foot, 0.62) + (0, 50.0 - 14.0 * sunk - 16.0 * fallen + foot.y * 0.4, 0);
            leg(m, root, knee, foot, side, venom);
        }
    }
    match action {
        Action::Slam(beat) => nova(m, beat),
        Action::Fall(_) => rupture(m, dying),
        _ => {}
    }
}

fn nova(m: &mut Model, beat: f64) {
    for flame in 0..14 {
        let bearing = f64::from(flame) * 360.0 / 14.0 + 8.0;
        let chance = random(33, flame);
        let centre = v(
            sin(bearing) * (56.0 + 28.0 * beat),
            28.0 - 14.0 * beat + 12.0 * chance,
            cos(bearing) * 60.0,
        );
        let paint = if flame % 2 == 0 { ACID } else { PLASMA };
        m.ball(centre, 13.0 + 7.0 * beat + 9.0 * chance, paint.aged((0.15 + 0.4 * chance) * beat));
    }
}

fn rupture(m: &mut Model, dying: f64) {
    let blasts = [
        (10, 102, -0.03, 24, ACID),
        (-24, 84, 0.1, 26, PLASMA),
        (-20, 40, 0.34, 46, PLASMA),
        (30, 38, 0.48, 40, ACID),
    ];
    for (x, y, start, radius, flame) in blasts {
        let age = (dying - start) * 3.0;
        if (0.0..1.0).contains(&age) {
            m.ball((x, y, 56), f64::from(radius) * (0.8 + 0.4 * age), flame.aged(age));
        }
    }
    burst(m, (0, 60, 10), (44, 88.0), (dying - 0.3) * 1.5, |m, n| {
        m.within(at(0, 0, 0).scaled(1.0 + random(7, n)), |m| {
            gob(m, n, SHELL, GREEN.times(1.3 - dying))
        });
    });
    pool(m, 78.0 * ramp(0.4, 1.0, dying), GREEN.times(0.28));
}

fn sac(m: &mut Model, glow: Paint) {
    let radii = v(44, 33, 46);
    m.egg(Vec3::ZERO, radii, FLESH);
    for egg in 0..60 {
        let (bearing, height) = (f64::from(egg) * 137.5, f64::from(egg) / 36.0 - 0.9);
        let across = (1.0 - height * height).sqrt();
        let out = v(sin(bearing) * across, height, cos(bearing) * across);
        let (centre, size) = (out * radii * 0.93, 6.0 + 3.0 * random(31, egg));
        let shell = glow.times(0.3 + 0.8 * random(32, egg));
        m.within(Place::along(centre, centre + out).pitch(-90).roll(bearing).scaled(size), |m| {
            m.ball(Vec3::ZERO, 1, shell);
            m.ring((0, 0, 0.3), 0.98, 0.17, FLESH.times(0.6));
            // The young show through the shell.
            m.limb((-0.2, 0.24, 0.76), (0.3, 0.05, 0.85), (0.24, 0.13), shell.times(0.4));
            m.limb((0.3, 0.05, 0.85), (0, -0.4, 0.86), (0.13, 0.06), shell.times(0.4));
        });
    }
    for hoop in [-2.0, -1.0, 0.0, 1.0] {
        m.within(at(0, 0, hoop * 16.0).scaled(cos(hoop * 21.0)), |m| {
            m.pair(|m| m.hose([v(0, 36, 0), v(52, 36, 0), v(47, -10, 0)], (5.0, 1.4), SHELL));
            m.egg((0, 33, 0), (19, 7, 11), SHELL);
            m.spike((0, 37, 0), (0, 56, -12), 4, BONE);
        });
    }
    m.egg((0, 4, -42), (13, 13, 9), SHELL);
    m.hose([v(0, 4, -46), v(0, 4, -64), v(0, 28, -66)], (6.0, 0.4), BONE);
}

fn trunk(m: &mut Model, venom: Paint, fallen: f64) {
    m.egg((0, -2, -4), (20, 14, 22), SHELL);
    m.pair(|m| {
        m.row(3, (0, -5, 0), |m| {
            m.spindle((19, 10, 10), (-2, -1, 20), (3.4, 3.4), SHELL.times(1.3))
        })
    });
    m.limb((0, 4, 0), (0, 30, 0), (10, 9), FLESH);
    m.row(4, (0, 5.4, 0), |m| {
        m.egg((0, 9, 1), (12.5, 3.2, 11.5), SHELL);
        m.pair(|m| m.spike((11, 9, 2), (18, 12, 3), 1.8, BONE));
    });
    m.egg((0, 42, -2), (21, 17, 15), SHELL);
    m.egg((0, 37, 8), (12, 13, 8), venom.times(0.7));
    m.limb((0, 52, 0), (0, 65, 13), (8, 6), FLESH);
    m.spindle((0, 54, 13), (0, 24, 17), (2.2, 2.2), BONE.times(0.5));
    m.pair(|m| {
        for rib in [0.0, 1.0, 2.0, 3.0] {
            let y = 47.0 - rib * 5.6;
            m.hose(
                [v(19.0 - rib * 2.0, y + 3.0, 4), v(15.0 - rib, y + 3.0, 17), v(2, y - 2.0, 16.5)],
                (2.0, 1.0),
                BONE.times(0.5),
            );
        }
        m.spindle((8, 48, 0), (37, 57, -1), (8, 11), CROWN);
        m.ball((24, 52, 9.4), 2.4, venom);
        // The vents that she shoots her volleys from.
        for (x, y) in [(34.0, 72.0), (44.0, 62.0)] {
            let mouth = v(x, y, -16).mix(v(12, y, -30), fallen);
            m.hose([v(10, 40, -12), v(mouth.x, 44, -24), mouth], (5.0, 3.2), SHELL);
            m.ball(mouth + (0, 2, 0), 3.4, venom);
        }
    });
    m.row(4, (0, 9, 0), |m| m.spike((0, 24, -12), (0, 31, -29), 3.2, BONE));
}

fn crest(m: &mut Model, glow: Paint, venom: Paint) {
    for plate in -4..=4 {
        let rank = f64::from(plate).abs();
        let length = 39.0 - rank * 0.6;
        // The fan is cupped, so that it has a breadth from the side too.
        m.within(at(0, 0, -rank).roll(plate * 23).pitch(-rank * 6.0), |m| {
            m.spindle((0, 0, 0), (0, length, 0), (6.6, 3), CROWN);
            m.limb((0, 6, 2), (0, length * 0.55, 2.6), (1.6, 0.9), BONE);
            m.spike((0, length - 5.0, 0), (0, length + 9.0, 3), 2.4, BONE);
            m.egg((0, length * 0.7, 0), (2.7, 4, 3.6), if plate % 2 == 0 { glow } else { venom });
        });
    }
    m.spindle((0, 0, 4), (0, 22, -30), (9, 8), SHELL);
}

fn head(m: &mut Model, gape: f64, glow: Paint) {
    m.egg((0, 3, 2), (12, 11, 13), SHELL.times(0.6));
    m.spindle((0, 19, 2), (0, -3, 21), (4.4, 4.4), SHELL.times(0.7));
    m.egg((0, -2, 11), (9, 4.6, 10), SHELL);
    m.egg((0, -8, 7), (7, 7, 7), glow.times(0.12));
    m.within(at(0, -7, 0).pitch(gape), |m| {
        m.egg((0, -3, 9), (8, 3.6, 12), SHELL);
        m.pair(|m| {
            for (x, z) in [(1.6, 19.0), (4.4, 16.6), (6.2, 12.0)] {
                m.spike((x, -2, z), (x, 3.6, z + 1.0), 1.2, BONE);
            }
        });
    });
    m.pair(|m| {
        m.spindle((3.4, 1.4, 17), (12, 6, 10), (1.7, 1.7), glow.times(1.6));
        m.spindle((4, 7, 13.6), (10, 11.6, 8), (1.1, 1.1), glow.times(1.6));
        m.limb((3.6, 4.4, 16), (12, 8.6, 9), (1.1, 1.6), SHELL.times(0.5));
        for (x, z, length) in [(1.6, 19.6, 5.0), (4.6, 17.6, 8.0), (7.0, 14.0, 5.0)] {
            m.spike((x, -3.4, z), (x * 0.9, -3.4 - length, z + 0.6), 1.3, BONE);
        }
        m.within(at(10, -2, 6).roll(gape * 0.7), |m| {
            m.hose([v(0, 0, 0), v(8, -7, 10), v(-2, -16, 15)], (2.2, 0.3), BONE)
        });
    });
}

/// The three arms of one side, built as the left ones.
fn arms(m: &mut Model, action: Action, side: f64, venom: Paint) {
    // The great arm's wrist and the tip of its scythe, and the middle arm's hand.
    let (wrist, tip, hand) = match action {
        Action::Walk(phase) => {
            let sway = v(0, 4.0 * side * sin(phase), 0);
            (v(62, 76, 10) + sway, v(78, 14, 38) + sway, v(30, 20, 32) - sway)
        }
        Action::Wind(beat) => (v(58, 88.0 + 2.0 * beat, 6), v(102, 50, 16), v(54, 36, 20)),
        Action::Strike(_) => (v(66, 62, -6), v(90, 2, 0), v(46, 22, 12)),
        Action::Barrage(_) => (v(72, 54, 8), v(84, -8, 26), v(42, 30, 32)),
        Action::Slam(0.0) => (v(48, 92, 8), v(94, 62, 20), v(52, 44, 18)),
        Action::Slam(_) => (v(62, 42, 24), v(62, -24, 50), v(42, 10, 24)),
        _ => {
            let (limp, fallen) = (ramp(0.3, 0.7, action.fallen()), ramp(0.5, 1.0, action.fallen()));
            let wrist =
                v(62, 76.0 + 8.0 * side, 4).mix(v(54, 24, 20), limp).mix(v(8, 34, 34), fallen);
            let tip =
                v(96, 28.0 + 8.0 * side, 14).mix(v(56, -20, 40), limp).mix(v(6, -26, 44), fallen);
            (wrist, tip, v(50, 30, 16).mix(v(10, 14, 26), limp))
        }
    };
    let shoulder = v(24, 48, 0);
    let elbow = joint(shoulder, wrist, 29.0 - 10.0 * ramp(0.5, 1.0, action.fallen()), (0.6, -1, 0));
    m.limb(shoulder, elbow, (6.4, 4), FLESH);
    m.spindle(shoulder, elbow, (7, 7), SHELL);
    m.spike(elbow, elbow + (6, -13, -4), 3.4, BONE);
    m.ball(elbow, 5, CROWN);
    m.limb(elbow, wrist, (3.6, 4), FLESH);
    m.spindle(elbow, wrist, (6, 6), SHELL);
    m.ball(wrist, 6, CROWN);
    m.spike(wrist, wrist + (-3, 14, -3), 3, BONE);
    m.scythe([wrist, wrist.mix(tip, 0.25) + (20, 14, 10), tip], 4.4, venom);

    for (shoulder, hand, size) in
        [(v(17, 35, 4), hand, 1.0), (v(10, 22, 7), hand * v(0.45, 0.4, 0.9), 0.65)]
    {
        let elbow = joint(shoulder, hand, 21.0 * size, (1, -1, -0.4));
        m.limb(shoulder, elbow, (4.0 * size, 2.6 * size), FLESH);
        m.limb(elbow, hand, (3.4 * size, 2.4 * size), CROWN);
        m.within(Place::along(hand, hand + (hand - elbow)).scaled(size).pitch(-90), |m| {
            m.wheel(3, |m| m.hose([v(1, 0, 0), v(8, 0, 5), v(3, 0, 14)], (1.8, 0.3), BONE));
        });
    }
    if let Action::Barrage(beat) = action {
        let lead = if (beat > 0.0) == (side > 0.0) { 1.0 } else { 0.0 };
        m.ball((34, 77, 6), 10.0 + 11.0 * lead, ACID);
        m.ball(hand + (0, 2, 14), 20.0 - 10.0 * lead, ACID);
        m.ball(hand + (0, 2, 16), 10.0 - 4.0 * lead, PLASMA);
    }
}

fn leg(m: &mut Model, root: Vec3, knee: Vec3, foot: Vec3, side: f64, venom: Paint) {
    m.limb(root, knee, (5, 3), FLESH);
    m.spindle(root + (0, 2, 0), knee + (0, 2, 0), (4.8, 4.8), SHELL);
    m.ball(knee, 4.6, CROWN);
    m.spike(knee, knee + (side * 4.0, 14, 0), 3, BONE);
    m.spindle(knee, knee.mix(foot, 0.75), (5, 5), SHELL);
    m.limb(knee.mix(foot, 0.62), knee.mix(foot, 0.64), (3.6, 3.4), venom.times(0.7));
    m.spike(knee.mix(foot, 0.66), foot, 3, BONE);
}
