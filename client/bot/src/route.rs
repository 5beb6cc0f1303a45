//! A way through the grid, and the walking of it.

use crate::Skill;
use crate::skill::steer;
use cub3d_core::{Game, Usable};
use cub3d_protocol::level::{CharacterKind, Movement};
use cub3d_protocol::{Activity, Entity, Figure};
use cub3d_sim::{
    Angle, Body, Cell, FOUR_WAYS, Fixed, Flood, Gait, Input, KeyRing, Terrain, Tick, Tile,
};
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use std::collections::{HashMap, VecDeque};

/// How many cells ahead a corner may be cut to.
const LOOK_AHEAD: usize = 4;
const ARRIVED: Fixed = Fixed::from_cells(0.15);
/// A bot steers round another body at this distance.
const ELBOW_ROOM: Fixed = Fixed::from_cells(0.7);
const VEER_DEGREES: f64 = 40.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Footing {
    /// A route leaves floor that hurts, and never enters it.
    Dry,
    Wading,
}

impl Footing {
    /// Those that are worth trying in this level, the better first.
    pub fn choices(game: &Game) -> impl Iterator<Item = Footing> + use<> {
        [Footing::Dry]
            .into_iter()
            .chain(game.level().has_damaging_floor().then_some(Footing::Wading))
    }
}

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
        (from, footing): (Cell, Footing),
        max_cells: usize,
        rng: &mut Pcg32,
        is_goal: impl Fn(Cell, u32) -> bool,
    ) -> Option<Route> {
        let mut steps = FOUR_WAYS;
        steps.shuffle(rng);
        let (barrels, keys, grid) = (barrels(game), keys(game), game.terrain().grid);
        let can_step = |from, to| {
            is_passable(game, (from, to), keys)
                && !barrels.contains(&to)
                && (!hurts(game, to) || footing == Footing::Wading || hurts(game, from))
        };
        // The teleporter by which each cell was come to. From one, a route goes on only at its end.
        let mut arrivals: HashMap<Cell, Cell> = HashMap::new();
        let mut flood = Flood::new(Cell::default(), grid.width(), grid.height(), steps);
        flood.start_at(from);
        // The cells at each distance come together, so only where each ring ends is kept.
        let (mut visited, mut ring_end, mut distance) = (0, 1, 0);
        while flood.reached_count() < max_cells {
            if visited == ring_end {
                (ring_end, distance) = (flood.reached_count(), distance + 1);
            }
            let end_of = |cell| {
                far_side(game, cell).filter(|_| cell != from && !arrivals.contains_key(&cell))
            };
            let cell = flood.next(|from, to| can_step(from, to) && end_of(from).is_none())?;
            if let Some(end) = end_of(cell) {
                if !flood.has_reached(end) {
                    flood.start_at(end);
                    arrivals.insert(end, cell);
                }
            } else if is_goal(cell, distance) {
                let before = |cell: &Cell| flood.previous(*cell).or(arrivals.get(cell).copied());
                let mut cells: Vec<Cell> = std::iter::successors(Some(cell), before).collect();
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

    /// The input, less a step on to floor that hurts, unless the route is about to cross that.
    pub fn keep_dry(&self, game: &Game, body: Body, input: Input) -> Input {
        if !game.has_damaging_floor() {
            return input;
        }
        let (next, _) = body.walk(input, Gait::PLAYER, game.terrain(), &[]);
        let is_wading = || {
            let ahead = self.cells.iter().take(LOOK_AHEAD).copied();
            ahead.chain([body.position.cell()]).any(|cell| hurts(game, cell))
        };
        match hurts(game, next.position.cell()) && !is_wading() {
            true => Input { forward: 0, strafe: 0, ..input },
            false => input,
        }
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
        // A wall that has been pushed may be on its way to one of the cells ahead.
        let mut ahead = self.cells.iter().take(LOOK_AHEAD);
        if body.position.is_within(ARRIVED, last.centre())
            || ahead.any(|it| will_be_walled(terrain, *it))
        {
            self.cells.clear();
            return None;
        }
        let is_open = |cell: Cell| match terrain.tile(cell) {
            Tile::Floor => {
                !self.barrels.contains(&cell)
                    && !hurts(game, cell)
                    && far_side(game, cell).is_none()
            }
            Tile::Door => terrain.is_door_fully_open(cell),
            _ => false,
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
        let is_gate = matches!(terrain.grid.tile(target), Tile::Door | Tile::Shifting);
        let at_door = is_gate && game.cell_in_reach(seat) == Some(target);
        Some(Input {
            action: at_door
                && matches!(
                    game.usable(seat),
                    Some(Usable::Door { open: false } | Usable::PushWall)
                ),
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

fn hurts(game: &Game, cell: Cell) -> bool {
    game.has_damaging_floor() && game.level().damage_at(cell, game.terrain()) > 0
}

fn far_side(game: &Game, cell: Cell) -> Option<Cell> {
    let level = Some(game.level()).filter(|it| !it.teleports.is_empty())?;
    Some(level.teleport_at(cell, game.terrain())?.to)
}

/// Whether the cell is floor on which a sliding wall has stopped, or will.
fn will_be_walled(terrain: Terrain, cell: Cell) -> bool {
    terrain.grid.tile(cell) == Tile::Shifting
        && terrain.grid.gate_at(cell).is_none()
        && Terrain { tick: Tick(u32::MAX), ..terrain }.tile(cell) != Tile::Floor
}

fn is_passable(game: &Game, (from, to): (Cell, Cell), keys: KeyRing) -> bool {
    let (terrain, kind) = (game.terrain(), game.level().kind_at(to));
    match terrain.grid.tile(to) {
        Tile::Floor | Tile::Curtain => true,
        Tile::Shifting if terrain.grid.gate_at(to).is_none() => !will_be_walled(terrain, to),
        Tile::Door | Tile::Shifting if terrain.is_on(to) => true,
        Tile::Door | Tile::Shifting => {
            let is_stuck =
                kind.movement() == Some(Movement::Slides) && terrain.grid.push(from, to).is_none();
            kind.targetable && game.level().missing_key(to, keys).is_none() && !is_stuck
        }
        Tile::Prop | Tile::Railing | Tile::Solid => false,
    }
}
