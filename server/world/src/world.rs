//! A world, and the order of its tick.

use crate::bases::Base;
use crate::blocks::Blocks;
use crate::difficulty::Tuning;
use crate::sight::Sight;
use crate::state::{
    Blasts, Character, Contest, Doors, Drop, Index, Logic, Progress, State, Supply,
};
use crate::state::{Thing, Things, Waves};
use crate::{Difficulty, Ruleset};
use cub3d_protocol::level::{Form, KindId, Level, Placement, Wiring};
use cub3d_protocol::limits::MAX_REWIND;
use cub3d_protocol::{Entity, EntityId, Event, EventKind, Goal, Objective, PlayerId};
use cub3d_sim::{DoorId, Fixed, Grid, Input, ItemId, KeyRing, Obstacle, Terrain, Tick, Ticks};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct Setup {
    pub level: Arc<Level>,
    /// The players' starts: at least one.
    pub spawns: Vec<Placement>,
    /// Characters and drops.
    pub placements: Vec<Placement>,
    pub wiring: Wiring,
    pub ruleset: Ruleset,
    /// The difficulty counts only in a campaign.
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
    /// No killer means a monster. A blast can make a player their own killer, and a killer may
    /// have left the world since firing.
    Killed {
        killer: Option<PlayerId>,
        /// The kind that did it: the killer's own, or that of what exploded, or of the floor.
        by: KindId,
        weapon: Option<ItemId>,
        victim: Option<PlayerId>,
    },
    /// The player brought the other team's flag home.
    Captured {
        player: PlayerId,
        team: u8,
    },
    /// A wave has left nobody standing.
    Overrun,
    /// The message of this part of the wiring is to be shown, to one player or to all in the world.
    Message {
        to: Option<PlayerId>,
        part: usize,
    },
    /// This is a good moment for the campaign to be saved.
    Checkpoint,
    /// A player who is alone has lain dead for long enough. This comes on every tick, until the
    /// world is restarted or loaded.
    Lost,
}

pub struct World {
    pub(crate) level: Arc<Level>,
    pub(crate) grid: Grid,
    pub(crate) spawns: Vec<Placement>,
    pub(crate) placements: Vec<Placement>,
    pub(crate) wiring: Wiring,
    /// The doors of the level's mechanisms.
    pub(crate) mechanisms: Vec<DoorId>,
    pub(crate) has_damaging_floor: bool,
    /// That of the largest kind of character, by which a search for bodies must reach further.
    pub(crate) most_bulk: Fixed,
    /// Each team's, if flags are played for.
    pub(crate) bases: Option<[Base; 2]>,
    pub(crate) ruleset: Ruleset,
    pub(crate) tuning: Tuning,
    pub(crate) state: State,
    /// Only a cache: no rule depends on it.
    pub(crate) sight: Sight,
    /// Room for the bodies round one that moves.
    pub(crate) obstacles: Vec<Obstacle>,
    pub(crate) events: Vec<Event>,
    pub(crate) outcomes: Vec<Outcome>,
}

impl World {
    pub fn new(setup: Setup) -> World {
        let Setup { level, spawns, placements, wiring, ruleset, difficulty, seed } = setup;
        let grid = level.grid();
        let blocks = Blocks::covering(&grid);
        let mut things = Things::new(blocks);
        for door in (0..grid.door_count()).map(|door| DoorId(door as u16)) {
            things.insert(Thing::Door(grid.door_cell(door).centre()));
        }
        let state = State {
            now: Tick(0),
            random: Pcg32::seed_from_u64(seed),
            things,
            players: BTreeMap::new(),
            awake: BTreeSet::new(),
            flying: Vec::new(),
            doors: Doors::new(grid.door_count()),
            keys: KeyRing::default(),
            supply: Supply::default(),
            blasts: Blasts::default(),
            progress: Progress::default(),
            checkpoints: BTreeSet::new(),
            contest: Contest::None,
            logic: Logic::default(),
        };
        let bulks = level.kinds.iter().filter_map(|kind| Some(kind.character()?.bulk));
        let mut world = World {
            sight: Sight::new(&level, blocks),
            mechanisms: level.mechanisms().filter_map(|(cell, _)| grid.door_at(cell)).collect(),
            has_damaging_floor: level.has_damaging_floor(),
            most_bulk: bulks.max().unwrap_or_default(),
            level,
            grid,
            spawns,
            placements,
            wiring,
            bases: None,
            ruleset,
            tuning: if ruleset.is_campaign { difficulty } else { Difficulty::Normal }.tuning(),
            state,
            obstacles: Vec::new(),
            events: Vec::new(),
            outcomes: Vec::new(),
        };
        world.start_logic();
        if ruleset.goal == Goal::Captures {
            world.bases = world.lay_out_bases();
        }
        world.populate();
        world
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Goes on from the state of a world that has the same setup.
    pub fn restore(&mut self, state: State) {
        self.state = state;
    }

    pub fn now(&self) -> Tick {
        self.state.now
    }

    /// A player with no command does nothing. One who is making up for that may have two.
    pub fn tick(&mut self, commands: &[Command]) {
        self.state.now.0 += 1;
        self.state.progress.played.0 += 1;
        self.events.clear();
        self.outcomes.clear();
        let now = self.state.now;
        let recent = |tick: Tick| tick.clamp(now - MAX_REWIND, now);
        for &Command { player, input, tick, view_tick } in commands {
            let Some(&index) = self.state.players.get(&player) else { continue };
            if self.character(index).is_active() {
                self.act(index, (input, Ticks(1)), recent(tick), recent(view_tick));
                self.collect_drops(index);
                self.pass_checkpoint(index);
            } else if input.trigger && self.can_respawn(index) {
                self.respawn(index);
                self.state.things.character_mut(index).hands.trigger_locked = true;
            }
        }
        self.run_monsters();
        self.run_projectiles();
        self.run_blasts();
        self.run_damaging_floors();
        self.run_signals();
        self.run_spawners();
        self.run_doors();
        self.return_drops();
        self.run_flags();
        self.run_waves();
        self.outcomes.extend(self.is_lost().then_some(Outcome::Lost));
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What came of the last tick.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    pub fn objective(&self) -> Objective {
        match &self.state.contest {
            Contest::None => Objective::None,
            Contest::Flags { flags, .. } => Objective::Flags(flags.map(Into::into)),
            Contest::Waves(waves) => Objective::Wave(waves.standing(self.state.now)),
        }
    }

    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.describe(id.index).filter(|(current, _)| *current == id).map(|(_, entity)| entity)
    }

    /// The entities, in order of index. The bodies of absent players are left out.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, Entity)> {
        self.state.things.indices().filter_map(|index| self.describe(index))
    }

