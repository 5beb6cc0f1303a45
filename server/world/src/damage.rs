//! What a hit does.

use crate::difficulty::percent_of;
use crate::progress::is_enemy;
use crate::state::{Blame, Character, HIT_DELAY, Index, traits};
use crate::{Outcome, World};
use cub3d_protocol::EventKind;
use cub3d_sim::{Fixed, Point};

impl World {
    pub(crate) fn blame(&self, attacker: Index) -> Blame {
        let (entity, it) = (self.state.things.id(attacker), self.state.things.character(attacker));
        Blame { entity, player: it.player_id(), team: it.team(), kind: it.kind }
    }

    /// Whether the victim is another player whom the blamed one cannot hurt.
    pub(crate) fn is_friend(&self, by: Blame, victim: &Character) -> bool {
        let is_team_mate = by.team.is_some() && by.team == victim.team();
        is_team_mate
            && by.player != victim.player_id()
            && !self.ruleset.friendly_fire.unwrap_or(self.level.friendly_fire)
    }

    /// A shot that lands at once.
    pub(crate) fn strike(&mut self, attacker: Index, victim: Index, damage: i32) {
        let (now, by) = (self.state.now, self.blame(attacker));
        let (inputs, from) =
            (self.state.things.character(attacker).inputs, self.state.things.position(attacker));
        if damage >= 0 {
            let hits = &mut self.state.things.character_mut(victim).hits;
            hits.retain(|(_, hit, _)| now - *hit < HIT_DELAY);
            // Inputs that came late run two to a tick, which must not make a steady gun miss.
            if hits.iter().any(|&(id, _, then)| id == by.entity && inputs - then < HIT_DELAY.0) {
                return;
            }
            hits.push((by.entity, now, inputs));
        }
        self.harm(by, from, victim, damage);
    }

    /// Negative damage heals.
    pub(crate) fn harm(&mut self, by: Blame, from: Point, victim: Index, damage: i32) {
        let target = self.state.things.character_mut(victim);
        let Ok(mut damage) = u32::try_from(damage) else {
            return target.heal(&self.level, damage.unsigned_abs());
        };
        if target.is_protected(self.state.now) || target.is_invincible() {
            return;
        }
        if let Some(player) = target.player_id() {
            let percent = match by.player.is_some_and(|attacker| attacker != player) {
                true => self.ruleset.player_damage_percent,
                false => self.tuning.damage_percent,
            };
            damage = percent_of(damage, percent);
        }
        let absorbed = target.armor.min(damage / 2);
        target.armor -= absorbed;
        self.wound(by, from, victim, damage - absorbed);
    }

    /// What a collectible with negative `HEALTH` does. Neither armour nor difficulty softens it.
    pub(crate) fn poison(&mut self, victim: Index, damage: u32) {
        let target = self.state.things.character(victim);
        if !target.is_invincible() {
            let ahead = target.body.position.toward(target.body.yaw, Fixed::ONE);
            self.wound(self.blame(victim), ahead, victim, damage);
        }
    }

    fn wound(&mut self, by: Blame, from: Point, victim: Index, damage: u32) {
        let target = self.state.things.character_mut(victim);
        let (kind, player) = (target.kind, target.player_id());
        let is_by_other_player = by.player.is_some() && by.player != player;
        target.health = target.health.saturating_sub(damage);
        target.last_hurt = Some(self.state.now);

        let (killed, from) = (!target.is_alive(), target.body.position.bearing(from));
        let is_prop = traits(&self.level, kind).is_explosive_prop();
        if killed {
            target.since = self.state.now;
            self.state.progress.monsters.found += u32::from(is_enemy(&self.level, kind));
            if !is_prop {
                self.outcomes.push(Outcome::Killed {
                    killer: by.player,
                    by: by.kind,
                    victim: player,
                });
            }
            self.report(victim, EventKind::Died(kind));
            self.leave_loot(victim);
            self.light_fuse(victim, by);
        } else {
            self.report(victim, EventKind::Hurt(kind));
            if is_by_other_player {
                self.provoke(victim, by.entity);
            }
        }
        if player.is_some() {
            self.report(victim, EventKind::Struck { from });
        }
        let shooter = by.player.and_then(|id| self.state.players.get(&id));
        if let Some(&shooter) = shooter.filter(|_| is_by_other_player && !is_prop) {
            self.report(shooter, EventKind::Hit { killed });
        }
    }
}
