//! Players coming and going, and what each is told of itself.

use crate::character::{Character, Player};
use crate::things::Thing;
use crate::{Carried, World};
use cub3d_protocol::{Cheat, Mode, PlayerId, SeatState};
use cub3d_sim::{BODY_SPACING, Body, Point, Ticks, Tile};

impl World {
    /// False if there is no room for another entity, or the player is here already.
    pub fn join(&mut self, player: PlayerId, team: Option<u8>, carried: Option<&Carried>) -> bool {
        if self.players.contains_key(&player) {
            return false;
        }
        let team = match self.mode {
            Mode::Coop => Some(0),
            Mode::Deathmatch => None,
            Mode::Teams => team,
        };
        let mut character = self.new_life(Player::new(player, team));
        if let Some(carried) = carried {
            carried.unpack(&self.level, &mut character);
        }
        let Some(index) = self.things.insert(Thing::Character(character.into())) else {
            return false;
        };
        self.players.insert(player, index);
        self.rouse_monsters_near(index);
        true
    }

    pub fn leave(&mut self, player: PlayerId) -> Option<Carried> {
        let index = self.players.remove(&player)?;
        let carried = Carried::pack(&self.level, self.things.character(index));
        self.things.remove(index);
        Some(carried)
    }

    /// An absent player's body keeps its state, but is not seen, hit, in the way, or company.
    pub fn set_absent(&mut self, player: PlayerId, absent: bool) {
        let Some(&index) = self.players.get(&player) else { return };
        self.things.relocate(index, |character| {
            character.player_mut().into_iter().for_each(|player| player.absent = absent);
        });
        self.watch_doors_near(index);
    }

    /// Moves a player at once, unless a wall, a door or a prop is in the way there. One who is
    /// no longer at a spawn needs no protection.
    pub fn place(&mut self, player: PlayerId, body: Body) -> bool {
        let index = self.players.get(&player).filter(|_| self.has_room_at(body.position));
        let Some(&index) = index else { return false };
        self.things.relocate(index, |character| {
            character.jump_to(body);
            character.protected_until = self.now;
        });
        self.rouse_monsters_near(index);
        true
    }

    pub fn seat(&self, player: PlayerId) -> Option<SeatState> {
        let index = *self.players.get(&player)?;
        let character = self.things.character(index);
        let &Player { score, ghost, cheated, .. } = character.player()?;
        Some(SeatState {
            entity: self.things.id(index),
            kind: character.kind,
            body: character.body,
            hands: character.hands,
            keys: self.keys,
            health: character.health,
            armor: character.armor,
            score,
            can_respawn: self.can_respawn(index),
            can_revive: self.fallen_mate_near(index).is_some(),
            ghost,
            cheated,
        })
    }

    /// False for a player who has no body here.
    pub fn is_dead_or_hurt_within(&self, span: Ticks, player: PlayerId) -> bool {
        let body = self.players.get(&player).map(|index| self.things.character(*index));
        body.is_some_and(|body| !body.is_alive() || body.was_hurt_within(span, self.now))
    }

    /// Whether it is now on. None for a player who has no body here.
    pub fn cheat(&mut self, player: PlayerId, cheat: Cheat) -> Option<bool> {
        let character = self.things.character_mut(*self.players.get(&player)?);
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
        let characters = self.players.values().map(|index| self.things.character(*index));
        characters.filter(|character| !character.is_absent())
    }

    pub(crate) fn has_room_at(&self, position: Point) -> bool {
        let body = Body { position, ..Body::default() };
        self.grid.index(position.cell()).is_some()
            && position.cell().around(1).all(|cell| match self.grid.tile(cell) {
                Tile::Floor | Tile::Curtain => true,
                Tile::Prop => !position.is_within(BODY_SPACING, cell.centre()),
                Tile::Door if self.terrain(self.now).is_door_fully_open(cell) => true,
                Tile::Door | Tile::Solid => !body.overlaps(cell),
            })
    }
}
