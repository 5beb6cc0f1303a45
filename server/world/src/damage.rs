//! What a hit does, and the blast of a shot or of a character that explodes when it dies.

use crate::difficulty::percent_of;
use crate::players::is_enemy;
use crate::state::{Blame, Character, HIT_DELAY, Index, traits};
use crate::{Outcome, World};
use cub3d_protocol::level::{Blast, Controller, KindId, Placement, Power};
use cub3d_protocol::{EntityId, EventKind};
use cub3d_sim::{Drift, Fixed, ItemId, Point, Ticks};

/// The time from death to the blast, so that a chain goes off link by link.
const FUSE: Ticks = Ticks::from_millis(150);
/// A monster with more health than this is pushed less, in proportion.
const LIGHT_HEALTH: u32 = 100;
/// What each power makes of damage: that dealt, that taken, and the health that dealing it gives.
const OVERDRIVE_PERCENT: u32 = 250;
const SHIELD_PERCENT: u32 = 33;
const LEECH_PERCENT: u32 = 50;

impl World {
    pub(crate) fn blame(&self, attacker: Index, weapon: Option<ItemId>) -> Blame {
        let (entity, it) = (self.state.things.id(attacker), self.character(attacker));
        Blame { entity, player: it.player_id(), team: it.team(), kind: it.kind, weapon }
    }

    /// Whether the victim is another player whom the blamed one cannot hurt.
    pub(crate) fn is_friend(&self, by: Blame, victim: &Character) -> bool {
        let is_team_mate = by.team.is_some() && by.team == victim.team();
        is_team_mate
            && by.player != victim.player_id()
            && !self.ruleset.friendly_fire.unwrap_or(self.level.friendly_fire)
    }

    /// A shot that lands at once.
    pub(crate) fn strike(&mut self, by: Blame, victim: Index, damage: i32) {
        let (now, attacker) = (self.state.now, by.entity.index);
        let (inputs, from) =
            (self.character(attacker).inputs, self.state.things.position(attacker));
        if damage >= 0 {
            let hits = &mut self.state.things.character_mut(victim).hits;
            hits.retain(|(_, hit, _)| now - *hit < HIT_DELAY);
            // Inputs that came late run two to a tick, which must not make a steady gun miss.
            if hits.iter().any(|&(id, _, then)| id == by.entity && inputs - then < HIT_DELAY.0) {
                return;
            }
            hits.push((by.entity, now, inputs));
        }
        self.hit(by, from, victim, damage);
    }

    /// What a shot does to one whom it reaches.
    pub(crate) fn hit(&mut self, by: Blame, from: Point, victim: Index, damage: i32) {
        let knockback = by.weapon.map(|weapon| self.level.item(weapon).shot.knockback);
        self.push(victim, from, knockback.unwrap_or_default());
        self.harm(by, from, victim, damage);
    }

    fn push(&mut self, victim: Index, from: Point, distance: Fixed) {
        let it = self.state.things.character_mut(victim);
        let is_rooted = traits(&self.level, it.kind).controller == Controller::None;
        if distance == Fixed::ZERO || is_rooted || it.is_protected(self.state.now) {
            return;
        }
        let health = it.player().map_or(self.level.kind(it.kind).max_health, |_| LIGHT_HEALTH);
        let distance = Fixed(distance.0 * LIGHT_HEALTH as i32 / health.max(LIGHT_HEALTH) as i32);
        it.drift = it.drift.pushed(from.bearing(it.body.position), distance);
    }

    /// Negative damage heals.
    fn harm(&mut self, by: Blame, from: Point, victim: Index, damage: i32) {
        let (now, target) = (self.state.now, self.state.things.character_mut(victim));
        let Ok(damage) = u32::try_from(damage) else {
            return target.heal(&self.level, damage.unsigned_abs());
        };
        if target.is_protected(now) || target.is_invincible() {
            return;
        }
        let attacker = self.state.things.active(by.entity).filter(|_| by.entity.index != victim);
        let power = attacker.and_then(|it| it.power(now));
        let boost = if power == Some(Power::Overdrive) { OVERDRIVE_PERCENT } else { 100 };
        let damage = self.as_felt_by(self.character(victim), by, percent_of(damage, boost));
        let target = self.state.things.character_mut(victim);
        let absorbed = target.armor.min(damage / 2);
        target.armor -= absorbed;
        let is_prey = target.player().is_some() || is_enemy(&self.level, target.kind);
        let drained = percent_of(target.health.min(damage - absorbed), LEECH_PERCENT);
        self.wound(by, Some(from), victim, damage - absorbed);
        if power == Some(Power::Leech) && is_prey {
            self.state.things.character_mut(by.entity.index).heal(&self.level, drained);
        }
    }

    /// What the mode, the difficulty, the size of the party and a shield make of some damage.
    fn as_felt_by(&self, victim: &Character, by: Blame, damage: u32) -> u32 {
        let Some(player) = victim.player_id() else {
            // Softer hits, in place of more health, stay right when players come and go.
            let more = traits(&self.level, victim.kind).temper.health_per_player;
            let health_percent = 100 + u64::from(more * self.further_players());
            return (u64::from(damage) * 100).div_ceil(health_percent) as u32;
        };
        let percent = match by.player {
            Some(attacker) if attacker != player => self.ruleset.player_damage_percent,
            Some(_) => self.tuning.damage_percent,
            None => self.tuning.damage_percent + self.fury_percent(),
        };
        let is_shielded = victim.power(self.state.now) == Some(Power::Shield);
        percent_of(percent_of(damage, percent), if is_shielded { SHIELD_PERCENT } else { 100 })
    }

