//! What a hit does.

use crate::character::{Character, HIT_DELAY, traits};
use crate::difficulty::percent_of;
use crate::progress::is_enemy;
use crate::things::Index;
use crate::{Outcome, World};
use cub3d_protocol::level::KindId;
use cub3d_protocol::{EntityId, Happening, PlayerId};
use cub3d_sim::{Fixed, Point};

/// Who is behind some damage. A projectile or a blast can outlast that character.
#[derive(Clone, Copy)]
pub struct Blame {
    pub entity: EntityId,
    pub player: Option<PlayerId>,
    pub team: Option<u8>,
    /// The attacker's, or that of what it blew up.
    pub kind: KindId,
}

impl World {
    pub(crate) fn blame(&self, attacker: Index) -> Blame {
        let (entity, it) = (self.things.id(attacker), self.things.character(attacker));
        Blame { entity, player: it.player_id(), team: it.team(), kind: it.kind }
    }

    /// Whether the victim is another player whom the blamed one cannot hurt.
    pub(crate) fn is_friend(&self, by: Blame, victim: &Character) -> bool {
        let is_team_mate = by.team.is_some() && by.team == victim.team();
        is_team_mate && by.player != victim.player_id() && !self.level.friendly_fire
    }

    /// A shot that lands at once.
    pub(crate) fn strike(&mut self, attacker: Index, victim: Index, damage: i32) {
        let (now, by) = (self.now, self.blame(attacker));
        let (inputs, from) =
            (self.things.character(attacker).inputs, self.things.position(attacker));
        if damage >= 0 {
            let hits = &mut self.things.character_mut(victim).hits;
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
        let target = self.things.character_mut(victim);
        let Ok(mut damage) = u32::try_from(damage) else {
            return target.heal(&self.level, damage.unsigned_abs());
        };
        if target.is_protected(self.now) || target.is_invincible() {
            return;
        }
        if target.player().is_some() && by.player.is_none_or(|it| Some(it) == target.player_id()) {
            damage = percent_of(damage, self.tuning.damage_percent);
        }
        let absorbed = target.armor.min(damage / 2);
        target.armor -= absorbed;
        self.wound(by, from, victim, damage - absorbed);
    }

    /// What a collectible with negative `HEALTH` does. Neither armour nor difficulty softens it.
    pub(crate) fn poison(&mut self, victim: Index, damage: u32) {
        let target = self.things.character(victim);
        if !target.is_invincible() {
            let ahead = target.body.position.toward(target.body.yaw, Fixed::ONE);
            self.wound(self.blame(victim), ahead, victim, damage);
        }
    }

    fn wound(&mut self, by: Blame, from: Point, victim: Index, damage: u32) {
        let target = self.things.character_mut(victim);
        let (kind, player) = (target.kind, target.player_id());
        let is_by_other_player = by.player.is_some() && by.player != player;
        target.health = target.health.saturating_sub(damage);
        target.last_hurt = Some(self.now);

        let (killed, from) = (!target.is_alive(), target.body.position.bearing(from));
        let is_prop = traits(&self.level, kind).is_explosive_prop();
        if killed {
            target.since = self.now;
            self.progress.monsters.found += u32::from(is_enemy(&self.level, kind));
            if !is_prop {
                self.outcomes.push(Outcome::Killed {
                    killer: by.player,
                    by: by.kind,
                    victim: player,
                });
            }
            self.report(victim, Happening::Died(kind));
            self.leave_loot(victim);
            self.light_fuse(victim, by);
        } else {
            self.report(victim, Happening::Hurt(kind));
            if is_by_other_player {
                self.provoke(victim, by.entity);
            }
        }
        if player.is_some() {
            self.report(victim, Happening::Struck { from });
        }
        let shooter = by.player.and_then(|id| self.players.get(&id));
        if let Some(&shooter) = shooter.filter(|_| is_by_other_player && !is_prop) {
            self.report(shooter, Happening::Hit { killed });
        }
    }
}
