//! A way through the grid, and the walking of it.

use crate::Skill;
use crate::skill::steer;
use cub3d_core::{Game, Usable};
use cub3d_protocol::level::{CharacterKind, Form, ItemEffect};
use cub3d_protocol::{Activity, Entity, EntityId, Figure, Pickup, SeatState};
use cub3d_sim::{Angle, Body, Cell, FOUR_WAYS, Fixed, Flood, Input, KeyRing, Point, Tile};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use std::collections::{HashSet, VecDeque};

/// How many cells ahead a corner may be cut to.
const LOOK_AHEAD: usize = 4;
const ARRIVED: Fixed = Fixed::from_cells(0.15);
/// A bot steers round another body at this distance.
const ELBOW_ROOM: Fixed = Fixed::from_cells(0.7);
const VEER_DEGREES: f64 = 40.0;

#[derive(Default)]
pub struct Route {
    /// The cells still to cross, nearest first.
    cells: VecDeque<Cell>,
    barrels: Vec<Cell>,
}

impl Route {
    /// The way to the nearest cell that `is_goal`, given its distance in steps, looking at no
    /// more than `max_cells`.
    pub fn find(
        game: &Game,
        from: Cell,
        max_cells: usize,
        rng: &mut Pcg32,
        is_goal: impl Fn(Cell, u32) -> bool,
    ) -> Option<Route> {
        let mut steps = FOUR_WAYS;
        steps.shuffle(rng);
        let (barrels, keys, grid) = (barrels(game), keys(game), game.terrain().grid);
        let can_step = |_, to| is_passable(game, to, keys) && !barrels.contains(&to);
        let mut flood = Flood::new(Cell::default(), grid.width(), grid.height(), steps);
        flood.start_at(from);
        // The cells at each distance come together, so only where each ring ends is kept.
        let (mut visited, mut ring_end, mut distance) = (0, 1, 0);
        while flood.reached_count() < max_cells {
            if visited == ring_end {
                (ring_end, distance) = (flood.reached_count(), distance + 1);
            }
            let cell = flood.next(can_step)?;
            if is_goal(cell, distance) {
                let mut cells: Vec<Cell> = flood.path_back(cell).chain([from]).collect();
                cells.reverse();
                return Some(Route { cells: cells.into(), barrels });
            }
            visited += 1;
        }
        None
    }

    pub fn goal(&self) -> Option<Cell> {
        self.cells.back().copied()
    }

    /// The next move, or none once the bot has arrived or has strayed too far to go on. It keeps up
    /// an `attack` as it goes, unless it has a door to open.
    pub fn follow(
        &mut self,
        game: &Game,
        (seat, body): (u8, Body),
        attack: Option<Input>,
        skill: Skill,
    ) -> Option<Input> {
        let (terrain, here) = (game.terrain(), body.position.cell());
        let passed = self.cells.iter().take(2 * LOOK_AHEAD).position(|cell| *cell == here);
        self.cells.drain(..passed.unwrap_or(0));
        let last = self.goal()?;
        if body.position.is_within(ARRIVED, last.centre()) {
            self.cells.clear();
            return None;
        }
        let is_open = |cell: Cell| match terrain.grid.tile(cell) {
            Tile::Floor => !self.barrels.contains(&cell),
            _ => terrain.is_door_fully_open(cell),
        };
        let is_straight = |to: &Cell| {
            let (across, down) =
                (here.x.min(to.x)..=here.x.max(to.x), here.y.min(to.y)..=here.y.max(to.y));
            down.into_iter().all(|y| {
                across.clone().all(|x| Cell::new(x, y) == here || is_open(Cell::new(x, y)))
            })
        };
        let ahead = self.cells.iter().take(LOOK_AHEAD).rev().copied();
        let next = self.cells.get(1).copied().filter(|_| passed.is_some());
        let Some(target) = ahead
            .filter(|cell| *cell != here)
            .find(is_straight)
            .or(next)
            .or((last == here).then_some(here))
        else {
            self.cells.clear();
            return None;
        };
        let bearing = body.position.bearing(target.centre());
        let heading = Some(past_others(game, seat, body, bearing));
        if let Some(attack) = attack.filter(|_| !terrain.blocks_sight(target)) {
            let Input { forward, strafe, .. } = steer(body, body.yaw + attack.turn, heading, skill);
            return Some(Input { forward, strafe, sprint: true, ..attack });
        }
        let at_door = terrain.cell_in_reach(body) == Some(target);
        Some(Input {
            action: at_door && game.usable(seat) == Some(Usable::Door { open: false }),
            sprint: self.cells.len() > 2 * LOOK_AHEAD,
            ..steer(body, bearing, heading, skill)
        })
    }
}

