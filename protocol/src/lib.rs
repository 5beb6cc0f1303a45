//! What a cub3d server and its clients say to each other.
//!
//! This crate turns messages into bytes and back, and checks all that arrives. It does no I/O
//! and knows no rules. `docs/protocol.md` describes the bytes.

mod bits;
mod entity;
mod event;
mod hash;
mod hello;
mod inputs;
pub mod level;
pub mod limits;
mod message;
mod packet;
mod player;
mod round;
pub mod snapshot;
mod text;
mod wire;

pub use entity::{Activity, Entity, EntityId, Figure, Pickup, Projectile};
pub use event::{Event, Happening};
pub use hash::Hash;
pub use hello::Hello;
pub use inputs::{InputFrame, Inputs, Receipt};
pub use message::{ClientMessage, Epoch, LevelOffer, Request, SeatWish, ServerMessage, Wanted};
pub use packet::{Goodbye, Packet};
pub use player::{Cheat, Mode, PlayerId, Profile, SeatState, Tally};
pub use round::{Count, Kill, Progress, Round, Winner};
pub use text::plain_text;
pub use wire::Malformed;
