//! Notices that a bot is getting nowhere, whatever the cause.

use cub3d_core::Game;
use cub3d_sim::{Angle, Body, Fixed, Point};
use rand::RngExt;
use rand_pcg::Pcg32;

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
            terrain.grid.gate_at(cell).is_some()
                && terrain.is_on(cell)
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
