//! The docks' great loader, with a cannon, two racks of rockets, and a furnace to run them.

use super::Action;
use super::anatomy::dyed;
use super::debris::{burst, scrap};
use super::skeleton::{joint, step};
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, Place, Vec3, at, cos, ramp, sin, v};

const HULL: Paint = dyed(ORANGE, 0xD0A028);
const MOLTEN: Paint = dyed(AMBER, 0xFF6818);

pub fn build(m: &mut Model, action: Action) {
    m.within(at(0, 0, 0).scaled(1.94), |m| figure(m, action));
}

fn figure(m: &mut Model, action: Action) {
    let dying = action.fallen();
    let (knelt, fallen) = (ramp(0.2, 0.6, dying), ramp(0.55, 1.0, dying));
    let body = match action {
        Action::Walk(phase) => {
            at(-3.0 * sin(phase), 57, 0).pitch(5).roll(4.0 * sin(phase)).yaw(5.0 * cos(phase))
        }
        Action::Wind(beat) => at(0, 53.0 + beat, 0).pitch(-5),
        Action::Strike(beat) => at(0, 54, -2).yaw(12.0 - 18.0 * beat).pitch(3.0 - 6.0 * beat),
        Action::Barrage(beat) => at(0, 48, 0).pitch(8).roll(4.0 * beat - 2.0),
        Action::Slam(0.0) => at(-5, 59, 0).roll(7).pitch(-6),
        Action::Slam(_) => at(0, 41, 0).pitch(20),
        Action::Fall(_) => at(0, 56.0 - 26.0 * knelt - 17.0 * fallen, 22.0 * fallen)
            .pitch(-12.0 + 30.0 * knelt - 98.0 * fallen)
            .roll(9.0 * sin(dying * 500.0 + 40.0) * (1.0 - fallen)),
        _ => at(0, 56, -3).pitch(-10).roll(-4).yaw(-8),
    };
    let fire = MOLTEN.times(action.power().max(0.12));
    m.shadow(62);
    for side in [-1.0, 1.0] {
        let shift = match action {
            Action::Walk(phase) => step(phase + 90.0 - 90.0 * side + 180.0, 17.0),
            Action::Slam(0.0) if side > 0.0 => v(4, 30, 20),
            _ => v(side * (4.0 + 10.0 * knelt), 0, side * 4.0 + 30.0 * fallen),
        };
        let ankle = v(side * 30.0, 12, 0) + shift;
        leg(
            m,
            body.point((side * 19.0, -2, 0)),
            ankle,
            (side * (0.3 + 2.0 * knelt), 0.2 * knelt, 1).into(),
        );
    }
    // Where the forearms point.
    let (gun, fist) = match action {
        Action::Walk(phase) => (v(-0.1, -0.62, 1), v(0.05, -1, 0.5 + 0.25 * cos(phase))),
        Action::Wind(_) => (v(-0.25, 0.35, 1), v(0.45, 1, 0.6)),
        Action::Strike(beat) => (v(0.05 + 0.2 * beat, -0.1 + 0.5 * beat, 1), v(0.3, -1, 0.3)),
        Action::Slam(0.0) => (v(-0.6, 0.9, 0.6), v(0.3, 1, 0.4)),
        Action::Slam(_) => (v(-0.25, -1, 0.9), v(0.1, -1, 0.7)),
        _ => (v(-0.6, -0.7, 0.7 - 0.7 * fallen), v(0.55, -0.7, 0.5 - 0.5 * fallen)),
    };
    m.within(body, |m| {
        trunk(m, action, fire);
        m.within(at(0, 61, 13), |m| cab(m, RED.times(action.power())));
        m.pair(shoulder);
        for side in [-1.0, 1.0] {
            // Each rack is blown off in its turn.
            if dying < 0.35 + 0.12 * side {
                let firing =
                    matches!(action, Action::Barrage(beat) if (beat > 0.0) == (side > 0.0));
                m.within(at(side * 37.0, 71, -2).roll(side * -7.0), |m| {
                    rack(m, firing, action.power())
                });
            }
        }
        let elbow = |side: f64, aim: Vec3| {
            Place::along(v(side * 56.0, 24, -2), aim + (side * 56.0, 24, -2))
        };
        m.within(elbow(-1.0, gun), |m| cannon(m, action, fire));
        m.within(elbow(1.0, fist), claw);
    });
    match action {
        Action::Slam(1.0) => {
            for flame in -4..=4 {
                let (far, chance) = (f64::from(flame).abs(), random(6, flame));
                let radius = 11.0 + 3.0 * far + 7.0 * chance;
                m.ball(
                    (flame * 18, radius * 0.6, 50.0 - 4.0 * far),
                    radius,
                    FIRE.aged(0.7 - 0.1 * far - 0.25 * chance),
                );
            }
        }
        Action::Fall(_) => blow_up(m, body, dying),
        _ => {}
    }
}

