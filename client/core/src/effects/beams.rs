//! Lines of light: the tracer of a shot, and the line along which a monster takes aim.

use super::{Course, WorldView};
use crate::Interpolated;
use cub3d_protocol::level::{Rgb, Tracer, TracerStyle};
use cub3d_protocol::{Activity, Entity, EntityId};
use cub3d_sim::{Angle, Body, Fixed, Point};

/// A streak's length, and its speed in cells a second.
const STREAK_CELLS: f64 = 2.0;
const STREAK_SPEED: f64 = 60.0;
const BEAM_SECONDS: f64 = 0.5;
const ARC_SECONDS: f64 = 0.22;
/// Lightning bends about once in this many cells, by up to this much, and this often a second.
const KINK_CELLS: f64 = 0.35;
const KINK_WALLS: f64 = 0.07;
const CRACKLE: f64 = 25.0;

/// A place in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
    /// The height above eye level, in walls.
    pub lift: f64,
}

impl Spot {
    pub(super) fn at(point: Point, lift: f64) -> Spot {
        Spot { x: point.x.cells(), y: point.y.cells(), lift }
    }

    fn toward(self, other: Spot, share: f64) -> Spot {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        Spot { x: mix(self.x, other.x), y: mix(self.y, other.y), lift: mix(self.lift, other.lift) }
    }
}

/// A straight line to draw now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    pub ends: [Spot; 2],
    /// In walls.
    pub width: f64,
    pub colour: Rgb,
    pub opacity: f64,
}

impl Beam {
    /// The thin line of a monster that is winding up a shot with a tracer.
    pub(super) fn of_aim(monster: Interpolated, view: &WorldView) -> Option<Beam> {
        let Entity::Character(figure) = monster.entity else { return None };
        let Activity::WindingUp(weapon) = figure.activity else { return None };
        let item = view.level.item(weapon);
        let colour = item.shot.tracer.filter(|_| item.shot.speed.is_none())?.colour;
        let ray =
            Body { position: monster.position(), yaw: Angle::from_degrees(monster.yaw_degrees) };
        let end = Course::of(item, (monster.id, ray), view)?.end_at(super::BODY_LIFT);
        let share = (monster.seconds / item.wind_up.seconds().max(0.1)).min(1.0);
        let ends = [muzzle(monster.id, ray, view), end];
        Some(Beam { ends, width: 0.003 + 0.005 * share, colour, opacity: 0.45 + 0.5 * share })
    }
}

/// Where a shot is seen to leave. One's own leaves the gun, which is held low.
pub fn muzzle(shooter: EntityId, ray: Body, view: &WorldView) -> Spot {
    let is_ours = view.history.newest().seat_of(shooter).is_some();
    let (ahead, lift) = if is_ours { (0.5, -0.085) } else { (0.3, 0.0) };
    Spot::at(ray.position.toward(ray.yaw, Fixed::from_cells(ahead)), lift)
}

/// The way that a shot went.
pub struct Ray {
    pub tracer: Tracer,
    pub ends: [Spot; 2],
    /// Whose gun it left, unless it is a leap of a chain.
    pub shooter: Option<EntityId>,
    pub born: f64,
}

impl Ray {
    /// `eyes` are our seats'. Lightning clings to the gun of one that moves.
    pub fn draw(&self, view: &WorldView, eyes: &[(EntityId, Body)], beams: &mut Vec<Beam>) {
        let (now, [from, to]) = (view.seconds, self.ends);
        let own = eyes.iter().find(|(id, _)| Some(*id) == self.shooter);
        let own = own.filter(|_| self.tracer.style == TracerStyle::Arc);
        let from = own.map_or(from, |&(id, eye)| muzzle(id, eye, view));
        let age = (now - self.born).max(0.0);
        let (length, colour) = ((to.x - from.x).hypot(to.y - from.y).max(0.01), self.tracer.colour);
        let mut glowing = |ends, width, opacity: f64| {
            beams.push(Beam { ends, width, colour, opacity: 0.55 * opacity });
            beams.push(Beam { ends, width: width / 3.0, colour: Rgb::WHITE, opacity });
        };
        match self.tracer.style {
            TracerStyle::Streak if age * STREAK_SPEED < length => {
                let tail = age * STREAK_SPEED;
                let ends =
                    [tail, tail + STREAK_CELLS].map(|it| from.toward(to, (it / length).min(1.0)));
                beams.push(Beam { ends, width: 0.008, colour, opacity: 0.8 });
            }
            TracerStyle::Beam if age < BEAM_SECONDS => {
                let left = 1.0 - age / BEAM_SECONDS;
                glowing(self.ends, 0.012 + 0.028 * left, left);
            }
            TracerStyle::Arc if age < ARC_SECONDS => {
                let kinks = (length / KINK_CELLS).ceil().clamp(3.0, 24.0);
                let seed = (now * CRACKLE).floor() + to.x;
                let kink = |number: f64| {
                    let (on_line, share) = (from.toward(to, number / kinks), number / kinks);
                    let sway = KINK_WALLS * (8.0 * share * (1.0 - share)).min(1.0);
                    let [aside, up] = [0.0, 0.5].map(|it| sway * noise(seed + 7.0 * (number + it)));
                    let (east, south) = ((to.x - from.x) / length, (to.y - from.y) / length);
                    Spot {
                        x: on_line.x - south * aside,
                        y: on_line.y + east * aside,
                        lift: on_line.lift + up,
                    }
                };
                for number in (0..kinks as u8).map(f64::from) {
                    glowing(
                        [kink(number), kink(number + 1.0)],
                        0.02,
                        1.0 - 0.6 * age / ARC_SECONDS,
                    );
                }
            }
            _ => {}
        }
    }
}

/// From -1 to 1, with no pattern that an eye could find.
pub fn noise(seed: f64) -> f64 {
    (seed.sin() * 9_973.0).rem_euclid(2.0) - 1.0
}
