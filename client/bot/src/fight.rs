//! How a bot fights: it takes a moment to react, keeps moving, and its aim wanders.

use crate::Skill;
use crate::skill::steer;
use crate::weapon::{TOO_FAR, Weapon};
use cub3d_protocol::{EntityId, SeatState};
use cub3d_sim::{Angle, Fixed, Input, Point, Ticks};
use rand::RngExt;
use rand_pcg::Pcg32;

/// A bot backs away from a foe that is nearer than this, or than its own blast.
const TOO_NEAR: Fixed = Fixed::from_cells(2.0);
/// A bot fires when it believes that its aim is this good.
const ON_TARGET_DEGREES: f64 = 3.0;
const MAX_LEAD_CELLS: f64 = 3.0;

pub struct Fight {
    pub foe: EntityId,
    age: Ticks,
    error: Angle,
    /// A quarter turn to the side that it circles toward.
    sidestep: Angle,
    /// Where the foe was a tick ago.
    last_seen: Option<Point>,
}

impl Fight {
    pub fn new(foe: EntityId) -> Fight {
        Fight { foe, age: Ticks(0), error: Angle(0), sidestep: Angle::SOUTH, last_seen: None }
    }

    /// Counts a tick. Until this is true, the bot goes on with what it was doing.
    pub fn has_reacted(&mut self, skill: Skill) -> bool {
        self.age.0 += 1;
        self.age > skill.reaction()
    }

    pub fn attack(
        &mut self,
        me: &SeatState,
        (foe, bulk, weapon): (Point, Fixed, Weapon),
        skill: Skill,
        rng: &mut Pcg32,
    ) -> Input {
        if self.age.0 % 12 == 1 {
            self.error = Angle::from_degrees(
                (rng.random::<f64>() - rng.random::<f64>()) * skill.wobble_degrees(),
            );
        }
        if rng.random_range(0..45_u32) == 0 {
            self.sidestep = self.sidestep + Angle::WEST;
        }
        let (bearing, distance) =
            (me.body.position.bearing(foe), me.body.position.distance(foe) - bulk);
        let slant = Angle((self.sidestep.0 as i16 / 2) as u16);
        let heading = if weapon.range.is_some_and(|range| range < TOO_NEAR + TOO_NEAR) {
            bearing
        } else if distance > TOO_FAR {
            bearing + slant
        } else if distance < TOO_NEAR + weapon.splash + bulk {
            bearing + self.sidestep + slant
        } else {
            bearing + self.sidestep
        };
        let aim = me.body.position.bearing(self.lead(foe, distance, weapon)) + self.error;
        let input = steer(me.body, aim, Some(heading), skill);
        let on_target = (aim - me.body.yaw - input.turn).signed_degrees().abs() < ON_TARGET_DEGREES;
        // A finger takes a moment to lift and press again.
        let lifting = weapon.handling.single_use
            && (me.hands.trigger_spent || rng.random_range(0..4_u32) != 0);
        Input {
            trigger: on_target && weapon.reaches(distance) && !lifting,
            select: (me.hands.selected != weapon.slot).then_some(weapon.slot),
            ..input
        }
    }

    /// Where the foe will be when a projectile gets there, if it keeps on for most of that time.
    fn lead(&mut self, foe: Point, distance: Fixed, weapon: Weapon) -> Point {
        let from = self.last_seen.replace(foe).unwrap_or(foe);
        let ticks = weapon.speed.map_or(0.0, |speed| 0.75 * distance.cells() / speed.cells());
        let way = (from.distance(foe).cells() * ticks).clamp(0.0, MAX_LEAD_CELLS);
        foe.toward(from.bearing(foe), Fixed::from_cells(way))
    }
}
