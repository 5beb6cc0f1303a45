//! What a client may be told of: what its players could see by turning, or are about to.
//!
//! Both margins spread only where a body could go, so they never reach into a sealed room.

use crate::blocks::bit;
use crate::state::{Class, Index, State};
use crate::walk::Walk;
use crate::{Workers, World};
use cub3d_protocol::limits::MAX_KNOWN_ENTITIES;
use cub3d_protocol::snapshot::Sample;
use cub3d_protocol::{Activity, Entity, Figure, PlayerId};
use cub3d_sim::{Cell, Door, Fixed, Terrain, Tile};
use std::collections::BTreeMap;

/// A client needs the doors this near to predict its moves, in sight or not.
const DOOR_REACH: Fixed = Fixed::from_cells(4.5);

/// A player this many steps from a teleporter could be through it before the next snapshot comes.
const TELEPORT_STEPS: u32 = 3;

/// Where too much is in sight, whatever is this near is still told of.
const ALWAYS_RELEVANT_CELLS: u32 = 8;

/// A set of entities, as a bit for each index.
#[derive(Clone, Default)]
pub struct Indices(Vec<u64>);

impl Indices {
    pub fn remove(&mut self, index: Index) {
        self.0[usize::from(index / 64)] &= !(1 << (index % 64));
    }

    pub fn add_all(&mut self, others: &Indices) {
        self.0.resize(self.0.len().max(others.0.len()), 0);
        self.0.iter_mut().zip(&others.0).for_each(|(word, other)| *word |= other);
    }

    /// Those that are in one of the two, and not in both.
    pub fn difference(&self, other: &Indices) -> Indices {
        let word = |set: &Indices, place| set.0.get(place).copied().unwrap_or(0);
        let places = 0..self.0.len().max(other.0.len());
        Indices(places.map(|place| word(self, place) ^ word(other, place)).collect())
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// In order.
    pub fn iter(&self) -> impl Iterator<Item = Index> {
        (0..).zip(&self.0).flat_map(|(place, &word): (Index, _)| {
            let mut word = word;
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros())?;
                word &= word - 1;
                Some(place * 64 + bit as Index)
            })
        })
    }

    fn has(&self, index: Index) -> bool {
        self.0[usize::from(index / 64)] >> (index % 64) & 1 != 0
    }

    fn note(&mut self, index: Index, is_found: bool) {
        self.0[usize::from(index / 64)] |= u64::from(is_found) << (index % 64);
    }
}

/// One moment of a world, which any number of threads may look at for its clients.
pub struct Interest<'a> {
    world: &'a World,
    /// A lamp shines round corners, and a wall slides out of its cell, so all are told of these.
    mechanisms: Indices,
    teams: BTreeMap<u8, Indices>,
}

impl World {
    /// What these players may be told of, in order of index.
    pub fn perceive(&mut self, players: &[PlayerId]) -> Vec<Sample> {
        let interest = self.interest(players, None);
        interest.find(players).iter().filter_map(|index| interest.sample(index)).collect()
    }

    /// It can be asked only about these players.
    pub fn interest(
        &mut self,
        players: &[PlayerId],
        workers: Option<&dyn Workers>,
    ) -> Interest<'_> {
        let bodies = players.iter().filter_map(|player| self.state.players.get(player));
        let eyes: Vec<Cell> = bodies.flat_map(|body| self.eyes_of(*body)).collect();
        self.sight.prepare(eyes, &self.grid, &self.state, workers);

        let nothing = Indices(vec![0; self.state.things.indices().len().div_ceil(64)]);
        let (mut mechanisms, mut teams) = (nothing.clone(), BTreeMap::new());
        for &door in &self.mechanisms {
            mechanisms.note(door.0, self.state.doors.state(door) != Door::default());
        }
        for &index in self.state.players.values() {
            let body = self.character(index);
            if let Some(team) = body.team().filter(|_| !body.is_absent()) {
                teams.entry(team).or_insert_with(|| nothing.clone()).note(index, true);
            }
        }
        Interest { world: self, mechanisms, teams }
    }

    fn eyes_of(&self, body: Index) -> impl Iterator<Item = Cell> + use<> {
        let cell = self.state.things.position(body).cell();
        self.far_sides_near(cell).into_iter().chain([cell])
    }

    /// Where the teleporters lead that a player in this cell is about to reach.
    fn far_sides_near(&self, cell: Cell) -> Vec<Cell> {
        let terrain = self.terrain(self.state.now);
        let far_side = |cell| Some(self.level.teleport_at(cell, terrain)?.to);
        let mut near = cell.around(TELEPORT_STEPS as i32);
        if self.level.teleports.is_empty() || !near.any(|cell| far_side(cell).is_some()) {
            return Vec::new();
        }
        let is_open = |to| matches!(terrain.tile(to), Tile::Floor | Tile::Prop | Tile::Curtain);
        let can_step = |_, to| is_open(to) || (terrain.tile(to) == Tile::Door && terrain.is_on(to));
        let walk = Walk::new(&self.grid, [cell], TELEPORT_STEPS, can_step);
        let mut ends: Vec<Cell> = walk.cells().filter_map(|(cell, _)| far_side(cell)).collect();
        ends.dedup();
        ends
    }
}

