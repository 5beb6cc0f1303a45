//! A server as a state machine: no socket, disk or clock.
//!
//! A [`Host`] is handed packets and ticks. It is polled for packets, for maps to load, for bans to
//! store and for frames to record, and its shell does the I/O. Each part below keeps its own
//! state, and the host routes between them.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod commands;
mod connections;
mod host;
mod maps;
mod moderation;
mod outbox;
mod referee;
mod roster;
mod settings;
mod upload;
mod worlds;

pub use commands::{PlayerStatus, Status};
pub use connections::Origin;
pub use host::Host;
pub use maps::{HostedMap, MapName, MapRequest};
pub use moderation::{Ban, BanChange};
pub use outbox::PeerId;
pub use settings::{Elevators, Settings};
pub use worlds::{RecordedFrame, Recording};
