//! How a bot fights: it takes a moment to react, keeps moving, and its aim wanders.

use crate::Skill;
use crate::skill::steer;
use cub3d_protocol::level::{ItemEffect, Level};
use cub3d_protocol::{EntityId, SeatState};
use cub3d_sim::{Angle, Fixed, Handling, Input, Point, Ticks};
use rand::RngExt;
use rand_pcg::Pcg32;

/// A bot closes in on a foe further than the first, and backs away from one nearer than the second.
const TOO_FAR: Fixed = Fixed::from_cells(7.0);
const TOO_NEAR: Fixed = Fixed::from_cells(2.0);
/// A bot fires when it believes that its aim is this good.
const ON_TARGET_DEGREES: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct Weapon {
    slot: u8,
    handling: Handling,
    range: Option<Fixed>,
}

impl Weapon {
    /// The one that has ammunition and does the most harm, a gun before a blade. One whose blast
    /// would reach back from a foe at this distance is the last resort.
    pub fn best(level: &Level, me: &SeatState, distance: Fixed) -> Option<Weapon> {
        let loaded = (0..).zip(me.hands.slots).filter_map(|(slot, item)| {
            let item = level.item(item?);
            let ItemEffect::Weapon { damage, range } = item.effect else { return None };
            let blast = item.shot.blast.as_ref();
            let damage = i64::from(damage) + blast.map_or(0, |it| it.damage.into());
            let is_safe = blast.is_none_or(|it| it.radius < distance);
            let hits = i64::from(item.shot.pattern.pellets.div_ceil(2));
            let harm = damage * hits * 600 / i64::from(item.handling.delay.0.max(10));
            let reaches = range.is_none_or(|range| range >= TOO_FAR);
            let weapon = Weapon { slot, handling: item.handling, range };
            let is_of_use = damage > 0 && me.hands.uses_left(item.handling) > 0;
            is_of_use.then_some(((is_safe, reaches, harm), weapon))
        });
        loaded.max_by_key(|(worth, _)| *worth).map(|(_, weapon)| weapon)
    }

    pub fn reaches(self, distance: Fixed) -> bool {
        self.range.is_none_or(|range| distance <= range)
    }
}

pub struct Fight {
    pub foe: EntityId,
    age: Ticks,
    error: Angle,
    /// A quarter turn to the side that it circles toward.
    sidestep: Angle,
}

impl Fight {
    pub fn new(foe: EntityId) -> Fight {
        Fight { foe, age: Ticks(0), error: Angle(0), sidestep: Angle::SOUTH }
    }

    /// Counts a tick. Until this is true, the bot goes on with what it was doing.
    pub fn has_reacted(&mut self, skill: Skill) -> bool {
        self.age.0 += 1;
        self.age > skill.reaction()
    }

    pub fn attack(
        &mut self,
        me: &SeatState,
        (foe, weapon): (Point, Weapon),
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
        let (bearing, distance) = (me.body.position.bearing(foe), me.body.position.distance(foe));
        let slant = Angle((self.sidestep.0 as i16 / 2) as u16);
        let heading = if weapon.range.is_some_and(|range| range < TOO_NEAR + TOO_NEAR) {
            bearing
        } else if distance > TOO_FAR {
            bearing + slant
        } else if distance < TOO_NEAR {
            bearing + self.sidestep + slant
        } else {
            bearing + self.sidestep
        };
        let aim = bearing + self.error;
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
}
