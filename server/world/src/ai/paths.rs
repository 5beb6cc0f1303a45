//! Getting somewhere: straight while that works, and else by a path, through doors.

use super::Thought;
use crate::World;
use crate::state::Navigation;
use cub3d_sim::{Cell, EIGHT_WAYS, Fixed, Flood, Input, Point, Ticks, Tile, cells_along};
use rand::RngExt;

/// How near counts as being there.
const ARRIVAL: Fixed = Fixed::from_cells(0.25);

/// The least time between one monster's searches for a path. In a crowd it is longer.
const PLAN_INTERVAL: Ticks = Ticks::from_millis(500);

/// How long it sidles along something that is in its way.
const DODGE_TIME: Ticks = Ticks::from_millis(250);

impl Thought<'_> {
    /// Gives none if the monster is as near as it can get.
    pub(super) fn walk_toward(&mut self, route: &mut Navigation, goal: Point) -> Option<Input> {
        let (here, now) = (self.me.body.position, self.world.state.now);
        if self.distance_to(goal) <= ARRIVAL {
            return None;
        }
        let is_floor = |cell| self.world.walkway(cell) == Tile::Floor;
        let is_plain = cells_along(here, goal).all(|cell| cell == goal.cell() || is_floor(cell));
        let mut waypoint = goal;
        if is_plain && self.world.grid.tile(goal.cell()) != Tile::Door {
            route.goal = None;
        } else {
            let is_astray = |next: &Cell| !here.is_within(Fixed::from_cells(1.5), next.centre());
            // Where walls move, a path does not stay true.
            let is_stale = !self.world.mechanisms.is_empty() && now >= route.next_plan;
            if is_stale
                || route.goal != Some(goal.cell())
                || route.path.last().is_some_and(is_astray)
            {
                if now >= route.next_plan {
                    self.plan(route, goal.cell());
                } else if route.goal.is_none() || route.path.is_empty() {
                    return Some(self.advance(route, goal));
                }
            }
            route.path.pop_if(|next| here.is_within(ARRIVAL, next.centre()));
            let next = *route.path.last()?;
            if let Some(input) = self.open_door(next) {
                return Some(input);
            }
            waypoint = next.centre();
        }
        Some(self.advance(route, waypoint))
    }

    pub(super) fn either_side(&mut self) -> i8 {
        if self.random.random() { Input::FULL } else { -Input::FULL }
    }

    fn plan(&self, route: &mut Navigation, goal: Cell) {
        let start = self.me.body.position.cell();
        // A path can end on a teleporter, which is as good as the cell that it leads to.
        let landing = |cell| if cell == start { cell } else { self.world.landing(cell) };
        let remoteness = |Cell { x, y }| (x - goal.x).pow(2) + (y - goal.y).pow(2);
        let can_step = |from: Cell, to: Cell| {
            let is_last = || landing(to) != to && (from.x == to.x || from.y == to.y);
            landing(from) == from && (self.world.can_step(from, to) || is_last())
        };
        let (mut flood, mut best, mut least) = (flood_from(start), start, remoteness(start));
        while least > 0
            && let Some(cell) = flood.next(can_step)
        {
            if remoteness(landing(cell)) < least {
                (best, least) = (cell, remoteness(landing(cell)));
            }
        }
        route.goal = Some(goal);
        route.path = flood.path_back(best).collect();
        route.next_plan = self.world.state.now + Ticks(PLAN_INTERVAL.0 * self.interval.0);
    }

    /// What to do if a door stands in the next cell and is not yet open.
    fn open_door(&self, cell: Cell) -> Option<Input> {
        let terrain = self.world.terrain(self.world.state.now);
        if terrain.grid.tile(cell) != Tile::Door || terrain.is_door_fully_open(cell) {
            return None;
        }
        let is_facing_it = terrain.cell_in_reach(self.me.body) == Some(cell);
        let facing = self.face(cell.centre());
        let action = terrain.blocks_sight(cell) && is_facing_it && facing.turn.0 == 0;
        (is_facing_it || facing.turn.0 != 0).then_some(Input { action, ..facing })
    }

    fn advance(&mut self, route: &mut Navigation, waypoint: Point) -> Input {
        let now = self.world.state.now;
        if self.me.blocked && now >= route.dodge.1 {
            route.dodge = (self.either_side(), now + DODGE_TIME);
        }
        let strafe = if now < route.dodge.1 { route.dodge.0 } else { 0 };
        Input { forward: Input::FULL, strafe, ..self.face(waypoint) }
    }
}

/// A search keeps this near its start, so it costs no more on a larger map.
const RADIUS: i32 = 32;

pub fn flood_from(start: Cell) -> Flood<8> {
    let side = 2 * RADIUS + 1;
    let mut flood = Flood::new(start.offset(-RADIUS, -RADIUS), side, side, EIGHT_WAYS);
    flood.start_at(start);
    flood
}

impl World {
    pub(crate) fn can_step(&self, from: Cell, to: Cell) -> bool {
        let is_floor = |cell| matches!(self.walkway(cell), Tile::Floor | Tile::Curtain);
        if from.x != to.x && from.y != to.y {
            return [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)]
                .into_iter()
                .all(is_floor);
        }
        is_floor(to)
            || (self.grid.tile(to) == Tile::Door && self.is_way_through(to))
            || (self.hurts(from) && self.hurts(to))
    }

    /// The cell's tile now. Floor that hurts or teleports is in the way, as a railing is.
    #[inline]
    pub(super) fn walkway(&self, cell: Cell) -> Tile {
        match self.terrain(self.state.now).tile(cell) {
            Tile::Floor if self.hurts(cell) || self.landing(cell) != cell => Tile::Railing,
            tile => tile,
        }
    }

    /// A door that is secret or never closes is no way through until a player has opened it.
    fn is_way_through(&self, cell: Cell) -> bool {
        let World { grid, state, level, .. } = self;
        grid.door_at(cell).is_some_and(|door| {
            let is_plain = grid.door_timing(door).closeable && !self.is_secret(door);
            state.doors.is_ajar(door)
                || (is_plain && level.kind_at(cell).targetable && !self.is_locked(cell))
        })
    }
}