impl Interest<'_> {
    pub fn world(&self) -> &World {
        self.world
    }

    pub fn terrain(&self) -> Terrain<'_> {
        self.world.terrain(self.world.state.now)
    }

    /// Each index that is found has one.
    pub fn sample(&self, index: Index) -> Option<Sample> {
        let (id, entity) = self.world.describe(index)?;
        Some(Sample::new(id, entity, self.world.state.now))
    }

    /// What these players may be told of. It includes them and their team-mates.
    pub fn find(&self, players: &[PlayerId]) -> Indices {
        let mut found = self.mechanisms.clone();
        players.iter().for_each(|player| self.look_for(*player, &mut found));
        if found.count() > MAX_KNOWN_ENTITIES {
            self.keep_most_relevant(&mut found, players);
        }
        found
    }

    /// Takes out all other players but the nearest `most`, and the people on this one's side.
    pub fn keep_nearest_players(&self, found: &mut Indices, player: PlayerId, most: usize) {
        let State { players, things, .. } = &self.world.state;
        let Some(&own) = players.get(&player).filter(|_| players.len() > most) else { return };
        let (viewer, eye) = (things.character(own), things.position(own).cell());
        let others = players.values().filter(|it| found.has(**it) && **it != own).map(|&index| {
            let other = things.character(index);
            let is_person = other.player().is_some_and(|it| !it.is_bot);
            let is_leader = is_person && other.is_team_mate_of(viewer);
            (!is_leader, steps(eye, other.body.position.cell()), index)
        });
        let mut others: Vec<_> = others.collect();
        if others.len() > most {
            others.select_nth_unstable(most);
            others[most..].iter().for_each(|(.., index)| found.remove(*index));
        }
    }

    /// What can hurt a player, or stop one, comes before pickups and corpses, and near before far.
    fn keep_most_relevant(&self, found: &mut Indices, players: &[PlayerId]) {
        let World { state: State { players: bodies, things, .. }, grid, level, .. } = self.world;
        let bodies = players.iter().filter_map(|player| bodies.get(player));
        let eyes: Vec<Cell> = bodies.map(|body| things.position(*body).cell()).collect();
        let mut perceived: Vec<_> = found.iter().filter_map(|index| self.sample(index)).collect();
        perceived.select_nth_unstable_by_key(MAX_KNOWN_ENTITIES, |sample| {
            let cell = sample.position(grid).cell();
            let steps = eyes.iter().map(|eye| steps(*eye, cell)).min().unwrap_or(0);
            let rank = match sample.entity {
                Entity::Character(Figure { player: Some(_), .. }) | Entity::Projectile(_) => 0,
                Entity::Door(_) if level.kind_at(cell).mechanism().is_some() => 1,
                _ if steps <= ALWAYS_RELEVANT_CELLS => 1,
                Entity::Character(Figure { activity: Activity::Dead, .. }) | Entity::Drop(_) => 3,
                Entity::Character(_) | Entity::Door(_) => 2,
            };
            (rank, steps, sample.id)
        });
        perceived[MAX_KNOWN_ENTITIES..].iter().for_each(|sample| found.remove(sample.id.index));
    }

    fn look_for(&self, player: PlayerId, found: &mut Indices) {
        let World { state: State { players, things, .. }, sight, .. } = self.world;
        let Some(&index) = players.get(&player) else { return };
        let viewer = things.character(index);
        found.note(index, !viewer.is_absent());
        if let Some(team) = viewer.team().and_then(|team| self.teams.get(&team)) {
            found.add_all(team);
        }
        for eye in self.world.eyes_of(index) {
            let own = Some(viewer.body.position).filter(|position| position.cell() == eye);
            let doors = things.near_of(Class::Door, own.unwrap_or(eye.centre()), DOOR_REACH);
            doors.for_each(|door| found.note(door, true));
            for (block, word) in sight.view_from(eye) {
                for marker in things.in_block(block) {
                    found.note(marker.index, word & bit(marker.position.cell()) != 0);
                }
            }
        }
    }
}

fn steps(from: Cell, to: Cell) -> u32 {
    from.x.abs_diff(to.x).max(from.y.abs_diff(to.y))
}
