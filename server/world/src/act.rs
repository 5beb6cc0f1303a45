//! Runs a character's step, from a person's input or an AI's alike, and applies what comes of it.

use crate::ai::CHARGE;
use crate::state::{Character, Deed, Index, MAX_ARMOR, State, traits};
use crate::{Outcome, World};
use cub3d_protocol::EventKind;
use cub3d_protocol::level::ItemEffect;
use cub3d_sim::{
    Actor, BODY_SPACING, Fixed, Fixture, Gait, Input, ItemId, Obstacle, Step, Surroundings, Tick,
    Ticks, Use,
};

/// An item shows in use for its delay, within these bounds.
const SHORTEST_USE_POSE: Ticks = Ticks::from_millis(100);
const LONGEST_USE_POSE: Ticks = Ticks::from_millis(500);

impl World {
    /// The input stands for `span`, which is one tick but for the monsters of a crowd.
    pub(crate) fn act(
        &mut self,
        index: Index,
        (input, span): (Input, Ticks),
        tick: Tick,
        view_tick: Tick,
    ) {
        let from = self.state.things.position(index).cell();
        let step = self.step(index, (input, span), tick);
        let (kind, player) = (self.character(index).kind, self.character(index).player_id());
        if step.bumped {
            self.report(index, EventKind::Bumped(kind));
        }
        if step.footfall && !traits(&self.level, kind).step_sound.files.is_empty() {
            self.report(index, EventKind::Stepped(kind));
        }
        step.teleported.into_iter().for_each(|teleporter| self.report_teleport(index, teleporter));
        if player.is_some() {
            self.step_on_trigger(index, from);
        }
        match (input.action.then(|| self.fallen_mate_near(index)).flatten(), step.worked, player) {
            (Some(mate), ..) => self.revive(mate),
            (_, Some(Fixture::Locked(key)), _) => self.report(index, EventKind::Locked(key)),
            (_, Some(Fixture::Door(door, state)), _) => self.work_door(door, state, index),
            (_, Some(Fixture::Elevator(cell)), Some(player)) => {
                self.outcomes.push(Outcome::Rode { player, elevator: self.level.kind_id_at(cell) });
            }
            _ => {}
        }
        step.dropped.into_iter().for_each(|item| self.throw(index, item));
        step.heard.into_iter().for_each(|heard| self.report(index, heard.into()));
        if let Some(Use::Used(item)) = step.used {
            self.use_item(index, item, view_tick);
        }
    }

    pub(crate) fn gait(&self, character: &Character, span: Ticks) -> Gait {
        let gait = match character.player() {
            Some(_) => Gait::PLAYER,
            None if matches!(character.deed(), Some(Deed::Charging(_))) => CHARGE,
            None => {
                traits(&self.level, character.kind).sprint.map_or(Gait::MONSTER, Gait::sprinting)
            }
        };
        let [walk, sprint] = [gait.walk, gait.sprint].map(|it| Fixed(it.0 * span.0 as i32));
        Gait {
            walk,
            sprint,
            hard: self.level.kind(character.kind).hard,
            is_ghost: character.is_ghost(),
        }
    }

    fn step(&mut self, index: Index, (input, span): (Input, Ticks), tick: Tick) -> Step {
        let mut bodies = std::mem::take(&mut self.obstacles);
        let (level, State { things, keys, now, .. }) = (&*self.level, &self.state);
        let character @ &Character { body, drift, hands, noise, blocked, .. } =
            things.character(index);
        let gait = self.gait(character, span);
        let reach = BODY_SPACING + gait.sprint + drift.0.x.abs().max(drift.0.y.abs());
        let bulk = level.bulk(character.kind);
        bodies.clear();
        if (input.forward, input.strafe, drift) != Default::default() {
            (things.living_near(body.position, reach + bulk + self.most_bulk))
                .filter(|(other, it)| *other != index && level.kind(it.kind).hard)
                .filter(|(_, it)| level.has_solid_team_mates || !character.is_team_mate_of(it))
                .map(|(_, it)| Obstacle {
                    centre: it.body.position,
                    bulk: bulk + level.bulk(it.kind),
                })
                .for_each(|it| bodies.push(it));
        }
        let around =
            Surroundings { level, terrain: self.terrain(tick), bodies: &bodies, keys: *keys };
        let (mut actor, now) = (Actor { body, drift, hands, noise, is_blocked: blocked }, *now);
        // The hands have waited since the last turn.
        for _ in 1..span.0 {
            actor.hands.work(Input::default(), |item| level.item(item).handling);
            actor.noise.trigger(None);
        }
        let step = actor.step(input, gait, &around);
        self.obstacles = bodies;
        self.state.things.relocate(index, |character| {
            character.walk_to(actor.body, now);
            if step.teleported.is_some() {
                character.jump_to(actor.body);
            }
            (character.drift, character.hands, character.noise, character.blocked) =
                (actor.drift, actor.hands, actor.noise, actor.is_blocked);
            character.inputs += span.0;
            if let Some(player) = character.player_mut().filter(|_| input.sprint) {
                player.last_sprint = Some(now);
            }
        });
        step
    }

    fn use_item(&mut self, index: Index, item: ItemId, view_tick: Tick) {
        let pose = self.level.item(item).handling.delay.clamp(SHORTEST_USE_POSE, LONGEST_USE_POSE);
        let character = self.state.things.character_mut(index);
        character.using = Some((item, self.state.now + pose));
        if let Some(player) = character.player_mut() {
            player.last_use = Some(self.state.now);
        }
        self.take_effect(index, item, view_tick);
    }

    pub(crate) fn take_effect(&mut self, user: Index, item: ItemId, view_tick: Tick) {
        match self.level.item(item).effect {
            ItemEffect::None | ItemEffect::Key => {}
            ItemEffect::Collectible { health, ammo, armor, score } => {
                let ammo = u32::try_from(ammo).map_or(ammo, |gift| self.ammo_gift(gift).into());
                let character = self.state.things.character_mut(user);
                if let Some((power, time)) = self.level.item(item).power {
                    character.lent = Some((power, self.state.now + time));
                }
                self.level.add_ammo(
                    &mut character.hands,
                    self.level.item(item).handling.stock,
                    ammo,
                );
                character.armor = adjusted(character.armor, armor, MAX_ARMOR);
                if let Some(player) = character.player_mut() {
                    player.add_score(score);
                }
                let amount = adjusted(0, health.abs(), u32::MAX);
                match health {
                    ..0 => self.poison(user, self.character(user).kind, amount),
                    0.. => character.heal(&self.level, amount),
                }
            }
            ItemEffect::Weapon { damage, range } => {
                self.state.things.character_mut(user).protected_until = self.state.now;
                self.fire((user, item), (damage, range), view_tick);
            }
        }
    }
}

fn adjusted(amount: u32, change: i64, max: u32) -> u32 {
    i64::from(amount).saturating_add(change).clamp(0, max.into()) as u32
}
