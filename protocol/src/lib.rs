//! What a cub3d server and its clients say to each other.
//!
//! This crate turns messages into bytes and back, and checks all that arrives. It does no I/O
//! and knows no rules. `docs/protocol.md` describes the bytes.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod bits;
mod entity;
mod event;
mod hash;
mod inputs;
pub mod level;
pub mod limits;
mod message;
mod packet;
mod round;
pub mod snapshot;
mod vote;
mod wire;

pub use entity::{Activity, Entity, EntityId, Figure, Pickup, PlayerId, Projectile};
pub use entity::{Cheat, Profile, SeatState, Tally};
pub use event::{Event, EventKind};
pub use hash::{Cache, Hash};
pub use inputs::{Ack, InputFrame, Inputs};
pub use message::Hello;
pub use message::{ClientMessage, Epoch, LevelOffer, Request, ServerMessage, UserInfo, Wanted};
pub use packet::{DisconnectReason, Link, Packet, Route};
pub use round::{Best, Count, Kill, Mode, Round, Sides, Summary, Winner};
pub use round::{Flag, FlagState, Goal, Objective, Wave};
pub use vote::{Agenda, Motion, NextMap, Vote};
pub use wire::{Malformed, plain_text};
