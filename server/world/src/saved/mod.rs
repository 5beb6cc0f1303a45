//! What a saved game holds of a world.
//!
//! A save must open in every later release, so this is no copy of `State`, which changes with the
//! rules. It tells what a player would notice, by the map's own symbols. What is over in a moment
//! is left out: shots in flight, and what a monster has in mind.

mod logic;

use crate::World;
use crate::state::{Carried, Character, Drop, Provenance, Thing};
use cub3d_protocol::level::{Form, KindId, Level, Placement, Wiring};
use cub3d_protocol::{Hash, Pickup, PlayerId};
use cub3d_sim::{
    Body, Cell, Door, DoorId, FOUR_WAYS, ItemId, KeyRing, Point, Tick, Ticks, is_default,
};
use logic::SavedLogic;
use serde::{Deserialize, Serialize};

/// Leaves the count room to go on.
const LONGEST_PLAYED: u32 = u32::MAX / 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedWorld {
    ticks_played: u32,
    monsters_killed: u32,
    treasure_found: u32,
    secrets_found: u32,
    keys: Vec<String>,
    /// The cells of those that have been passed.
    checkpoints: Vec<Cell>,
    /// Those that have been used.
    doors: Vec<SavedDoor>,
    characters: Vec<SavedCharacter>,
    drops: Vec<SavedDrop>,
    #[serde(default, skip_serializing_if = "is_default")]
    logic: SavedLogic,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedDoor {
    cell: Cell,
    is_open: bool,
    /// Where a wall was pushed.
    #[serde(default, skip_serializing_if = "is_default")]
    way: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedCharacter {
    symbol: char,
    body: Body,
    /// None for one that is unhurt.
    health: Option<u32>,
    ammo: u32,
    /// The cell of the spawner that brought it.
    #[serde(default, skip_serializing_if = "is_default")]
    spawner: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedDrop {
    symbol: Option<char>,
    item: Option<String>,
    position: Point,
    origin: Provenance,
    /// The cell of the spawner that brought it.
    #[serde(default, skip_serializing_if = "is_default")]
    spawner: Option<Cell>,
}

impl SavedWorld {
    pub fn played(&self) -> Ticks {
        Ticks(self.ticks_played)
    }
}

impl World {
    /// All but the players.
    pub fn save(&self) -> SavedWorld {
        let (level, state) = (&self.level, &self.state);
        let doors = (0..).map(DoorId).zip(&state.doors.states);
        let doors = doors.filter(|(_, door)| **door != Door::default()).map(|(id, door)| {
            let is_open = door.is_clear(self.grid.door_timing(id), state.now);
            SavedDoor { cell: self.grid.door_cell(id), is_open, way: door.way }
        });
        let (mut characters, mut drops) = (Vec::new(), Vec::new());
        let origins = state.logic.origins();
        for index in state.things.indices() {
            let Some(thing) = state.things.get(index) else { continue };
            let spawner = origins.get(&state.things.id(index)).map(|it| self.spawner_of(it).1.cell);
            match thing {
                Thing::Character(it) if it.player().is_none() => characters.push(SavedCharacter {
                    symbol: level.kind(it.kind).symbol,
                    body: it.body,
                    health: Some(it.health).filter(|now| *now < level.kind(it.kind).max_health),
                    ammo: it.hands.ammo,
                    spawner,
                }),
                Thing::Drop(Drop { pickup, origin }) => drops.push(SavedDrop {
                    symbol: pickup.kind.map(|kind| level.kind(kind).symbol),
                    item: pickup.item.map(|item| level.item(item).symbol.clone()),
                    position: pickup.position,
                    origin: *origin,
                    spawner,
                }),
                _ => {}
            }
        }
        SavedWorld {
            ticks_played: state.progress.played.0,
            monsters_killed: state.progress.monsters.found,
            treasure_found: state.progress.treasure.found,
            secrets_found: state.progress.secrets.found,
            keys: state.keys.iter().map(|key| level.item(key).symbol.clone()).collect(),
            checkpoints: state.checkpoints.iter().copied().collect(),
            doors: doors.collect(),
            characters,
            drops,
            logic: self.save_logic(),
        }
    }

    /// Puts everything back as it was saved, and the players at the start. False, with nothing
    /// changed, if the save tells of something that this level has not.
    pub fn load(&mut self, saved: &SavedWorld) -> bool {
        let characters = saved.characters.iter().map(|it| self.saved_character(it));
        let things = characters.chain(saved.drops.iter().map(|it| self.saved_drop(it)));
        let things: Option<Vec<_>> = things.collect();
        let keys = saved.keys.iter().map(|key| item_called(&self.level, key));
        let keys = keys.collect::<Option<Vec<_>>>();
        let doors = saved.doors.iter().map(|it| {
            FOUR_WAYS.get(usize::from(it.way))?;
            Some((self.grid.door_at(it.cell)?, it))
        });
        let (Some(things), Some(keys), Some(doors), true) =
            (things, keys, doors.collect::<Option<Vec<_>>>(), self.fits(&saved.logic))
        else {
            return false;
        };
        // A door that was shut at tick 0 could not be told from one that has never been used.
        self.state.now = self.state.now.max(Tick(1));
        self.start_again(|world| {
            world.load_logic(&saved.logic);
            let state = &mut world.state;
            state.keys = keys.into_iter().fold(KeyRing::default(), KeyRing::with);
            state.checkpoints.extend(&saved.checkpoints);
            state.progress.played = Ticks(saved.ticks_played.min(LONGEST_PLAYED));
            let progress = &mut state.progress;
            for (count, found) in [
                (&mut progress.monsters, saved.monsters_killed),
                (&mut progress.treasure, saved.treasure_found),
                (&mut progress.secrets, saved.secrets_found),
            ] {
                count.found = found.min(count.of);
            }
            for (id, &SavedDoor { is_open: opening, way, .. }) in doors {
                let from = if opening { world.grid.door_timing(id).travel } else { Ticks(0) };
                state.doors.set(id, Door { since: state.now, from, opening, way });
            }
            for (thing, brood) in things {
                let is_litter = matches!(thing, Thing::Drop(it) if it.origin == Provenance::LetGo);
                let Some(index) = state.things.insert(thing) else { continue };
                state.supply.litter.extend(is_litter.then_some(index));
                if let Some(brood) = brood {
                    state.logic.broods[brood].members.push(state.things.id(index));
                }
            }
        });
        true
    }

    pub fn carried(&self, player: PlayerId) -> Option<Carried> {
        Some(Carried::pack(&self.level, self.character(*self.state.players.get(&player)?)))
    }

    /// Leaves a player who has just joined with these things and no others, such as what was used
    /// up of the map's own kit.
    pub fn resume(&mut self, player: PlayerId, carried: &Carried) {
        let Some((&index, carried)) =
            self.state.players.get(&player).zip(carried.good_in(&self.level))
        else {
            return;
        };
        let character = self.state.things.character_mut(index);
        character.hands.slots = Default::default();
        carried.unpack(&self.level, character);
    }

    /// Also gives its place among the broods, as the next does.
    fn saved_character(&self, saved: &SavedCharacter) -> Option<(Thing, Option<usize>)> {
        let brood = saved.spawner.and_then(|cell| self.brood_at(cell));
        let spawner = brood.map(|brood| &self.state.logic.broods[brood]);
        let is_character = |form: &Form| matches!(form, Form::Character(_));
        let kind = self.saved_kind(saved.symbol, brood, is_character)?;
        let cell = saved.body.position.cell();
        self.grid.index(cell)?;
        let at = Placement { kind, cell, yaw: saved.body.yaw };
        let mut character = match spawner {
            Some(spawner) => self.hatch(spawner, at),
            None => Character::monster(&self.level, at, self.state.now),
        };
        character.health = character.health.min(saved.health.unwrap_or(u32::MAX));
        (character.body, character.hands.ammo) = (saved.body, saved.ammo);
        Some((Thing::Character(character.into()), brood))
    }

    fn saved_drop(&self, saved: &SavedDrop) -> Option<(Thing, Option<usize>)> {
        let &SavedDrop { symbol, ref item, position, origin, spawner } = saved;
        let brood = spawner.and_then(|cell| self.brood_at(cell));
        self.grid.index(position.cell())?;
        let item = match item {
            Some(name) => Some(item_called(&self.level, name)?),
            None => None,
        };
        let gives_it = |form: &Form| matches!(form, Form::Drop(drop) if drop.item == item);
        let kind = match symbol {
            Some(symbol) => Some(self.saved_kind(symbol, brood, gives_it)?),
            None => item.map(|_| None)?,
        };
        Some((Thing::Drop(Drop { pickup: Pickup { position, kind, item }, origin }), brood))
    }

    fn saved_kind(
        &self,
        symbol: char,
        brood: Option<usize>,
        fits: impl Fn(&Form) -> bool,
    ) -> Option<KindId> {
        let Some(brood) = brood else { return self.kind_called(symbol, fits) };
        let kind = self.spawner_of(&self.state.logic.broods[brood]).1.kind;
        fits(&self.level.kind(kind).form).then_some(kind)
    }

    /// A kind that has a name goes by its initial, so one that is in the grid comes first.
    fn kind_called(&self, symbol: char, fits: impl Fn(&Form) -> bool) -> Option<KindId> {
        let kinds = (0..=u8::MAX).map(KindId).zip(&self.level.kinds);
        let kinds = kinds.filter(|(_, it)| it.symbol == symbol && fits(&it.form)).map(|(id, _)| id);
        match kinds.collect::<Vec<_>>()[..] {
            [only] => Some(only),
            ref several => (several.iter().copied())
                .min_by_key(|kind| self.placements.iter().all(|it| it.kind != *kind)),
        }
    }
}

fn item_called(level: &Level, symbol: &str) -> Option<ItemId> {
    level.items.iter().position(|item| item.symbol == symbol).map(|id| ItemId(id as u8))
}

/// A fingerprint of what stands where in a map, and of what opens and gives what. While it is the
/// same, a saved world can still be finished. Pictures, sounds and strengths are no part of it.
///
/// Saves hold it, so what is hashed here must never change for a map that exists.
pub fn layout(level: &Level, placements: &[Placement], wiring: &Wiring) -> Hash {
    let item = |item: Option<ItemId>| item.map_or("", |item| &level.item(item).symbol);
    let words = level.kinds.iter().map(|kind| {
        let (form, gives) = match &kind.form {
            Form::Door(door) => ("door", item(door.key)),
            Form::Drop(drop) => ("drop", item(drop.item)),
            Form::Character(_) => ("character", ""),
            _ => (if kind.hard { "hard" } else { "" }, ""),
        };
        format!("{}{form}{gives} ", kind.symbol)
    });
    let words: Vec<_> = words.collect();
    let mut text = format!("{} ", level.width);
    text.extend(level.cells.iter().map(|kind| words[usize::from(kind.0)].as_str()));
    for Placement { kind, cell, .. } in placements {
        text += &format!("{},{} {}", cell.x, cell.y, words[usize::from(kind.0)]);
    }
    text += &logic::layout(level, wiring);
    Hash::of(text.as_bytes())
}
