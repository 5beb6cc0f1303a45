//! The rules that the server and its clients compute alike.
//!
//! Prediction is exact because both sides call these functions on the same integers. Nothing
//! here reads a clock, does I/O or keeps a float, and sines come from `libm`, whose results
//! are the same on every platform.

mod angle;
mod door;
mod grid;
mod hands;
mod input;
mod keys;
mod movement;
mod noise;
mod ray;
mod shot;
mod space;
mod time;

pub use angle::Angle;
pub use door::{Door, DoorId, DoorTiming};
pub use grid::{Grid, Terrain, Tile};
pub use hands::{Handling, Hands, ItemId, SLOTS, Use};
pub use input::Input;
pub use keys::KeyRing;
pub use movement::{BODY_SPACING, Body, Gait, HITBOX, Step, TURN_DEGREES_PER_SECOND};
pub use noise::Noise;
pub use ray::cells_along;
pub use shot::{ASSIST_CONE, BODY_RADIUS, MAX_RANGE, Pattern};
pub use space::{Cell, Fixed, Point};
pub use time::{TICK, TICKS_PER_SECOND, Tick, Ticks};
