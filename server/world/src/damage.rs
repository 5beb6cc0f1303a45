//! What a hit does.

use crate::character::HIT_DELAY;
use crate::difficulty::percent_of;
use crate::progress::is_enemy;
use crate::things::Index;
use crate::{Outcome, World};
use cub3d_protocol::Happening;

impl World {
    /// Negative damage heals.
    pub(crate) fn strike(&mut self, attacker: Index, victim: Index, damage: i32) {
        let (now, attacker_id) = (self.now, self.things.id(attacker));
        let source = self.things.character(attacker);
        let (killer, by, inputs) = (source.player_id(), source.kind, source.inputs);
        let from = self.things.position(victim).bearing(source.body.position);
        let target = self.things.character_mut(victim);
        let Ok(mut damage) = u32::try_from(damage) else {
            return target.heal(&self.level, damage.unsigned_abs());
        };
        target.hits.retain(|(_, hit, _)| now - *hit < HIT_DELAY);
        // Inputs that came late run two to a tick, which must not make a steady gun miss.
        let is_recent = |inputs_then: u32| inputs - inputs_then < HIT_DELAY.0;
        let is_too_soon =
            target.hits.iter().any(|&(by, _, then)| by == attacker_id && is_recent(then));
        let is_invincible = target.player().is_some_and(|player| player.invincible);
        if is_too_soon || is_invincible || target.is_protected(now) {
            return;
        }
        target.hits.push((attacker_id, now, inputs));
        if killer.is_none() {
            damage = percent_of(damage, self.tuning.damage_percent);
        }
        let absorbed = target.armor.min(damage / 2);
        target.armor -= absorbed;
        target.health = target.health.saturating_sub(damage - absorbed);

        let (kind, killed, player) = (target.kind, !target.is_alive(), target.player_id());
        if killed {
            target.since = now;
            self.progress.monsters.found += u32::from(is_enemy(&self.level, kind));
            self.outcomes.push(Outcome::Killed { killer, by, victim: player });
            self.report(victim, Happening::Died(kind));
            self.leave_loot(victim);
        } else {
            self.report(victim, Happening::Hurt(kind));
            self.provoke(victim, attacker_id);
        }
        if player.is_some() {
            self.report(victim, Happening::Struck { from });
        }
        if killer.is_some() {
            self.report(attacker, Happening::Hit { killed });
        }
    }
}
