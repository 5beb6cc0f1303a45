//! Where a player starts a life.

use crate::World;
use crate::character::{Character, Driver, Player};
use crate::flood::Flood;
use cub3d_protocol::Mode;
use cub3d_protocol::level::Placement;
use cub3d_sim::{Cell, Fixed, Ticks, Tile};
use std::cmp::Reverse;

/// Outside co-op, the safest of at most this many places is taken.
const MAX_CANDIDATES: usize = 16;

/// Outside co-op, nothing hurts a new life for this long, or until it attacks.
const PROTECTION: Ticks = Ticks::from_millis(2_000);

impl World {
    pub(crate) fn new_life(&mut self, player: Player) -> Character {
        let start = self.choose_start(player.team);
        let mut character = Character::new(&self.level, start, Driver::Player(player), self.now);
        if self.mode != Mode::Coop {
            character.protected_until = self.now + PROTECTION;
        }
        character
    }

    fn choose_start(&mut self, team: Option<u8>) -> Placement {
        let spawn = self.spawns[self.random.usize(..self.spawns.len())];
        let mut free_spawns = self.spawns.iter().copied().filter(|spawn| self.is_free(spawn.cell));
        let free_cells = Flood::new(self, spawn.cell).filter(|cell| self.is_free(*cell));
        let mut free_cells = free_cells.map(|cell| Placement { cell, ..spawn });
        // With no room anywhere bodies overlap, and can walk apart.
        if self.mode == Mode::Coop {
            return free_spawns.next().or_else(|| free_cells.next()).unwrap_or(spawn);
        }
        let mut places: Vec<Placement> = free_spawns.collect();
        // A single spawn would be too easy to lie in wait at.
        if places.is_empty() || self.spawns.len() == 1 {
            places = free_cells.collect();
        }
        if places.len() > MAX_CANDIDATES {
            self.random.shuffle(&mut places[1..]);
            places.truncate(MAX_CANDIDATES);
        }
        let danger = |place: &Placement| Reverse(self.distance_to_rivals(place.cell, team));
        places.into_iter().min_by_key(danger).unwrap_or(spawn)
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.grid.tile(cell) == Tile::Floor
            && self.things.living_near(cell.centre(), Fixed::from_cells(0.5)).next().is_none()
    }

    fn distance_to_rivals(&self, cell: Cell, team: Option<u8>) -> Option<Fixed> {
        (self.present_players())
            .filter(|other| other.is_alive() && (team.is_none() || other.team() != team))
            .map(|rival| rival.body.position.distance(cell.centre()))
            .min()
    }
}
