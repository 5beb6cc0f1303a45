//! What a cub3d server and its clients say to each other.

mod entity;
mod event;
mod hash;
pub mod level;
pub mod limits;
mod player;

pub use entity::{Activity, Entity, EntityId, Figure, Pickup};
pub use event::{Event, Happening};
pub use hash::Hash;
pub use player::{Cheat, Mode, PlayerId, Profile, SeatState, Tally};
