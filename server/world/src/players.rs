//! Players coming and going, what each is told of itself, and how much of the map they have done.

use crate::World;
use crate::state::{Carried, Character, Contest, Index, PlayerState, Progress, Thing};
use cub3d_protocol::level::{Controller, Form, ItemEffect, KindId, Level};
use cub3d_protocol::{Cheat, Count, PlayerId, SeatState, Sides, Summary};
use cub3d_sim::{BODY_SPACING, Body, DoorId, Point, TICKS_PER_SECOND, Ticks, Tile};

impl World {
    /// False if the player is here already.
    pub fn join(&mut self, player: PlayerId, team: Option<u8>, carried: Option<&Carried>) -> bool {
        if self.state.players.contains_key(&player) {
            return false;
        }
        let team = match self.ruleset.sides {
            Sides::Together => Some(0),
            Sides::Alone => None,
            Sides::Teams => team,
        };
        // Waves that everybody has left are not for a newcomer to finish.
        if self.state.players.is_empty() && matches!(self.state.contest, Contest::Waves(_)) {
            self.restart();
        }
        let brought = carried.and_then(Carried::outside_arenas).filter(|_| self.level.is_arena);
        let mut character = self
            .new_life(PlayerState { brought: brought.cloned(), ..PlayerState::new(player, team) });
        if let Some(carried) = carried.and_then(|it| it.good_in(&self.level)) {
            carried.unpack(&self.level, &mut character);
        }
        let Some(index) = self.state.things.insert(Thing::Character(character.into())) else {
            return false;
        };
        self.state.players.insert(player, index);
        self.rouse_monsters_near(index);
        true
    }

    pub fn leave(&mut self, player: PlayerId) -> Option<Carried> {
        let index = self.state.players.remove(&player)?;
        let carried = Carried::pack(&self.level, self.character(index));
        self.state.things.remove(index);
        Some(carried)
    }

    /// An absent player's body keeps its state, but is not seen, hit, in the way, or company.
    pub fn set_absent(&mut self, player: PlayerId, absent: bool) {
        let Some(&index) = self.state.players.get(&player) else { return };
        self.state.things.relocate(index, |character| {
            character.player_mut().into_iter().for_each(|player| player.absent = absent);
        });
        self.watch_doors_near(index);
    }

    /// The player starts a new life at the team's spawn, with no kill or death.
    pub fn set_team(&mut self, player: PlayerId, team: u8) {
        if self.ruleset.sides == Sides::Teams
            && let Some(state) = self.player_mut(player)
            && state.team.replace(team) != Some(team)
        {
            self.respawn(self.state.players[&player]);
        }
    }

    /// A bot leaves treasure and keys to the people in a campaign.
    pub fn set_bot(&mut self, player: PlayerId, is_bot: bool) {
        self.player_mut(player).into_iter().for_each(|it| it.is_bot = is_bot);
    }

    /// Whether the player holds on to what is in hand on finding a new weapon.
    pub fn set_keeps_weapon(&mut self, player: PlayerId, keeps: bool) {
        self.player_mut(player).into_iter().for_each(|it| it.keeps_weapon = keeps);
    }

    pub(crate) fn add_score(&mut self, player: PlayerId, points: i64) {
        self.player_mut(player).into_iter().for_each(|it| it.add_score(points));
    }

    fn player_mut(&mut self, player: PlayerId) -> Option<&mut PlayerState> {
        self.state.things.character_mut(*self.state.players.get(&player)?).player_mut()
    }

    /// Moves a player at once, unless a wall, a door or a prop is in the way there. One who is
    /// no longer at a spawn needs no protection.
    pub fn place(&mut self, player: PlayerId, body: Body) -> bool {
        let index = self.state.players.get(&player).filter(|_| self.has_room_at(body.position));
        let Some(&index) = index else { return false };
        self.state.things.relocate(index, |character| {
            character.jump_to(body);
            character.protected_until = self.state.now;
        });
        self.rouse_monsters_near(index);
        true
    }

    pub fn seat(&self, player: PlayerId) -> Option<SeatState> {
        let index = *self.state.players.get(&player)?;
        let character = self.character(index);
        let &PlayerState { score, ghost, cheated, .. } = character.player()?;
        Some(SeatState {
            entity: self.state.things.id(index),
            kind: character.kind,
            body: character.body,
            drift: character.drift,
            hands: character.hands,
            keys: self.state.keys,
            health: character.health,
            armor: character.armor,
            score,
            can_respawn: self.can_respawn(index),
            can_revive: self.fallen_mate_near(index).is_some(),
            ghost,
            cheated,
            power: character.power(self.state.now).zip(character.lent).map(
                |(power, (_, until))| {
                    (power, (until - self.state.now).0.div_ceil(TICKS_PER_SECOND) as u8)
                },
            ),
        })
    }

