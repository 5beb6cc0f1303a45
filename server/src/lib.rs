//! The authoritative cub3d server.
//!
//! A [`Host`] is handed packets and ticks, and asked for packets back, so a test can run it on a
//! simulated link. A [`Server`] is a host on a thread, with a clock, a port and a disk.

mod archive;
mod ban_file;
mod blueprint;
mod bots;
pub mod check;
mod host;
mod loader;
mod meters;
mod remote;
mod server;
mod settings;
mod shell;
mod switchboard;

pub use archive::Archive;
pub use blueprint::Blueprint;
pub use cub3d_world::Difficulty;
pub use host::{Ban, Footage, Host, Origin, PeerId, PlayerStatus, Status};
pub use remote::Remote;
pub use server::{Server, StartError};
pub use settings::{Elevators, GameFlags, Settings};
