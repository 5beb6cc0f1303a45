//! Characters that explode when they die, such as barrels.

use crate::World;
use crate::state::{Blame, Character, Index, traits};
use cub3d_protocol::level::Placement;
use cub3d_sim::{Point, Ticks};

/// The time from death to the blast, so that a chain goes off link by link.
const FUSE: Ticks = Ticks::from_millis(150);

impl World {
    /// Whoever killed it is blamed for all that follows.
    pub(crate) fn light_fuse(&mut self, victim: Index, by: Blame) {
        let &Character { kind, body, .. } = self.state.things.character(victim);
        let traits = traits(&self.level, kind);
        if traits.blast.is_some() {
            self.state.blasts.fuses.push_back((
                self.state.now + FUSE,
                body.position,
                Blame { kind, ..by },
            ));
        }
        if traits.is_explosive_prop()
            && let Some(delay) = self.ruleset.restock_delay
        {
            self.state.blasts.wrecks.push_back((self.state.now + delay, victim));
        }
    }

    pub(crate) fn run_blasts(&mut self) {
        let now = self.state.now;
        while let Some((_, centre, by)) =
            self.state.blasts.fuses.pop_front_if(|(due, ..)| *due <= now)
        {
            for (victim, damage) in self.caught_in_blast(centre, by) {
                self.harm(by, centre, victim, damage);
            }
        }
        while let Some((_, index)) = self.state.blasts.wrecks.pop_front_if(|(due, _)| *due <= now) {
            let &Character { kind, body, .. } = self.state.things.character(index);
            let at = Placement { kind, cell: body.position.cell(), yaw: body.yaw };
            *self.state.things.character_mut(index) = Character::monster(&self.level, at, now);
            self.state.things.renew(index);
        }
    }

    fn caught_in_blast(&self, centre: Point, by: Blame) -> Vec<(Index, i32)> {
        let Some(blast) = &traits(&self.level, by.kind).blast else { return Vec::new() };
        let terrain = self.terrain(self.state.now);
        (self.state.things.living_near(centre, blast.radius))
            .filter(|(_, it)| self.level.kind(it.kind).targetable && !self.is_friend(by, it))
            .filter(|(_, it)| terrain.has_line_of_sight(centre, it.body.position))
            .map(|(index, it)| {
                let inside = blast.radius - centre.distance(it.body.position);
                let damage =
                    i64::from(blast.damage) * i64::from(inside.0) / i64::from(blast.radius.0);
                (index, damage as i32)
            })
            .filter(|(_, damage)| *damage > 0)
            .collect()
    }
}
