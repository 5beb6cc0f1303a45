//! One tick of walking: along x, then along y, so that a mover slides along what it meets.

use crate::space::root;
use crate::{Angle, Cell, Fixed, Point, TICKS_PER_SECOND, Terrain, Tile};
use serde::{Deserialize, Serialize};

/// The width of a body or a prop, and how far a mover keeps from anything hard.
pub const HITBOX: Fixed = Fixed::from_cells(0.23);

/// How near the centres of two bodies can come.
pub const BODY_SPACING: Fixed = Fixed(HITBOX.0 * 3 / 2);

/// How fast a key or a stick turns a player. A mouse has no limit.
pub const TURN_DEGREES_PER_SECOND: f64 = 180.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub position: Point,
    pub yaw: Angle,
}

/// Another hard, living body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub centre: Point,
    /// How much further off than `BODY_SPACING` a mover stays, where either of the two is large.
    pub bulk: Fixed,
}

impl From<Point> for Obstacle {
    fn from(centre: Point) -> Obstacle {
        Obstacle { centre, bulk: Fixed::ZERO }
    }
}

/// How a kind of character gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gait {
    /// The distance of one tick's walk.
    pub walk: Fixed,
    pub sprint: Fixed,
    /// A character that is not hard passes through props and bodies, though never through walls.
    pub hard: bool,
    /// A ghost passes through everything, as a cheat allows, though not out of the grid.
    pub is_ghost: bool,
}

impl Gait {
    pub const PLAYER: Gait = Gait::in_cells_per_second(4.0, 6.0);
    pub const MONSTER: Gait = Gait::in_cells_per_second(4.0 / 1.5, 6.0 / 1.5);

    /// A monster that sprints this far in a tick, and walks two thirds of that.
    pub fn sprinting(sprint: Fixed) -> Gait {
        Gait { walk: Fixed(sprint.0 * 2 / 3), sprint, hard: true, is_ghost: false }
    }

    const fn in_cells_per_second(walk: f64, sprint: f64) -> Gait {
        let ticks = TICKS_PER_SECOND as i32;
        Gait {
            walk: Fixed(Fixed::from_cells(walk).0 / ticks),
            sprint: Fixed(Fixed::from_cells(sprint).0 / ticks),
            hard: true,
            is_ghost: false,
        }
    }
}

/// How far a body that has been pushed goes in its next step, besides walking. It dies away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drift(pub Point);

impl Drift {
    /// On each axis. It is too little to carry a body through a wall.
    pub const MAX: Fixed = Fixed::from_cells(0.5);
    /// Each step takes this share away, so a push goes this many times as far as its first step.
    const STEPS: i32 = 8;
    const LEAST: Fixed = Fixed::from_cells(0.004);

    /// This drift, and a push that would carry a body `distance` by itself.
    pub fn pushed(self, yaw: Angle, distance: Fixed) -> Drift {
        let Point { x, y } = self.0.toward(yaw, Fixed(distance.0 / Drift::STEPS));
        let [x, y] = [x, y].map(|part| part.clamp(-Drift::MAX, Drift::MAX));
        Drift(Point { x, y })
    }

    pub(crate) fn slowed(self) -> Drift {
        let [x, y] = [self.0.x, self.0.y].map(|part| part - Fixed(part.0 / Drift::STEPS));
        let is_over = self.0.is_within(Drift::LEAST, Point::default());
        if is_over { Drift::default() } else { Drift(Point { x, y }) }
    }
}

impl Body {
    /// Turns, then walks. `others` holds the hard, living bodies nearby. Also returns whether
    /// something cancelled either axis.
    pub fn walk(
        self,
        input: Input,
        gait: Gait,
        terrain: Terrain,
        others: &[Obstacle],
    ) -> (Body, bool) {
        self.walk_adrift((input, Drift::default()), gait, terrain, others)
    }

    pub(crate) fn walk_adrift(
        self,
        (input, Drift(drift)): (Input, Drift),
        gait: Gait,
        terrain: Terrain,
        others: &[Obstacle],
    ) -> (Body, bool) {
        let yaw = self.yaw + input.turn;
        let (east, south) = stride(yaw, input, gait);
        let (east, south) = (east + drift.x, south + drift.y);
        if gait.is_ghost {
            let to = Point { x: self.position.x + east, y: self.position.y + south };
            let position = terrain.grid.index(to.cell()).map_or(self.position, |_| to);
            return (Body { position, yaw }, false);
        }
        let (way, others) = (Point { x: east, y: south }, others.iter().copied());
        let (position, blocked) = self.position.slide(way, gait.hard, terrain, others);
        (Body { position, yaw }, blocked)
    }