    /// Puts everything back as the map has it. Time goes on.
    pub fn restart(&mut self) {
        self.start_again(World::populate);
    }

    /// Empties the world of all but its players, who start new lives once it has been filled.
    pub(crate) fn start_again(&mut self, fill: impl FnOnce(&mut World)) {
        self.state.progress = self.fresh_progress();
        self.state.doors = Doors::new(self.grid.door_count());
        self.start_logic();
        self.state.supply = Supply::default();
        self.state.blasts = Blasts::default();
        self.state.flying.clear();
        self.state.awake.clear();
        self.state.checkpoints.clear();
        for index in self.state.things.indices() {
            match self.state.things.get(index) {
                None | Some(Thing::Door(_)) => {}
                Some(Thing::Character(character)) if character.player().is_some() => {
                    self.state.things.character_mut(index).forget_progress();
                }
                Some(_) => drop(self.state.things.remove(index)),
            }
        }
        fill(self);
        for index in self.state.players.values().copied().collect::<Vec<_>>() {
            self.respawn(index);
        }
    }

    fn populate(&mut self) {
        self.state.progress = self.fresh_progress();
        self.state.keys = self.starting_keys();
        for &placement in &self.placements {
            let (kind, keys) = (self.level.kind(placement.kind), self.state.keys);
            // A key that everybody has is left out, unless taking it sends a signal.
            let is_needless =
                |item| keys.has(item) && self.wiring.part_of(placement.kind).is_none();
            self.state.things.insert(match &kind.form {
                _ if kind.flag_of().is_some() => continue,
                Form::Drop(drop) if drop.item.is_some_and(is_needless) => continue,
                Form::Drop(_) => Thing::Drop(Drop::placed(&self.level, placement)),
                _ => Thing::Character(
                    Character::monster(&self.level, placement, self.state.now).into(),
                ),
            });
        }
        self.state.contest = match self.ruleset.goal {
            Goal::Captures => self.raise_flags().unwrap_or_default(),
            Goal::Waves if self.level.waves.is_some() => Contest::Waves(Waves::default()),
            Goal::Kills | Goal::Waves => Contest::None,
        };
    }

    pub(crate) fn describe(&self, index: Index) -> Option<(EntityId, Entity)> {
        let entity = match self.state.things.get(index)? {
            Thing::Door(_) => Entity::Door(self.state.doors.states[usize::from(index)]),
            Thing::Character(character) if character.is_absent() => return None,
            Thing::Character(character) => {
                Entity::Character(character.figure(&self.level, self.state.now))
            }
            Thing::Drop(drop) => Entity::Drop(drop.pickup),
            Thing::Projectile(flight) => Entity::Projectile(flight.projectile),
        };
        Some((self.state.things.id(index), entity))
    }

    pub(crate) fn character(&self, index: Index) -> &Character {
        self.state.things.character(index)
    }

    pub(crate) fn terrain(&self, tick: Tick) -> Terrain<'_> {
        Terrain { grid: &self.grid, doors: &self.state.doors.states, tick }
    }

    pub(crate) fn report(&mut self, source: Index, what: EventKind) {
        let (position, source) =
            (self.state.things.position(source), Some(self.state.things.id(source)));
        self.events.push(Event { what, source, position });
    }
}
