//! Where a two-legged figure's joints are in each action.

use super::Action;
use crate::studio::{Model, Place, Point, Vec3, at, cos, ramp, sin, v};

/// The middle joint of a limb with two bones of one length, bent toward `bend`.
pub fn joint(root: Vec3, end: Vec3, bone: f64, bend: impl Point) -> Vec3 {
    let (line, bend) = (end - root, bend.into());
    let out = (bend - line.unit() * bend.dot(line.unit())).unit();
    root.mix(end, 0.5) + out * (bone * bone - line.dot(line) / 4.0).max(0.0).sqrt()
}

/// How far a foot is from its place at rest, `phase` degrees into a step.
pub fn step(phase: f64, stride: f64) -> Vec3 {
    v(0, (-sin(phase)).max(0.0) * stride * 0.75, cos(phase) * stride)
}

pub struct Leg {
    pub hip: Vec3,
    pub knee: Vec3,
    pub ankle: Vec3,
}

pub struct Skeleton {
    /// Its origin is between the hips.
    pub torso: Place,
    pub legs: [Leg; 2],
    /// Degrees that the head is thrown back.
    pub flinch: f64,
}

impl Skeleton {
    /// Poses a figure whose hips are 40 high, and has `dress` put a body on it.
    pub fn pose(
        m: &mut Model,
        action: Action,
        hip_width: f64,
        dress: impl FnOnce(&mut Model, &Skeleton),
    ) {
        let fallen = action.fallen();
        let buckle = sin(fallen * 165.0);
        let (torso, flinch) = match action {
            Action::Walk(phase) => {
                let lean = at(0, 39.5 - 1.5 * cos(phase).abs(), 0).pitch(8);
                (lean.yaw(7.0 * cos(phase)).roll(2.5 * sin(phase)), 6.0)
            }
            Action::Attack => (at(0, 38.5, -1).pitch(4), 3.0),
            Action::Hit => (at(0, 38, -2).pitch(-16).roll(7).yaw(-12), 16.0),
            Action::Fall(_) => {
                (at(0, 40.0 - 10.0 * buckle, 0).pitch(18.0 * fallen - 20.0), 20.0 - 25.0 * fallen)
            }
            _ => (at(0, 40, 0).pitch(2), 0.0),
        };
        let legs = [-1.0, 1.0].map(|side| {
            let shift = match action {
                Action::Walk(phase) => step(phase + 90.0 + 90.0 * side, 13.0) - (side * 2.0, 0, 0),
                Action::Fall(_) => v(side * 2.0, (4.0 + 4.0 * side) * fallen, 0),
                _ => v(0, 0, side * 4.0),
            };
            let hip = torso.origin + (side * hip_width, -1, 0);
            let ankle = v(side * (hip_width + 3.0), 5, 0) + shift;
            Leg { hip, knee: joint(hip, ankle, 17.8, (side * 0.2, 0, 1)), ankle }
        });
        let toppled = ramp(0.0, 1.0, fallen);
        let body = at(0, 6.0 * toppled, 38.0 * toppled).pitch(-88.0 * toppled * fallen);
        m.within(body, |m| dress(m, &Skeleton { torso, legs, flinch }));
    }
}

/// The hands of one who is falling, right then left, relative to the torso.
pub fn flung_hands(fallen: f64) -> [Vec3; 2] {
    let reach = 14.0 * sin(fallen * 180.0);
    [v(-25, 14.0 + 22.0 * fallen, reach), v(25, 22.0 - 18.0 * fallen, reach)]
}
