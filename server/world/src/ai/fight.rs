//! What an enemy does with a player in sight.

use super::{Brain, Thought};
use crate::character::traits;
use crate::difficulty::Tuning;
use cub3d_protocol::level::Effect;
use cub3d_sim::{Angle, Fixed, Input, MAX_RANGE, Point, Tick, Ticks};

/// How far to one side of its target an attack that is aimed wide goes.
const MISS_BY: Fixed = Fixed::from_cells(0.5);

/// How far from its `OPTIMAL_PROXIMITY` it is content to stand.
const SLACK: Fixed = Fixed::from_cells(1.5);

const SIDESTEP_INTERVAL: Ticks = Ticks::from_millis(2_500);

impl Thought<'_> {
    pub(super) fn fight(&mut self, brain: &mut Brain, target: Point, since: Tick) -> Input {
        let (hands, facing) = (self.me.hands, self.face(target));
        let has_cry = hands.slots[0].is_some() && hands.slots[1].is_some();
        if has_cry && !std::mem::replace(&mut brain.has_cried, true) {
            return Input { trigger: true, ..facing };
        }
        if hands.cooldown > Ticks(0) {
            return facing;
        }
        let slot = u8::from(hands.slots[1].is_some());
        let weapon = hands.slots[usize::from(slot)].map(|item| self.world.level.item(item));
        let range = match weapon.map(|weapon| weapon.effect) {
            Some(Effect::Weapon { range: Some(range), .. }) => range,
            _ => MAX_RANGE,
        };
        let (distance, now) = (self.distance_to(target), self.world.now);
        let &Tuning { reaction, attack_percent, miss_percent, .. } = &self.world.tuning;
        if now - since >= reaction && distance <= range && self.chance(attack_percent) {
            let beside = target.toward(self.me.body.yaw + facing.turn + Angle::SOUTH, MISS_BY);
            let aim = if self.chance(miss_percent) { self.face(beside) } else { facing };
            return Input { select: Some(slot), trigger: true, ..aim };
        }

        let proximity = traits(&self.world.level, self.me.kind).optimal_proximity;
        let furthest = (proximity + SLACK).min(range);
        if distance > furthest {
            let charge = self.walk_toward(&mut brain.route, target);
            Input { sprint: true, ..charge.unwrap_or(facing) }
        } else if distance < (proximity - SLACK).min(furthest - SLACK) {
            Input { forward: -Input::FULL, ..facing }
        } else if now - since.max(brain.last_sidestep) >= SIDESTEP_INTERVAL {
            brain.last_sidestep = now;
            Input { strafe: self.either_side(), ..facing }
        } else {
            facing
        }
    }
}
