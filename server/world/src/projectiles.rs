//! Shots that take time to arrive. They meet bodies and doors as they are, with no rewinding, so
//! that stepping aside in time always works.

use crate::World;
use crate::state::{Blame, Flight, Index, Thing};
use cub3d_protocol::limits::MAX_PROJECTILES;
use cub3d_protocol::{EventKind, Projectile};
use cub3d_sim::{Angle, BODY_RADIUS, Body, Fixed, ItemId, Ticks};

/// A projectile that has landed stays this long, so that its event can borrow its exact place.
const LINGER: Ticks = Ticks::from_millis(250);

impl World {
    pub(crate) fn launch(
        &mut self,
        by: Blame,
        weapon: ItemId,
        body: Body,
        (damage, range): (i32, Fixed),
    ) {
        if self.state.flying.len() < MAX_PROJECTILES {
            let projectile = Projectile { weapon, body, landed: false };
            let flight =
                Flight { projectile, by, damage, range_left: range, last_moved: self.state.now };
            self.state.flying.extend(self.state.things.insert(Thing::Projectile(flight.into())));
        }
    }

    pub(crate) fn run_projectiles(&mut self) {
        let mut flying = std::mem::take(&mut self.state.flying);
        flying.retain(|index| self.fly(*index));
        self.state.flying = flying;
    }

    /// False once it is gone.
    fn fly(&mut self, index: Index) -> bool {
        let Some(Thing::Projectile(flight)) = self.state.things.get(index) else { return false };
        let mut flight = **flight;
        let Projectile { weapon, body, landed } = flight.projectile;
        if landed {
            return self.state.now - flight.last_moved < LINGER
                || self.state.things.remove(index).is_none();
        }
        let stride = self.level.item(weapon).shot.speed.unwrap_or_default().min(flight.range_left);
        let (mut to, wall) = self.terrain(self.state.now).cast(body, stride);
        let reach = body.position.distance(to);
        let victim = (self.state.things.living_near(body.position, stride + BODY_RADIUS))
            .filter(|it| self.can_hit((flight.by, flight.damage), *it))
            .filter_map(|(index, it)| Some((body.meets(it.body.position)?, index)))
            .filter(|(entry, _)| *entry <= reach)
            .min();
        if let Some((entry, victim)) = victim {
            to = body.position.toward(body.yaw, entry);
            let behind = to.toward(body.yaw + Angle::WEST, Fixed::ONE);
            self.harm(flight.by, behind, victim, flight.damage);
        }
        (flight.range_left, flight.last_moved) = (flight.range_left - stride, self.state.now);
        let landed = victim.is_some() || wall.is_some() || flight.range_left == Fixed::ZERO;
        flight.projectile = Projectile { weapon, body: Body { position: to, ..body }, landed };
        self.state.things.move_projectile(index, flight);
        if landed {
            self.report(index, EventKind::Landed(weapon));
        }
        true
    }
}
