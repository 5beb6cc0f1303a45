//! The rules that the server and its clients compute alike.
//!
//! Prediction is exact because both sides call these functions on the same integers. Nothing
//! here reads a clock, does I/O or keeps a float, and sines come from `libm`, whose results
//! are the same on every platform.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

/// An operator on units that wrap one integer. `$how` says what happens on overflow.
macro_rules! operator {
    ($trait:ident::$name:ident($left:ty, $right:ty) -> $output:ident, $how:ident) => {
        impl std::ops::$trait<$right> for $left {
            type Output = $output;
            fn $name(self, other: $right) -> $output {
                $output(self.0.$how(other.0))
            }
        }
    };
}

mod door;
mod flood;
mod grid;
mod hands;
mod movement;
mod shift;
mod shot;
mod space;
mod step;
mod time;

pub use door::{Door, DoorId, DoorTiming, Order};
pub use flood::{EIGHT_WAYS, FOUR_WAYS, Flood};
pub use grid::{Grid, Terrain, Tile};
pub use hands::{Handling, Hands, ItemId, KeyRing, SLOTS, STOCKS, Use};
pub use movement::Input;
pub use movement::{BODY_SPACING, Body, Drift, Gait, HITBOX, Obstacle, TURN_DEGREES_PER_SECOND};
pub use shift::Shift;
pub use shot::cells_along;
pub use shot::{ASSIST_CONE, BODY_RADIUS, CHAIN_REACH, MAX_RANGE, Pattern};
pub use space::{Angle, Cell, Fixed, Point};
pub use step::{Actor, Fixture, LevelLookup, Noise, Step, Surroundings};
pub use time::{TICK, TICKS_PER_SECOND, Tick, Ticks};

/// A state leaves out of its encoding what its map does not use, so that a new feature changes the
/// hash of no other map's world.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
