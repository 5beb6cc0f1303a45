//! A world's state, and the order of its tick.

use crate::blasts::Blasts;
use crate::blocks::Blocks;
use crate::character::Character;
use crate::difficulty::Tuning;
use crate::doors::Doors;
use crate::drops::{Drop, Supply};
use crate::sight::Sight;
use crate::things::{Index, Thing, Things};
use crate::{Difficulty, Progress};
use cub3d_protocol::level::{Form, KindId, Level, Placement};
use cub3d_protocol::limits::MAX_REWIND;
use cub3d_protocol::{Entity, EntityId, Event, Happening, Mode, PlayerId};
use cub3d_sim::{DoorId, Grid, Input, KeyRing, Terrain, Tick};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct Setup {
    pub level: Arc<Level>,
    /// At least one.
    pub spawns: Vec<Placement>,
    /// Characters and drops.
    pub placements: Vec<Placement>,
    pub mode: Mode,
    /// It counts only in co-op.
    pub difficulty: Difficulty,
    pub seed: u64,
}

/// One tick of a player's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command {
    pub player: PlayerId,
    pub input: Input,
    /// The tick that the client predicted it for. A move meets doors as they stand then.
    pub tick: Tick,
    /// The tick that the client was drawing. A shot meets bodies and doors as they stood then.
    pub view_tick: Tick,
}

/// Something that the host has to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Rode {
        player: PlayerId,
        elevator: KindId,
    },
    /// None stands for a monster. A blast can make a player their own killer, and a killer may
    /// have left the world since firing.
    Killed {
        killer: Option<PlayerId>,
        /// The kind of character that did it: the killer's own, or that of what exploded.
        by: KindId,
        victim: Option<PlayerId>,
    },
}

pub struct World {
    pub(crate) level: Arc<Level>,
    pub(crate) grid: Grid,
    pub(crate) spawns: Vec<Placement>,
    pub(crate) placements: Vec<Placement>,
    pub(crate) mode: Mode,
    pub(crate) tuning: Tuning,
    pub(crate) progress: Progress,
    pub(crate) random: fastrand::Rng,
    pub(crate) now: Tick,
    pub(crate) doors: Doors,
    pub(crate) things: Things,
    pub(crate) players: BTreeMap<PlayerId, Index>,
    /// The monsters that think.
    pub(crate) awake: BTreeSet<Index>,
    pub(crate) supply: Supply,
    pub(crate) keys: KeyRing,
    pub(crate) blasts: Blasts,
    /// Projectiles, oldest first.
    pub(crate) flying: Vec<Index>,
    /// Only a cache: no rule depends on it.
    pub(crate) sight: Sight,
    pub(crate) events: Vec<Event>,
    pub(crate) outcomes: Vec<Outcome>,
}

impl World {
    pub fn new(Setup { level, spawns, placements, mode, difficulty, seed }: Setup) -> World {
        let grid = level.grid();
        let blocks = Blocks::covering(&grid);
        let mut things = Things::new(blocks);
        for door in (0..grid.door_count()).map(|door| DoorId(door as u16)) {
            things.insert(Thing::Door(grid.door_cell(door).centre()));
        }
        let mut world = World {
            doors: Doors::new(grid.door_count()),
            sight: Sight::new(&level, blocks),
            level,
            grid,
            spawns,
            placements,
            mode,
            tuning: if mode == Mode::Coop { difficulty } else { Difficulty::Normal }.tuning(),
            progress: Progress::default(),
            random: fastrand::Rng::with_seed(seed),
            now: Tick(0),
            things,
            players: BTreeMap::new(),
            awake: BTreeSet::new(),
            supply: Supply::default(),
            keys: KeyRing::default(),
            blasts: Blasts::default(),
            flying: Vec::new(),
            events: Vec::new(),
            outcomes: Vec::new(),
        };
        world.populate();
        world
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn now(&self) -> Tick {
        self.now
    }

    /// A player with no command does nothing. One who is making up for that may have two.
    pub fn tick(&mut self, commands: &[Command]) {
        self.now.0 += 1;
        self.progress.played.0 += 1;
        self.events.clear();
        self.outcomes.clear();
        let now = self.now;
        let recent = |tick: Tick| tick.clamp(now - MAX_REWIND, now);
        for &Command { player, input, tick, view_tick } in commands {
            let Some(&index) = self.players.get(&player) else { continue };
            if self.things.character(index).is_active() {
                self.act(index, input, recent(tick), recent(view_tick));
                self.collect_drops(index);
            } else if input.trigger && self.can_respawn(index) {
                self.respawn(index);
                self.things.character_mut(index).hands.trigger_locked = true;
            }
        }
        self.run_monsters();
        self.run_projectiles();
        self.run_blasts();
        self.run_doors();
        self.return_drops();
        if self.is_lost() {
            self.restart();
        }
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What came of the last tick.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.describe(id.index).filter(|(current, _)| *current == id).map(|(_, entity)| entity)
    }

    /// In order of index. The bodies of absent players are left out.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, Entity)> {
        self.things.indices().filter_map(|index| self.describe(index))
    }

    /// Puts everything back as the map has it. Time goes on.
    pub fn restart(&mut self) {
        self.doors = Doors::new(self.grid.door_count());
        self.supply = Supply::default();
        self.blasts = Blasts::default();
        self.flying.clear();
        self.awake.clear();
        for index in self.things.indices() {
            match self.things.get(index) {
                None | Some(Thing::Door(_)) => {}
                Some(Thing::Character(character)) if character.player().is_some() => {
                    self.things.character_mut(index).forget_progress();
                }
                Some(_) => drop(self.things.remove(index)),
            }
        }
        self.populate();
        for index in self.players.values().copied().collect::<Vec<_>>() {
            self.respawn(index);
        }
    }

    fn populate(&mut self) {
        self.progress = self.fresh_progress();
        self.keys = self.starting_keys();
        for &placement in &self.placements {
            self.things.insert(match &self.level.kind(placement.kind).form {
                Form::Drop(drop) if drop.item.is_some_and(|item| self.keys.has(item)) => continue,
                Form::Drop(_) => Thing::Drop(Drop::placed(&self.level, placement)),
                _ => Thing::Character(Character::monster(&self.level, placement, self.now).into()),
            });
        }
    }

    pub(crate) fn describe(&self, index: Index) -> Option<(EntityId, Entity)> {
        let entity = match self.things.get(index)? {
            Thing::Door(_) => Entity::Door(self.doors.states()[usize::from(index)]),
            Thing::Character(character) if character.is_absent() => return None,
            Thing::Character(character) => Entity::Character(character.figure(self.now)),
            Thing::Drop(drop) => Entity::Drop(drop.pickup),
            Thing::Projectile(flight) => Entity::Projectile(flight.projectile),
        };
        Some((self.things.id(index), entity))
    }

    pub(crate) fn terrain(&self, tick: Tick) -> Terrain<'_> {
        Terrain { grid: &self.grid, doors: self.doors.states(), tick }
    }

    pub(crate) fn report(&mut self, source: Index, happening: Happening) {
        let (position, source) = (self.things.position(source), Some(self.things.id(source)));
        self.events.push(Event { happening, source, position });
    }
}