    pub fn scores(&self) -> impl Iterator<Item = (PlayerId, u32)> {
        self.present_players().filter_map(Character::player).map(|it| (it.id, it.score))
    }

    /// False for a player who has no body here.
    pub fn is_dead_or_hurt_within(&self, span: Ticks, player: PlayerId) -> bool {
        let body = self.state.players.get(&player).map(|index| self.character(*index));
        body.is_some_and(|body| !body.is_alive() || body.was_hurt_within(span, self.state.now))
    }

    /// Whether it is now on. None for a player who has no body here.
    pub fn cheat(&mut self, player: PlayerId, cheat: Cheat) -> Option<bool> {
        let character = self.state.things.character_mut(*self.state.players.get(&player)?);
        if cheat == Cheat::Invincible {
            character.heal(&self.level, u32::MAX);
        }
        let player = character.player_mut()?;
        player.cheated = true;
        let is_on = match cheat {
            Cheat::Invincible => &mut player.invincible,
            Cheat::Ghost => &mut player.ghost,
        };
        *is_on ^= true;
        Some(*is_on)
    }

    /// The bodies of the players who are not absent, dead or alive.
    pub(crate) fn present_players(&self) -> impl Iterator<Item = &Character> {
        self.present_bodies().map(|(_, character)| character)
    }

    pub(crate) fn present_bodies(&self) -> impl Iterator<Item = (Index, &Character)> {
        let bodies = self.state.players.values().map(|&index| (index, self.character(index)));
        bodies.filter(|(_, character)| !character.is_absent())
    }

    pub(crate) fn has_room_at(&self, position: Point) -> bool {
        let body = Body { position, ..Body::default() };
        self.grid.index(position.cell()).is_some()
            && position.cell().around(1).all(|cell| match self.terrain(self.state.now).tile(cell) {
                Tile::Floor | Tile::Curtain => true,
                Tile::Prop => !position.is_within(BODY_SPACING, cell.centre()),
                Tile::Door if self.terrain(self.state.now).is_door_fully_open(cell) => true,
                Tile::Door | Tile::Railing | Tile::Solid | Tile::Shifting => !body.overlaps(cell),
            })
    }

    pub fn progress(&self) -> Progress {
        self.state.progress
    }

    /// What a rider is shown on leaving. None outside a campaign, or with nothing to count.
    pub fn summary(&self) -> Option<Summary> {
        let Progress { played, monsters, treasure, secrets } = self.state.progress;
        let map = self.level.title.as_ref().unwrap_or(&self.level.name).clone();
        (self.ruleset.is_campaign && monsters.of + treasure.of + secrets.of > 0).then(|| Summary {
            map,
            seconds: played.seconds() as u32,
            monsters,
            treasure,
            secrets,
            par_seconds: self.level.par_seconds,
            best: None,
        })
    }

    /// Whether anybody who is here has used a cheat in this map.
    pub fn has_cheats(&self) -> bool {
        let mut bodies = self.state.players.values().map(|index| self.character(*index));
        bodies.any(|it| it.player().is_some_and(|player| player.cheated))
    }

    pub(crate) fn fresh_progress(&self) -> Progress {
        let none_of = |total: usize| Count { found: 0, of: total as u32 };
        let placed = |counts: fn(&Level, KindId) -> bool| {
            none_of(self.placements.iter().filter(|it| counts(&self.level, it.kind)).count())
        };
        let doors = (0..self.grid.door_count()).map(|door| DoorId(door as u16));
        let triggers = self.wiring.triggers.iter().filter(|(cell, it)| it.first == **cell);
        let secret_triggers = triggers.filter(|(_, it)| self.wiring.is_secret(**it)).count();
        Progress {
            played: Ticks(0),
            monsters: placed(is_enemy),
            treasure: placed(is_treasure),
            secrets: none_of(doors.filter(|door| self.is_secret(*door)).count() + secret_triggers),
        }
    }
}

pub fn is_enemy(level: &Level, kind: KindId) -> bool {
    let kind = level.kind(kind);
    kind.targetable && kind.character().is_some_and(|it| it.controller == Controller::Enemy)
}

pub fn is_treasure(level: &Level, kind: KindId) -> bool {
    let Form::Drop(drop) = &level.kind(kind).form else { return false };
    let effect = drop.item.filter(|_| drop.auto_use || drop.auto_pickup);
    matches!(
        effect.map(|item| level.item(item).effect),
        Some(ItemEffect::Collectible { score: 1.., .. })
    )
}