fn blow_up(m: &mut Model, body: Place, dying: f64) {
    let blasts = [
        (-12, 40, -0.05, 30),
        (-37, 58, 0.12, 32),
        (37, 64, 0.36, 36),
        (-40, 14, 0.45, 28),
        (0, 30, 0.62, 52),
    ];
    for (x, y, start, radius) in blasts {
        let age = (dying - start) * 2.9;
        if (0.0..1.0).contains(&age) {
            m.ball(
                body.point((x, y, 0)) + (0, 8.0 * age, 48),
                f64::from(radius) * (0.8 + 0.4 * age),
                FIRE.aged(age),
            );
        }
    }
    burst(m, (0, 95, 30), (30, 85.0), (dying - 0.15) * 1.25, |m, n| {
        m.within(at(0, 0, 0).scaled(1.0 + random(7, n)), |m| scrap(m, n, HULL));
    });
    for (side, start) in [(-1.0, 0.23), (1.0, 0.47)] {
        let age = ((dying - start) * 2.0).min(1.0);
        if age > 0.0 {
            let place = at(side * (40.0 + 32.0 * age), 9.0 + 108.0 * (1.0 - age * age), 0);
            m.within(place.roll(side * -170.0 * age).yaw(-30.0 * age), |m| rack(m, false, 0.05));
        }
    }
}

fn leg(m: &mut Model, hip: Vec3, ankle: Vec3, bend: Vec3) {
    let knee = joint(hip, ankle, 25.0, bend);
    m.ball(hip, 11, IRON);
    m.beam(knee, hip, (17, 19), 3, SLATE);
    m.rod(knee - (12, 0, 0), knee + (12, 0, 0), 7.5, IRON);
    m.rod(knee - (13, 0, 0), knee + (13, 0, 0), 3.4, CHROME);
    m.within(Place::along(ankle, knee), |m| {
        m.wedge((0, 10, 0), (21, 24, 22), 3, 1.2, HULL);
        m.block((0, 3, 0), (26, 7, 23.5), 1, HAZARD);
        m.wedge((0, 23, 10), (18, 17, 7), 2, 0.7, STEEL);
        m.pair(|m| {
            m.rod((6, 0, -13), (6, 30, -12), 1.6, CHROME);
            m.rod((6, -1, -13), (6, 13, -12.6), 2.8, IRON);
            m.row(2, (0, 6, 0), |m| m.ball((5.4, 21, 13.4), 1.1, CHROME));
        });
    });
    m.within(Place::on(ankle), |m| {
        m.wedge((0, -6, 0), (23, 12, 32), 2.4, 1.25, IRON);
        m.row(3, (10, 0, 0), |m| m.beam((-10, -5, 10), (-10, -9.5, 24), (7.4, 6), 1.4, STEEL));
        m.beam((0, -5, -12), (0, -9.5, -23), (12, 6), 1.4, STEEL);
    });
}

