//! One tick of one character's input. The server runs this for players and monsters, and applies
//! what comes of it. A client runs it for its own players, and plays that at once.

use crate::{
    Angle, Body, Cell, Door, DoorId, Drift, Fixed, Gait, Handling, Hands, Input, ItemId, KeyRing,
    Obstacle, Point, Terrain, Ticks, Tile, Use,
};
use serde::{Deserialize, Serialize};

/// The part of a character that its own input changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    pub body: Body,
    pub drift: Drift,
    pub hands: Hands,
    pub noise: Noise,
    /// The last move was blocked.
    pub is_blocked: bool,
}

/// What a step needs to know of the level's definitions.
pub trait LevelLookup {
    fn handling(&self, item: ItemId) -> Handling;
    /// Whether the action key works on what fills the cell.
    fn is_targetable(&self, cell: Cell) -> bool;
    /// The key that the door in the cell needs.
    fn lock(&self, cell: Cell) -> Option<ItemId>;
    fn is_elevator(&self, cell: Cell) -> bool;
    /// Where a body that has just walked out of the cell `from` is sent, if it is on a teleporter.
    fn teleport(&self, from: Cell, body: Body, terrain: Terrain) -> Option<Body>;
}

pub struct Surroundings<'a, L> {
    pub level: &'a L,
    /// The walls and doors at the tick that the input is for.
    pub terrain: Terrain<'a>,
    /// The other hard, living bodies nearby.
    pub bodies: &'a [Obstacle],
    pub keys: KeyRing,
}

/// What the action key works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixture {
    /// A door that needs this key.
    Locked(ItemId),
    /// A door, a switch or a push wall, and its state once it has been worked.
    Door(DoorId, Door),
    Elevator(Cell),
}

/// What happened in a step, in the order of these fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The move was blocked, after one that was not.
    pub bumped: bool,
    pub footfall: bool,
    /// The teleporter that the move ended on.
    pub teleported: Option<Cell>,
    pub worked: Option<Fixture>,
    pub dropped: Option<ItemId>,
    pub used: Option<Use>,
    /// `used`, unless the trigger is working too often for each use to be heard.
    pub heard: Option<Use>,
}

impl Actor {
    /// Turns, walks, works the action key, drops the held item and pulls the trigger.
    pub fn step(
        &mut self,
        input: Input,
        gait: Gait,
        around: &Surroundings<impl LevelLookup>,
    ) -> Step {
        let from = self.body.position;
        let (body, is_blocked) =
            self.body.walk_adrift((input, self.drift), gait, around.terrain, around.bodies);
        let bumped = is_blocked && !self.is_blocked;
        let footfall = self.noise.footstep(from, body.position);
        let arrival = around.level.teleport(from.cell(), body, around.terrain);
        let teleported = arrival.map(|_| body.position.cell());
        (self.body, self.drift, self.is_blocked) =
            (arrival.unwrap_or(body), self.drift.slowed(), is_blocked);
        let worked = input.action.then(|| around.fixture_in_reach(self.body)).flatten();
        let dropped = input.drop.then(|| self.hands.take_held()).flatten();
        // With nothing else to work, the action key reloads.
        let input = Input { action: input.action && worked.is_none(), ..input };
        let used = self.hands.work(input, |item| around.level.handling(item));
        if let Some(Use::Used(item)) = used {
            let recoil = around.level.handling(item).recoil;
            self.drift = self.drift.pushed(self.body.yaw + Angle::WEST, recoil);
        }
        Step {
            bumped,
            footfall,
            teleported,
            worked,
            dropped,
            used,
            heard: self.noise.trigger(used),
        }
    }
}

impl<L: LevelLookup> Surroundings<'_, L> {
    /// The cell that the action key would be for, after the one that it is reached from. A hand
    /// passes props and low walls, unless it can work them.
    pub fn reach(&self, body: Body) -> Option<(Cell, Cell)> {
        let mut from = body.position.cell();
        let mut steps = body.cells_in_reach().map(|to| (std::mem::replace(&mut from, to), to));
        steps.find(|&(from, to)| self.terrain.stops_a_hand(to) || self.fixture(from, to).is_some())
    }

    pub fn fixture_in_reach(&self, body: Body) -> Option<Fixture> {
        self.reach(body).and_then(|(from, to)| self.fixture(from, to))
    }

    fn fixture(&self, from: Cell, cell: Cell) -> Option<Fixture> {
        let Terrain { grid, doors, tick } = self.terrain;
        if !self.level.is_targetable(cell) {
            return None;
        }
        if self.level.is_elevator(cell) {
            return self.terrain.is_on(cell).then_some(Fixture::Elevator(cell));
        }
        let id = grid.door_at(cell)?;
        if let Some(key) = self.level.lock(cell).filter(|key| !self.keys.has(*key)) {
            return Some(Fixture::Locked(key));
        }
        let (door, timing) = (doors[usize::from(id.0)], grid.door_timing(id));
        let slides = grid.shift(id).is_some_and(|shift| shift.slide > 0);
        let way = if slides { grid.push(from, cell)? } else { 0 };
        // A switch that springs back cannot be hurried.
        let is_timed = timing.auto_close.is_some() && grid.tile(cell) != Tile::Door;
        let is_ready = door.is_usable(timing) && !(is_timed && door.is_clear(timing, tick));
        is_ready.then(|| Fixture::Door(id, Door { way, ..door.toggled(timing, tick) }))
    }
}

const STRIDE: Fixed = Fixed::from_cells(1.5);

/// A trigger that works more often than this is heard only this often.
const REPEAT_DELAY: Ticks = Ticks::from_millis(100);

/// When walking and the trigger make a sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Noise {
    /// Since the last footstep.
    walked: Fixed,
    /// What was last heard of the trigger, and for how many more inputs that covers it.
    last: Option<Use>,
    covers: u32,
}

impl Noise {
    /// Whether a foot comes down in this move.
    pub fn footstep(&mut self, from: Point, to: Point) -> bool {
        self.walked = self.walked + from.distance(to);
        let is_due = self.walked >= STRIDE;
        if is_due {
            self.walked = self.walked - STRIDE;
        }
        is_due
    }

    /// What is heard of the trigger. Call it once for each input.
    pub fn trigger(&mut self, used: Option<Use>) -> Option<Use> {
        self.covers = self.covers.saturating_sub(1);
        let heard = used.filter(|_| used != self.last || self.covers == 0)?;
        (self.last, self.covers) = (used, REPEAT_DELAY.0);
        Some(heard)
    }
}