    /// Whether this body is too near the cell for a wall or a shut door to stand there.
    pub fn overlaps(self, cell: Cell) -> bool {
        touched_cells(self.position).any(|touched| touched == cell)
    }
}

impl Point {
    /// Where a body gets to from here, and whether something cancelled either axis.
    pub fn slide(
        mut self,
        way: Point,
        hard: bool,
        terrain: Terrain,
        others: impl Iterator<Item = Obstacle> + Clone,
    ) -> (Point, bool) {
        let mut blocked = false;
        for (east, south) in [(way.x, Fixed::ZERO), (Fixed::ZERO, way.y)] {
            let to = Point { x: self.x + east, y: self.y + south };
            if to != self && is_blocked((self, to), hard, terrain, others.clone()) {
                blocked = true;
            } else {
                self = to;
            }
        }
        (self, blocked)
    }
}

/// Every division rounds toward zero and every length up, so no input outruns the gait.
fn stride(yaw: Angle, input: Input, gait: Gait) -> (Fixed, Fixed) {
    if (input.forward, input.strafe) == (0, 0) {
        return (Fixed::ZERO, Fixed::ZERO);
    }
    let speed = if input.sprint { gait.sprint } else { gait.walk };
    let (forward, strafe) = (i64::from(input.forward), i64::from(input.strafe));
    let (cos, sin) = (i64::from(yaw.cos().0), i64::from(yaw.sin().0));
    let (east, south) = (forward * cos - strafe * sin, forward * sin + strafe * cos);
    let length = root((east * east + south * south - 1) as u64) as i64 + 1;
    let length = length.max(i64::from(Input::FULL) << 16);
    let scale = |part: i64| Fixed((part * i64::from(speed.0) / length) as i32);
    (scale(east), scale(south))
}

/// Only fixed walls block a mover that already overlaps them: it can always leave a door that has
/// begun to close, a wall that has come to it, or a body that appeared on top of it.
fn is_blocked(
    (from, to): (Point, Point),
    hard: bool,
    terrain: Terrain,
    mut others: impl Iterator<Item = Obstacle>,
) -> bool {
    let runs_into = |Obstacle { centre, bulk }| {
        let spacing = BODY_SPACING + bulk;
        hard && to.is_within(spacing, centre) && !from.is_within(spacing, centre)
    };
    let is_entered = |cell: Cell| !touched_cells(from).any(|inside| inside == cell);
    let blocks = |cell: Cell| match terrain.grid.tile(cell) {
        Tile::Floor | Tile::Curtain => false,
        Tile::Railing | Tile::Solid => true,
        Tile::Prop => runs_into(cell.centre().into()),
        Tile::Door => !terrain.is_door_fully_open(cell) && is_entered(cell),
        Tile::Shifting => terrain.tile(cell) != Tile::Floor && is_entered(cell),
    };
    touched_cells(to).any(blocks) || others.any(runs_into)
}

fn touched_cells(point: Point) -> impl Iterator<Item = Cell> {
    let before = HITBOX + Fixed(1);
    let first = Point { x: point.x - before, y: point.y - before }.cell();
    let last = Point { x: point.x + HITBOX, y: point.y + HITBOX }.cell();
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
}

/// What drives a character for one tick, whether it comes from a person, a bot or a monster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// From `-FULL` (backward) to `FULL`.
    pub forward: i8,
    /// From `-FULL` (left) to `FULL`.
    pub strafe: i8,
    /// A change of yaw rather than a yaw, so that inputs still in flight cannot undo the way
    /// that a respawn or an elevator has faced the player.
    pub turn: Angle,
    pub sprint: bool,
    pub trigger: bool,
    /// Set for one tick for each press, so holding the key does not repeat it.
    pub action: bool,
    /// Set for one tick for each press, as `action` is.
    pub drop: bool,
    /// The slot to select, counting from 0.
    pub select: Option<u8>,
}

impl Input {
    /// A key held, or a stick pushed all the way.
    pub const FULL: i8 = 31;

    /// The value for `forward` or `strafe` of a stick that runs from -1 to 1.
    pub fn axis(deflection: f64) -> i8 {
        (deflection.clamp(-1.0, 1.0) * f64::from(Input::FULL)).round() as i8
    }
}
