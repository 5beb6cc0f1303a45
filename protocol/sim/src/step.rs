//! One tick of one character's input. The server runs this for players and monsters, and applies
//! what comes of it. A client runs it for its own players, and plays that at once.

use crate::{
    Body, Cell, Door, DoorId, Fixed, Gait, Handling, Hands, Input, ItemId, KeyRing, Point, Terrain,
    Ticks, Use,
};
use serde::{Deserialize, Serialize};

/// The part of a character that its own input changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    pub body: Body,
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
}

pub struct Surroundings<'a, L> {
    pub level: &'a L,
    /// The walls and doors at the tick that the input is for.
    pub terrain: Terrain<'a>,
    /// The other hard, living bodies nearby.
    pub bodies: &'a [Point],
    pub keys: KeyRing,
}

/// What the action key works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixture {
    /// A door that needs this key.
    Locked(ItemId),
    /// A door, and its state once it has been worked.
    Door(DoorId, Door),
    /// A wall, which may be an elevator.
    Wall(Cell),
}

/// What happened in a step, in the order of these fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The move was blocked, after one that was not.
    pub bumped: bool,
    pub footfall: bool,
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
        let (body, is_blocked) = self.body.walk(input, gait, around.terrain, around.bodies);
        let bumped = is_blocked && !self.is_blocked;
        (self.body, self.is_blocked) = (body, is_blocked);
        let footfall = self.noise.footstep(from, body.position);
        let worked = input.action.then(|| around.fixture_in_reach(body)).flatten();
        let dropped = input.drop.then(|| self.hands.take_held()).flatten();
        let used = self.hands.work(input, |item| around.level.handling(item));
        Step { bumped, footfall, worked, dropped, used, heard: self.noise.trigger(used) }
    }
}

impl<L: LevelLookup> Surroundings<'_, L> {
    pub fn fixture_in_reach(&self, body: Body) -> Option<Fixture> {
        let Terrain { grid, doors, tick } = self.terrain;
        let cell =
            self.terrain.cell_in_reach(body).filter(|cell| self.level.is_targetable(*cell))?;
        let Some(id) = grid.door_at(cell) else { return Some(Fixture::Wall(cell)) };
        let (door, timing) = (doors[usize::from(id.0)], grid.door_timing(id));
        match self.level.lock(cell).filter(|key| !self.keys.has(*key)) {
            Some(key) => Some(Fixture::Locked(key)),
            None => door.is_usable(timing).then(|| Fixture::Door(id, door.toggled(timing, tick))),
        }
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