fn trunk(m: &mut Model, action: Action, fire: Paint) {
    m.wedge((0, -2, 0), (32, 18, 26), 3, 0.6, SLATE);
    m.wedge((0, -4, 13), (19, 17, 4), 1, 0.5, HAZARD);
    m.rod((0, 5, 0), (0, 17, 0), 15, SUIT);
    m.wedge((0, 36, -2), (68, 46, 38), 5, 0.62, SLATE);
    m.block((0, 58, -4), (50, 7, 30), 2, IRON);
    m.pair(|m| {
        m.rod((18, 2, 6), (23, 24, 8), 1.8, CHROME);
        m.rod((18, 2, 6), (20, 11, 7), 3, IRON);
        m.within(at(24, 42, 14).yaw(20).roll(-9), |m| {
            m.wedge((0, 0, 0), (20, 32, 10), 2.4, 0.6, HULL);
            m.row(3, (0, -3.4, 0), |m| m.block((0, 1, 4.6), (10, 1.6, 1.6), 0.4, SHADOW));
            m.block((0, 10, 5), (9, 4.4, 2), 1, WHITE.times(action.power().min(1.2)));
        });
        m.hose([v(13, 20, 18), v(22, 4, 24), v(9, 3, 12)], (2.2, 2.2), SUIT);
        m.rod((13, 22, -25), (14, 80, -23), 5, IRON);
        m.rod((13.7, 62, -23.6), (14, 74, -23.2), 6.2, COPPER);
        m.rod((14, 76, -23), (14, 78.4, -23), 5.4, fire);
        if let Action::Wind(beat) = action {
            m.ball((14, 85, -20), 10.0 + 3.0 * beat, FIRE.aged(0.2 + 0.15 * beat));
        }
    });
    m.block((0, 36, -22), (44, 34, 12), 3, HULL);
    m.block((0, 37, -28), (14, 24, 3), 1, fire);
    m.row(5, (0, 5, 0), |m| m.block((0, 27, -29.5), (17, 2, 3), 0.5, IRON));
    m.within(at(0, 33, 19), |m| furnace(m, action, fire));
    // The hive has got in at the left shoulder.
    for lump in 0..9 {
        let centre = v(
            14.0 + 22.0 * random(8, lump),
            53.0 + 7.0 * random(9, lump),
            18.0 - 8.0 * random(10, lump),
        );
        m.ball(centre, 3.4 + 2.4 * random(11, lump), FLESH);
        if lump % 3 == 0 {
            m.ball(centre + (0, 0, 4.6), 1.7, GREEN.times(action.power().min(1.0)));
        }
    }
    m.hose([v(18, 54, 19), v(14, 46, 27), v(19, 26, 22)], (2.8, 0.8), FLESH);
    m.hose([v(32, 54, 15), v(40, 40, 19), v(27, 20, 16)], (3.0, 0.8), FLESH);
}

fn furnace(m: &mut Model, action: Action, fire: Paint) {
    m.rod((0, 0, -6), (0, 0, 2), 18, IRON);
    m.egg((0, 0, 2), (14.5, 14.5, 3), fire);
    m.egg((0, -2, 3.4), (9, 9, 2.6), AMBER.times(action.power() * 1.5));
    m.ring((0, 0, 3), 15.6, 2.6, STEEL);
    m.wheel(10, |m| m.ball((15.6, 0, 5.4), 1.1, BRASS));
    for (x, half) in [(-9.0, 11), (-3.0, 14), (3.0, 14), (9.0, 11)] {
        m.rod((x, -half, 6), (x, half, 6), 1.2, IRON);
    }
    if let Action::Wind(beat) = action {
        m.ball((0, 0, 10), 20.0 + 9.0 * beat, FIRE.aged(0.06));
    }
}

fn cab(m: &mut Model, eye: Paint) {
    m.wedge((0, 2, 0), (25, 17, 22), 3, 0.75, IRON);
    m.pair(|m| {
        m.within(at(5.6, 4, 10.6).roll(14), |m| {
            m.block((0, 0, 0), (8, 2.8, 2), 0.8, eye.times(2.2));
            m.block((0.6, 4, -3), (14, 4.4, 12), 1, SLATE);
        });
        m.block((12, 1, 1), (4, 13, 15), 1.2, HULL);
    });
    m.row(5, (3.2, 0, 0), |m| m.block((-6.4, -3.4, 11), (1.8, 6, 2.4), 0.5, CHROME));
    m.block((0, 10, -2), (20, 4, 18), 1.4, HULL);
    m.limb((0, 13, 0), (0, 15.5, 0), (2.8, 2.6), eye);
}

