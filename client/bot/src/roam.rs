//! Where a bot goes when it has nobody to shoot: to what it can use, or to where it has not been.

use crate::route::{Footing, Route};
use cub3d_core::Game;
use cub3d_protocol::level::{Form, ItemEffect, KindId};
use cub3d_protocol::{Entity, EntityId, Pickup, SeatState};
use cub3d_sim::{Cell, DoorId};
use rand::RngExt;
use rand_pcg::Pcg32;
use std::collections::HashSet;

/// How many cells a search for new ground may look at.
const FAR_CELLS: usize = 16_384;
/// With this many rounds, it leaves the rest to the people at its side.
const ENOUGH_AMMO: u32 = 30;
/// Past this many, it forgets where it has been.
const MAX_REMEMBERED: usize = 65_536;

#[derive(Default)]
pub struct Roam {
    visited: HashSet<Cell>,
    /// Drops that it has set out for. One that is still there afterwards is out of its reach.
    pub tried: HashSet<EntityId>,
    /// The switches that it has thrown.
    pub thrown: HashSet<Cell>,
}

impl Roam {
    /// Floor that looks like something is not known until it has been stood on.
    pub fn visit(&mut self, game: &Game, cell: Cell) {
        if self.visited.len().max(self.tried.len()) > MAX_REMEMBERED {
            *self = Roam::default();
        }
        let is_plain = |cell: &Cell| {
            let id = game.level().kind_id_at(*cell);
            id == KindId::FLOOR || game.level().kind(id).form != Form::Floor
        };
        self.visited.extend(cell.around(1).filter(is_plain).chain([cell]));
    }

    /// A route to a drop among the nearest `max_cells`. A guest takes only what it needs.
    pub fn fetch(
        &mut self,
        game: &Game,
        (me, is_guest): (&SeatState, bool),
        max_cells: usize,
        rng: &mut Pcg32,
    ) -> Option<Route> {
        let wanted = game.latest().entities.iter().filter_map(|sample| match sample.entity {
            Entity::Drop(drop) if is_guest && !needs(game, me, drop) => None,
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
        let route =
            Route::find(game, (me.body.position.cell(), Footing::Dry), max_cells, rng, holds_one)?;
        self.tried
            .extend(wanted.iter().filter(|(_, at)| Some(*at) == route.goal()).map(|(id, _)| *id));
        Some(route)
    }

    /// A route to the exit if that is open, or else to a switch, or else to new ground, with the
    /// switch if it is to one. Only when none is left does it wade.
    pub fn wander(
        &mut self,
        game: &Game,
        from: Cell,
        exit: Option<Cell>,
        rng: &mut Pcg32,
    ) -> (Route, Option<Cell>) {
        let exit = exit.filter(|exit| game.terrain().is_on(*exit));
        for footing in Footing::choices(game) {
            let start = (from, footing);
            let out = exit.and_then(|exit| approach(game, start, &[exit], rng));
            let found = out.map(|(route, _)| (route, None)).or_else(|| {
                let (route, switch) = approach(game, start, &self.switches(game), rng)?;
                Some((route, Some(switch)))
            });
            if let Some(found) = found.or_else(|| Some((self.explore(game, start, rng)?, None))) {
                return found;
            }
        }
        *self = Roam::default();
        Default::default()
    }

    /// Those that are off, and that it has not tried.
    fn switches(&self, game: &Game) -> Vec<Cell> {
        let terrain = game.terrain();
        let cells =
            (0..terrain.grid.door_count()).map(|id| terrain.grid.door_cell(DoorId(id as u16)));
        let is_switch = |cell: &Cell| {
            let kind = game.level().kind_at(*cell);
            kind.targetable
                && terrain.grid.gate_at(*cell).is_none()
                && !matches!(kind.form, Form::Elevator(_))
        };
        cells
            .filter(is_switch)
            .filter(|it| !terrain.is_on(*it) && !self.thrown.contains(it))
            .collect()
    }

    fn explore(&self, game: &Game, start: (Cell, Footing), rng: &mut Pcg32) -> Option<Route> {
        // The nearest new cell would be the next one, and the bot would mow the map like a lawn.
        [rng.random_range(4..16_u32), 1].into_iter().find_map(|least_steps| {
            let is_new = |cell, steps| {
                steps >= least_steps
                    && !self.visited.contains(&cell)
                    && game.level().is_restful(cell)
            };
            Route::find(game, start, FAR_CELLS, rng, is_new)
        })
    }
}

/// A route to the nearest of some walls, which are in reading order, and that wall.
fn approach(
    game: &Game,
    start: (Cell, Footing),
    walls: &[Cell],
    rng: &mut Pcg32,
) -> Option<(Route, Cell)> {
    walls.first()?;
    let wall_by =
        |cell: Cell| cell.neighbours().into_iter().find(|it| walls.binary_search(it).is_ok());
    let route = Route::find(game, start, FAR_CELLS, rng, |cell, _| wall_by(cell).is_some())?;
    let wall = wall_by(route.goal()?)?;
    Some((route, wall))
}

/// A key is always worth another try.
fn is_key(game: &Game, drop: Pickup) -> bool {
    drop.item.is_some_and(|item| game.level().item(item).is_key())
}

fn needs(game: &Game, me: &SeatState, drop: Pickup) -> bool {
    let Some(id) = drop.item else { return false };
    let item = game.level().item(id);
    match item.effect {
        _ if item.is_prize() => false,
        ItemEffect::Collectible { health, ammo, .. } => {
            let is_hurt = me.health <= game.level().kind(me.kind).max_health / 2;
            let enough = ENOUGH_AMMO.min(game.level().stock_limit(item.handling.stock).div_ceil(2));
            (health > 0 && is_hurt) || (ammo > 0 && me.hands.stock(item.handling.stock) < enough)
        }
        // In a campaign it gets a gun when a person finds it.
        ItemEffect::Weapon { .. } => {
            !game.mode().is_campaign && !me.hands.slots.contains(&Some(id))
        }
        ItemEffect::None | ItemEffect::Key => false,
    }
}

fn wants(game: &Game, me: &SeatState, drop: Pickup) -> bool {
    let level = game.level();
    let is_decoration = drop.kind.is_some_and(|kind| {
        matches!(&level.kind(kind).form, Form::Drop(drop) if !drop.auto_pickup && !drop.auto_use)
    });
    let is_of_use = drop.item.is_some_and(|item| match level.item(item).effect {
        _ if level.item(item).power.is_some() => true,
        ItemEffect::Collectible { health, ammo, armor, score }
            if health < 0 || health.max(ammo).max(armor).max(score) <= 0 =>
        {
            false
        }
        ItemEffect::Collectible { ammo: ..=0, armor: ..=0, score: ..=0, .. } => {
            me.health < level.kind(me.kind).max_health
        }
        ItemEffect::Collectible { health: 0, armor: 0, score: 0, .. } => {
            level.has_room_for_ammo(&me.hands, level.item(item).handling.stock)
        }
        _ => true,
    });
    is_of_use && !is_decoration
}
