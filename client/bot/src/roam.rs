//! Where a bot goes when it has nobody to shoot: to what it can use, or to where it has not been.

use crate::route::Route;
use cub3d_core::Game;
use cub3d_protocol::level::{Form, ItemEffect};
use cub3d_protocol::{Entity, EntityId, Pickup, SeatState};
use cub3d_sim::Cell;
use rand::RngExt;
use rand_pcg::Pcg32;
use std::collections::HashSet;

/// How many cells a search may look at, for a drop and for new ground.
const NEARBY_CELLS: usize = 300;
const FAR_CELLS: usize = 16_384;
/// Past this many, it forgets where it has been.
const MAX_REMEMBERED: usize = 65_536;

#[derive(Default)]
pub struct Roam {
    visited: HashSet<Cell>,
    /// Drops that it has set out for. One that is still there afterwards is out of its reach.
    tried: HashSet<EntityId>,
}

impl Roam {
    pub fn visit(&mut self, cell: Cell) {
        if self.visited.len().max(self.tried.len()) > MAX_REMEMBERED {
            *self = Roam::default();
        }
        self.visited.extend(cell.around(1));
    }

    pub fn fetch(&mut self, game: &Game, me: &SeatState, rng: &mut Pcg32) -> Option<Route> {
        let wanted = game.latest().entities.iter().filter_map(|sample| match sample.entity {
            Entity::Drop(drop)
                if is_key(game, drop)
                    || (!self.tried.contains(&sample.id) && wants(game, me, drop)) =>
            {
                Some((sample.id, drop.position.cell()))
            }
            _ => None,
        });
        let wanted: Vec<_> = wanted.collect();
        wanted.first()?;
        let holds_one = |cell, _| wanted.iter().any(|(_, at)| *at == cell);
        let route = Route::find(game, me.body.position.cell(), NEARBY_CELLS, rng, holds_one)?;
        self.tried
            .extend(wanted.iter().filter(|(_, at)| Some(*at) == route.goal()).map(|(id, _)| *id));
        Some(route)
    }

    /// A route to the wall, or none while the way is locked.
    pub fn approach(game: &Game, from: Cell, wall: Cell, rng: &mut Pcg32) -> Option<Route> {
        Route::find(game, from, FAR_CELLS, rng, |cell, _| wall.neighbours().contains(&cell))
    }

    pub fn explore(&mut self, game: &Game, from: Cell, rng: &mut Pcg32) -> Option<Route> {
        // The nearest new cell would be the next one, and the bot would mow the map like a lawn.
        let route = [rng.random_range(4..16_u32), 1].into_iter().find_map(|least_steps| {
            let is_new = |cell, steps| steps >= least_steps && !self.visited.contains(&cell);
            Route::find(game, from, FAR_CELLS, rng, is_new)
        });
        route.or_else(|| {
            *self = Roam::default();
            None
        })
    }
}

/// A key is always worth another try.
fn is_key(game: &Game, drop: Pickup) -> bool {
    drop.item.is_some_and(|item| game.level().item(item).is_key())
}

fn wants(game: &Game, me: &SeatState, drop: Pickup) -> bool {
    let level = game.level();
    let is_decoration = drop.kind.is_some_and(|kind| {
        matches!(&level.kind(kind).form, Form::Drop(drop) if !drop.auto_pickup && !drop.auto_use)
    });
    let is_of_use = drop.item.is_some_and(|item| match level.item(item).effect {
        ItemEffect::Collectible { health, ammo, armor, score }
            if health < 0 || health.max(ammo).max(armor).max(score) <= 0 =>
        {
            false
        }
        ItemEffect::Collectible { ammo: ..=0, armor: ..=0, score: ..=0, .. } => {
            me.health < level.kind(me.kind).max_health
        }
        _ => true,
    });
    is_of_use && !is_decoration
}
