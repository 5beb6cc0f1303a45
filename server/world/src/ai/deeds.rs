//! What an enemy cannot break off: winding up an attack, charging and reeling. These are a
//! player's chances to step aside, or to strike.

use super::Thought;
use crate::state::{Deed, Memory, Mood};
use cub3d_protocol::level::Tactic;
use cub3d_sim::{Fixed, Gait, Input, TICKS_PER_SECOND, Ticks};

/// For the end of a wind-up its aim is fixed, unless its shot takes time to arrive anyway.
const AIM_LOCK: Ticks = Ticks::from_millis(350);

pub const CHARGE: Gait = {
    let stride = Fixed(Fixed::from_cells(10.0).0 / TICKS_PER_SECOND as i32);
    Gait { walk: stride, sprint: stride, ..Gait::MONSTER }
};
const CHARGE_TIME: Ticks = Ticks::from_millis(1_100);
/// A charge starts no further off than this, so that it overshoots one who has stepped aside.
pub const CHARGE_REACH: Fixed = Fixed::from_cells(8.0);
/// How long it reels after it has run into something.
const DAZE: Ticks = Ticks::from_millis(1_500);

impl Thought<'_> {
    /// None if it is free to choose.
    pub(super) fn carry_on(&self, memory: &mut Memory) -> Option<Input> {
        let ((deed, until), now) = (memory.deed?, self.world.state.now);
        let run = Input { forward: Input::FULL, sprint: true, ..Input::default() };
        let attack = |slot| Input { select: Some(slot), trigger: true, ..Input::default() };
        let (next, input) = match deed {
            Deed::WindingUp(slot) if now < until => {
                let is_slow = self.weapon(slot).is_some_and(|it| it.shot.speed.is_some());
                let aim = match memory.mood {
                    Mood::Fighting { seen_at, .. } if is_slow || until - now > AIM_LOCK => {
                        self.face(seen_at)
                    }
                    _ => Input::default(),
                };
                (memory.deed, aim)
            }
            Deed::WindingUp(slot) if self.temper.tactic == Tactic::Charge => {
                (Some((Deed::Charging(slot), now + CHARGE_TIME)), run)
            }
            Deed::WindingUp(slot) => (None, attack(slot)),
            Deed::Charging(slot) if self.is_upon_somebody(slot) => (None, attack(slot)),
            Deed::Charging(_) if self.me.blocked => {
                (Some((Deed::Reeling, now + DAZE)), Input::default())
            }
            Deed::Charging(_) if now < until => (memory.deed, run),
            Deed::Reeling if now < until => (memory.deed, Input::default()),
            Deed::Charging(_) | Deed::Reeling => (None, Input::default()),
        };
        memory.deed = next;
        Some(input)
    }

    /// Whether the weapon would hit anybody now.
    fn is_upon_somebody(&self, slot: u8) -> bool {
        let (world, body, range) = (self.world, self.me.body, self.range(slot));
        let by = world.blame(self.index, None);
        world.state.things.living_near(body.position, range).any(|(index, it)| {
            world.can_hit((by, 0), (index, it))
                && self.distance_to(it.body.position) <= range
                && body.meets(it.body.position, world.level.bulk(it.kind)).is_some()
        })
    }
}
