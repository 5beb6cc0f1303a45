//! What a hit does.

use crate::character::HIT_DELAY;
use crate::things::Index;
use crate::{Outcome, World};
use cub3d_protocol::Happening;

impl World {
    /// Negative damage heals.
    pub(crate) fn strike(&mut self, attacker: Index, victim: Index, damage: i32) {
        let (now, attacker_id) = (self.now, self.things.id(attacker));
        let killer = self.things.character(attacker).player_id();
        let inputs = self.things.character(attacker).inputs;
        let target = self.things.character_mut(victim);
        let Ok(damage) = u32::try_from(damage) else {
            return target.heal(&self.level, damage.unsigned_abs());
        };
        target.hits.retain(|(_, hit, _)| now - *hit < HIT_DELAY);
        // Inputs that came late run two to a tick, which must not make a steady gun miss.
        let is_recent = |inputs_then: u32| inputs - inputs_then < HIT_DELAY.0;
        let is_too_soon =
            target.hits.iter().any(|&(by, _, then)| by == attacker_id && is_recent(then));
        if is_too_soon || target.player().is_some_and(|player| player.invincible) {
            return;
        }
        target.hits.push((attacker_id, now, inputs));
        let absorbed = target.armor.min(damage / 2);
        target.armor -= absorbed;
        target.health = target.health.saturating_sub(damage - absorbed);

        let (kind, killed) = (target.kind, !target.is_alive());
        if killed {
            target.since = now;
            self.outcomes.push(Outcome::Killed { killer, victim: target.player_id() });
            self.report(victim, Happening::Died(kind));
            self.leave_loot(victim);
        } else {
            self.report(victim, Happening::Hurt(kind));
            self.provoke(victim, attacker_id);
        }
        if killer.is_some() {
            self.report(attacker, Happening::Hit { killed });
        }
    }
}
