//! Getting somewhere: straight while that works, and else by a path, through doors.

use super::Thought;
use crate::flood::Flood;
use cub3d_sim::{Cell, Fixed, Input, Point, Tick, Ticks, Tile, cells_along};

/// How near counts as being there.
const ARRIVAL: Fixed = Fixed::from_cells(0.25);

/// The least time between one monster's searches for a path.
const PLAN_INTERVAL: Ticks = Ticks::from_millis(500);

/// How long it sidles along something that is in its way.
const DODGE_TIME: Ticks = Ticks::from_millis(250);

#[derive(Default)]
pub struct Route {
    /// What the path was found for.
    goal: Option<Cell>,
    /// Last step first. It ends as near to the goal as one can get.
    path: Vec<Cell>,
    next_plan: Tick,
    /// The side that it is stepping to, and until when.
    dodge: (i8, Tick),
}

impl Thought<'_> {
    /// None if it is as near as it can get.
    pub(super) fn walk_toward(&mut self, route: &mut Route, goal: Point) -> Option<Input> {
        let (here, now) = (self.me.body.position, self.world.now);
        if self.distance_to(goal) <= ARRIVAL {
            return None;
        }
        let is_floor = |cell| self.world.grid.tile(cell) == Tile::Floor;
        let is_plain = cells_along(here, goal).all(|cell| cell == goal.cell() || is_floor(cell));
        let mut waypoint = goal;
        if is_plain && self.world.grid.tile(goal.cell()) != Tile::Door {
            route.goal = None;
        } else {
            let is_astray = |next: &Cell| !here.is_within(Fixed::from_cells(1.5), next.centre());
            if route.goal != Some(goal.cell()) || route.path.last().is_some_and(is_astray) {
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
        if self.random.bool() { Input::FULL } else { -Input::FULL }
    }

    fn plan(&self, route: &mut Route, goal: Cell) {
        let start = self.me.body.position.cell();
        let remoteness = |cell: Cell| (cell.x - goal.x).pow(2) + (cell.y - goal.y).pow(2);
        let (mut flood, mut best) = (Flood::new(self.world, start), start);
        while best != goal
            && let Some(cell) = flood.next()
        {
            best = std::cmp::min_by_key(best, cell, |cell| remoteness(*cell));
        }
        route.goal = Some(goal);
        route.path = flood.path_to(best);
        route.next_plan = self.world.now + PLAN_INTERVAL;
    }

    /// What to do if a door stands in the next cell and is not yet open.
    fn open_door(&self, cell: Cell) -> Option<Input> {
        let terrain = self.world.terrain(self.world.now);
        if terrain.grid.tile(cell) != Tile::Door || terrain.is_door_fully_open(cell) {
            return None;
        }
        let is_facing_it = terrain.cell_in_reach(self.me.body) == Some(cell);
        let facing = self.face(cell.centre());
        let action = terrain.blocks_sight(cell) && is_facing_it && facing.turn.0 == 0;
        (is_facing_it || facing.turn.0 != 0).then_some(Input { action, ..facing })
    }

    fn advance(&mut self, route: &mut Route, waypoint: Point) -> Input {
        let now = self.world.now;
        if self.me.blocked && now >= route.dodge.1 {
            route.dodge = (self.either_side(), now + DODGE_TIME);
        }
        let strafe = if now < route.dodge.1 { route.dodge.0 } else { 0 };
        Input { forward: Input::FULL, strafe, ..self.face(waypoint) }
    }
}