/// Two who walk the same line toward each other would stop dead, so each bears away.
fn past_others(game: &Game, seat: u8, body: Body, heading: Angle) -> Angle {
    let me = game.seat(seat).map(|me| me.entity);
    let near = game.latest().entities.iter().filter_map(|sample| match sample.entity {
        Entity::Character(it) if it.activity != Activity::Dead && Some(sample.id) != me => {
            Some(it.body.position).filter(|at| body.position.is_within(ELBOW_ROOM, *at))
        }
        _ => None,
    });
    let mut asides = near.map(|at| (body.position.bearing(at) - heading).signed_degrees());
    let ahead = asides.find(|aside| aside.abs() < VEER_DEGREES);
    ahead.map_or(heading, |aside| {
        heading + Angle::from_degrees(aside - VEER_DEGREES.copysign(aside))
    })
}

/// Barrels stand as still as props, but are characters, and so not in the grid.
fn barrels(game: &Game) -> Vec<Cell> {
    let standing = game.latest().entities.iter().filter_map(|sample| match sample.entity {
        Entity::Character(figure) if figure.activity != Activity::Dead => Some(figure),
        _ => None,
    });
    let is_prop = |figure: &Figure| {
        game.level().kind(figure.kind).character().is_some_and(CharacterKind::is_explosive_prop)
    };
    standing.filter(is_prop).map(|figure| figure.body.position.cell()).collect()
}

/// Every player holds the same.
fn keys(game: &Game) -> KeyRing {
    game.latest().seats.iter().flatten().next().map(|seat| seat.keys).unwrap_or_default()
}

fn is_passable(game: &Game, cell: Cell, keys: KeyRing) -> bool {
    let terrain = game.terrain();
    match terrain.grid.tile(cell) {
        Tile::Floor | Tile::Curtain => true,
        Tile::Door if terrain.is_door_fully_open(cell) => true,
        Tile::Door => {
            game.level().kind_at(cell).targetable && game.level().missing_key(cell, keys).is_none()
        }
        Tile::Prop | Tile::Railing | Tile::Solid => false,
    }
}

// Notices that a bot is getting nowhere, whatever the cause.

/// A halt is this many ticks within this distance of one place. A step aside usually ends it.
const HALT: (u32, Fixed) = (40, Fixed::from_cells(0.4));
/// Going to and fro, as in a crowd, takes longer to notice.
const MILLING: (u32, Fixed) = (120, Fixed::from_cells(1.5));
const DODGE_TICKS: u32 = 15;

pub enum Remedy {
    /// Somebody may be standing on its goal for good.
    GiveUp,
    /// The bot should go anywhere else.
    Leave,
}

#[derive(Default)]
pub struct Jam {
    halt: Stay,
    milling: Stay,
    /// A way out, and the ticks left of it.
    dodge: (Angle, u32),
}

#[derive(Default)]
struct Stay {
    place: Point,
    ticks: u32,
}

impl Stay {
    /// Counts a tick, and starts again each time that it is true.
    fn has_lasted(&mut self, here: Point, (ticks, radius): (u32, Fixed)) -> bool {
        self.ticks += 1;
        let has_lasted = self.ticks >= ticks;
        if has_lasted || !self.place.is_within(radius, here) {
            *self = Stay { place: here, ticks: 0 };
        }
        has_lasted
    }
}

impl Jam {
    /// Call this each tick.
    pub fn watch(&mut self, game: &Game, body: Body, rng: &mut Pcg32) -> Option<Remedy> {
        let terrain = game.terrain();
        let is_opening = |cell| {
            terrain.grid.tile(cell) == Tile::Door
                && !terrain.blocks_sight(cell)
                && !terrain.is_door_fully_open(cell)
        };
        if terrain.cell_in_reach(body).is_some_and(is_opening) {
            return None;
        }
        let has_halted = self.halt.has_lasted(body.position, HALT);
        if has_halted {
            self.dodge = (Angle(rng.random::<u16>()), DODGE_TICKS);
        }
        match self.milling.has_lasted(body.position, MILLING) {
            true => Some(Remedy::Leave),
            false => (has_halted && rng.random_range(0..3_u32) == 0).then_some(Remedy::GiveUp),
        }
    }

    /// Which way to step in this tick, if it is dodging.
    pub fn dodge(&mut self) -> Option<Angle> {
        self.dodge.1 = self.dodge.1.checked_sub(1)?;
        Some(self.dodge.0)
    }
}

// Where a bot goes when it has nobody to shoot: to what it can use, or to where it has not been.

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
    tried: HashSet<EntityId>,
}

impl Roam {
    pub fn visit(&mut self, cell: Cell) {
        if self.visited.len().max(self.tried.len()) > MAX_REMEMBERED {
            *self = Roam::default();
        }
        self.visited.extend(cell.around(1));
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
        let route = Route::find(game, me.body.position.cell(), max_cells, rng, holds_one)?;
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

fn needs(game: &Game, me: &SeatState, drop: Pickup) -> bool {
    let Some(id) = drop.item else { return false };
    let item = game.level().item(id);
    match item.effect {
        _ if item.is_prize() => false,
        ItemEffect::Collectible { health, ammo, .. } => {
            let is_hurt = me.health <= game.level().kind(me.kind).max_health / 2;
            (health > 0 && is_hurt) || (ammo > 0 && me.hands.ammo < ENOUGH_AMMO)
        }
        // A campaign has only one of each gun, where a break brings more.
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
