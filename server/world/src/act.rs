//! One tick of one character's input, from a person or an AI alike.
//!
//! A client predicts its own player with the same `cub3d_sim` calls in the same order.

use crate::character::traits;
use crate::difficulty::percent_of;
use crate::things::Index;
use crate::{Outcome, World};
use cub3d_protocol::Happening;
use cub3d_protocol::level::{Effect, Form};
use cub3d_sim::{BODY_SPACING, Gait, Input, ItemId, Point, Step, Tick, Ticks, Use};

pub const MAX_ARMOR: u32 = 200;
const MAX_SCORE: u32 = 99_999;

/// An item shows in use for its delay, within these bounds.
const SHORTEST_USE_POSE: Ticks = Ticks::from_millis(100);
const LONGEST_USE_POSE: Ticks = Ticks::from_millis(500);

impl World {
    pub(crate) fn act(&mut self, index: Index, input: Input, tick: Tick, view_tick: Tick) {
        self.things.character_mut(index).inputs += 1;
        self.walk(index, input, tick);
        if input.action {
            self.activate(index, tick);
        }
        if input.drop {
            self.let_go(index);
        }
        let character = self.things.character_mut(index);
        let used = character.hands.work(input, |item| self.level.item(item).handling);
        match character.noise.trigger(used) {
            Some(Use::Used(item)) => self.report(index, Happening::Used(item)),
            Some(Use::Refused(item)) => self.report(index, Happening::Refused(item)),
            None => {}
        }
        if let Some(Use::Used(item)) = used {
            self.use_item(index, item, view_tick);
        }
    }

    fn walk(&mut self, index: Index, input: Input, tick: Tick) {
        let character = self.things.character(index);
        let (body, kind, was_blocked) = (character.body, character.kind, character.blocked);
        let traits = traits(&self.level, kind);
        let (pace, is_audible) = (traits.sprint, !traits.step_sound.files.is_empty());
        let gait = match character.player() {
            Some(_) => Gait::PLAYER,
            None => pace.map_or(Gait::MONSTER, Gait::sprinting),
        };
        let gait = Gait { hard: self.level.kind(kind).hard, ..gait };
        let step = if character.is_ghost() {
            Step { body: body.glide(input, gait, &self.grid), blocked: false }
        } else {
            let others: Vec<Point> = (self.things)
                .living_near(body.position, BODY_SPACING + gait.sprint)
                .filter(|(other, it)| *other != index && self.level.kind(it.kind).hard)
                .map(|(_, other)| other.body.position)
                .collect();
            body.step(input, gait, self.terrain(tick), &others)
        };
        self.things.relocate(index, |character| {
            character.walk_to(step.body, self.now);
            character.blocked = step.blocked;
            if let Some(player) = character.player_mut().filter(|_| input.sprint) {
                player.last_sprint = Some(self.now);
            }
        });
        if step.blocked && !was_blocked {
            self.report(index, Happening::Bumped(kind));
        }
        let noise = &mut self.things.character_mut(index).noise;
        if is_audible && noise.footstep(body.position, step.body.position) {
            self.report(index, Happening::Stepped(kind));
        }
    }

    fn activate(&mut self, index: Index, tick: Tick) {
        if let Some(mate) = self.fallen_mate_near(index) {
            return self.revive(mate);
        }
        let character = self.things.character(index);
        let cell = self.terrain(tick).cell_in_reach(character.body);
        let Some(cell) = cell.filter(|cell| self.level.kind_at(*cell).targetable) else { return };
        if let Some(key) = self.level.missing_key(cell, self.keys) {
            self.report(index, Happening::Locked(key));
        } else if let Some(door) = self.grid.door_at(cell) {
            self.toggle_door(door, index, tick);
        } else if let Form::Elevator(_) = self.level.kind_at(cell).form
            && let Some(player) = character.player_id()
        {
            self.outcomes.push(Outcome::Rode { player, elevator: self.level.kind_id_at(cell) });
        }
    }

    fn use_item(&mut self, index: Index, item: ItemId, view_tick: Tick) {
        let pose = self.level.item(item).handling.delay.clamp(SHORTEST_USE_POSE, LONGEST_USE_POSE);
        let character = self.things.character_mut(index);
        character.using = Some((item, self.now + pose));
        if let Some(player) = character.player_mut() {
            player.last_use = Some(self.now);
        }
        self.take_effect(index, item, view_tick);
    }

    pub(crate) fn take_effect(&mut self, user: Index, item: ItemId, view_tick: Tick) {
        match self.level.item(item).effect {
            Effect::None | Effect::Key => {}
            Effect::Collectible { health, ammo, armor, score } => {
                let character = self.things.character_mut(user);
                let ammo = match u32::try_from(ammo) {
                    Ok(gift) => percent_of(gift, self.tuning.ammo_percent).into(),
                    Err(_) => ammo,
                };
                character.hands.ammo = adjusted(character.hands.ammo, ammo, u32::MAX);
                character.armor = adjusted(character.armor, armor, MAX_ARMOR);
                if let Some(player) = character.player_mut() {
                    player.score = adjusted(player.score, score, MAX_SCORE);
                }
                let amount = adjusted(0, health.abs(), u32::MAX);
                match health {
                    ..0 => self.poison(user, amount),
                    0.. => character.heal(&self.level, amount),
                }
            }
            Effect::Weapon { damage, range } => {
                self.things.character_mut(user).protected_until = self.now;
                self.fire((user, item), (damage, range), view_tick);
            }
        }
    }
}

fn adjusted(amount: u32, change: i64, max: u32) -> u32 {
    i64::from(amount).saturating_add(change).clamp(0, max.into()) as u32
}
