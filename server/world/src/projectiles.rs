//! Shots that take time to arrive. They meet bodies and doors as they are, with no rewinding, so
//! that stepping aside in time always works.

use crate::World;
use crate::damage::Blame;
use crate::things::{Index, Thing};
use cub3d_protocol::limits::MAX_PROJECTILES;
use cub3d_protocol::{Happening, Projectile};
use cub3d_sim::{Angle, BODY_RADIUS, Body, Fixed, ItemId, Tick, Ticks};

/// One that has landed stays this long, so that its event can borrow its exact place.
const LINGER: Ticks = Ticks::from_millis(250);

#[derive(Clone, Copy)]
pub struct Flight {
    pub projectile: Projectile,
    by: Blame,
    damage: i32,
    range_left: Fixed,
    last_moved: Tick,
}

impl World {
    pub(crate) fn launch(
        &mut self,
        by: Blame,
        weapon: ItemId,
        body: Body,
        (damage, range): (i32, Fixed),
    ) {
        if self.flying.len() < MAX_PROJECTILES {
            let projectile = Projectile { weapon, body, landed: false };
            let flight = Flight { projectile, by, damage, range_left: range, last_moved: self.now };
            self.flying.extend(self.things.insert(Thing::Projectile(flight.into())));
        }
    }

    pub(crate) fn run_projectiles(&mut self) {
        let mut flying = std::mem::take(&mut self.flying);
        flying.retain(|index| self.fly(*index));
        self.flying = flying;
    }

    /// False once it is gone.
    fn fly(&mut self, index: Index) -> bool {
        let Some(Thing::Projectile(flight)) = self.things.get(index) else { return false };
        let mut flight = **flight;
        let Projectile { weapon, body, landed } = flight.projectile;
        if landed {
            return self.now - flight.last_moved < LINGER || self.things.remove(index).is_none();
        }
        let stride = self.level.item(weapon).shot.speed.unwrap_or_default().min(flight.range_left);
        let (mut to, wall) = self.terrain(self.now).cast(body, stride);
        let reach = body.position.distance(to);
        let victim = (self.things.living_near(body.position, stride + BODY_RADIUS))
            .filter(|it| self.can_hit((flight.by, flight.damage), *it))
            .filter_map(|(index, it)| Some((body.meets(it.body.position)?, index)))
            .filter(|(entry, _)| *entry <= reach)
            .min();
        if let Some((entry, victim)) = victim {
            to = body.position.toward(body.yaw, entry);
            let behind = to.toward(body.yaw + Angle::WEST, Fixed::ONE);
            self.harm(flight.by, behind, victim, flight.damage);
        }
        (flight.range_left, flight.last_moved) = (flight.range_left - stride, self.now);
        let landed = victim.is_some() || wall.is_some() || flight.range_left == Fixed::ZERO;
        flight.projectile = Projectile { weapon, body: Body { position: to, ..body }, landed };
        self.things.move_projectile(index, flight);
        if landed {
            self.report(index, Happening::Landed(weapon));
        }
        true
    }
}