fn shoulder(m: &mut Model) {
    m.rod((30, 44, -2), (50, 44, -2), 10, IRON);
    m.beam((51, 44, -2), (56, 24, -2), (13, 15), 2.4, SLATE);
    m.ball((56, 24, -2), 9.5, IRON);
    m.within(at(50, 49, -2).roll(-16), |m| {
        m.block((0, 0, 0), (29, 19, 33), 4, HULL);
        m.block((0, -7, 0), (30.5, 6.5, 34.5), 1, HAZARD);
        m.row(3, (8, 0, 0), |m| m.ball((-8, 3, 16.4), 1.2, CHROME));
        m.rod((13, 2, 0), (16, 2, 0), 5, STEEL);
    });
}

fn rack(m: &mut Model, firing: bool, power: f64) {
    m.block((0, -11, -2), (12, 10, 14), 1, IRON);
    m.block((0, 0, 0), (29, 20, 30), 2.4, CRIMSON);
    m.block((0, 0, -5), (30, 21, 6), 1, STEEL);
    m.block((0, 0, 14), (26, 17, 3), 1, SHADOW);
    m.row(2, (0, 8.4, 0), |m| {
        m.row(3, (8.4, 0, 0), |m| {
            m.rod((-8.4, -4.2, -16.5), (-8.4, -4.2, 0), 3, IRON);
            m.limb((-8.4, -4.2, 14), (-8.4, -4.2, 19), (3.5, 2.6), IVORY);
            m.ball((-8.4, -4.2, 21), 1.8, RED.times(power));
        });
    });
    if firing {
        m.ball((0, 0, 24), 25, FIRE.aged(0.04));
    }
}

fn cannon(m: &mut Model, action: Action, fire: Paint) {
    m.rod((0, -12, 0), (0, -6, 0), 9, STEEL);
    m.rod((0, -7, 0), (0, 17, 0), 13.5, HULL);
    m.row(2, (0, 14, 0), |m| m.rod((0, -4, 0), (0, 0, 0), 14.4, IRON));
    m.rod((0, 17, 0), (0, 38, 0), 9, fire);
    m.row(4, (0, 5.4, 0), |m| m.rod((0, 18, 0), (0, 21.2, 0), 11.4, SLATE));
    m.rod((0, 38, 0), (0, 49, 0), 12.4, STEEL);
    m.within(at(0, 49, 0).pitch(-90), |m| {
        m.ring(Vec3::ZERO, 10, 2.8, IRON);
        m.egg(Vec3::ZERO, (8, 8, 0.8), SHADOW);
        m.egg(Vec3::ZERO, (4.4, 4.4, 1.6), fire);
        m.wheel(6, |m| m.block((12.4, 0, -4), (3, 4.4, 10), 0.8, IRON));
    });
    if let Action::Strike(beat) = action {
        m.ball((0, 58, 0), 36.0 - 10.0 * beat, FIRE.aged(0.7 * beat));
    }
}

fn claw(m: &mut Model) {
    m.wedge((0, 11, 0), (24, 32, 22), 3, 0.75, HULL);
    m.block((0, 22, 0), (25, 7, 23.5), 1, HAZARD);
    m.rod((0, 26, 0), (0, 33, 0), 8, IRON);
    m.pair(|m| {
        m.rod((12, 2, 0), (13, 34, 0), 1.8, CHROME);
        m.row(2, (0, 0, 11), |m| {
            m.beam((5, 29, -5.5), (14, 42, -5.5), (6.4, 7), 1.4, STEEL);
            m.ball((14, 42, -5.5), 4.2, IRON);
            m.limb((14, 42, -5.5), (5, 56, -5.5), (3.8, 1), CHROME);
        });
    });
}
