//! What a client may be told of: what its players could see by turning, or are about to.
//!
//! Both margins spread only where a body could go, so they never reach into a sealed room.

use crate::World;
use crate::blocks::bit;
use crate::state::{Class, Index, State};
use crate::walk::Walk;
use cub3d_protocol::limits::MAX_KNOWN_ENTITIES;
use cub3d_protocol::snapshot::Sample;
use cub3d_protocol::{Activity, Entity, Figure, PlayerId};
use cub3d_sim::{Cell, Door, Fixed, Tile};

/// A client needs the doors this near to predict its moves, in sight or not.
const DOOR_REACH: Fixed = Fixed::from_cells(4.5);

/// A player this many steps from a teleporter could be through it before the next snapshot comes.
const TELEPORT_STEPS: u32 = 3;

/// Where too much is in sight, whatever is this near is still told of.
const ALWAYS_RELEVANT_CELLS: u32 = 8;

/// Looks at one moment of a world for any number of clients, and samples each thing only once.
pub struct Interest<'a> {
    world: &'a mut World,
    /// A bit for each index. It is empty between looks.
    found: Vec<u64>,
    /// For each index, one more than its place in `samples`, or 0.
    places: Vec<u16>,
    samples: Vec<Sample>,
}

impl World {
    pub fn interest(&mut self) -> Interest<'_> {
        let count = self.state.things.indices().len();
        let (found, places) = (vec![0; count.div_ceil(64)], vec![0; count]);
        Interest { world: self, found, places, samples: Vec::new() }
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

    /// What these players may be told of, in order of index. It includes them and their team-mates.
    pub fn perceive(&mut self, players: &[PlayerId]) -> Vec<Sample> {
        players.iter().for_each(|player| self.look_for(*player));
        // A lamp shines round corners, and a wall slides out of its cell.
        for &door in &self.world.mechanisms {
            let has_changed = self.world.state.doors.state(door) != Door::default();
            self.found[usize::from(door.0 / 64)] |= u64::from(has_changed) << (door.0 % 64);
        }
        let count: u32 = self.found.iter().map(|word| word.count_ones()).sum();
        let mut perceived = Vec::with_capacity(count as usize);
        for place in 0..self.found.len() {
            let mut word = std::mem::take(&mut self.found[place]);
            while word != 0 {
                perceived.extend(self.sample(place as Index * 64 + word.trailing_zeros() as Index));
                word &= word - 1;
            }
        }
        if perceived.len() > MAX_KNOWN_ENTITIES {
            self.keep_most_relevant(&mut perceived, players);
        }
        perceived
    }

    /// What can hurt a player, or stop one, comes before pickups and corpses, and near before far.
    fn keep_most_relevant(&self, perceived: &mut Vec<Sample>, players: &[PlayerId]) {
        let World { state: State { players: bodies, things, .. }, grid, level, .. } = &*self.world;
        let bodies = players.iter().filter_map(|player| bodies.get(player));
        let eyes: Vec<Cell> = bodies.map(|body| things.position(*body).cell()).collect();
        perceived.select_nth_unstable_by_key(MAX_KNOWN_ENTITIES, |sample| {
            let cell = sample.position(grid).cell();
            let steps = |eye: &Cell| eye.x.abs_diff(cell.x).max(eye.y.abs_diff(cell.y));
            let steps = eyes.iter().map(steps).min().unwrap_or(0);
            let rank = match sample.entity {
                Entity::Character(Figure { player: Some(_), .. }) | Entity::Projectile(_) => 0,
                Entity::Door(_) if level.kind_at(cell).mechanism().is_some() => 1,
                _ if steps <= ALWAYS_RELEVANT_CELLS => 1,
                Entity::Character(Figure { activity: Activity::Dead, .. }) | Entity::Drop(_) => 3,
                Entity::Character(_) | Entity::Door(_) => 2,
            };
            (rank, steps, sample.id)
        });
        perceived.truncate(MAX_KNOWN_ENTITIES);
        perceived.sort_unstable_by_key(|sample| sample.id);
    }

    fn look_for(&mut self, player: PlayerId) {
        let Some(&index) = self.world.state.players.get(&player) else { return };
        let far_sides = self.world.far_sides_near(self.world.state.things.position(index).cell());
        let World { state: State { players, things, doors, now, .. }, sight, grid, .. } =
            &mut *self.world;
        let mut note = |index: Index, is_found: bool| {
            self.found[usize::from(index / 64)] |= u64::from(is_found) << (index % 64);
        };
        let viewer = things.character(index);
        let position = viewer.body.position;
        note(index, true);
        if viewer.team().is_some() {
            for &other in players.values() {
                note(other, things.character(other).is_team_mate_of(viewer));
            }
        }
        for eye in far_sides.into_iter().map(Cell::centre).chain([position]) {
            things.near_of(Class::Door, eye, DOOR_REACH).for_each(|door| note(door, true));
            for &(block, word) in sight.view_from(eye.cell(), grid, doors, *now) {
                for marker in things.in_block(block) {
                    note(marker.index, word & bit(marker.position.cell()) != 0);
                }
            }
        }
    }

    fn sample(&mut self, index: Index) -> Option<&Sample> {
        let place = &mut self.places[usize::from(index)];
        if *place == 0 {
            let (id, entity) = self.world.describe(index)?;
            self.samples.push(Sample::new(id, entity, self.world.state.now));
            *place = self.samples.len() as u16;
        }
        Some(&self.samples[usize::from(*place) - 1])
    }
}