    /// What damaging floor and a collectible with negative `HEALTH` do. Neither armour nor
    /// difficulty softens it, and it comes from no side.
    pub(crate) fn poison(&mut self, victim: Index, kind: KindId, damage: u32) {
        if !self.character(victim).is_invincible() {
            self.wound(Blame { kind, ..self.blame(victim, None) }, None, victim, damage);
        }
    }

    fn wound(&mut self, by: Blame, from: Option<Point>, victim: Index, damage: u32) {
        let target = self.state.things.character_mut(victim);
        let (kind, player) = (target.kind, target.player_id());
        let is_by_other_player = by.player.is_some() && by.player != player;
        let phases_over = target.phases_over(&self.level);
        target.health = target.health.saturating_sub(damage);
        // The end of a boss's last phase is its death, which sends as any other's does.
        let last_phase = traits(&self.level, kind).temper.phases.saturating_sub(1);
        let phases_ended =
            target.phases_over(&self.level).min(last_phase).saturating_sub(phases_over);
        target.last_hurt = Some(self.state.now);

        let (killed, from) = (!target.is_alive(), from.map(|it| target.body.position.bearing(it)));
        let is_prop = traits(&self.level, kind).is_explosive_prop();
        if killed {
            (target.since, target.drift, target.lent) = (self.state.now, Drift::default(), None);
            self.state.progress.monsters.found += u32::from(is_enemy(&self.level, kind));
            if !is_prop {
                let death = Outcome::Killed {
                    killer: by.player,
                    by: by.kind,
                    weapon: by.weapon,
                    victim: player,
                };
                self.outcomes.push(death);
            }
            self.report(victim, EventKind::Died(kind));
            self.count_raider(victim, by.player);
            self.leave_loot(victim);
            self.light_fuse(victim, by);
            self.signal_if_last(kind);
        } else {
            self.report(victim, EventKind::Hurt(kind));
            self.react_to_wound(victim, by, damage, phases_ended > 0);
        }
        (0..phases_ended).for_each(|_| self.signal_from(kind, None, self.state.now));
        if let Some(from) = from.filter(|_| player.is_some()) {
            self.report(victim, EventKind::Struck { from });
        }
        let shooter = by.player.and_then(|id| self.state.players.get(&id));
        if let Some(&shooter) = shooter.filter(|_| is_by_other_player && !is_prop) {
            self.report(shooter, EventKind::Hit { killed });
        }
    }

    /// Whoever killed it is blamed for all that follows.
    pub(crate) fn light_fuse(&mut self, victim: Index, by: Blame) {
        let &Character { kind, body, .. } = self.character(victim);
        let traits = traits(&self.level, kind);
        if traits.blast.is_some() {
            let fuse = (self.state.now + FUSE, body.position, Blame { kind, ..by });
            self.state.blasts.fuses.push_back(fuse);
        }
        if traits.is_explosive_prop()
            && !self.state.logic.has_spawned(self.state.things.id(victim))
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
            let level = self.level.clone();
            traits(&level, by.kind)
                .blast
                .iter()
                .for_each(|blast| self.explode(blast, centre, by, None));
        }
        while let Some((_, index)) = self.state.blasts.wrecks.pop_front_if(|(due, _)| *due <= now) {
            let &Character { kind, body, .. } = self.character(index);
            let at = Placement { kind, cell: body.position.cell(), yaw: body.yaw };
            *self.state.things.character_mut(index) = Character::monster(&self.level, at, now);
            self.state.things.renew(index);
        }
    }

    pub(crate) fn explode(
        &mut self,
        blast: &Blast,
        centre: Point,
        by: Blame,
        spared: Option<EntityId>,
    ) {
        let (things, terrain) = (&self.state.things, self.terrain(self.state.now));
        let caught: Vec<_> = (things.living_near(centre, blast.radius + self.most_bulk))
            .filter(|(_, it)| self.level.kind(it.kind).targetable && !self.is_friend(by, it))
            .filter(|(index, _)| Some(things.id(*index)) != spared)
            .filter(|(_, it)| terrain.has_line_of_sight(centre, it.body.position))
            .map(|(index, it)| {
                (index, centre.distance(it.body.position) - self.level.bulk(it.kind))
            })
            .map(|(index, far)| (index, blast.radius - far.max(Fixed::ZERO)))
            .filter(|(_, inside)| *inside > Fixed::ZERO)
            .collect();
        for (victim, inside) in caught {
            let share =
                |whole: i64| (whole * i64::from(inside.0) / i64::from(blast.radius.0)) as i32;
            self.push(victim, centre, Fixed(share(blast.push.0.into())));
            if let damage @ 1.. = share(blast.damage.into()) {
                self.harm(by, centre, victim, damage);
            }
        }
    }
}
