//! A server as a state machine: no socket, disk or clock.
//!
//! A [`Host`] is handed packets and ticks. It is polled for packets, for maps to load, for bans and
//! saves to store and for frames to record, and its shell does the I/O. Each part below keeps its own
//! state, and the host routes between them.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod bans;
mod commands;
mod connections;
mod host;
mod load;
mod maps;
mod moderation;
mod outbox;
mod referee;
mod results;
mod roster;
mod rotation;
mod saves;
mod settings;
mod status;
mod upload;
mod votes;
mod worlds;

pub use bans::{Ban, BanChange, MAX_REASON_CHARS, Penalty, Target};
pub use commands::{MAX_COMMAND_CHARS, ReloadRequest, Ticket};
pub use connections::Origin;
pub use cub3d_world::{Workers, spread};
pub use host::Host;
pub use load::LOAD_INTERVAL;
pub use maps::{HostedMap, MapName, MapRequest, default_map};
pub use outbox::PeerId;
pub use results::{BestScores, RoundResult};
pub use roster::TEAM_NAMES;
pub use rotation::{RotationEntry, RoundRules};
pub use saves::{Kept, OpenedSave, SaveRequest, SavedGame};
pub use settings::{Elevators, Settings, VoteKind};
pub use status::{PlayerStatus, Status};
pub use worlds::{RecordedFrame, Recording};
