//! Where a player starts a life, and the three ways back for a dead one: revival, respawning and a
//! restart.

use crate::ai::flood_from;
use crate::state::{Character, Class, Driver, Index, PlayerState, traits};
use crate::{Spawning, World};
use cub3d_protocol::level::Placement;
use cub3d_protocol::{EventKind, Sides};
use cub3d_sim::{Cell, Fixed, Ticks, Tile};
use rand::RngExt;
use rand::seq::SliceRandom;
use std::cmp::Reverse;

/// The safest of at most this many places is taken.
const MAX_CANDIDATES: usize = 16;

const RESET_DELAY: Ticks = Ticks::from_millis(2_000);
const REVIVE_REACH: Fixed = Fixed::from_cells(1.2);

impl World {
    pub(crate) fn new_life(&mut self, player: PlayerState) -> Character {
        let start = self.choose_start(player.team);
        let mut character =
            Character::new(&self.level, start, Driver::Player(player), self.state.now);
        character.protected_until = self.state.now + self.ruleset.spawn_protection;
        character
    }

    fn choose_start(&mut self, team: Option<u8>) -> Placement {
        let spawns = self.spawns_of(team);
        let spawn = spawns[self.state.random.random_range(0..spawns.len() as u32) as usize];
        let is_together = self.ruleset.spawning == Spawning::Together;
        let mate = self.present_players().find(|it| is_together && it.is_alive()).map(|it| it.body);
        let spawn =
            mate.map_or(spawn, |it| Placement { cell: it.position.cell(), yaw: it.yaw, ..spawn });
        let mut free_spawns = spawns.iter().copied().filter(|spawn| self.is_free(spawn.cell));
        let mut flood = flood_from(spawn.cell);
        let nearest = std::iter::from_fn(|| flood.next(|from, to| self.can_step(from, to)));
        let free_cells = nearest.filter(|cell| self.is_free(*cell));
        let mut free_cells = free_cells.map(|cell| Placement { cell, ..spawn });
        // With no room anywhere bodies overlap, and can walk apart.
        if mate.is_some() {
            return free_cells.next().or_else(|| free_spawns.next()).unwrap_or(spawn);
        } else if self.ruleset.spawning != Spawning::FurthestFromRivals {
            return free_spawns.next().or_else(|| free_cells.next()).unwrap_or(spawn);
        }
        let mut places: Vec<Placement> = free_spawns.collect();
        // A single spawn would be too easy to lie in wait at.
        if places.is_empty() || spawns.len() == 1 {
            // A team keeps to its own ground.
            let is_own = spawns != self.spawns;
            places = free_cells.take(if is_own { MAX_CANDIDATES } else { usize::MAX }).collect();
        }
        if places.len() > MAX_CANDIDATES {
            places[1..].shuffle(&mut self.state.random);
            places.truncate(MAX_CANDIDATES);
        }
        let danger = |place: &Placement| Reverse(self.distance_to_rivals(place.cell, team));
        places.into_iter().min_by_key(danger).unwrap_or(spawn)
    }

    /// A team's own spawns, or else those of no team, or else all. There is at least one.
    fn spawns_of(&self, team: Option<u8>) -> Vec<Placement> {
        let team = team.filter(|_| self.ruleset.sides == Sides::Teams);
        let Some(team) = team else { return self.spawns.clone() };
        if let Some(base) = self.bases.as_ref().and_then(|bases| bases.get(usize::from(team))) {
            return base.spawns.clone();
        }
        let mut choices = [Some(team), None].into_iter().map(|team| self.spawns_marked(team));
        choices.find(|spawns| !spawns.is_empty()).unwrap_or_else(|| self.spawns.clone())
    }

    pub(crate) fn spawns_marked(&self, team: Option<u8>) -> Vec<Placement> {
        self.spawns.iter().copied().filter(|it| self.level.kind(it.kind).team == team).collect()
    }

    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.terrain(self.state.now).tile(cell) == Tile::Floor
            && self.level.is_restful(cell)
            && self.state.things.living_near(cell.centre(), Fixed::from_cells(0.5)).next().is_none()
    }

    fn distance_to_rivals(&self, cell: Cell, team: Option<u8>) -> Option<Fixed> {
        let centre = cell.centre();
        let square = |length: Fixed| i64::from(length.0).pow(2);
        (self.present_players())
            .filter(|other| other.is_alive() && (team.is_none() || other.team() != team))
            .map(|rival| rival.body.position)
            .min_by_key(|at| square(at.x - centre.x) + square(at.y - centre.y))
            .map(|nearest| nearest.distance(centre))
    }

    /// Nobody can revive them, so `Outcome::Lost` is coming.
    pub fn is_lone_player_dead(&self) -> bool {
        self.lone_player().is_some_and(|player| !player.is_alive())
    }

    /// Whether a lone player has lain dead long enough to go back to the last save.
    pub(crate) fn is_lost(&self) -> bool {
        self.lone_player().is_some_and(|player| self.has_lain_dead(player))
    }

    pub(crate) fn can_respawn(&self, index: Index) -> bool {
        self.has_lain_dead(self.character(index))
            && self.lone_player().is_none()
            && !self.is_besieged()
    }

    pub(crate) fn respawn(&mut self, index: Index) {
        let Some(player) = self.character(index).player().cloned() else { return };
        let mut reborn = self.new_life(player);
        reborn.hands.trigger_spent = true;
        self.state.things.relocate(index, |character| *character = reborn);
        self.state.things.renew(index);
        self.report(index, EventKind::Spawned(self.character(index).kind));
        self.rouse_monsters_near(index);
    }

    /// For one who has died and is back at the last save, which may have been made at a hopeless
    /// moment. A trigger that is still held fires nothing.
    pub fn rally_lone_player(&mut self) {
        for index in self.state.players.values() {
            let it = self.state.things.character_mut(*index);
            it.health = it.health.max(self.level.kind(it.kind).max_health.div_ceil(2));
            it.hands.ammo = it.hands.ammo.max(traits(&self.level, it.kind).ammo / 2);
            it.hands.trigger_locked = true;
        }
    }

    /// The one whom this character's action key would revive.
    pub(crate) fn fallen_mate_near(&self, index: Index) -> Option<Index> {
        let helper = self.character(index);
        if !self.ruleset.revives || !helper.is_alive() {
            return None;
        }
        let (from, terrain) = (helper.body.position, self.terrain(self.state.now));
        (self.state.things.near_of(Class::Player, from, REVIVE_REACH))
            .map(|index| (index, self.character(index)))
            .filter(|(_, mate)| !mate.is_alive() && mate.is_team_mate_of(helper))
            .filter(|(_, mate)| terrain.has_line_of_sight(from, mate.body.position))
            .map(|(index, mate)| (from.distance(mate.body.position), index))
            .filter(|(distance, _)| *distance <= REVIVE_REACH)
            .min()
            .map(|(_, index)| index)
    }

    pub(crate) fn revive(&mut self, index: Index) {
        let character = self.state.things.character_mut(index);
        character.health = self.level.kind(character.kind).max_health.div_ceil(2);
        character.since = self.state.now;
        self.watch_doors_near(index);
        self.report(index, EventKind::Spawned(self.character(index).kind));
    }

    fn has_lain_dead(&self, character: &Character) -> bool {
        !character.is_alive()
            && !character.is_absent()
            && (self.state.now - character.since).0 >= RESET_DELAY.0 + self.deadlock_delay().0
    }

    fn lone_player(&self) -> Option<&Character> {
        let mut present = self.present_players();
        present.next().filter(|_| self.ruleset.restarts_on_lone_death && present.next().is_none())
    }
}
