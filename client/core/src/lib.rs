//! A cub3d client with no window.
//!
//! A [`Session`] is handed packets and the time, and asked for packets back, so a test can run it
//! on a simulated link. A [`Client`] is a session on a `Link`. The window, the bots and the tests
//! differ only in where their inputs come from.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod backlog;
mod chart;
mod client;
mod clocks;
mod cues;
mod download;
mod effects;
mod game;
mod interpolation;
mod neighbours;
mod playback;
mod polls;
mod prediction;
mod roster;
mod session;

pub use client::Client;
pub use cub3d_replay::ReplayError;
pub use cues::{Cue, Stats};
pub use download::AssetCache;
pub use effects::{Beam, Effect, Spot};
pub use game::{Game, Opening, Usable};
pub use interpolation::Interpolated;
pub use playback::Playback;
pub use polls::Polls;
pub use prediction::Eye;
pub use roster::{Nametag, News, Player};
pub use session::{Login, Phase, Session};
